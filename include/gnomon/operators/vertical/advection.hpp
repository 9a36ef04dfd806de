// Upwind fluxes on faces, of values on centres. Each gives a vertical vector: the velocity through
// the level times a value on the face. Their coefficients ignore stretching.
#pragma once

#include <gnomon/operators/vertical/derivatives.hpp>
#include <gnomon/operators/vertical/interpolation.hpp>

namespace gnomon {

/// A SlopeConstraint says what bounds a cell's slope in `van_leer` (Lin, Chao, Sud and Walker,
/// 1994).
enum class SlopeConstraint {
  algebraic_mean,          ///< The slope is the mean of the two differences, with no bound.
  positive_definite,       ///< The cell's profile stays at or above 0.
  monotone_harmonic,       ///< The slope is the differences' harmonic mean, or 0 at an extremum.
  monotone_local_extrema,  ///< The profile stays within the cell's and its neighbours' values.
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
  static constexpr bool closes(Rule, int, int distance) { return distance == 1; }

  template <Rule R, int Inward, int, class P, class Given>
  GNOMON_INLINE auto closure(const P& p, const Given&) const {
    const auto speed = operand<0, 0>(p);
    const auto from_inside = third_order<1, Inward>(p);
    if constexpr (R == Rule::third_order) {
      return upward(speed, from_inside);
    } else {
      return upward(speed, math::select(Inward > 0 ? speed > 0 : !(speed > 0),
                                        operand<1, -Inward>(p), from_inside));
    }
  }
};

struct ThirdOrderUpwind : WideUpwind {
  template <class P>
  GNOMON_INLINE auto interior(const P& p) const {
    const auto speed = operand<0, 0>(p);
    return upward(speed, math::select(speed > 0, third_order<1, -1>(p), third_order<1, 1>(p)));
  }
};

template <class Real>
struct VanLeer : WideUpwind {
  static constexpr bool has_default_closure = true;
  Real dt;
  SlopeConstraint constraint;

  template <class P>
  GNOMON_INLINE auto interior(const P& p) const {
    const auto speed = operand<0, 0>(p);
    const auto rising = speed >= 0;
    const auto courant = courant_number(
        p, math::abs(speed), math::select(rising, -operand<0, -2>(p), operand<0, 2>(p)),
        math::select(rising, layer<-1>(p).inverse_volume(), layer<1>(p).inverse_volume()));
    const auto below = operand<1, -1>(p), above = operand<1, 1>(p);
    return upward(
        speed, face_value(courant, math::select(rising, operand<1, -3>(p), operand<1, 3>(p)),
                          math::select(rising, below, above), math::select(rising, above, below)));
  }

  /// With no condition, an end cell has no slope, and the next cell has its usual one.
  template <Rule R, int Inward, int Distance, class P, class Given>
  GNOMON_INLINE auto closure(const P& p, [[maybe_unused]] const Given& given) const {
    if constexpr (R == Rule::none) {
      const auto speed = operand<0, 0>(p);
      const auto courant = courant_number(p, math::abs(speed), Inward * operand<0, 2 * Inward>(p),
                                          layer<Inward>(p).inverse_volume());
      const auto end = operand<1, -Inward>(p);
      return upward(speed, math::select(Inward * speed > 0, end,
                                        face_value(courant, operand<1, 3 * Inward>(p),
                                                   operand<1, Inward>(p), end)));
    } else {
      return WideUpwind::closure<R, Inward, Distance>(p, given);
    }
  }

 private:
  // One instruction each, where math::min and math::max also look for NaN. A flux still shows a NaN
  // in its speed or in its upwind cell.

  template <class S>
  static GNOMON_INLINE S lesser(S a, S b) {
    return math::select(a < b, a, b);
  }
  template <class S>
  static GNOMON_INLINE S greater(S a, S b) {
    return math::select(a > b, a, b);
  }

  /// ClimaCore's Courant number is over the distance between centres. The bounds are proven for the
  /// share of the upwind cell that leaves, and allow a difference from that share which falls to 0
  /// as the cell empties. `backward` is the speed out of that cell's other face.
  template <class P, class S>
  GNOMON_INLINE S courant_number(const P& p, S speed, S backward, S inverse_volume) const {
    const S between_centres = speed * dt * layer<0>(p).inverse_thickness();
    if (constraint == SlopeConstraint::algebraic_mean || dt == 0) return between_centres;
    const S per_speed = dt * layer<0>(p).area() * inverse_volume, share = speed * per_speed;
    const S slack = greater(Real(0.5) - share - greater(backward, S(0)) * per_speed, S(0));
    return greater(lesser(between_centres, share + slack), share - slack);
  }

  template <class S, class V>
  GNOMON_INLINE V face_value(S courant, const V& far, const V& upwind, const V& downwind) const {
    return by_component(
        [&](S before, S middle, S after) GNOMON_DETAIL_INLINED {
          return middle + (1 - courant) * half_slope(before, middle, after);
        },
        far, upwind, downwind);
  }

  /// The profile's rise from the middle cell's centre to the face that it shares with `after`.
  template <class S>
  GNOMON_INLINE S half_slope(S before, S middle, S after) const {
    const S mean = (after - before) * Real(0.25), first = middle - before, second = after - middle;
    if (constraint == SlopeConstraint::monotone_local_extrema) {
      return greater(lesser(mean, greater(lesser(first, second), S(0))),
                     lesser(greater(first, second), S(0)));
    }
    if (constraint == SlopeConstraint::monotone_harmonic) {
      const auto monotone = (first > 0 && second > 0) || (first < 0 && second < 0);
      return math::select(monotone, first * (second / math::select(monotone, first + second, S(1))),
                          S(0));
    }
    if (constraint == SlopeConstraint::algebraic_mean) return mean;
    const S room = greater(middle, S(0));
    return greater(lesser(mean, room), -room);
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

/// The first-order upwind flux on faces is the velocity through the level times the value of `x` on
/// the centre that it comes from. At an end it takes SetValue, which gives the value that flows in,
/// or Extrapolate.
template <class Velocity, class X, class... Ends>
auto upwind1(const Velocity& velocity, const X& x, const Ends&... ends) {
  return detail::stencil<0b01>("upwind1", detail::FirstOrderUpwind{},
                               detail::operands_of(velocity, x), ends...);
}

/// The third-order upwind flux on faces is the velocity through the level times (-far + 5 upwind +
/// 2 downwind) / 6, of `x` on centres. FirstOrderOneSided or ThirdOrderOneSided sets the face next
/// to an end. The end faces have no value.
template <class Velocity, class X, class... Ends>
auto upwind3(const Velocity& velocity, const X& x, const Ends&... ends) {
  return detail::stencil<0b01>("upwind3", detail::ThirdOrderUpwind{},
                               detail::operands_of(velocity, x), ends...);
}

/// Van Leer's flux on faces is the mean over a step of `dt` of the flux of a linear profile in the
/// upwind cell. A forward step keeps the constraint's bounds on any levels, if no cell loses more
/// than it holds. It needs no condition, but the end faces have no value. FirstOrderOneSided or
/// ThirdOrderOneSided replaces its limited value next to an end.
template <class Velocity, class X, class... Ends>
auto van_leer(const Velocity& velocity, const X& x, double dt, SlopeConstraint constraint,
              const Ends&... ends) {
  using Real = detail::RealOf<X>;
  const detail::VanLeer<Real> formula{
      {}, detail::time_step_for<Real>("van_leer", dt, true), constraint};
  return detail::stencil<0b01>("van_leer", formula, detail::operands_of(velocity, x), ends...);
}

}  // namespace gnomon
