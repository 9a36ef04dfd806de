// The cells round a rank's part of a field on a rectilinear grid, and what they are filled from.
#pragma once

#include <gnomon/core/detail/handle.hpp>
#include <gnomon/field/detail/reach.hpp>
#include <gnomon/field/detail/walls.hpp>

namespace gnomon::detail {

/// In cells: along x and y, and along z.
struct HaloDepth {
  int across = 0, up = 0;
};

template <class T>
struct Halo {
  Walls<T> walls;
  /// What has been filled since the last write that the library knows of.
  HaloDepth fresh;
  /// Whether a View or an accessor has been handed out, through which it may be written unseen.
  bool is_exposed = false;
  /// What the next kernel needs, while its inputs are being gone through.
  std::optional<HaloDepth> wanted;
  /// Whether the next kernel writes it, and has it as an argument of a user's function too.
  bool is_output = false;
  /// For errors found in kernels.
  std::string name;
};

/// Throws if an expression reads the grid's own numbers further out than they go.
void check_within_tables(const char* name, const CellBlock& block, const Reach& reach);

/// Whether a read with this reach, of values on `lattice`, goes one further up than it says: the
/// last face has an index that no centre has.
bool is_shorter(const Lattice& lattice, const CellBlock* result, int direction);
/// A bit for each wall, by its number, past which nothing is known of the field.
template <class T>
int unknown_walls(const FieldPart<T>& field);

/// Notes what a kernel will read of a field. Throws if that lies past the halo, or past a wall
/// whose condition is not known.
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
