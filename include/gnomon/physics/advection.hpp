// Advection on a C grid, in flux form: centred, upwind and WENO-Z. It is a closure like any other,
// so one kernel takes it with the mixing.
#pragma once

#include <gnomon/physics/immersed.hpp>
#include <gnomon/physics/tendencies.hpp>

namespace gnomon {

/// How the value on a face is taken from the cells along the flow.
enum class Reconstruction {
  centred,  ///< It takes as many cells from each side.
  upwind,   ///< It takes one more cell from upstream.
  weno,     ///< It weights upwind stencils by their smoothness.
};

namespace physics_detail {

constexpr bool has_order(Reconstruction kind, int order) {
  if (kind == Reconstruction::centred) return order == 2 || order == 4;
  return order == 3 || order == 5 || (order == 1 && kind == Reconstruction::upwind);
}

template <Reconstruction Kind, int Order>
struct FixedAdvection {
  static_assert(has_order(Kind, Order),
                "Centred advection has the orders 2 and 4; upwind 1, 3 and 5; and WENO 3 and 5.");
  static constexpr Reconstruction kind = Kind;
  static constexpr int order = Order, reach = (Order + 1) / 2;
};

}  // namespace physics_detail

/// Centred advection, of order 2 or 4. With 2, a flow with no divergence keeps its energy and its
/// tracers' variance.
template <int Order = 2>
using Centred = physics_detail::FixedAdvection<Reconstruction::centred, Order>;
/// Upwind-biased advection, of order 1, 3 or 5.
template <int Order = 5>
using Upwind = physics_detail::FixedAdvection<Reconstruction::upwind, Order>;
/// WENO-Z advection (Borges, Carmona, Costa and Don, 2008), of order 3 or 5.
template <int Order = 5>
using Weno = physics_detail::FixedAdvection<Reconstruction::weno, Order>;

/// A scheme of advection that is chosen at run time, so that one kernel serves them all.
struct AnyAdvection {
  static constexpr int reach = 3;  ///< The most cells that any scheme reads on each side of a face.

  /// Chooses a scheme. Throws unless it has that order.
  AnyAdvection(Reconstruction chosen, int of_order) : kind(chosen), order(of_order) {
    if (!physics_detail::has_order(kind, order)) {
      fail("AnyAdvection: that scheme has no order ", order,
           ". Centred advection has the orders 2 ", "and 4; upwind 1, 3 and 5; and WENO 3 and 5.");
    }
  }

  Reconstruction kind;  ///< How a face's value is reconstructed.
  int order;            ///< The order of accuracy, away from walls and solids.
};

namespace physics_detail {

// The functions below take the steps between neighbours along the flow, where `ahead` spans the
// face. They give the value on the face, less that of the cell before it.

/// The weight of a candidate, over its linear one: 1 + (tau / b)^2, where b is its smoothness plus
/// 1e-8. In double, whose range allows it, all are multiplied by the product of the b^2. So there
/// is only one division.
template <class Real, class S, class... Others>
GNOMON_INLINE S weno_gain(S tau, S own, [[maybe_unused]] Others... others) {
  constexpr Real least = 1e-8F;
  if constexpr (std::is_same_v<Real, double>) {
    return (math::square(own + least) + tau * tau) * (math::square(others + least) * ...);
  } else {
    const S ratio = tau / (own + least);
    return 1 + math::square(math::select(ratio < 1e12F, ratio, S(1e12F)));
  }
}

template <class Real, class S>
GNOMON_INLINE S third_order(bool is_weno, S behind, S ahead) {
  if (!is_weno) return (behind + 2 * ahead) * Real(1.0 / 6);
  const S front = ahead * ahead, back = behind * behind, tau = math::abs(front - back);
  const S a = weno_gain<Real>(tau, front, back), b = weno_gain<Real>(tau, back, front);
  return (2 * ahead * a + behind * b) / (4 * a + 2 * b);
}

template <class Real, class S>
GNOMON_INLINE S fifth_order(bool is_weno, S far_behind, S behind, S ahead, S far_ahead) {
  if (!is_weno) return (11 * behind + 24 * ahead - 2 * far_behind - 3 * far_ahead) * Real(1.0 / 60);
  const auto smoothness = [](S curvature, S slope) GNOMON_INLINE_LAMBDA {
    return Real(3.25) * curvature * curvature + Real(0.75) * slope * slope;
  };
  const S front = smoothness(far_ahead - ahead, far_ahead - 3 * ahead),
          middle = smoothness(ahead - behind, ahead + behind),
          back = smoothness(behind - far_behind, 3 * behind - far_behind),
          tau = math::abs(front - back);
  const S a = weno_gain<Real>(tau, front, middle, back),
          b = weno_gain<Real>(tau, middle, front, back),
          c = weno_gain<Real>(tau, back, front, middle);
  // The linear weights are 3 : 6 : 1, and each candidate is in sixths.
  return ((2 * ahead - Real(0.5) * far_ahead) * a + (behind + 2 * ahead) * b +
          (Real(5.0 / 6) * behind - Real(1.0 / 3) * far_behind) * c) /
         (3 * a + 6 * b + c);
}

/// The points at `L` on each side of `p`, which lies between two of them along `D`.
template <class L, int D, class K, class Grid>
struct Neighbours {
  using S = typename Grid::template Scalar<K>;
  const Grid& grid;
  GridIndex<K> p;

