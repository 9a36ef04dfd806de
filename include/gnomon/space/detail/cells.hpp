// Everything that a rectilinear grid owns. It depends on neither precision nor location as types.
#pragma once

#include <gnomon/space/detail/layers.hpp>
#include <gnomon/space/grid_accessor.hpp>

namespace gnomon::detail {

class Cells;

/// The indices from `first` up to `end`.
struct IndexRange {
  int first, end;

  GNOMON_INLINE int count() const { return end - first; }
  GNOMON_INLINE IndexRange widened(int by) const { return {first - by, end + by}; }
  GNOMON_INLINE bool holds(int index) const { return index >= first && index < end; }
};

/// A rank's points at one location. Its elements are its columns, counted along x and then y. In a
/// reduced direction, every rank has a copy.
class CellBlock : public Elements {
 public:
  CellBlock(const Cells& whole, const Lattice& at_location);

  const Cells& cells;
  const Recipe recipe;
  const VerticalRecipe vertical;
  const Staggering staggering;
  const IndexRange own[3];
  /// Whether it is the copy that counts in sums and goes into files.
  const bool is_primary;

  const Lattice& lattice() const { return std::get<Lattice>(recipe.mesh); }
  /// The cells that a field keeps on each side.
  int halo(int direction) const { return lattice().varies(direction) ? lattice().halo() : 0; }
  /// The lattice's number for one of these columns.
  Index mesh_element(Index element) const;
  /// The rank that has a column of the lattice.
  int owner(int i, int j) const;
  Tree tree(const char* precision) const;
};

/// The ranks lie in rows along x, and each has a rectangle of whole columns.
class Cells {
 public:
  /// Collective.
  Cells(Lattice centres, Communicator ranks);
  Cells(const Cells&) = delete;
  Cells& operator=(const Cells&) = delete;
  ~Cells();

  const Lattice lattice;
  const Communicator comm;

  /// How the cells along a direction are dealt out.
  const Partition& part(int direction) const { return m_parts[direction]; }

  // These are built when first asked for, and kept.
  const CellBlock& block(const Lattice::Places& places) const;
  template <class T>
  AxisTable<T> table(int direction) const;

  /// What higher layers keep for as long as the grid lives, by a key of their own.
  mutable std::map<std::tuple<const CellBlock*, int, std::size_t>, std::shared_ptr<const void>>
      plans;

 private:
  Partition m_parts[3];
  mutable std::unique_ptr<const CellBlock> m_blocks[27];
  mutable std::tuple<Buffer<float>, Buffer<double>> m_tables[3];
};

}  // namespace gnomon::detail
