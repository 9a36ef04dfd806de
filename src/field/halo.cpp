#include <algorithm>

#include "ghost_cells.hpp"
#include "ghost_columns.hpp"

namespace gnomon::detail {
namespace {

// All components share one halo.
template <class T>
int components_of(const FieldPart<T>& field) {
  return static_cast<int>(field.storage.components().size());
}

template <class T>
CellMemory<T> memory_of(const FieldPart<T>& field) {
  return cell_memory(*field.site.block, field.storage.runs_of(0, components_of(field)));
}

// Calls `f` for each run of the storage's components that have one condition at every wall.
template <class T, class F>
void for_each_run(const FieldPart<T>& field, const F& f) {
  const FieldPart<T> whole{field.site, field.storage, 0, components_of(field)};
  for (int first = 0, count = 1; first < whole.count; first += count) {
    const WallSet<T>& walls = walls_of(whole, first).now;
    const auto continues = [&](const Wall<T>& lead, const Wall<T>& wall) {
      return wall.continues(lead, count) && wall.sets_faces == lead.sets_faces;
    };
    for (count = 1; first + count < whole.count; ++count) {
      const WallSet<T>& next = walls_of(whole, first + count).now;
      if (!std::equal(walls.begin(), walls.end(), next.begin(), continues)) break;
    }
    f(FieldPart<T>{field.site, field.storage, first, count});
  }
}

// Calls `f(wall, direction)` for each condition that the halo, or a face, is filled from.
template <class T, class F>
void for_each_wall(const FieldPart<T>& field, const F& f) {
  for_each_run(field, [&](const FieldPart<T>& run) {
    for (std::size_t w = 0; w < 6; ++w) {
      const Wall<T>& wall = walls_of(run, 0).now[w];
      if (wall.surface && wall.rule != WallRule::flux) f(wall, static_cast<int>(w / 2));
    }
  });
}

// Whether a condition may have changed.
template <class T>
bool update_walls(const FieldPart<T>& field) {
  bool any = false;
  for_each_wall(field, [&](const Wall<T>& wall, int) {
    wall.update();
    any = any || wall.is_live();
  });
  return any;
}

template <int D, class T>
Lines<T, D> lines_of(const FieldPart<T>& run, HaloDepth depth) {
  const CellBlock& block = *run.site.block;
  const Lattice& lattice = block.lattice();
  const WallSet<T>& walls = walls_of(run, 0).now;
  Lines<T, D> lines{cell_memory(block, run.runs()), {}, run.count, lattice.count(D), {}, {}};
  for (int d = 0; d < 3; ++d) {
    const int wanted = d == dir::z ? (D == dir::z ? depth.up : 0) : depth.across;
    lines.ranges[d] = block.own[d].widened(std::min(wanted, block.halo(d)));
  }
  for (int end = 0; end < 2; ++end) {
    const Wall<T>& wall = walls[wall_number(D, end)];
    if (!wall.surface || (lattice.place(D) == Place::face && !wall.sets_faces)) continue;
    lines.ends[end] = {wall.rule,
                       cell_memory(*wall_site(run.site, D).block,
                                   wall.surface->storage.runs_of(wall.component, run.count)),
                       static_cast<T>(wall.scale), static_cast<T>(wall.offset)};
  }
  for (int d = 0; d < D; ++d) {
    const auto slopes = [&](int end) {
      const WallRule rule = walls[wall_number(d, end)].rule;
      return needs_conditions(lattice, d) &&
             (rule == WallRule::value || rule == WallRule::gradient);
    };
    if (slopes(0) || slopes(1))
      lines.sides[d] = {block.cells.table<T>(d), lattice.count(d), {slopes(0), slopes(1)}};
  }
  return lines;
}

template <int D, class T>
void set_wall_faces(const FieldPart<T>& run) {
  const auto is_set = [&](int end) {
    const Wall<T>& wall = walls_of(run, 0).now[wall_number(D, end)];
    return wall.surface && wall.sets_faces;
  };
  if (run.site.lattice()->place(D) != Place::face || (!is_set(0) && !is_set(1))) return;
  const Lines<T, D> lines = lines_of<D>(run, {});
  launch({"halo", "walls"}, Items{lines.items()}, SetWallFaces<T, D>{lines});
}

template <class T>
void set_wall_faces(const FieldPart<T>& field) {
  if (field.site.block->elements == 0) return;
  for_each_run(field, [](const FieldPart<T>& run) {
    set_wall_faces<dir::x>(run);
    set_wall_faces<dir::y>(run);
    set_wall_faces<dir::z>(run);
  });
}

// Along x and y, a periodic halo is made of copied columns.
template <int D, class T>
void fill_ghosts(const FieldPart<T>& run, HaloDepth depth, bool has_own_columns) {
  const CellBlock& block = *run.site.block;
  const bool is_periodic = !block.lattice().axis(D).is_bounded();
  const Lines<T, D> lines = lines_of<D>(run, depth);
  const bool passes_an_end = lines.ranges[D].first < 0 || lines.ranges[D].end > lines.count;
  if (!passes_an_end || (is_periodic && D != dir::z) || block.elements == 0) return;
  const auto done = [&](int d) { return has_own_columns ? block.own[d] : IndexRange{0, 0}; };
  launch({"halo", "ends"}, Items{lines.items()},
         FillGhosts<T, D>{lines,
                          block.cells.table<T>(D),
                          D == dir::z ? depth.up : depth.across,
                          is_periodic,
                          block.lattice().place(D) == Place::face,
                          {done(dir::x), done(dir::y)}});
}

template <class T>
void fill_ghosts(const FieldPart<T>& field, HaloDepth depth, bool has_own_columns) {
  for_each_run(field, [&](const FieldPart<T>& run) {
    fill_ghosts<dir::x>(run, depth, has_own_columns);
    fill_ghosts<dir::y>(run, depth, has_own_columns);
    fill_ghosts<dir::z>(run, depth, has_own_columns);
  });
}

template <class T>
FieldPart<T> field_of(const HaloRefresh::Item& item) {
  return {Site::of(*item.block), *static_cast<const Storage<T>*>(item.storage), 0, 1};
}

// Those items whose halos have columns that are copies.
template <class T>
struct GhostedItems {
  GhostedItems(const HaloRefresh::Item* items, int all) {
    for (const HaloRefresh::Item* item = items; item != items + all; ++item) {
      if (item->depth.across == 0) continue;
      const FieldPart<T> field = field_of<T>(*item);
      fields[count++] = {item->block, memory_of(field), components_of(field), item->depth.across};
    }
  }

