// Vertical advection in advective form, u^3 times a difference, where advection.hpp has fluxes. The
// result is on the levels of what is carried. u^3 is the velocity's contravariant component: the
// levels that the flow crosses in a unit of time.
#pragma once

#include <gnomon/operators/vertical/derivatives.hpp>

namespace gnomon {
namespace detail {

/// Operand 0 is a velocity on `VelocityOn`, and is reduced to u^3. Operand 1 is carried, on `On`.
template <Staggering On, Staggering VelocityOn>
struct AdvectiveFormula : StencilFormula {
  static constexpr Staggering result = On;
  static constexpr unsigned face_operands =
      (VelocityOn == Staggering::faces ? 0b01U : 0U) | (On == Staggering::faces ? 0b10U : 0U);
  static constexpr int reach = 2;
  static constexpr OperandKind kind(int k) { return k == 0 ? OperandKind::flux : OperandKind::any; }

  template <int K, class Layer, class V>
  static GNOMON_INLINE auto prepare([[maybe_unused]] const Layer& layer, const V& value) {
    if constexpr (K == 0) {
      return through_level(layer, value) * layer.inverse_thickness();
    } else {
      return value;
    }
  }
};

/// What is carried on the next level up (`Side` 1) or down (-1), less that on this one.
template <int Side, class P>
GNOMON_INLINE auto change_towards(const P& p) {
  return operand<1, 2 * Side>(p) - operand<1, 0>(p);
}

/// The difference upward between this level and the next on that side.
template <int Side, class P>
GNOMON_INLINE auto one_sided_difference(const P& p) {
  return change_towards<Side>(p) * typename P::Real(Side);
}

struct AdvectionOnCentres : AdvectiveFormula<Staggering::centres, Staggering::faces> {
  static constexpr bool takes(Rule rule, int) {
    return rule == Rule::value || rule == Rule::extrapolate;
  }

  template <class P>
  GNOMON_INLINE auto interior(const P& p) const {
    return (on_face<-1>(p) + on_face<1>(p)) * typename P::Real(0.5);
  }

  template <Rule R, int Inward, int, class P, class Given>
  GNOMON_INLINE auto closure(const P& p, [[maybe_unused]] const Given& given) const {
    if constexpr (R == Rule::value) {
      using Real = typename P::Real;
      // The end is half a level from the centre.
      const auto here = operand<1, 0>(p);
      const auto to_end = here - given_as<Plain<decltype(here)>>(given);
      return on_face<Inward>(p) * Real(0.5) + to_end * (operand<0, -Inward>(p) * Real(Inward));
    } else {
      return on_face<Inward>(p);
    }
  }

 private:
  template <int Side, class P>
  static GNOMON_INLINE auto on_face(const P& p) {
    return one_sided_difference<Side>(p) * operand<0, Side>(p);
  }
};

struct AdvectionOnFaces : AdvectiveFormula<Staggering::faces, Staggering::faces> {
  static constexpr bool takes(Rule rule, int) { return rule == Rule::extrapolate; }

  template <class P>
  GNOMON_INLINE auto interior(const P& p) const {
    return (operand<1, 2>(p) - operand<1, -2>(p)) * (operand<0, 0>(p) * typename P::Real(0.5));
  }

  template <Rule, int Inward, int, class P, class Given>
  GNOMON_INLINE auto closure(const P& p, const Given&) const {
    return one_sided_difference<Inward>(p) * operand<0, 0>(p);
  }
};

template <Staggering On>
struct FluxCorrection
    : AdvectiveFormula<On, On == Staggering::faces ? Staggering::centres : Staggering::faces> {
  static constexpr bool takes(Rule rule, int) { return rule == Rule::extrapolate; }

  template <class P>
  GNOMON_INLINE auto interior(const P& p) const {
    return gain_from<-1>(p) + gain_from<1>(p);
  }

  template <Rule, int Inward, int, class P, class Given>
  GNOMON_INLINE auto closure(const P& p, const Given&) const {
    return gain_from<Inward>(p);
  }

 private:
  template <int Side, class P>
  static GNOMON_INLINE auto gain_from(const P& p) {
    return change_towards<Side>(p) * math::abs(operand<0, Side>(p));
  }
};

template <Staggering On>
struct UpwindGradient : AdvectiveFormula<On, On> {
  static constexpr bool has_default_closure = true;
  static constexpr OperandKind kind(int k) {
    return k == 0 ? OperandKind::flux : OperandKind::with_gradient;
  }