  /// The nearest are 0, below, and 1.
  GNOMON_INLINE GridIndex<K> operator[](int n) const {
    return moved<D>(p, place_of<L, D> == Place::centre ? n - 1 : n);
  }

  /// How many on each side, up to `Reach`, come before a wall or are not buried in a solid.
  template <int Reach>
  GNOMON_INLINE S room() const {
    S count = grid.room(Along<D>{}, place_of<Across<L, D>, D>, p);
    if constexpr (has_solid<Grid>) {
      for (int n = Reach - 1; n > 0 && grid.solid.exists; --n) {
        const auto is_cut = grid.solid.template is_buried<L>((*this)[-n]) ||
                            grid.solid.template is_buried<L>((*this)[n + 1]);
        count = math::select(is_cut && count > S(n), S(n), count);
      }
    }
    return count;
  }

  /// Of order 4 if `is_wide` and there is the `Needed` room, and else of order 2.
  template <int Reach, class F>
  GNOMON_INLINE S centred(const F& f, [[maybe_unused]] bool is_wide,
                          [[maybe_unused]] int needed) const {
    using Real = typename Grid::Real;
    const S inner = f((*this)[0]) + f((*this)[1]);
    if constexpr (Reach > 1) {
      if (is_wide) {
        const S curvature = inner - f((*this)[-1]) - f((*this)[2]);
        return inner * Real(0.5) +
               math::select(room<Reach>() < S(needed), S(0), curvature * Real(1.0 / 12));
      }
    }
    return inner * Real(0.5);
  }

  /// The value that a flow of this speed carries. The order falls where there is no room for it.
  template <class Scheme, class F>
  GNOMON_INLINE S carried(const Scheme& scheme, const F& f, S speed) const {
    using Real = typename Grid::Real;
    constexpr int reach = Scheme::reach;
    if (scheme.kind == Reconstruction::centred) return centred<reach>(f, scheme.order == 4, 2);
    const auto upstream = [&](int n) GNOMON_INLINE_LAMBDA {
      return math::select(speed > 0, S(f((*this)[n])), S(f((*this)[1 - n])));
    };
    const S own = upstream(0);
    if constexpr (reach > 1) {
      if (scheme.order > 1) {
        const bool is_weno = scheme.kind == Reconstruction::weno;
        const S before = upstream(-1), after = upstream(1), space = room<reach>();
        S change = 0;
        if constexpr (reach > 2) {
          if (scheme.order == 5) {
            change = fifth_order<Real>(is_weno, before - upstream(-2), own - before, after - own,
                                       upstream(2) - after);
            if (!math::any_lane(space < 3)) return own + change;
          }
        }
        const S lowest = is_weno ? (after - own) * Real(0.5) : S(0);
        const S lower =
            math::select(space < 2, lowest, third_order<Real>(is_weno, own - before, after - own));
        return own + (scheme.order == 5 ? math::select(space < 3, lower, change) : lower);
      }
    }
    return own;
  }
};

template <class Scheme, class Velocity>
struct AdvectiveFluxes {
  static constexpr int reach = Scheme::reach, cross_reach = 1;
  static constexpr bool accepts_packs = true, keeps_within_reach = true, is_costly = reach > 1;
  Scheme scheme;
  Velocity carrier;

