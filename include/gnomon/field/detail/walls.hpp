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
  std::function<void()> update;
};

/// One component's condition at one wall. It gives `scale` times the surface, plus `offset`.
template <class T>
struct Wall {
  WallRule rule = WallRule::none;
  /// Null unless the rule is a value, a gradient or a flux.
  std::shared_ptr<const WallSurface<T>> surface = nullptr;
  /// Of the surface.
  int component = 0;
  double scale = 1, offset = 0;
  /// Whether faces on the wall are set to its value. Those of a copy of values are not.
  bool sets_faces = true;
  /// Whether the field was made with it, so that a file's condition does not replace it.
  bool is_own = false;
};

/// The lower and then the upper wall along x, y and z, at `2 * direction + end`.
template <class T>
using WallSet = std::array<Wall<T>, 6>;

/// The conditions of a field's storage. Each vector has an entry for each component.
template <class T>
struct Walls {
  explicit Walls(std::size_t components) : now(components), holds_rate(components) {}

  std::vector<WallSet<T>> now;
  /// A derived field takes its conditions from each value that it is given. These are those of
  /// what it was made like. Empty for any other field.
  std::vector<WallSet<T>> model;
  /// Whether it was last given a tendency: something computed with a derivative or a kernel.
  std::vector<bool> holds_rate;
  /// Whether the write that is under way has settled the conditions.
  bool are_settled = false;
  bool was_written = false;
};

/// Such as "top".
const char* wall_name(int direction, int end);
/// Of the values on a wall across this direction.
Site wall_site(const Site& field, int direction);
/// New storage for a value of the field at each point of a wall.
template <class T>
Storage<T> wall_storage(const FieldPart<T>& field, int direction, int end);

/// Throws unless the field has such a wall, without a condition so far, and it can take this one.
template <class T>
void set_wall(const FieldPart<T>& field, int direction, int end, WallRule rule,
              const Storage<T>& values, const std::function<void()>& update);

// These three do nothing on other kinds of space, and allocate nothing.

/// From now on `to` has the conditions that `from` has now, whatever is written to it.
template <class T>
void copy_walls(const FieldPart<T>& to, const FieldPart<T>& from);
/// The same with 0 for each value, gradient and flux, as a difference of two states has.
template <class T>
void copy_homogeneous_walls(const FieldPart<T>& to, const FieldPart<T>& from);
/// Whether some value or gradient may be other than 0, so that a stencil of the field is affine.
template <class T>
bool has_inhomogeneous_walls(const FieldPart<T>& field);

/// A wall's condition, apart from its field.
template <class T>
struct StoredWall {
  int direction, end;
  WallRule rule;
  /// For a value, a gradient or a flux: all the field's components, on the `wall_site`.
  std::optional<Storage<T>> values;
};

/// What becomes of a condition that is read afresh at each use.
enum class LiveWalls { unknown, as_they_are_now };

/// Collective: those walls whose rule is not `none`. It is empty on other kinds of space.
template <class T>
std::vector<StoredWall<T>> stored_walls(const FieldPart<T>& field,
                                        LiveWalls live = LiveWalls::unknown);

// These two come just before the write that gives the field its stored values.

/// Gives the field these conditions, and `none` at other walls, wherever it was made with none.
template <class T>
void restore_walls(const FieldPart<T>& field, const std::vector<StoredWall<T>>& walls);
/// For values whose conditions were not kept. A field that has never been written, or is derived,
/// cannot then be read past its walls.
template <class T>
void restore_unknown_walls(const FieldPart<T>& field);

}  // namespace gnomon::detail
