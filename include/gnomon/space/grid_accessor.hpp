// A rectilinear grid as a kernel sees it.
#pragma once

#include <gnomon/geometry/point.hpp>
#include <gnomon/space/location.hpp>

namespace gnomon {
namespace detail {

enum class AxisRow {
  position,
  spacing,
  inverse_spacing,
  weight,
  /// This direction's factor in the geometric mean of a cell's sides.
  size_factor,
  index,
  /// The points of the other place that lie between this one and the nearest wall.
  room,
  count
};

/// A row of numbers for each AxisRow and Place, with `lead` entries before index 0.
template <class T>
struct AxisTable {
  const T* data;
  int pitch, lead;

  /// For the direction `D`.
  template <int D, class K>
  GNOMON_INLINE auto read(AxisRow row, Place place, GridIndex<K> p) const {
    using S = Lanes<T, lanes_of<K>>;
    const int index = D == dir::x ? p.i : (D == dir::y ? p.j : first_level(p.k));
    strict::check_index(nullptr, "a place in the grid and its halo", lead + index, pitch);
    const T* const entry = data + (3 * static_cast<int>(row) + static_cast<int>(place)) * pitch;
    if constexpr (D == dir::z) {
      return load_lanes<S>(entry + index);
    } else {
      return S(entry[index]);
    }
  }
};

}  // namespace detail

/// The positions and spacings of a rectilinear grid, for use in a kernel. Where no place is given,
/// they are those at `L`, the kernel's own location.
template <class T, class L>
struct GridAccessor {
  /// The precision of the grid: `float` or `double`.
  using Real = T;
  /// The location that the kernel works at.
  using location_type = L;
  /// The type that holds a number for each level that `K` stands for.
  template <class K>
  using Scalar = Lanes<T, detail::lanes_of<K>>;

  /// @cond
  detail::AxisTable<T> tables[3];
  /// @endcond
  ///@{
  /// The number of cells along x, y or z, over all ranks.
  int nx, ny, nz;
  ///@}
  /// For each direction, whether nothing varies along it.
  bool is_flat[3];

  ///@{
  /// The coordinate of the point with an index along x, y or z.
  GNOMON_INLINE T x(int i, Place place = L::x) const {
    return position(Along<dir::x>{}, place, GridIndex<int>{i, 0, 0});
  }
  GNOMON_INLINE T y(int j, Place place = L::y) const {
    return position(Along<dir::y>{}, place, GridIndex<int>{0, j, 0});
  }
  template <class K>
  GNOMON_INLINE Scalar<K> z(K k, Place place = L::z) const {
    return position(Along<dir::z>{}, place, GridIndex<K>{0, 0, k});
  }
  ///@}

  ///@{
  /// The size of a cell along x, y or z, or at a face the distance between the centres on its
  /// sides.
  GNOMON_INLINE T dx(int i, Place place = L::x) const {
    return spacing(Along<dir::x>{}, place, GridIndex<int>{i, 0, 0});
  }
  GNOMON_INLINE T dy(int j, Place place = L::y) const {
    return spacing(Along<dir::y>{}, place, GridIndex<int>{0, j, 0});
  }
  template <class K>
  GNOMON_INLINE Scalar<K> dz(K k, Place place = L::z) const {
    return spacing(Along<dir::z>{}, place, GridIndex<K>{0, 0, k});
  }
  ///@}

  /// The position of a point, at the location `Where`.
  template <class K, class Where = L>
  GNOMON_INLINE XYZPoint<Scalar<K>> point(int i, int j, K k, Where = {}) const {
    return {x(i, Where::x), y(j, Where::y), z(k, Where::z)};
  }

  /// The coordinate of a point along `D`, for code that is written once for all directions.
  template <int D, class K>
  GNOMON_INLINE Scalar<K> position(Along<D>, Place place, GridIndex<K> p) const {
    return tables[D].template read<D>(detail::AxisRow::position, place, p);
  }
  /// The size of a cell along `D`, or at a face the distance between the centres on its sides.
  template <int D, class K>
  GNOMON_INLINE Scalar<K> spacing(Along<D>, Place place, GridIndex<K> p) const {
    return tables[D].template read<D>(detail::AxisRow::spacing, place, p);
  }
  /// One over the `spacing`, which is stored so that a kernel need not divide.
  template <int D, class K>
  GNOMON_INLINE Scalar<K> inverse_spacing(Along<D>, Place place, GridIndex<K> p) const {
    return tables[D].template read<D>(detail::AxisRow::inverse_spacing, place, p);
  }
  /// The index along `D`, as a real number, so that a pack has one for each level.
  template <int D, class K>
  GNOMON_INLINE Scalar<K> index(Along<D>, GridIndex<K> p) const {
    return tables[D].template read<D>(detail::AxisRow::index, Place::centre, p);
  }
  /// The number of cells between a face and the nearest wall, or of faces between a centre and the
  /// far side of that wall. It is large if there is none.
  template <int D, class K>
  GNOMON_INLINE Scalar<K> room(Along<D>, Place place, GridIndex<K> p) const {
    return tables[D].template read<D>(detail::AxisRow::room, place, p);
  }
};

}  // namespace gnomon
