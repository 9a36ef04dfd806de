// Limiters of an antidiffusive flux: a high-order flux less a monotone one. Each gives the part of
// it that may be added to the monotone flux. FirstOrderOneSided adds none on the two faces at an
// end.
#pragma once

#include <gnomon/operators/vertical/advection.hpp>

namespace gnomon {

/// A TvdLimiter gives the share of an antidiffusive flux that `tvd_limited` keeps, as a function of
/// r: the upwind difference over that across the face.
enum class TvdLimiter {
  minmod,               ///< The share is max(0, min(r, 1)).
  superbee,             ///< The share is max(0, min(2 r, 1), min(r, 2)).
  monotonized_central,  ///< The share is max(0, min(2 r, (1 + r) / 2, 2)).
  koren,                ///< The share is max(0, min(2 r, (2 + r) / 3, 2)).
};

namespace detail {

struct FluxLimiter : FluxFormula {
  static constexpr int reach = 2, width = 2;

  static constexpr bool takes(Rule rule, int) { return rule == Rule::first_order; }
  static constexpr bool closes(Rule, int, int) { return true; }

  template <Rule, int, int, class P, class Given>
  GNOMON_INLINE typename P::Real closure(const P&, const Given&) const {
    return 0;
  }

  /// A cell's volume, for each unit of the horizontal space's area.
  template <int Offset, class P>
  static GNOMON_INLINE auto volume(const P& p) {
    return layer<Offset>(p).area() * layer<Offset>(p).thickness();
  }
};

/// The flux, the values, and the velocity.
struct Tvd : FluxLimiter {
  static constexpr unsigned face_operands = 0b101;
  static constexpr OperandKind kind(int k) { return FluxFormula::kind(k % 2); }
  TvdLimiter limiter;

  template <int K, class Layer, class V>
  static GNOMON_INLINE auto prepare(const Layer& layer, const V& value) {
    return FluxFormula::prepare<K % 2>(layer, value);
  }

  template <class P>
  GNOMON_INLINE auto interior(const P& p) const {
    using S = typename P::Scalar;
    const auto below = operand<1, -1>(p), above = operand<1, 1>(p);
    const auto upwind =
        math::select(operand<2, 0>(p) >= 0, below - operand<1, -3>(p), operand<1, 3>(p) - above);
    return upward(S(1), by_component([&](S flux, S far, S near)
                                         GNOMON_DETAIL_INLINED { return flux * share(far, near); },
                                     operand<0, 0>(p), upwind, above - below));
  }

 private:
  template <class S>
  GNOMON_INLINE S share(S upwind, S across) const {
    using Real = typename LaneTraits<S>::Real;
    // Every limiter is constant past r = 4, and so the division can neither overflow nor fail.
    const auto monotone = (upwind > 0 && across > 0) || (upwind < 0 && across < 0);
    const S size = math::select(monotone, math::abs(across), S(1));
    const S r = math::select(monotone, math::min(math::abs(upwind), 4 * size) / size, S(0));
    if (limiter == TvdLimiter::minmod) return math::min(r, 1);
    if (limiter == TvdLimiter::superbee) return math::max(math::min(2 * r, 1), math::min(r, 2));
    const S smooth = limiter == TvdLimiter::koren ? (2 + r) * Real(1.0 / 3) : (1 + r) * Real(0.5);
    return math::min(math::min(2 * r, smooth), 2);
  }
};

/// The flux, and the values after the monotone step.
template <class Real>
struct BorisBook : FluxLimiter {
  Real inverse_dt;

  template <class P>
  GNOMON_INLINE auto interior(const P& p) const {
    using S = typename P::Scalar;
    const S rate = inverse_dt / layer<0>(p).area();
    const auto limit = [](S flux, S across, S below, S above) GNOMON_DETAIL_INLINED {
      const S way = math::select(flux >= 0, S(1), S(-1));
      // Two fluxes down the gradient could each take all the room of the extremum between them.
      return math::select(way * across < 0, S(0), way) *
             math::max(0, math::min(way * flux, math::min(way * below, way * above)));
    };
    return upward(S(1),
                  by_component(limit, operand<0, 0>(p), operand<1, 1>(p) - operand<1, -1>(p),
                               (operand<1, -1>(p) - operand<1, -3>(p)) * (volume<-1>(p) * rate),
                               (operand<1, 3>(p) - operand<1, 1>(p)) * (volume<1>(p) * rate)));
  }
};

/// The flux, the values before the step, and those after the monotone step.
template <class Real>
struct Zalesak : FluxLimiter {
  Real inverse_dt;

