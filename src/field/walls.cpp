#include <gnomon/field/detail/halo.hpp>

namespace gnomon::detail {
namespace {

template <class T>
Walls<T>& all_walls(const FieldPart<T>& field) {
  return field.storage.halo()->walls;
}

template <class T>
bool is_on_cells(const FieldPart<T>& field) {
  return field.storage.halo() != nullptr;
}

// What a field that is made like this one should have, whatever values this one holds now.
template <class T>
const Wall<T>& typical_wall(const FieldPart<T>& field, int component, std::size_t wall) {
  const ComponentWalls<T>& own = walls_of(field, component);
  const bool is_known = own.now[wall].surface || own.now[wall].rule == WallRule::none;
  return is_known || !all_walls(field).is_derived ? own.now[wall] : own.model[wall];
}

template <class T>
void share_walls(const FieldPart<T>& to, const FieldPart<T>& from, bool is_homogeneous) {
  if (!is_on_cells(to)) return;
  for (int c = 0; c < to.count; ++c) {
    for (std::size_t w = 0; w < 6; ++w) {
      Wall<T> wall = typical_wall(from, c, w);
      wall.sets_faces = wall.sets_faces || is_homogeneous || (wall.scale == 1 && wall.offset == 0);
      if (is_homogeneous) wall.scale = wall.offset = 0;
      Wall<T>& own = walls_of(to, c).now[w];
      if (!own.continues(wall)) to.storage.halo()->fresh = {};
      own = wall;
    }
  }
  all_walls(to).is_derived = false;
}

template <class T>
void forget_walls(const Lattice& lattice, ComponentWalls<T>& own) {
  for (std::size_t w = 0; w < 6; ++w) {
    const bool is_lost = needs_conditions(lattice, static_cast<int>(w / 2));
    own.now[w] = {is_lost ? own.model[w].remnant() : WallRule::none};
  }
}

template <class To, class From>
void copy_scaled(const Runs<To>& to, const Runs<From>& from, double scale, double offset) {
  std::vector<From> given(static_cast<std::size_t>(from.size()));
  if (scale != 0) download(from, given.data());
  std::vector<To> scaled(given.size());
  for (std::size_t k = 0; k < given.size(); ++k)
    scaled[k] = static_cast<To>(scale * static_cast<double>(given[k]) + offset);
  upload(scaled.data(), to);
}

// What becomes of a condition that is read afresh at each use.
enum class LiveWalls { unknown, as_they_are_now };

// Collective. Components whose rules differ have no one rule to store.
template <class T>
StoredWall<T> stored_wall(const FieldPart<T>& field, int direction, int end, LiveWalls live) {
  const auto wall = [&](int c) -> const Wall<T>& {
    return walls_of(field, c).now[wall_number(direction, end)];
  };
  const Wall<T>& first = wall(0);
  const bool is_on_faces = !needs_conditions(*field.site.lattice(), direction);
  WallRule remnant = WallRule::none;
  bool is_kept = first.surface != nullptr, is_whole = true, only_holds_values = is_on_faces;
  for (int c = 0; c < field.count; ++c) {
    const Wall<T>& own = wall(c);
    remnant = std::max(remnant, own.remnant());
    is_kept = is_kept && own.rule == first.rule && !(own.is_live() && live == LiveWalls::unknown);
    is_whole = is_whole && own.continues(first, c);
    only_holds_values = only_holds_values && !own.sets_faces && (own.scale != 1 || own.offset != 0);
  }
  if (only_holds_values) return {direction, end, WallRule::none, std::nullopt};
  if (!is_kept) return {direction, end, remnant, std::nullopt};

  for (int c = 0; c < (is_whole ? 1 : field.count); ++c) wall(c).update();
  const Storage<T>& surface = first.surface->storage;
  if (is_whole && first.scale == 1 && first.offset == 0 &&
      surface.components().size() == static_cast<std::size_t>(field.count)) {
    return {direction, end, first.rule, surface};
  }
  const Storage<T> values = wall_storage(field, direction, end);
  for (int c = 0; c < field.count; ++c) {
    const Wall<T>& own = wall(c);
    copy_scaled(values.runs_of(c, 1), own.surface->storage.runs_of(own.component, 1), own.scale,
                own.offset);
  }
  return {direction, end, first.rule, values};
}

}  // namespace

template <class T>
void Wall<T>::update() const {
  if (!is_live() || std::exchange(surface->is_updating, true)) return;
  try {
    surface->update();
  } catch (...) {
    surface->is_updating = false;
    throw;
  }
  surface->is_updating = false;
}

template <class T>
ComponentWalls<T>& walls_of(const FieldPart<T>& field, int component) {
  const int number = field.first + component;
  return all_walls(field).components[static_cast<std::size_t>(number)];
}

const char* wall_name(int direction, int end) {
  constexpr const char* names[3][2] = {{"west", "east"}, {"south", "north"}, {"bottom", "top"}};
  return names[direction][end];
}

bool has_walls(const Lattice& lattice, int direction) {
  return lattice.axis(direction).is_bounded() && lattice.varies(direction);
}

bool needs_conditions(const Lattice& lattice, int direction) {
  return has_walls(lattice, direction) && lattice.place(direction) == Place::centre;
}

Site wall_site(const Site& field, int direction) {
  Lattice::Places places = field.lattice()->places();
  places[static_cast<std::size_t>(direction)] = Place::reduced;
  return Site::of(field.block->cells.block(places));
}

template <class T>
Storage<T> wall_storage(const FieldPart<T>& field, int direction, int end) {
  const auto first = field.storage.components().begin() + field.first;
  return {*wall_site(field.site, direction).block,
          concatenate(field.name(), " at the ", wall_name(direction, end)),
          {first, first + field.count}};
}

void fail_on_unknown_wall(const char* operation, const std::string& field, int direction, int end) {
  fail(operation, ": this needs the condition of \"", field, "\" at the ",
       wall_name(direction, end),
       ", which did not carry over from the fields or the file that its values came from. Assign "
       "them to a field from make_field, with the condition that you want there; with none, the "
       "gradient and the flux are 0.");
}

template <class T>
void set_wall(const FieldPart<T>& field, int direction, int end, WallRule rule,
              const WallSurface<T>& surface) {
  const Lattice& lattice = *field.site.lattice();
  const std::string start = concatenate("make_field: \"", field.name(),
                                        "\" has a condition at the ", wall_name(direction, end));
  if (!has_walls(lattice, direction)) {
    const bool is_flat = lattice.axis(direction).is_flat();
    fail(start, ", but ", direction_names[direction], " is ",
         lattice.varies(direction) ? "periodic" : (is_flat ? "flat" : "reduced"),
         " and has no wall. Leave the condition out.");
  }
  if (lattice.place(direction) == Place::face && rule != WallRule::value) {
    fail(start,
         " that is a gradient or a flux, but it lies on that wall's own faces. Use SetValue.");
  }
  const auto shared = std::make_shared<const WallSurface<T>>(surface);
  for (int c = 0; c < field.count; ++c) {
    Wall<T>& wall = walls_of(field, c).now[wall_number(direction, end)];
    if (wall.surface) fail(start, " twice. Give one.");
    wall = {rule, shared, c};
    wall.is_own = true;
  }
  all_walls(field).are_given = true;
}

template <class T>
void copy_walls(const FieldPart<T>& to, const FieldPart<T>& from) {
  share_walls(to, from, false);
}

template <class T>
void copy_homogeneous_walls(const FieldPart<T>& to, const FieldPart<T>& from) {
  share_walls(to, from, true);
}

template <class T>
void derive_like(const FieldPart<T>& field, const FieldPart<T>& like) {
  if (!is_on_cells(field)) return;
  for (int c = 0; c < field.count; ++c) {
    ComponentWalls<T>& own = walls_of(field, c);
    for (std::size_t w = 0; w < 6; ++w) own.model[w] = typical_wall(like, c, w);
    forget_walls(*field.site.lattice(), own);
  }
  all_walls(field).is_derived = true;
}

template <class T>
void keep_walls(const FieldPart<T>& copy, const FieldPart<T>& original) {
  if (is_on_cells(original) && all_walls(original).is_derived) return derive_like(copy, original);
  copy_walls(copy, original);
}

template <class T>
void finish_write(const FieldPart<T>& output) {
  if (!is_on_cells(output)) return;
  all_walls(output).was_written = true;
  for (int c = 0; c < output.count; ++c) {
    ComponentWalls<T>& own = walls_of(output, c);
    if (!std::exchange(own.is_settled, false) && all_walls(output).is_derived)
      forget_walls(*output.site.lattice(), own);
  }
}

template <class T>
std::vector<StoredWall<T>> stored_walls(const FieldPart<T>& field) {
  std::vector<StoredWall<T>> walls;
  for (int w = 0; w < 6 && is_on_cells(field); ++w) {
    const StoredWall<T> wall = stored_wall(field, w / 2, w % 2, LiveWalls::unknown);
    if (wall.rule != WallRule::none) walls.push_back(wall);
  }
  return walls;
}

template <class T>
void restore_walls(const FieldPart<T>& field, const std::vector<StoredWall<T>>& walls) {
  if (!is_on_cells(field)) return;
  WallSet<T> stored;
  for (const StoredWall<T>& wall : walls) {
    Wall<T>& restored = stored.at(wall_number(wall.direction, wall.end));
    restored.rule = wall.rule;
    if (wall.values)
      restored.surface = std::make_shared<const WallSurface<T>>(WallSurface<T>{*wall.values});
  }
  for (int c = 0; c < field.count; ++c) {
    ComponentWalls<T>& own = walls_of(field, c);
    for (std::size_t w = 0; w < 6; ++w) {
      if (own.now[w].is_own && !all_walls(field).is_derived) continue;
      own.now[w] = stored[w];
      own.now[w].component = c;
      if (stored[w].surface) own.model[w] = own.now[w];
    }
    own.is_settled = true;
  }
}

template <class T>
void restore_unknown_walls(const FieldPart<T>& field) {
  if (!is_on_cells(field) || all_walls(field).was_written || all_walls(field).is_derived) return;
  for (ComponentWalls<T>& own : all_walls(field).components) {
    for (std::size_t w = 0; w < 6; ++w) {
      if (needs_conditions(*field.site.lattice(), static_cast<int>(w / 2)))
        own.now[w] = {WallRule::unknown};
    }
  }
}

template <class To, class From>
void convert_walls(const FieldPart<To>& to, const FieldPart<From>& from) {
  std::vector<StoredWall<To>> walls;
  for (const StoredWall<From>& wall : stored_walls(from)) {
    walls.push_back({wall.direction, wall.end, wall.rule, std::nullopt});
    if (!wall.values) continue;
    const Storage<To>& values =
        walls.back().values.emplace(wall_storage(to, wall.direction, wall.end));
    copy_scaled(values.runs_of(0, to.count), wall.values->runs_of(0, from.count), 1, 0);
  }
  restore_walls(to, walls);
}

template <class T>
void map_walls(const FieldPart<T>& result, const FieldPart<T>& values,
               const std::function<void(const FieldPart<T>&, const FieldPart<T>&)>& map) {
  std::vector<StoredWall<T>> walls;
  for (int w = 0; w < 6; ++w) {
    const int direction = w / 2;
    if (!needs_conditions(*result.site.lattice(), direction)) continue;
    StoredWall<T> wall = stored_wall(values, direction, w % 2, LiveWalls::as_they_are_now);
    if (wall.values && map) {
      const Storage<T> mapped = wall_storage(result, direction, wall.end);
      map({wall_site(result.site, direction), mapped, 0, result.count},
          {wall_site(values.site, direction), *wall.values, 0, values.count});
      wall.values = mapped;
    } else if (wall.values) {
      wall = {direction, wall.end, WallRule::unknown, std::nullopt};
    }
    walls.push_back(wall);
  }
  derive_like(result, result);
  restore_walls(result, walls);
}

template <class T>
void add_walls_to_mean(const FieldPart<T>& mean, const FieldPart<T>& field, bool is_first) {
  for (int c = 0; c < mean.count && is_on_cells(mean); ++c) {
    for (std::size_t w = 0; w < 6; ++w) {
      const Wall<T>& given = walls_of(field, c).now[w];
      Wall<T>& own = walls_of(mean, c).now[w];
      const WallRule remnant = std::max(given.remnant(), is_first ? WallRule::none : own.remnant());
      if (!given.is_live() && (is_first || own.continues(given))) {
        own = given;
        own.is_own = false;
      } else {
        const bool is_lost = needs_conditions(*mean.site.lattice(), static_cast<int>(w / 2));
        own = {is_lost ? remnant : WallRule::none};
      }
    }
  }
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type
#define GNOMON_WALL_INSTANCES(T)                                                                 \
  template struct Wall<T>;                                                                       \
  template ComponentWalls<T>& walls_of(const FieldPart<T>&, int);                                \
  template Storage<T> wall_storage(const FieldPart<T>&, int, int);                               \
  template void set_wall(const FieldPart<T>&, int, int, WallRule, const WallSurface<T>&);        \
  template void copy_walls(const FieldPart<T>&, const FieldPart<T>&);                            \
  template void copy_homogeneous_walls(const FieldPart<T>&, const FieldPart<T>&);                \
  template void derive_like(const FieldPart<T>&, const FieldPart<T>&);                           \
  template void keep_walls(const FieldPart<T>&, const FieldPart<T>&);                            \
  template void finish_write(const FieldPart<T>&);                                               \
  template std::vector<StoredWall<T>> stored_walls(const FieldPart<T>&);                         \
  template void restore_walls(const FieldPart<T>&, const std::vector<StoredWall<T>>&);           \
  template void restore_unknown_walls(const FieldPart<T>&);                                      \
  template void convert_walls(const FieldPart<T>&, const FieldPart<float>&);                     \
  template void convert_walls(const FieldPart<T>&, const FieldPart<double>&);                    \
  template void map_walls(const FieldPart<T>&, const FieldPart<T>&,                              \
                          const std::function<void(const FieldPart<T>&, const FieldPart<T>&)>&); \
  template void add_walls_to_mean(const FieldPart<T>&, const FieldPart<T>&, bool);
// NOLINTEND(bugprone-macro-parentheses)
GNOMON_WALL_INSTANCES(float)
GNOMON_WALL_INSTANCES(double)

}  // namespace gnomon::detail
