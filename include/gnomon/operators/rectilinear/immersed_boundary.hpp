// Solids within a rectilinear grid. Each cell is all fluid or all solid.
#pragma once

#include <gnomon/evaluation/host.hpp>
#include <gnomon/evaluation/kernel.hpp>
#include <gnomon/evaluation/reduce.hpp>
#include <gnomon/operators/rectilinear/derivatives.hpp>

namespace gnomon {

/// A SolidAccessor is an ImmersedBoundary as a kernel sees it. It may be read throughout the halo.
template <class T>
struct SolidAccessor {
  /// This is true if there is a solid. If not, no other member may be used but `only_in_fluid`.
  bool exists;
  /// These are the shares of fluid among the cells that meet at each centre and each face.
  Tuple<detail::CellValues<T, loc::CCC>, detail::CellValues<T, loc::FCC>,
        detail::CellValues<T, loc::CFC>, detail::CellValues<T, loc::CCF>>
      shares;

  /// Says whether all the cells that meet at a point of the location `L` are fluid.
  template <class L, class K>
  GNOMON_INLINE auto is_open(GridIndex<K> p) const {
    return share<L>(p) == T(1);
  }
  /// Says whether all the cells that meet at a point of the location `L` are solid.
  template <class L, class K>
  GNOMON_INLINE auto is_buried(GridIndex<K> p) const {
    return share<L>(p) == T(0);
  }
  /// Gives `value` at a point of the location `L` that touches no solid, and 0 at any other.
  template <class L, class V, class K>
  GNOMON_INLINE auto only_in_fluid(const V& value, [[maybe_unused]] GridIndex<K> p) const {
    if constexpr (detail::is_zero<V>) {
      return value;
    } else {
      using S = Lanes<T, detail::lanes_of<K>>;
      return exists ? math::select(is_open<L>(p), S(value), S(0)) : S(value);
    }
  }

 private:
  template <class L, class K>
  GNOMON_INLINE auto share(GridIndex<K> p) const {
    constexpr bool x = L::x == Place::face, y = L::y == Place::face, z = L::z == Place::face;
    if constexpr (int{x} + int{y} + int{z} <= 1) {
      return get<std::size_t{int{x} + 2 * int{y} + 3 * int{z}}>(shares)(p);
    } else {
      constexpr int d = z ? dir::z : dir::y;
      return (share<Across<L, d>>(p) + share<Across<L, d>>(moved<d>(p, -1))) * T(0.5);
    }
  }
};

namespace detail {

template <class L>
struct IsFluid {
  static constexpr int reach = 0;
  static constexpr bool accepts_packs = true, keeps_within_reach = true, is_costly = false;

  template <class K, class Grid, class Solid>
  GNOMON_INLINE auto operator()(int i, int j, K k, const Grid&, const Solid& solid) const {
    return solid.template only_in_fluid<L>(typename Grid::Real(1), GridIndex<K>{i, j, k});
  }
};

}  // namespace detail

/// An ImmersedBoundary marks the solid cells of a grid, which never change. It is a handle: copies
/// share them.
template <class T>
class ImmersedBoundary {
 public:
  /// The solid lies in a grid of this type, at cell centres.
  using Grid = RectilinearGrid<T>;

  /// Makes a boundary with no solid at all, so that one kernel serves runs with one and without.
  explicit ImmersedBoundary(const Grid& grid) : m_grid(grid) {}

  /// Collective: makes solid the cells at whose centres a lazy condition holds.
  template <class X, detail::Requires<detail::is_condition<X>()> = 0>
  explicit ImmersedBoundary(const X& is_solid) : m_grid(is_solid.space().at(loc::ccc)) {
    const Field<T, Grid> cells(m_grid, "fluid");
    assign(cells, !is_solid);
    set_fluid(cells);
  }

  /// Gives the grid that the solid lies in.
  const Grid& space() const { return m_grid; }
  /// Says whether there may be solid cells. It is false for a boundary that was made from a grid
  /// alone.
  bool exists() const { return m_shares != nullptr; }

  /// Gives the lazy 1 at the centres or faces that touch no solid, and 0 at the others.
  template <class L = loc::CCC>
  auto fluid(L location = {}) const {
    static_assert(std::is_same_v<L, loc::CCC> || std::is_same_v<L, loc::FCC> ||
                      std::is_same_v<L, loc::CFC> || std::is_same_v<L, loc::CCF>,
                  "fluid takes the location of centres or of faces.");
    return kernel(m_grid.at(location), detail::IsFluid<L>{}, *this);
  }

  /// Sets a field, or each of a bundle, to 0 wherever it touches the solid.
  template <class X>
  void clear(const X& fields) const {
    if (!exists()) return;
    detail::over_bundles(
        [&](const auto& field) {
          assign(field,
                 where(fluid(detail::LocationOf<detail::Plain<decltype(field)>>{}) > 0, field, 0));
          return field;
        },
        fields);
  }

  /// Gives the solid as a kernel reads it.
  SolidAccessor<T> device_view() const {
    if (!exists()) return {};
    // The kernel then checks that this is its own grid. The halos were filled once and for all.
    coefficient_view(get<0>(*m_shares), 0);
    const auto values_of = [](const auto&... shares) {
      return tuple_of(
          detail::accessor_of<T>(shares.space(), detail::runs_of(shares), true).values...);
    };
    return {true, detail::unpack(values_of, m_shares->members)};
  }

 private:
  template <class L>
  using At = Field<T, RectilinearGrid<T, L>>;
  using Shares = Bundle<At<loc::CCC>, At<loc::FCC>, At<loc::CFC>, At<loc::CCF>>;

  void set_fluid(const At<loc::CCC>& cells) {
    if (!(sum(cells) > 0)) fail("ImmersedBoundary: every cell is solid. Leave some fluid.");
    const auto share_at = [&](auto location) {
      At<decltype(location)> share(m_grid.at(location), "fluid");
      assign(share, at(location, cells));
      return share;
    };
    m_shares = std::make_shared<const Shares>(
        tie(cells, share_at(loc::fcc), share_at(loc::cfc), share_at(loc::ccf)));
    detail::unpack(
        [](const auto&... shares) {
          (detail::refresh_whole_halo(detail::FieldInternals::part(shares)), ...);
        },
        m_shares->members);
  }

  Grid m_grid;
  std::shared_ptr<const Shares> m_shares;
};

/// Collective: makes solid the cells at whose centres `is_solid(point)`, or a lazy condition,
/// holds.
template <class T, class Mask>
ImmersedBoundary<T> solid_where(const RectilinearGrid<T>& grid, const Mask& is_solid) {
  Field<T, RectilinearGrid<T>> marks(grid, "solid");
  if constexpr (detail::is_spatial<Mask>) {
    assign(marks, is_solid);
  } else {
    fill(marks, [&](const XYZPoint<double>& p) { return is_solid(p) ? 1.0 : 0.0; });
  }
  return ImmersedBoundary<T>(marks != 0);
}

/// Collective: makes solid the cells whose centres lie at or below the bottom. Its height is a
/// function of the point, or a field or an expression that is reduced along z.
template <class T, class Bottom>
ImmersedBoundary<T> solid_below(const RectilinearGrid<T>& grid, const Bottom& height) {
  if constexpr (detail::is_spatial<Bottom>) {
    if (any(isnan(height))) fail("solid_below: \"", height.name(), "\" holds NaN. Fill its gaps.");
    return solid_where(grid, position<dir::z>(grid) <= height);
  } else {
    return solid_below(grid, make_field(grid.template reduced<dir::z>(), height, "bottom"));
  }
}

}  // namespace gnomon
