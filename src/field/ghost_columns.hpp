// Filling the columns of halos that are copies of others, from this rank or another. All of it
// leaves what lies past a wall.
#pragma once

#include <gnomon/core/exchange.hpp>
#include <gnomon/field/cell_accessor.hpp>

namespace gnomon::detail {

/// A field, and the cells along x and y to which its halo is to be filled.
template <class T>
struct Ghosted {
  const CellBlock* block;
  CellMemory<T> memory;
  int components, depth;
};

/// Collective: copies the columns whose originals are on this rank.
template <class T>
void copy_own_ghost_columns(const Ghosted<T>& field);

/// One message to each neighbour, with the columns of several fields on one grid.
template <class T>
class GhostMessages {
 public:
  /// Collective. They are planned once for fields of these shapes, and last as long as the grid.
  static const GhostMessages& of(const Ghosted<T>* fields, int count);
  GhostMessages(const Ghosted<T>* fields, int count);

  void send(const Ghosted<T>* fields) const;
  void progress() const { m_exchange->has_arrived(); }
  void receive(const Ghosted<T>* fields) const;

 private:
  struct Part {
    const CellBlock* block;
    int components, depth;
    /// Where each of its columns starts in the messages.
    Buffer<Index> sent = {}, received = {};
  };

  bool suit(const Ghosted<T>* fields, int count) const;

  std::vector<Part> m_parts;
  std::optional<Exchange<T>> m_exchange;
};

}  // namespace gnomon::detail
