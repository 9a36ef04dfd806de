// What the flux conditions of a field on a rectilinear grid add to its rate of change.
#pragma once

#include <gnomon/expression/expression.hpp>

namespace gnomon {
namespace detail {

template <class T>
struct WallFlux {
  CellMemory<T> surface;
  /// The index of the cell beside the wall. Without a flux, it is one that no cell has.
  int cell;
  T inverse_size;
};

template <class V, class L>
struct WallFluxes : Unstaged {
  using Real = ScalarOf<V>;
  using Wall = WallFlux<Real>;
  static constexpr Needs needs = needs_at<L>;
  Wall west, east, south, north, bottom, top;

  template <class Element, class At>
  GNOMON_INLINE auto at(const Element&, At at, int) const {
    using S = Lanes<Real, At::lanes>;
    const GridIndex<int> p{at.i, at.j, at.level};
    const auto has_level = [&](int k)
                               GNOMON_DETAIL_INLINED { return p.k <= k && k < p.k + At::lanes; };
    if (p.i != west.cell && p.i != east.cell && p.j != south.cell && p.j != north.cell &&
        !has_level(bottom.cell) && !has_level(top.cell)) {
      return Rebind<V, S>{};
    }
    if constexpr (At::lanes == 1) {
      return value(p);
    } else {
      return from_lanes<S>([&](int lane)
                               GNOMON_DETAIL_INLINED { return value(moved<dir::z>(p, lane)); });
    }
  }

  GNOMON_DETAIL_CALLED V value(GridIndex<int> p) const {
    const auto through = [&](const Wall& wall, int index) GNOMON_DETAIL_INLINED {
      return generate<V>([&](auto c) GNOMON_DETAIL_INLINED {
        return index == wall.cell ? -wall.surface(p, c.value) * wall.inverse_size : Real{0};
      });
    };
    return through(west, p.i) + through(east, p.i) + through(south, p.j) + through(north, p.j) +
           through(bottom, p.k) + through(top, p.k);
  }
};

template <class V, class Space>
struct BoundaryFlux {
  using value_type = V;
  using space_type = Space;
  using Real = typename Space::Real;
  Field<V, Space> owner;

  const Space& space() const { return owner.space(); }
  std::string name() const { return "boundary_flux(" + owner.name() + ')'; }
  void for_each_input(const InputVisitor<Real>& visit, const Reach& reach) const {
    for_each_flux(FieldInternals::part(owner), visit, reach);
  }

  WallFluxes<V, typename Space::location_type> evaluator() const {
    return {{},
            wall(dir::x, 0),
            wall(dir::x, 1),
            wall(dir::y, 0),
            wall(dir::y, 1),
            wall(dir::z, 0),
            wall(dir::z, 1)};
  }

  WallFlux<Real> wall(int direction, int end) const {
    const auto surface = flux_surface(FieldInternals::part(owner), direction, end);
    if (!surface) return {{}, std::numeric_limits<int>::min(), 0};
    const int cell = end * (space().count(direction) - 1);
    return {cell_memory(*surface->site.block, surface->runs()), cell,
            static_cast<Real>(1 / space().axis(direction).spacing(Place::centre, cell))};
  }
};

}  // namespace detail

/// In each cell beside a wall with `SetFlux`, minus that outward flux over the cell's size; else 0.
template <class V, class T, class L>
auto boundary_flux(const Field<V, RectilinearGrid<T, L>>& field) {
  using Op = detail::BoundaryFlux<V, RectilinearGrid<T, L>>;
  return Expr<Op>(Op{field});
}

}  // namespace gnomon