  template <class P>
  GNOMON_INLINE auto interior(const P& p) const {
    using Real = typename P::Real;
    const auto from_below = (math::sign(operand<0, 0>(p)) + Real(1)) * Real(0.5);
    return VerticalGradient::finish(layer<0>(p),
                                    one_sided_difference<-1>(p) * from_below +
                                        one_sided_difference<1>(p) * (Real(1) - from_below));
  }

  template <Rule, int Inward, int, class P, class Given>
  GNOMON_INLINE auto closure(const P& p, const Given&) const {
    return VerticalGradient::finish(layer<0>(p), one_sided_difference<Inward>(p));
  }
};

}  // namespace detail

/// The centred advection w dx/dz of `x` on centres, by a velocity on faces, is the mean over each
/// cell's two faces of u^3 times the difference of `x` across the face. At an end it takes
/// SetValue, which gives `x` on the end face, or Extrapolate, which takes the inner face alone.
template <class Velocity, class X, class... Ends>
auto advection_c2c(const Velocity& velocity, const X& x, const Ends&... ends) {
  return detail::stencil<0b01>("advection_c2c", detail::AdvectionOnCentres{},
                               detail::operands_of(velocity, x), ends...);
}

/// The centred advection w dx/dz of `x` on faces, by a velocity on faces, is
/// u^3[k] (x[k + 1] - x[k - 1]) / 2. At an end it takes Extrapolate, for a one-sided difference.
template <class Velocity, class X, class... Ends>
auto advection_f2f(const Velocity& velocity, const X& x, const Ends&... ends) {
  return detail::stencil<0b01>("advection_f2f", detail::AdvectionOnFaces{},
                               detail::operands_of(velocity, x), ends...);
}

/// The flux correction of `x` on centres, by a velocity on faces, is the difference across each
/// cell of |u^3| times the difference of `x`. Half of it is the diffusion that upwinding adds to
/// centred advection. At an end it takes Extrapolate, which leaves out the end face's term.
template <class Velocity, class X, class... Ends>
auto flux_correction_c2c(const Velocity& velocity, const X& x, const Ends&... ends) {
  return detail::stencil<0b01>("flux_correction_c2c", detail::FluxCorrection<Staggering::centres>{},
                               detail::operands_of(velocity, x), ends...);
}

/// The flux correction of `x` on faces, by a velocity on centres, is the difference across each
/// face of |u^3| times the difference of `x`. At an end it takes Extrapolate, which leaves out the
/// term from past the end.
template <class Velocity, class X, class... Ends>
auto flux_correction_f2f(const Velocity& velocity, const X& x, const Ends&... ends) {
  return detail::stencil<0b01>("flux_correction_f2f", detail::FluxCorrection<Staggering::faces>{},
                               detail::operands_of(velocity, x), ends...);
}

/// The upwind gradient of `x` on centres, by a velocity on centres, is the difference on the side
/// that the flow comes from, times the contravariant basis vector a^3. With no flow the difference
/// is centred, and at an end it is the inner one. It takes no condition.
template <class Velocity, class X>
auto upwind_grad_c2c(const Velocity& velocity, const X& x) {
  return detail::stencil<0b11>("upwind_grad_c2c", detail::UpwindGradient<Staggering::centres>{},
                               detail::operands_of(velocity, x));
}

/// The upwind gradient of `x` on faces, by a velocity on faces, is the difference on the side that
/// the flow comes from, times the contravariant basis vector a^3. With no flow the difference is
/// centred, and at an end it is the inner one. It takes no condition.
template <class Velocity, class X>
auto upwind_grad_f2f(const Velocity& velocity, const X& x) {
  return detail::stencil<0b11>("upwind_grad_f2f", detail::UpwindGradient<Staggering::faces>{},
                               detail::operands_of(velocity, x));
}

}  // namespace gnomon
