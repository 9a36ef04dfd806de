#include <algorithm>

#include "ghost_cells.hpp"
#include "ghost_columns.hpp"

namespace gnomon::detail {
namespace {

constexpr const char* wall_names[3][2] = {{"west", "east"}, {"south", "north"}, {"bottom", "top"}};

// All components share one halo.
template <class T>
int components_of(const FieldPart<T>& field) {
  return static_cast<int>(field.storage.components().size());
}

template <class T>
CellMemory<T> memory_of(const FieldPart<T>& field) {
  return cell_memory(*field.site.block, field.storage.runs_of(0, components_of(field)));
}

template <class T, class F>
void for_each_wall(const Halo<T>& halo, const F& f) {
  for (const auto& ends : halo.walls) {
    for (const auto& wall : ends) {
      if (wall) f(*wall);
    }
  }
}

template <class T>
FieldPart<T> surface_of(const FieldPart<T>& member, const Wall<T>& wall) {
  const FieldPart<T>& whole = wall.surface;
  return {whole.site, whole.storage, whole.first + member.first, member.count};
}

// Whether a condition may have changed.
template <class T>
bool update_walls(const Halo<T>& halo) {
  bool any = false;
  for_each_wall(halo, [&](const Wall<T>& wall) {
    if (!wall.update || wall.rule == WallRule::flux) return;
    wall.update();
    any = true;
  });
  return any;
}

template <int D, class T>
Lines<T, D> lines_of(const FieldPart<T>& field, HaloDepth depth) {
  const CellBlock& block = *field.site.block;
  Lines<T, D> lines{memory_of(field), {}, components_of(field), block.lattice().count(D), {}, {}};
  for (int d = 0; d < 3; ++d) {
    const int wanted = d == dir::z ? (D == dir::z ? depth.up : 0) : depth.across;
    lines.ranges[d] = block.own[d].widened(std::min(wanted, block.halo(d)));
  }
  for (int end = 0; end < 2; ++end) {
    if (const auto& wall = field.storage.halo()->walls[D][end]) {
      lines.rules[end] = wall->rule;
      lines.surfaces[end] = cell_memory(*wall->surface.site.block, wall->surface.runs());
    }
  }
  return lines;
}

template <int D, class T>
void set_wall_faces(const FieldPart<T>& field) {
  const auto& walls = field.storage.halo()->walls[D];
  if (field.site.lattice()->place(D) != Place::face || (!walls[0] && !walls[1])) return;
  const Lines<T, D> lines = lines_of<D>(field, {});
  launch({"halo", "walls"}, Items{lines.items()}, SetWallFaces<T, D>{lines});
}

template <class T>
void set_wall_faces(const FieldPart<T>& field) {
  if (field.site.block->elements == 0) return;
  set_wall_faces<dir::x>(field);
  set_wall_faces<dir::y>(field);
  set_wall_faces<dir::z>(field);
}

// Along x and y, a periodic halo is made of copied columns.
template <int D, class T>
void fill_ghosts(const FieldPart<T>& field, HaloDepth depth) {
  const CellBlock& block = *field.site.block;
  const bool is_periodic = !block.lattice().axis(D).is_bounded();
  const Lines<T, D> lines = lines_of<D>(field, depth);
  const bool passes_an_end = lines.ranges[D].first < 0 || lines.ranges[D].end > lines.count;
  if (!passes_an_end || (is_periodic && D != dir::z) || block.elements == 0) return;
  launch({"halo", "ends"}, Items{lines.items()},
         FillGhosts<T, D>{lines, block.cells.table<T>(D), D == dir::z ? depth.up : depth.across,
                          is_periodic, block.lattice().place(D) == Place::face});
}

// A rank may write a field through a host mirror while the others do not, so with several, none
// can know that its halo is fresh.
template <class T>
void refresh(const FieldPart<T>& field, HaloDepth depth) {
  Halo<T>& halo = *field.storage.halo();
  const CellBlock& block = *field.site.block;
  if (update_walls(halo) || halo.is_exposed) {
    set_wall_faces(field);
    halo.fresh = {};
  }
  if (block.cells.comm.size() > 1) halo.fresh = {};
  if (depth.across <= halo.fresh.across && depth.up <= halo.fresh.up) return;
  depth = {std::max(depth.across, halo.fresh.across), std::max(depth.up, halo.fresh.up)};
  if (depth.across > 0) {
    for_each_wall(halo, [&](const Wall<T>& wall) {
      if (wall.rule != WallRule::flux) refresh(wall.surface, {depth.across, 0});
    });
    copy_ghost_columns(block, memory_of(field), components_of(field), depth.across);
  }
  fill_ghosts<dir::x>(field, depth);
  fill_ghosts<dir::y>(field, depth);
  fill_ghosts<dir::z>(field, depth);
  halo.fresh = depth;
}

[[noreturn]] void fail_past_halo(const char* operation, const std::string& input, int cells,
                                 int direction, const Lattice& lattice) {
  fail(operation, ": the expression reads \"", input, "\" ", cells, " cells along ",
       direction_names[direction], ", but the grid's halo is ", lattice.halo(),
       ". Give the grid a wider halo, or store a part of the expression first.");
}

// So that a function which reads further than it says is caught.
template <class T>
void spoil(const FieldPart<T>& field) {
  const strict::Override open(true);
  const CellBlock& block = *field.site.block;
  const CellMemory<T> memory = memory_of(field);
  const auto whole = [&](int d) { return block.own[d].widened(block.halo(d)); };
  for (int j = whole(1).first; j < whole(1).end; ++j) {
    for (int i = whole(0).first; i < whole(0).end; ++i) {
      for (int k = whole(2).first; k < whole(2).end; ++k) {
        if (block.own[0].holds(i) && block.own[1].holds(j) && block.own[2].holds(k)) continue;
        for (int c = 0; c < components_of(field); ++c)
          memory({i, j, k}, c) = strict::unwritten<T>();
      }
    }
  }
}

}  // namespace

template <class T>
std::string wall_name(const FieldPart<T>& field, int direction, int end) {
  return field.name() + " at the " + wall_names[direction][end];
}

template <class T>
void set_wall(const FieldPart<T>& field, int direction, int end, WallRule rule,
              const FieldPart<T>& surface, const AnyHandle& owner,
              const std::function<void()>& update) {
  const Lattice& lattice = *field.site.lattice();
  const std::string start = concatenate("make_field: \"", field.name(),
                                        "\" has a condition at the ", wall_names[direction][end]);
  if (!lattice.axis(direction).is_bounded() || !lattice.varies(direction)) {
    const bool is_flat = lattice.axis(direction).is_flat();
    fail(start, ", but ", direction_names[direction], " is ",
         lattice.varies(direction) ? "periodic" : (is_flat ? "flat" : "reduced"),
         " and has no wall. Leave the condition out.");
  }
  if (lattice.place(direction) == Place::face && rule != WallRule::value) {
    fail(start,
         " that is a gradient or a flux, but it lies on that wall's own faces. Use SetValue.");
  }
  auto& known = field.storage.halo()->walls[direction][end];
  if (known) fail(start, " twice. Give one.");
  known = std::make_shared<const Wall<T>>(Wall<T>{rule, surface, owner, update});
}

template <class T>
void copy_walls(const FieldPart<T>& to, const FieldPart<T>& from) {
  for (int d = 0; d < 3 && from.storage.halo() != nullptr; ++d) {
    for (int end = 0; end < 2; ++end) {
      const auto& wall = from.storage.halo()->walls[d][end];
      if (!wall) continue;
      set_wall<T>(to, d, end, wall->rule, surface_of(from, *wall), wall->owner, wall->update);
    }
  }
}

template <class T>
std::optional<FieldPart<T>> flux_surface(const FieldPart<T>& field, int direction, int end) {
  const auto& wall = field.storage.halo()->walls[direction][end];
  if (!wall || wall->rule != WallRule::flux) return std::nullopt;
  return surface_of(field, *wall);
}

template <class T>
void for_each_flux(const FieldPart<T>& field, const InputVisitor<T>& visit, const Reach& reach) {
  for_each_wall(*field.storage.halo(), [&](const Wall<T>& wall) {
    if (wall.rule != WallRule::flux) return;
    if (reach.prepares && wall.update) wall.update();
    visit(surface_of(field, wall), reach);
  });
}

void check_within_tables(const char* name, const CellBlock& block, const Reach& reach) {
  for (int d = 0; d < 3 && reach.prepares; ++d) {
    const int cells = std::max(reach.below[d], reach.above[d]);
    if (cells > block.lattice().halo()) fail_past_halo("kernel", name, cells, d, block.lattice());
  }
}

template <class T>
void want_halo(const Label& reader, const FieldPart<T>& input, const Reach& reach) {
  const Lattice& lattice = *input.site.lattice();
  std::optional<HaloDepth>& wanted = input.storage.halo()->wanted;
  if (!wanted) wanted.emplace();
  for (int d = 0; d < 3; ++d) {
    // The last face has an index that no centre has.
    const bool is_shorter = reach.result != nullptr && lattice.place(d) == Place::centre &&
                            reach.result->lattice().count(d) > lattice.count(d);
    const int cells = std::max(reach.below[d], reach.above[d] + int{is_shorter});
    if (cells > lattice.halo()) fail_past_halo(reader.kernel, input.name(), cells, d, lattice);
    int& depth = d == dir::z ? wanted->up : wanted->across;
    if (lattice.varies(d)) depth = std::max(depth, reach.is_unknown ? lattice.halo() : cells);
  }
}

template <class T>
void refresh_halo(const FieldPart<T>& input) {
  if (const auto wanted = std::exchange(input.storage.halo()->wanted, std::nullopt)) {
    refresh(input, *wanted);
  }
}

template <class T>
void refresh_walls(const FieldPart<T>& input) {
  refresh(input, {});
}

template <class T>
void outdate_halo(const FieldPart<T>& output) {
  Halo<T>& halo = *output.storage.halo();
  const HaloDepth before = std::exchange(halo.fresh, {});
  if (strict::is_enabled() && before.across + before.up > 0 && output.site.block->elements > 0) {
    spoil(output);
  }
  for (int d = 0; d < 3; ++d) {
    for (const auto& wall : halo.walls[d]) {
      if (wall && wall->update && output.site.lattice()->place(d) == Place::face) wall->update();
    }
  }
  set_wall_faces(output);
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type
#define GNOMON_INSTANCES(T)                                                               \
  template std::string wall_name(const FieldPart<T>&, int, int);                          \
  template void set_wall(const FieldPart<T>&, int, int, WallRule, const FieldPart<T>&,    \
                         const AnyHandle&, const std::function<void()>&);                 \
  template void want_halo(const Label&, const FieldPart<T>&, const Reach&);               \
  template void copy_walls(const FieldPart<T>&, const FieldPart<T>&);                     \
  template std::optional<FieldPart<T>> flux_surface(const FieldPart<T>&, int, int);       \
  template void for_each_flux(const FieldPart<T>&, const InputVisitor<T>&, const Reach&); \
  template void refresh_halo(const FieldPart<T>&);                                        \
  template void refresh_walls(const FieldPart<T>&);                                       \
  template void outdate_halo(const FieldPart<T>&);
// NOLINTEND(bugprone-macro-parentheses)
GNOMON_INSTANCES(float)
GNOMON_INSTANCES(double)

}  // namespace gnomon::detail