  template <class P>
  GNOMON_INLINE auto interior(const P& p) const {
    using S = typename P::Scalar;
    const auto limit = [](S flux, S lower_in, S lower_out, S upper_in, S upper_out)
                           GNOMON_DETAIL_INLINED {
                             return flux * math::select(flux >= 0, math::min(upper_in, lower_out),
                                                        math::min(lower_in, upper_out));
                           };
    return upward(S(1), by_component(limit, operand<0, 0>(p), share<-1, 1>(p), share<-1, -1>(p),
                                     share<1, 1>(p), share<1, -1>(p)));
  }

 private:
  /// The share of all that would flow into (`Way` 1) or out of (-1) a cell that keeps it within its
  /// own and its neighbours' values, before and after the monotone step.
  template <int Cell, int Way, class P>
  GNOMON_INLINE auto share(const P& p) const {
    using S = typename P::Scalar;
    const S capacity = volume<Cell>(p) * inverse_dt;
    const auto of_cell = [&](S from_below, S from_above, S here,
                             auto... others) GNOMON_DETAIL_INLINED {
      const S wanted = math::max(0, Way * from_below) + math::max(0, -Way * from_above);
      S room = 0;
      ((room = math::max(room, Way * (others - here))), ...);
      const auto limited = room * capacity < wanted;
      return math::select(limited, room * capacity / math::select(limited, wanted, S(1)), S(1));
    };
    return by_component(of_cell, operand<0, Cell - 1>(p) * layer<Cell - 1>(p).area(),
                        operand<0, Cell + 1>(p) * layer<Cell + 1>(p).area(), operand<2, Cell>(p),
                        operand<2, Cell - 2>(p), operand<2, Cell + 2>(p), operand<1, Cell - 2>(p),
                        operand<1, Cell>(p), operand<1, Cell + 2>(p));
  }
};

}  // namespace detail

/// The TVD-limited flux on faces is `antidiffusive` times the limiter's share, which depends on the
/// carried values `x` and the direction of `velocity`. FirstOrderOneSided makes it 0 on the two
/// faces at an end.
template <class Flux, class X, class Velocity, class... Ends>
auto tvd_limited(const Flux& antidiffusive, const X& x, const Velocity& velocity,
                 TvdLimiter limiter, const Ends&... ends) {
  return detail::stencil<0b101>("tvd_limited", detail::Tvd{{}, limiter},
                                detail::operands_of(antidiffusive, x, velocity), ends...);
}

/// Boris and Book's corrected flux on faces is as much of `antidiffusive` as makes no new extremum,
/// in a step of `dt`, of `diffused`, the result of the monotone step. FirstOrderOneSided makes it 0
/// on the two faces at an end.
template <class Flux, class X, class... Ends>
auto fct_boris_book(const Flux& antidiffusive, const X& diffused, double dt, const Ends&... ends) {
  using Real = detail::RealOf<X>;
  const detail::BorisBook<Real> formula{
      {}, 1 / detail::time_step_for<Real>("fct_boris_book", dt, false)};
  return detail::stencil<0b01>("fct_boris_book", formula,
                               detail::operands_of(antidiffusive, diffused), ends...);
}

/// Zalesak's corrected flux on faces is as much of `antidiffusive` as keeps each cell, in a step of
/// `dt`, within the values nearby of `before` and of `diffused`, the result of the monotone step.
/// FirstOrderOneSided makes it 0 on the two faces at an end.
template <class Flux, class Before, class X, class... Ends>
auto fct_zalesak(const Flux& antidiffusive, const Before& before, const X& diffused, double dt,
                 const Ends&... ends) {
  using Real = detail::RealOf<X>;
  const detail::Zalesak<Real> formula{{},
                                      1 / detail::time_step_for<Real>("fct_zalesak", dt, false)};
  return detail::stencil<0b001>("fct_zalesak", formula,
                                detail::operands_of(antidiffusive, before, diffused), ends...);
}

}  // namespace gnomon
