// What the flux conditions of a field on a rectilinear grid add to its rate of change.
#pragma once

#include <gnomon/expression/detail/derived_walls.hpp>
#include <gnomon/expression/pointwise.hpp>

namespace gnomon {
namespace detail {

template <class T>
struct WallFlux {
  CellMemory<T> surface;
  /// The index of the cell beside the wall. Without a flux, it is one that no cell has.
  int cell;
  /// The multiple of the surface that the condition gives, over the size of that cell.
  T factor;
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
    return beside_walls(index_of(at));
  }

 private:
  template <class K>
  GNOMON_DETAIL_CALLED auto beside_walls(GridIndex<K> p) const {
    using S = Lanes<Real, lanes_of<K>>;
    const int k = first_level(p.k);
    return generate<Rebind<V, S>>([&](auto c) GNOMON_DETAIL_INLINED {
      const auto side = [&](const Wall& wall, int index) GNOMON_DETAIL_INLINED {
        if (index != wall.cell) return S(0);
        const Real* const first = &wall.surface({p.i, p.j, k}, c.value);
        return (is_reduced<L, dir::z> ? S(*first) : load_lanes<S>(first)) * -wall.factor;
      };
      const auto end = [&](const Wall& wall) GNOMON_DETAIL_INLINED {
        if (wall.cell < k || wall.cell >= k + lanes_of<K>) return S(0);
        const S flux(wall.surface({p.i, p.j, k}, c.value) * -wall.factor);
        if constexpr (is_pack<S>) {
          return math::select(typename S::Truth{S::lane_numbers() == wall.cell - k}, flux, S(0));
        } else {
          return flux;
        }
      };
      return side(west, p.i) + side(east, p.i) + side(south, p.j) + side(north, p.j) + end(bottom) +
             end(top);
    });
  }
};

template <class X>
struct BoundaryFlux {
  using value_type = typename X::value_type;
  using space_type = typename X::space_type;
  using Real = typename space_type::Real;
  static constexpr Role role = Role::rate;
  static constexpr int components = component_count<value_type>;
  /// Only its conditions are read.
  X source;

  const space_type& space() const { return source.space(); }
  std::string name() const { return "boundary_flux(" + source.name() + ')'; }
  void for_each_input(const InputVisitor<Real>& visit, const Reach& reach) const {
    for_each_flux(fluxes(), space().site(), components, visit, reach);
  }

  WallFluxes<value_type, LocationOf<X>> evaluator() const {
    const WallSet<Real> all = fluxes();
    return {{},
            wall(all, dir::x, 0),
            wall(all, dir::x, 1),
            wall(all, dir::y, 0),
            wall(all, dir::y, 1),
            wall(all, dir::z, 0),
            wall(all, dir::z, 1)};
  }

  WallSet<Real> fluxes() const {
    return flux_walls<Real>(source.outline(), space().mesh(), components);
  }

  WallFlux<Real> wall(const WallSet<Real>& all, int direction, int end) const {
    const Wall<Real>& flux = all[wall_number(direction, end)];
    if (flux.rule == WallRule::unknown_flux)
      fail_on_unknown_wall("boundary_flux", source.name(), direction, end);
    if (!flux.surface) return {{}, std::numeric_limits<int>::min(), 0};
    const int cell = end * (space().count(direction) - 1);
    return {cell_memory(*wall_site(space().site(), direction).block,
                        flux.surface->storage.runs_of(flux.component, components)),
            cell,
            static_cast<Real>(flux.scale / space().axis(direction).spacing(Place::centre, cell))};
  }
};

}  // namespace detail

/// Gives the lazy rate at which a field's own `SetFlux` conditions change it: minus the outward
/// flux over the cell's size beside each such wall, and 0 elsewhere. It takes a field, an
/// expression or a bundle, and throws when it is evaluated if a flux is not known.
template <class X, detail::Requires<detail::any_lazy<X>> = 0>
auto boundary_flux(const X& x) {
  return detail::over_bundles(
      [](const auto& one) {
        using Source = decltype(detail::as_number(one));
        static_assert(detail::is_rectilinear<typename Source::space_type>,
                      "boundary_flux takes a field or an expression on a RectilinearGrid.");
        using Op = detail::BoundaryFlux<Source>;
        return Expr<Op>(Op{detail::as_number(one)});
      },
      x);
}

}  // namespace gnomon
