// Upwind fluxes on faces, of values on centres. Each gives a vertical vector: the velocity through
// the level times a value on the face. Their coefficients ignore stretching.
#pragma once

#include <gnomon/operators/vertical/derivatives.hpp>

namespace gnomon {

/// What bounds the slope in `van_leer` (Lin, Chao, Sud and Walker, 1994).
enum class SlopeConstraint {
  algebraic_mean,          ///< nothing
  positive_definite,       ///< the cell's profile stays at or above 0
  monotone_harmonic,       ///< the harmonic mean of the two differences, or 0 at an extremum
  monotone_local_extrema,  ///< the profile stays within its own and its neighbours' values
};

namespace detail {

/// Operand 0 is a vector on faces, and is reduced to what crosses the level.
struct FluxFormula : StencilFormula {
  static constexpr Staggering result = Staggering::faces;
  static constexpr unsigned face_operands = 0b1;
  static constexpr OperandKind kind(int k) {
    return k == 0 ? OperandKind::flux : OperandKind::with_gradient;
  }

  template <int K, class Layer, class V>
  static GNOMON_INLINE auto prepare([[maybe_unused]] const Layer& layer, const V& value) {
    if constexpr (K == 0) {
      return through_level(layer, value);
    } else {
      return value;
    }
  }

  template <class S, class V>
  static GNOMON_INLINE auto upward(const S& speed, const V& value) {
    return raise_rank(WVector<S>{{speed}}, value);
  }
};

/// `f` of the same component of each value.
template <class F, class V, class... Others>
GNOMON_INLINE V by_component(const F& f, const V& first, const Others&... others) {
  static_assert(
      !is_dual<NumberOf<V>>,
      "Slope and flux limiters are not smooth, and take no dual numbers. Use upwind1 or upwind3.");
  return generate<V>([&](auto k) GNOMON_DETAIL_INLINED {
    return f(scalar_at(first, k), scalar_at(others, k)...);
  });
}

struct FirstOrderUpwind : FluxFormula {
  static constexpr int substituted = 1;

  static constexpr bool takes(Rule rule, int) {
    return rule == Rule::value || rule == Rule::extrapolate;
  }

  template <class P>
  GNOMON_INLINE auto interior(const P& p) const {
    return flux<0>(p);
  }

  /// The contravariant component is copied.
  template <Rule, int Inward, int, class P, class Given>
  GNOMON_INLINE auto closure(const P& p, const Given&) const {
    return flux<2 * Inward>(p) *
           (layer<0>(p).thickness() * layer<2 * Inward>(p).inverse_thickness());
  }

 private:
  template <int Face, class P>
  static GNOMON_INLINE auto flux(const P& p) {
    const auto speed = operand<0, Face>(p);
    return upward(speed, math::select(speed > 0, operand<1, Face - 1>(p), operand<1, Face + 1>(p)));
  }
};

/// Four cells wide. A one-sided condition sets the face next to an end, and not the end itself.
struct WideUpwind : FluxFormula {
  static constexpr int reach = 2, width = 2;

  static constexpr bool takes(Rule rule, int) {
    return rule == Rule::first_order || rule == Rule::third_order;
  }
  static constexpr bool closes(int distance) { return distance == 1; }

  template <Rule R, int Inward, int, class P, class Given>
  GNOMON_INLINE auto closure(const P& p, const Given&) const {
    const auto speed = operand<0, 0>(p);
    const auto from_inside = third_order<Inward>(p);
    if constexpr (R == Rule::third_order) {
      return upward(speed, from_inside);
    } else {
      return upward(speed, math::select(Inward > 0 ? speed > 0 : !(speed > 0),
                                        operand<1, -Inward>(p), from_inside));
    }
  }

