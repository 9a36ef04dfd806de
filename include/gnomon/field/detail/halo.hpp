// The cells round a rank's part of a field on a rectilinear grid, and what they are filled from.
#pragma once

#include <gnomon/core/detail/handle.hpp>
#include <gnomon/field/detail/reach.hpp>

namespace gnomon::detail {

enum class WallRule { none, value, gradient, flux };

template <class T>
struct Wall {
  WallRule rule;
  /// What the condition gives: a field that is reduced in the wall's direction. `owner` holds it.
  FieldPart<T> surface;
  AnyHandle owner;
  /// Evaluates the surface again. Empty if it is constant.
  std::function<void()> update;
};

/// In cells: along x and y, and along z.
struct HaloDepth {
  int across = 0, up = 0;
};

template <class T>
struct Halo {
  /// For each direction, the lower and then the upper.
  std::shared_ptr<const Wall<T>> walls[3][2];
  /// What has been filled since the last write that the library knows of.
  HaloDepth fresh;
  /// Whether a View or an accessor has been handed out, through which it may be written unseen.
  bool is_exposed = false;
  /// What the next kernel needs, while its inputs are being gone through.
  std::optional<HaloDepth> wanted;
};

/// Such as "T at the top".
template <class T>
std::string wall_name(const FieldPart<T>& field, int direction, int end);

/// Throws unless the field has such a wall, without a condition so far, and it can take this one.
template <class T>
void set_wall(const FieldPart<T>& field, int direction, int end, WallRule rule,
              const FieldPart<T>& surface, const AnyHandle& owner,
              const std::function<void()>& update);

/// Gives a new field the conditions of another, or of a member of one.
template <class T>
void copy_walls(const FieldPart<T>& to, const FieldPart<T>& from);

/// The part of a wall's surface that belongs to a field, or a member of one, if the wall has a
/// flux.
template <class T>
std::optional<FieldPart<T>> flux_surface(const FieldPart<T>& field, int direction, int end);

/// Visits each of those, and first evaluates them again if a kernel is about to run.
template <class T>
void for_each_flux(const FieldPart<T>& field, const InputVisitor<T>& visit, const Reach& reach);

/// Throws if an expression reads the grid's own numbers further out than they go.
void check_within_tables(const char* name, const CellBlock& block, const Reach& reach);

/// Notes what a kernel will read of a field. Throws if that lies past the halo.
template <class T>
void want_halo(const Label& reader, const FieldPart<T>& input, const Reach& reach);
/// Collective: fills what is wanted, unless it is still fresh.
template <class T>
void refresh_halo(const FieldPart<T>& input);
/// Collective: brings the faces that have a condition up to date.
template <class T>
void refresh_walls(const FieldPart<T>& input);
/// Makes the halo stale, and sets the faces that have a condition.
template <class T>
void outdate_halo(const FieldPart<T>& output);

}  // namespace gnomon::detail