  template <class F>
  GNOMON_INLINE auto with_operands(const F& f) const {
    return AdvectiveFluxes<Scheme, decltype(f(carrier))>{scheme, f(carrier)};
  }

  template <int D, int N, class K, class Grid, class C>
  GNOMON_INLINE auto tracer_flux(Along<D>, Tracer<N>, GridIndex<K> p, const Grid& grid,
                                 const C& c) const {
    const auto speed = get<std::size_t{D}>(carrier)(p);
    return speed * Neighbours<loc::CCC, D, K, Grid>{grid, p}.carried(scheme, c, speed);
  }

  template <int C, int D, class K, class Grid, class Carried>
  GNOMON_INLINE auto momentum_flux(Along<C>, Along<D>, GridIndex<K> p, const Grid& grid,
                                   const Carried& velocity) const {
    const auto speed = speed_through<C, D>(p, grid);
    return speed * Neighbours<VelocityLocation<C>, D, K, Grid>{grid, p}.carried(
                       scheme, get<std::size_t{C}>(velocity), speed);
  }

 private:
  /// For the side along `D` of a cell round a face across `C`. It is the mean of what flows through
  /// the faces that the side spans, so that no such cell gains or loses volume.
  template <int C, int D, class K, class Grid>
  GNOMON_INLINE auto speed_through(GridIndex<K> p, const Grid& grid) const {
    const Neighbours<VelocityLocation<D>, C, K, Grid> faces{grid, p};
    const auto& u = get<std::size_t{D}>(carrier);
    const auto mean_of = [&](const auto& f) GNOMON_INLINE_LAMBDA {
      return faces.template centred<reach>(f, scheme.order > 3, (scheme.order + 1) / 2);
    };
    if constexpr (C == D) {
      return mean_of(u);
    } else {
      return grid.inverse_spacing(Along<C>{}, Place::face, p) *
             mean_of([&](GridIndex<K> q) GNOMON_INLINE_LAMBDA {
               return u(q) * grid.spacing(Along<C>{}, Place::centre, q);
             });
    }
  }
};

template <class Scheme, class Velocity>
struct AdvectiveClosure {
  Scheme scheme;
  Velocity carrier;

  auto device_view() const {
    auto view = coefficient_view(carrier, Scheme::reach > 1 ? 2 : 1);
    return AdvectiveFluxes<Scheme, decltype(view)>{scheme, view};
  }
};

}  // namespace physics_detail

/// The closure whose fluxes are those that `carrier`, a velocity, carries by that scheme. In a
/// tuple with other closures, it gives `tracer_tendency` and `momentum_tendency` their advection.
template <class Scheme, class Velocity>
physics_detail::AdvectiveClosure<Scheme, Velocity> advective_fluxes(const Scheme& scheme,
                                                                    const Velocity& carrier) {
  physics_detail::centres_of(carrier);
  return {scheme, carrier};
}

/// The lazy advection of a tracer, -div(u c), without the tracer's flux conditions.
template <class Scheme, class Velocity, class C, class Solid = NoSolid>
auto tracer_advection(const Scheme& scheme, const Velocity& carrier, const C& c,
                      const Solid& solid = {}) {
  return physics_detail::tracer_flux_convergence<unnumbered>(
      immersed(solid, advective_fluxes(scheme, carrier)), c);
}

/// The lazy bundle of -div(u v) for each component v of a `carried` velocity, which is most often
/// the `carrier` u itself. It leaves out flux conditions.
template <class Scheme, class Velocity, class Carried, class Solid = NoSolid>
auto momentum_advection(const Scheme& scheme, const Velocity& carrier, const Carried& carried,
                        const Solid& solid = {}) {
  return physics_detail::momentum_flux_convergence(
      immersed(solid, advective_fluxes(scheme, carrier)), carried);
}

}  // namespace gnomon
