// A staggered rectilinear grid, Arakawa's C grid, at one of its locations.
#pragma once

#include <gnomon/space/extruded_space.hpp>

namespace gnomon {

/// A handle: copies, and the other locations, share the grid. `T` is `float` or `double`. Given a
/// communicator, it is spread over those ranks, which must all build it.
template <class T, class L = loc::CCC>
class RectilinearGrid {
  static_assert(std::is_same_v<T, float> || std::is_same_v<T, double>,
                "A space's precision is float or double.");

 public:
  using Real = T;
  using location_type = L;
  using Point = XYZPoint<double>;
  template <class Other>
  using At = RectilinearGrid<T, Other>;
  static constexpr int default_halo = 3;

  /// `halo` is how many cells past its own an expression may read.
  RectilinearGrid(const GridAxis& x, const GridAxis& y, const GridAxis& z,
                  const Communicator& comm = {}, int halo = default_halo)
      : RectilinearGrid(detail::Handle<detail::Cells>::make(Lattice({x, y, z}, halo), comm)) {}

  template <class Other>
  At<Other> at(Other) const {
    return At<Other>(m_cells);
  }
  /// With one value for the whole of each of these directions.
  template <int... D>
  At<Reduced<L, D...>> reduced() const {
    return at(Reduced<L, D...>{});
  }

  const GridAxis& axis(int direction) const { return mesh().axis(checked(direction)); }
  int halo() const { return mesh().halo(); }
  const Communicator& comm() const { return m_cells->comm; }

  /// Of the points along a direction, over all ranks.
  int count(int direction) const { return mesh().count(checked(direction)); }
  /// This rank has the indices from `first` up to, but not including, `end`.
  int first(int direction) const { return m_block->own[checked(direction)].first; }
  int end(int direction) const { return m_block->own[checked(direction)].end; }
  /// On this rank.
  Index node_count() const { return element_count() * level_count(); }

  Point point(int i, int j, int k) const {
    return {axis(dir::x).position(L::x, i), axis(dir::y).position(L::y, j),
            axis(dir::z).position(L::z, k)};
  }

  GridAccessor<T, L> device_view() const {
    const detail::Cells& cells = *m_cells;
    return {{cells.table<T>(dir::x), cells.table<T>(dir::y), cells.table<T>(dir::z)},
            cells.lattice.count(dir::x),
            cells.lattice.count(dir::y),
            cells.lattice.count(dir::z),
            {axis(dir::x).is_flat(), axis(dir::y).is_flat(), axis(dir::z).is_flat()}};
  }

  /// Grids built from equal arguments are the same space.
  bool operator==(const RectilinearGrid& other) const { return combine(site(), other.site()); }
  bool operator!=(const RectilinearGrid& other) const { return !(*this == other); }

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
