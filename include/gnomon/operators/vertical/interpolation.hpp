// Moving values between centres and faces. Components are moved as they are, in any frame.
#pragma once

#include <gnomon/operators/detail/stencil.hpp>

namespace gnomon {
namespace detail {

/// With `Weighted`, operand 0 weights operand 1.
template <Staggering To, bool Weighted>
struct Interpolation : StencilFormula {
  static constexpr Staggering result = To;
  static constexpr unsigned face_operands = To == Staggering::faces ? 0 : 0b11;
  static constexpr int values = Weighted ? 1 : 0, extrapolated_reach = 1;
  static constexpr OperandKind kind(int k) {
    return k < values ? OperandKind::scalar : OperandKind::any;
  }

  static constexpr bool takes(Rule rule, int) {
    return To == Staggering::faces &&
           (rule == Rule::value || rule == Rule::gradient || rule == Rule::extrapolate);
  }

  template <class P>
  GNOMON_INLINE auto interior(const P& p) const {
    if constexpr (Weighted) {
      const auto below = operand<0, -1>(p), above = operand<0, 1>(p);
      return (below * operand<1, -1>(p) + above * operand<1, 1>(p)) / (below + above);
    } else {
      return (operand<0, -1>(p) + operand<0, 1>(p)) * typename P::Real(0.5);
    }
  }

  template <Rule R, int Inward, int, class P, class Given>
  GNOMON_INLINE auto closure([[maybe_unused]] const P& p,
                             [[maybe_unused]] const Given& given) const {
    using V = decltype(operand<values, Inward>(p));
    if constexpr (R == Rule::value) {
      return given_as<V>(given);
    } else if constexpr (R == Rule::gradient) {
      return operand<values, Inward>(p) -
             given_as<V>(given) * (layer<0>(p).thickness() * typename P::Real(0.5 * Inward));
    } else {
      return operand<values, Inward>(p);
    }
  }
};

/// The value at one offset: from below, from above, or on the same face.
template <Staggering To, int Offset>
struct Neighbouring : StencilFormula {
  static constexpr Staggering result = To;
  static constexpr unsigned face_operands = (To == Staggering::faces) == (Offset == 0) ? 1 : 0;
  static constexpr int reach = Offset == 0 ? 0 : 1, substituted = 0;

  static constexpr bool takes(Rule rule, int inward) {
    return rule == Rule::value && inward != Offset;
  }

  template <class P>
  GNOMON_INLINE auto interior(const P& p) const {
    return operand<0, Offset>(p);
  }
};

}  // namespace detail

// After its operands, every vertical operator takes `bottom(condition)` and `top(condition)`.

/// The mean of the two neighbours, on stretched levels too. It takes SetValue, SetGradient and
/// Extrapolate.
template <class X, class... Ends>
auto interp_c2f(const X& x, const Ends&... ends) {
  return detail::stencil("interp_c2f", detail::Interpolation<Staggering::faces, false>{},
                         detail::operands_of(x), ends...);
}

template <class X, class... Ends>
auto interp_f2c(const X& x, const Ends&... ends) {
  return detail::stencil("interp_f2c", detail::Interpolation<Staggering::centres, false>{},
                         detail::operands_of(x), ends...);
}

/// interp(weight x) / interp(weight). The conditions are those of interp_c2f, and ignore the
/// weight.
template <class Weight, class X, class... Ends>
auto weighted_interp_c2f(const Weight& weight, const X& x, const Ends&... ends) {
  return detail::stencil("weighted_interp_c2f", detail::Interpolation<Staggering::faces, true>{},
                         detail::operands_of(weight, x), ends...);
}

template <class Weight, class X, class... Ends>
auto weighted_interp_f2c(const Weight& weight, const X& x, const Ends&... ends) {
  return detail::stencil("weighted_interp_f2c", detail::Interpolation<Staggering::centres, true>{},
                         detail::operands_of(weight, x), ends...);
}

/// The value just below. SetValue gives the lowest result.
template <class X, class... Ends>
auto bottom_biased_c2f(const X& x, const Ends&... ends) {
  return detail::stencil("bottom_biased_c2f", detail::Neighbouring<Staggering::faces, -1>{},
                         detail::operands_of(x), ends...);
}

template <class X, class... Ends>
auto bottom_biased_f2c(const X& x, const Ends&... ends) {
  return detail::stencil("bottom_biased_f2c", detail::Neighbouring<Staggering::centres, -1>{},
                         detail::operands_of(x), ends...);
}

/// The value just above. SetValue gives the highest result.
template <class X, class... Ends>
auto top_biased_c2f(const X& x, const Ends&... ends) {
  return detail::stencil("top_biased_c2f", detail::Neighbouring<Staggering::faces, 1>{},
                         detail::operands_of(x), ends...);
}

template <class X, class... Ends>
auto top_biased_f2c(const X& x, const Ends&... ends) {
  return detail::stencil("top_biased_f2c", detail::Neighbouring<Staggering::centres, 1>{},
                         detail::operands_of(x), ends...);
}

/// Values on faces, with SetValue in place of those at the ends.
template <class X, class... Ends>
auto set_boundary(const X& x, const Ends&... ends) {
  return detail::stencil("set_boundary", detail::Neighbouring<Staggering::faces, 0>{},
                         detail::operands_of(x), ends...);
}

}  // namespace gnomon