  /// The value on the face, for a flow that comes from the side `From`.
  template <int From, class P>
  static GNOMON_INLINE auto third_order(const P& p) {
    using Real = typename P::Real;
    return (operand<1, -From>(p) * Real(2) + operand<1, From>(p) * Real(5) -
            operand<1, 3 * From>(p)) *
           Real(1.0 / 6);
  }
};

struct ThirdOrderUpwind : WideUpwind {
  template <class P>
  GNOMON_INLINE auto interior(const P& p) const {
    const auto speed = operand<0, 0>(p);
    return upward(speed, math::select(speed > 0, third_order<-1>(p), third_order<1>(p)));
  }
};

template <class Real>
struct VanLeer : WideUpwind {
  Real dt;
  SlopeConstraint constraint;

  template <class P>
  GNOMON_INLINE auto interior(const P& p) const {
    using S = typename P::Scalar;
    const S speed = operand<0, 0>(p);
    const auto rising = speed >= 0;
    const S courant = math::abs(speed) * dt * layer<0>(p).inverse_thickness();
    const S way = math::select(rising, S(0.5), S(-0.5)) * (1 - courant);
    const auto below = operand<1, -1>(p), above = operand<1, 1>(p);
    return upward(speed, by_component(
                             [&](S low, S middle, S high) GNOMON_DETAIL_INLINED {
                               return middle + way * slope(low, middle, high);
                             },
                             math::select(rising, operand<1, -3>(p), below),
                             math::select(rising, below, above),
                             math::select(rising, above, operand<1, 3>(p))));
  }

 private:
  template <class S>
  GNOMON_INLINE S slope(S low, S middle, S high) const {
    const S mean = (high - low) * Real(0.5), lower = middle - low, upper = high - middle;
    if (constraint == SlopeConstraint::algebraic_mean) return mean;
    const auto monotone = (lower > 0 && upper > 0) || (lower < 0 && upper < 0);
    if (constraint == SlopeConstraint::monotone_harmonic) {
      return math::select(monotone, lower * (upper / math::select(monotone, mean, S(1))), S(0));
    }
    const S room =
        constraint == SlopeConstraint::positive_definite
            ? math::max(middle, 0)
            : math::select(monotone, math::min(math::abs(lower), math::abs(upper)), S(0));
    return math::max(math::min(mean, 2 * room), -2 * room);
  }
};

template <class Real>
Real time_step_for(const char* name, double dt, bool may_be_zero) {
  const auto rounded = static_cast<Real>(dt);
  if (!math::isfinite(rounded) || rounded < 0 || (rounded == 0 && !may_be_zero)) {
    fail(name, ": the time step must be positive and finite, not ", dt, ".");
  }
  return rounded;
}

/// The precision of a field or an expression, or of a bundle's first.
template <class X>
using RealOf = typename Plain<decltype(member_or_whole<0>(std::declval<X>()))>::space_type::Real;

}  // namespace detail

/// First order. SetValue gives the value that flows in from past an end. It also takes Extrapolate.
template <class Velocity, class X, class... Ends>
auto upwind1(const Velocity& velocity, const X& x, const Ends&... ends) {
  return detail::stencil<0b01>("upwind1", detail::FirstOrderUpwind{},
                               detail::operands_of(velocity, x), ends...);
}

/// Third order. It takes FirstOrderOneSided and ThirdOrderOneSided, and has no value at the ends.
template <class Velocity, class X, class... Ends>
auto upwind3(const Velocity& velocity, const X& x, const Ends&... ends) {
  return detail::stencil<0b01>("upwind3", detail::ThirdOrderUpwind{},
                               detail::operands_of(velocity, x), ends...);
}

/// The mean flux over a step of `dt`, from a linear profile in the upwind cell. Its conditions are
/// those of `upwind3`, and are not limited.
template <class Velocity, class X, class... Ends>
auto van_leer(const Velocity& velocity, const X& x, double dt, SlopeConstraint constraint,
              const Ends&... ends) {
  using Real = detail::RealOf<X>;
  const detail::VanLeer<Real> formula{
      {}, detail::time_step_for<Real>("van_leer", dt, true), constraint};
  return detail::stencil<0b01>("van_leer", formula, detail::operands_of(velocity, x), ends...);
}

}  // namespace gnomon
