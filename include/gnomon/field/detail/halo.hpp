// The cells round a rank's part of a field on a rectilinear grid, and what they are filled from.
#pragma once

#include <gnomon/core/detail/handle.hpp>
#include <gnomon/field/detail/reach.hpp>
#include <gnomon/field/detail/walls.hpp>

namespace gnomon::detail {

/// How deep a halo is, in cells: along x and y, and along z.
struct HaloDepth {
  int across = 0, up = 0;
};

/// What a field's storage knows of its halo: the conditions that fill it, and how much is fresh.
template <class T>
struct Halo {
  Walls<T> walls;
  /// What has been filled since the last write that the library knows of.
  HaloDepth fresh;
  /// Whether a View or an accessor has been handed out, through which it may be written unseen.
  bool is_exposed = false;
  /// False for a caller's memory that holds the rank's own points alone.
  bool has_room = true;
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
/// A bit for each wall, by its number, past which a read with this reach would find nothing known.
/// There are none where a guard decides, or for a coefficient.
template <class T>
int unknown_walls(const FieldPart<T>& field, const Reach& reach);

/// Notes what a kernel will read of a field. Throws if that lies past the halo, or past a wall
/// whose condition is not known.
template <class T>
void want_halo(const Label& reader, const FieldPart<T>& input, const Reach& reach);

/// Fills the halos of a kernel's fields, with one message to each neighbour for them all. All of it
/// is collective, and it points to the fields.
class HaloRefresh {
 public:
  /// Takes on what is wanted of a field, unless that is still fresh.
  template <class T>
  void add(const FieldPart<T>& input);
  template <class T>
  void add(const FieldPart<T>& input, HaloDepth depth);

  /// Sends the messages, and fills all that does not depend on them.
  void start();
  /// In columns from this rank's edges: how far out the halos still wait for messages.
  int waiting_depth() const { return m_waiting_depth; }
  /// Lets MPI move the messages along.
  void progress() const;
  /// Waits for them, and fills the rest.
  void finish();

  struct Item {
    const CellBlock* block;
    /// A Storage, of the precision that all the items share.
    const void* storage;
    HaloDepth depth;
  };
  static constexpr int most = 32;

 private:
  template <class T>
  void start_in();
  template <class T>
  void finish_in();

  Item m_items[most];
  int m_count = 0, m_waiting_depth = 0;
  bool m_is_single = false;
  /// The GhostMessages in that precision.
  const void* m_messages = nullptr;
};

/// Collective: fills all of a field's halo.
template <class T>
void refresh_whole_halo(const FieldPart<T>& input);
/// Collective: brings the faces that have a condition up to date.
template <class T>
void refresh_walls(const FieldPart<T>& input);
/// Makes the halo stale, and sets the faces that have a condition.
template <class T>
void outdate_halo(const FieldPart<T>& output);

}  // namespace gnomon::detail