  Ghosted<T> fields[HaloRefresh::most];
  int count = 0;
};

HaloDepth deeper(HaloDepth a, HaloDepth b) {
  return {std::max(a.across, b.across), std::max(a.up, b.up)};
}

template <class T>
void refresh(const FieldPart<T>& field, HaloDepth depth) {
  HaloRefresh halos;
  halos.add(field, depth);
  halos.start();
  halos.finish();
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

bool is_shorter(const Lattice& lattice, const CellBlock* result, int direction) {
  return result != nullptr && lattice.place(direction) == Place::centre &&
         result->lattice().count(direction) > lattice.count(direction);
}

template <class T>
int unknown_walls(const FieldPart<T>& field, const Reach& reach) {
  if (reach.is_guarded || reach.is_coefficient) return 0;
  int walls = 0;
  for (int c = 0; c < field.count; ++c) {
    for (std::size_t w = 0; w < 6; ++w)
      walls |= int{walls_of(field, c).now[w].rule == WallRule::unknown} << w;
  }
  return walls;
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
  input.storage.halo()->is_output = false;
  const int unknown = unknown_walls(input, reach);
  for (int d = 0; d < 3; ++d) {
    const int past[] = {reach.below[d], reach.above[d] + int{is_shorter(lattice, reach.result, d)}};
    const int cells = std::max(past[0], past[1]);
    if (cells > lattice.halo()) fail_past_halo(reader.kernel, input.name(), cells, d, lattice);
    for (int end = 0; end < 2; ++end) {
      const int read = lattice.place(d) == Place::face ? cells : past[end];
      if ((unknown >> wall_number(d, end) & 1) != 0 && (read > 0 || reach.is_unknown))
        fail_on_unknown_wall(reader.kernel, input.name(), d, end);
    }
    int& depth = d == dir::z ? wanted->up : wanted->across;
    if (lattice.varies(d)) depth = std::max(depth, reach.is_unknown ? lattice.halo() : cells);
  }
  if (!input.storage.halo()->has_room && wanted->across + wanted->up > 0) {
    wanted.reset();
    fail(reader.kernel, ": the expression reads \"", input.name(), "\" at other points, but that ",
         "field wraps a View with no room for a halo. Give the View ", lattice.halo(),
         " more cells at each end of each direction, or copy the field first.");
  }
}

template <class T>
void HaloRefresh::add(const FieldPart<T>& input) {
  if (const auto wanted = std::exchange(input.storage.halo()->wanted, std::nullopt))
    add(input, *wanted);
}

// A rank may write a field through a host mirror while the others do not, so with several, none
// can know that its halo is fresh. A wall's surface comes before its field, which reads it.
template <class T>
void HaloRefresh::add(const FieldPart<T>& input, HaloDepth depth) {
  Halo<T>& halo = *input.storage.halo();
  if (update_walls(input) || halo.is_exposed) {
    set_wall_faces(input);
    halo.fresh = {};
  }
  if (input.site.block->cells.comm.size() > 1) halo.fresh = {};
  if (depth.across <= halo.fresh.across && depth.up <= halo.fresh.up) return;
  depth = deeper(depth, halo.fresh);
  if (depth.across > 0) {
    for_each_wall(input, [&](const Wall<T>& wall, int direction) {
      add(FieldPart<T>{wall_site(input.site, direction), wall.surface->storage, 0, 1},
          {depth.across, 0});
    });
  }
  for (Item* item = m_items; item != m_items + m_count; ++item) {
    if (field_of<T>(*item).storage.halo() != &halo) continue;
    item->depth = deeper(item->depth, depth);
    return;
  }
  if (m_count == most) {
    start();
    finish();
  }
  m_is_single = sizeof(T) == 4;
  m_items[m_count++] = {input.site.block, &input.storage, depth};
}

template <class T>
void HaloRefresh::start_in() {
  const GhostedItems<T> ghosted(m_items, m_count);
  if (ghosted.count > 0 && m_items[0].block->cells.comm.size() > 1) {
    const auto& messages = GhostMessages<T>::of(ghosted.fields, ghosted.count);
    messages.send(ghosted.fields);
    m_messages = &messages;
    for (int k = 0; k < ghosted.count; ++k)
      m_waiting_depth = std::max(m_waiting_depth, ghosted.fields[k].depth);
  }
  std::for_each_n(ghosted.fields, ghosted.count, copy_own_ghost_columns<T>);
  for (const Item* item = m_items; item != m_items + m_count; ++item) {
    const FieldPart<T> field = field_of<T>(*item);
    fill_ghosts(field, item->depth, false);
    field.storage.halo()->fresh = item->depth;
  }
}

// What lies past the walls of the columns that have come is filled again.
template <class T>
void HaloRefresh::finish_in() {
  static_cast<const GhostMessages<T>*>(m_messages)
      ->receive(GhostedItems<T>(m_items, m_count).fields);
  for (const Item* item = m_items; item != m_items + m_count; ++item) {
    if (item->depth.across > 0) fill_ghosts(field_of<T>(*item), item->depth, true);
  }
}

void HaloRefresh::start() { m_is_single ? start_in<float>() : start_in<double>(); }

void HaloRefresh::progress() const {
  m_is_single ? static_cast<const GhostMessages<float>*>(m_messages)->progress()
              : static_cast<const GhostMessages<double>*>(m_messages)->progress();
}

void HaloRefresh::finish() {
  if (m_waiting_depth > 0) m_is_single ? finish_in<float>() : finish_in<double>();
  m_count = m_waiting_depth = 0;
}

template <class T>
void refresh_whole_halo(const FieldPart<T>& input) {
  const CellBlock& block = *input.site.block;
  refresh(input, {std::max(block.halo(dir::x), block.halo(dir::y)), block.halo(dir::z)});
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
  finish_write(output);
  for_each_wall(output, [&](const Wall<T>& wall, int direction) {
    if (output.site.lattice()->place(direction) == Place::face && wall.sets_faces) wall.update();
  });
  set_wall_faces(output);
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type
#define GNOMON_INSTANCES(T)                                                 \
  template int unknown_walls(const FieldPart<T>&, const Reach&);            \
  template void want_halo(const Label&, const FieldPart<T>&, const Reach&); \
  template void HaloRefresh::add(const FieldPart<T>&);                      \
  template void refresh_whole_halo(const FieldPart<T>&);                    \
  template void refresh_walls(const FieldPart<T>&);                         \
  template void outdate_halo(const FieldPart<T>&);
// NOLINTEND(bugprone-macro-parentheses)
GNOMON_INSTANCES(float)
GNOMON_INSTANCES(double)

}  // namespace gnomon::detail
