// The conditions on the walls of a field on a rectilinear grid, and how other fields get them.
#pragma once

#include <array>
#include <functional>
#include <gnomon/field/detail/storage.hpp>
#include <optional>

namespace gnomon::detail {

enum class WallRule {
  none,
  value,
  gradient,
  flux,
  /// The gradient is 0, but the flux through the wall is not known.
  unknown_flux,
  /// Nothing is known past the wall.
  unknown,
};

/// What a condition gives: values that are reduced in its wall's direction.
template <class T>
struct WallSurface {
  Storage<T> storage;
  /// Evaluates them again. Empty if they are constant.
  std::function<void()> update = {};
  bool is_zero = false;
  /// They may be computed from a field that has this very condition.
  mutable bool is_updating = false;
};

/// One component's condition at one wall. It gives `scale` times the surface, plus `offset`.
template <class T>
struct Wall {
  WallRule rule = WallRule::none;
  /// Null unless the rule is a value, a gradient or a flux.
  std::shared_ptr<const WallSurface<T>> surface = nullptr;
  /// The component of the surface that it reads.
  int component = 0;
  double scale = 1, offset = 0;
  /// Whether faces on the wall are set to its value. Those of a copy of values are not.
  bool sets_faces = true;
  /// Whether the field was made with it, so that a file's condition does not replace it.
  bool is_own = false;

  /// Whether it is the condition of `other`, for the component that is `steps` further on.
  bool continues(const Wall& other, int steps = 0) const {
    return rule == other.rule && surface == other.surface &&
           (!surface || (component == other.component + steps && scale == other.scale &&
                         offset == other.offset));
  }
  bool is_live() const { return surface && surface->update && scale != 0; }
  bool gives_zero() const { return surface && (scale == 0 || surface->is_zero) && offset == 0; }
  /// What is still known of values that are computed from ones with this condition.
  WallRule remnant() const {
    if (rule == WallRule::flux) return gives_zero() ? WallRule::none : WallRule::unknown_flux;
    return surface ? WallRule::unknown : rule;
  }
  /// Evaluates a live surface again.
  void update() const;
};

extern template struct Wall<float>;
extern template struct Wall<double>;

/// The lower and then the upper wall along x, y and z.
template <class T>
using WallSet = std::array<Wall<T>, 6>;
constexpr std::size_t wall_number(int direction, int end) {
  return 2 * static_cast<std::size_t>(direction) + static_cast<std::size_t>(end);
}

/// One component's conditions at all six walls.
template <class T>
struct ComponentWalls {
  WallSet<T> now;
  /// For a derived field, those of what it was made like.
  WallSet<T> model;
  /// Whether it was last given a tendency: something computed with a derivative or a kernel.
  bool holds_rate = false;
  /// Whether the write that is under way has said what its conditions are.
  bool is_settled = false;
};

/// The conditions of a field's storage.
template <class T>
struct Walls {
  std::vector<ComponentWalls<T>> components;
  /// Whether it takes its conditions from each value that it is given, as one from `similar` does.
  bool is_derived = false;
  /// Whether `make_field` gave it any.
  bool are_given = false;
  bool was_written = false;
};

/// The conditions of a field on a rectilinear grid. `component` counts from the part's first.
template <class T>
ComponentWalls<T>& walls_of(const FieldPart<T>& field, int component);

/// The name of a wall, such as "top".
const char* wall_name(int direction, int end);
/// Whether a direction ends in walls, and the points vary along it.
bool has_walls(const Lattice& lattice, int direction);
/// Whether the points along it are centres too, so that what lies past a wall needs a condition.
bool needs_conditions(const Lattice& lattice, int direction);
/// The Site of the values on a wall across this direction.
Site wall_site(const Site& field, int direction);
/// New storage for a value of the field at each point of a wall.
template <class T>
Storage<T> wall_storage(const FieldPart<T>& field, int direction, int end);

/// Throws the error for a read that needs a condition which is not known.
[[noreturn]] void fail_on_unknown_wall(const char* operation, const std::string& field,
                                       int direction, int end);

/// Throws unless the field has such a wall, without a condition so far, and it can take this one.
template <class T>
void set_wall(const FieldPart<T>& field, int direction, int end, WallRule rule,
              const WallSurface<T>& surface);

// From here on, each does nothing on other kinds of space.

/// From now on `to` has the conditions of `from`, whatever is written to it. It allocates nothing.
template <class T>
void copy_walls(const FieldPart<T>& to, const FieldPart<T>& from);
/// The same with 0 for each value, gradient and flux, as a difference of two states has.
template <class T>
void copy_homogeneous_walls(const FieldPart<T>& to, const FieldPart<T>& from);

/// Makes a new field a derived one, whose model is `like`.
template <class T>
void derive_like(const FieldPart<T>& field, const FieldPart<T>& like);
/// The same for a copy, which is derived only if its original is.
template <class T>
void keep_walls(const FieldPart<T>& copy, const FieldPart<T>& original);
/// Follows each write. A derived field forgets its conditions unless the write has settled them.
template <class T>
void finish_write(const FieldPart<T>& output);

/// A wall's condition, apart from its field.
template <class T>
struct StoredWall {
  int direction, end;
  WallRule rule;
  /// For a value, a gradient or a flux: all the field's components, on the `wall_site`. They may
  /// be the condition's own memory.
  std::optional<Storage<T>> values;
};

/// Collective: those walls whose rule is not `none`. A live one is unknown.
template <class T>
std::vector<StoredWall<T>> stored_walls(const FieldPart<T>& field);

// These come just before the write that gives the field its values.

/// Gives the field these conditions, and `none` at other walls, wherever it was made with none.
template <class T>
void restore_walls(const FieldPart<T>& field, const std::vector<StoredWall<T>>& walls);
/// For values whose conditions were not kept. A field that has never been written, and is not
/// derived, cannot then be read past its walls.
template <class T>
void restore_unknown_walls(const FieldPart<T>& field);
/// Collective: restores to `to` what would be stored of `from`, in any precision.
template <class To, class From>
void convert_walls(const FieldPart<To>& to, const FieldPart<From>& from);
/// Makes a new field a derived one, whose conditions are `map(result, values)` of those of
/// `values`, as they are now. With no `map` they are unknown.
template <class T>
void map_walls(const FieldPart<T>& result, const FieldPart<T>& values,
               const std::function<void(const FieldPart<T>&, const FieldPart<T>&)>& map);
/// Gives a mean in time the conditions that have been constant in all that it has counted.
template <class T>
void add_walls_to_mean(const FieldPart<T>& mean, const FieldPart<T>& field, bool is_first);

}  // namespace gnomon::detail
