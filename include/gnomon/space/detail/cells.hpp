// Everything that a rectilinear grid owns. It depends on neither precision nor location as types.
#pragma once

#include <gnomon/space/detail/layers.hpp>
#include <gnomon/space/grid_accessor.hpp>
#include <typeindex>

namespace gnomon::detail {

class Cells;

/// The indices from `first` up to `end`.
struct IndexRange {
  int first, end;

  GNOMON_INLINE int count() const { return end - first; }
  GNOMON_INLINE IndexRange widened(int by) const { return {first - by, end + by}; }
  GNOMON_INLINE bool holds(int index) const { return index >= first && index < end; }
  GNOMON_INLINE IndexRange within(IndexRange other) const {
    return {first > other.first ? first : other.first, end < other.end ? end : other.end};
  }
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

  /// What a higher layer keeps for as long as the grid lives. `make()` gives the shared pointer to
  /// it, when it is first asked for by that type, block and key.
  template <class Plan, class Make>
  std::shared_ptr<Plan> plan(const CellBlock* block, std::array<int, 3> key,
                             const Make& make) const {
    std::shared_ptr<void>& known = m_plans[{typeid(Plan), block, key}];
    if (!known) known = make();
    return std::static_pointer_cast<Plan>(known);
  }

 private:
  Partition m_parts[3];
  mutable std::unique_ptr<const CellBlock> m_blocks[27];
  mutable std::tuple<Buffer<float>, Buffer<double>> m_tables[3];
  mutable std::map<std::tuple<std::type_index, const CellBlock*, std::array<int, 3>>,
                   std::shared_ptr<void>>
      m_plans;
};

}  // namespace gnomon::detail
