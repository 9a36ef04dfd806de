// A staggered rectilinear grid, Arakawa's C grid, at one of its locations.
#pragma once

#include <gnomon/space/extruded_space.hpp>

namespace gnomon {

/// A staggered rectilinear grid, Arakawa's C grid, at the location `L`. `T` is `float` or `double`.
/// It is a handle: copies, and the other locations, share the grid.
template <class T, class L = loc::CCC>
class RectilinearGrid {
  static_assert(std::is_same_v<T, float> || std::is_same_v<T, double>,
                "A space's precision is float or double.");

 public:
  /// The precision of the space and of its fields: `float` or `double`.
  using Real = T;
  /// Where values lie in the cells.
  using location_type = L;
  /// The type of a point's position, as the host computes it.
  using Point = XYZPoint<double>;
  /// The type of the same grid at another location.
  template <class Other>
  using At = RectilinearGrid<T, Other>;
  /// The width of the halo, in cells, unless another is given.
  static constexpr int default_halo = 3;

  /// The product of three axes, spread over the ranks of `comm`, which must all build it. `halo` is
  /// how many cells past its own an expression may read.
  RectilinearGrid(const GridAxis& x, const GridAxis& y, const GridAxis& z,
                  const Communicator& comm = {}, int halo = default_halo)
      : RectilinearGrid(detail::Handle<detail::Cells>::make(Lattice({x, y, z}, halo), comm)) {}

  /// The same grid at another location, such as `loc::fcc`.
  template <class Other>
  At<Other> at(Other) const {
    return At<Other>(m_cells);
  }
  /// The same grid with one value for the whole of each of these directions.
  template <int... D>
  At<Reduced<L, D...>> reduced() const {
    return at(Reduced<L, D...>{});
  }

  /// The cells along a direction: `dir::x`, `dir::y` or `dir::z`.
  const GridAxis& axis(int direction) const { return mesh().axis(checked(direction)); }
  /// How many cells past its own an expression may read.
  int halo() const { return mesh().halo(); }
  /// The ranks that the grid is spread over.
  const Communicator& comm() const { return m_cells->comm; }

  /// The number of points along a direction, over all ranks.
  int count(int direction) const { return mesh().count(checked(direction)); }
  /// The first index that this rank has along a direction.
  int first(int direction) const { return m_block->own[checked(direction)].first; }
  /// One past the last index that this rank has along a direction.
  int end(int direction) const { return m_block->own[checked(direction)].end; }
  /// The number of points on this rank.
  Index node_count() const { return element_count() * level_count(); }

  /// The position of a point, whose indices count over the whole grid.
  Point point(int i, int j, int k) const {
    return {axis(dir::x).position(L::x, i), axis(dir::y).position(L::y, j),
            axis(dir::z).position(L::z, k)};
  }

  /// The grid's positions and spacings, for use in a kernel.
  GridAccessor<T, L> device_view() const {
    const detail::Cells& cells = *m_cells;
    return {{cells.table<T>(dir::x), cells.table<T>(dir::y), cells.table<T>(dir::z)},
            cells.lattice.count(dir::x),
            cells.lattice.count(dir::y),
            cells.lattice.count(dir::z),
            {axis(dir::x).is_flat(), axis(dir::y).is_flat(), axis(dir::z).is_flat()}};
  }

  /// Whether both are the same space, as grids built from equal arguments are.
  bool operator==(const RectilinearGrid& other) const { return combine(site(), other.site()); }
  /// Whether they are different spaces.
  bool operator!=(const RectilinearGrid& other) const { return !(*this == other); }

  /// Prints a tree of what the space is built from.
  friend std::ostream& operator<<(std::ostream& out, const RectilinearGrid& grid) {
    return out << grid.tree();
  }

  /// @cond
  // The rest is for the library's own use. To it, a column is an element with one node.

  using Horizontal = At<loc::CCC>;
  using Mesh = Lattice;
  using Axes = basis::UV;
  static constexpr int dimension = 2, static_nq = 1;

  explicit RectilinearGrid(const detail::Handle<detail::Cells>& cells)
      : m_cells(cells), m_block(&cells->block({L::x, L::y, L::z})) {}

  const Lattice& mesh() const { return m_block->lattice(); }
  Index element_count() const { return m_block->elements; }
  int level_count() const { return m_block->own[dir::z].count(); }
  int ni() const { return 1; }
  int nj() const { return 1; }
  int nodes_per_element() const { return 1; }
  const detail::CellBlock& grid() const { return *m_block; }
  detail::Site site() const { return detail::Site::of(*m_block); }
  detail::Tree tree() const { return m_block->tree(detail::precision_name<T>); }
  /// @endcond

 private:
  static int checked(int direction) {
    if (direction < dir::x || direction > dir::z) {
      fail("There is no direction ", direction, ". Use dir::x, dir::y or dir::z.");
    }
    return direction;
  }

  detail::Handle<detail::Cells> m_cells;
  const detail::CellBlock* m_block;
};

namespace detail {

template <class T, class L>
inline constexpr SpaceKind kind_of<RectilinearGrid<T, L>> = SpaceKind::rectilinear;

template <class Space>
constexpr bool is_rectilinear = kind_of<Space> == SpaceKind::rectilinear;

/// Of a field or an expression on a rectilinear grid.
template <class X>
using LocationOf = typename X::space_type::location_type;

}  // namespace detail
}  // namespace gnomon
