// Moving values between centres and faces. Components are moved as they are, in any frame. After
// its operands, every vertical operator takes `bottom(condition)` and `top(condition)`.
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

/// The value here of the parabola whose means over three levels are those of operand `K`. Two of
/// the levels are on the side `From`.
template <int K, int From, class P>
GNOMON_INLINE auto third_order(const P& p) {
  using Real = typename P::Real;
  return (operand<K, -From>(p) * Real(2) + operand<K, From>(p) * Real(5) -
          operand<K, 3 * From>(p)) *
         Real(1.0 / 6);
}

/// `From` is -1 for a bias to the bottom, and 1 for one to the top.
template <Staggering To, int From>
struct ThirdOrderBiased : StencilFormula {
  static constexpr Staggering result = To;
  static constexpr unsigned face_operands = To == Staggering::faces ? 0 : 1;
  /// The distance from the end on the side `From` of the last result that lacks its far level.
  static constexpr int beside_end = To == Staggering::faces ? 1 : 0;
  static constexpr int reach = 2, width = beside_end + 1;

  static constexpr bool takes(Rule rule, int inward) {
    if (inward == From) return rule == Rule::value && To == Staggering::faces;
    return rule == Rule::value || rule == Rule::first_order || rule == Rule::third_order;
  }
  static constexpr bool closes(Rule rule, int inward, int distance) {
    return (rule == Rule::value && distance == 0) || (inward != From && distance == beside_end);
  }

  template <class P>
  GNOMON_INLINE auto interior(const P& p) const {
    return third_order<0, From>(p);
  }

  template <Rule R, int Inward, int Distance, class P, class Given>
  GNOMON_INLINE auto closure([[maybe_unused]] const P& p,
                             [[maybe_unused]] const Given& given) const {
    using Real = typename P::Real;
    using V = decltype(operand<0, Inward>(p));
    if constexpr (R == Rule::first_order) {
      return operand<0, From>(p);
    } else if constexpr (R == Rule::third_order) {
      return third_order<0, Inward>(p);
    } else if constexpr (Distance == 0) {
      return given_as<V>(given);
    } else {
      // The parabola that has the given value at the end, and the two cells' means.
      return (operand<0, From>(p) * Real(5) + operand<0, Inward>(p) -
              given_as<V>(given) * Real(2)) *
             Real(0.25);
    }
  }
};

}  // namespace detail

/// Interpolates centres to faces, by the mean of the two neighbours on stretched levels too. At an
/// end it takes SetValue, SetGradient or Extrapolate.
template <class X, class... Ends>
auto interp_c2f(const X& x, const Ends&... ends) {
  return detail::stencil("interp_c2f", detail::Interpolation<Staggering::faces, false>{},
                         detail::operands_of(x), ends...);
}

/// Interpolates faces to centres, by the mean of each cell's two faces. It takes no condition.
template <class X, class... Ends>
auto interp_f2c(const X& x, const Ends&... ends) {
  return detail::stencil("interp_f2c", detail::Interpolation<Staggering::centres, false>{},
                         detail::operands_of(x), ends...);
}

/// Interpolates centres to faces with a scalar weight: interp(weight x) / interp(weight). At an end
/// it takes SetValue, SetGradient or Extrapolate, which ignore the weight.
template <class Weight, class X, class... Ends>
auto weighted_interp_c2f(const Weight& weight, const X& x, const Ends&... ends) {
  return detail::stencil("weighted_interp_c2f", detail::Interpolation<Staggering::faces, true>{},
                         detail::operands_of(weight, x), ends...);
}

/// Interpolates faces to centres with a scalar weight: interp(weight x) / interp(weight). It takes
/// no condition.
template <class Weight, class X, class... Ends>
auto weighted_interp_f2c(const Weight& weight, const X& x, const Ends&... ends) {
  return detail::stencil("weighted_interp_f2c", detail::Interpolation<Staggering::centres, true>{},
                         detail::operands_of(weight, x), ends...);
}

/// Gives each face the value on the centre below it. SetValue at the bottom gives the lowest
/// result.
template <class X, class... Ends>
auto bottom_biased_c2f(const X& x, const Ends&... ends) {
  return detail::stencil("bottom_biased_c2f", detail::Neighbouring<Staggering::faces, -1>{},
                         detail::operands_of(x), ends...);
}

/// Gives each centre the value on the face below it. SetValue at the bottom replaces the lowest
/// result.
template <class X, class... Ends>
auto bottom_biased_f2c(const X& x, const Ends&... ends) {
  return detail::stencil("bottom_biased_f2c", detail::Neighbouring<Staggering::centres, -1>{},
                         detail::operands_of(x), ends...);
}

/// Gives each face the value on the centre above it. SetValue at the top gives the highest result.
template <class X, class... Ends>
auto top_biased_c2f(const X& x, const Ends&... ends) {
  return detail::stencil("top_biased_c2f", detail::Neighbouring<Staggering::faces, 1>{},
                         detail::operands_of(x), ends...);
}

/// Gives each centre the value on the face above it. SetValue at the top replaces the highest
/// result.
template <class X, class... Ends>
auto top_biased_f2c(const X& x, const Ends&... ends) {
  return detail::stencil("top_biased_f2c", detail::Neighbouring<Staggering::centres, 1>{},
                         detail::operands_of(x), ends...);
}

/// Reconstructs faces to third order from two centres below and one above: face k gets (-x[k - 2] +
/// 5 x[k - 1] + 2 x[k]) / 6. SetValue sets either end face, and at the bottom also closes face 1.
/// FirstOrderOneSided or ThirdOrderOneSided at the bottom sets face 1 alone.
template <class X, class... Ends>
auto bottom_biased3_c2f(const X& x, const Ends&... ends) {
  return detail::stencil("bottom_biased3_c2f", detail::ThirdOrderBiased<Staggering::faces, -1>{},
                         detail::operands_of(x), ends...);
}

/// Reconstructs centres to third order from two faces below and one above: centre k gets
/// (-x[k - 1] + 5 x[k] + 2 x[k + 1]) / 6. SetValue, FirstOrderOneSided or ThirdOrderOneSided at the
/// bottom gives the lowest result.
template <class X, class... Ends>
auto bottom_biased3_f2c(const X& x, const Ends&... ends) {
  return detail::stencil("bottom_biased3_f2c", detail::ThirdOrderBiased<Staggering::centres, -1>{},
                         detail::operands_of(x), ends...);
}

/// Reconstructs faces to third order from two centres above and one below: face k gets
/// (2 x[k - 1] + 5 x[k] - x[k + 1]) / 6. SetValue sets either end face, and at the top also closes
/// the next one. FirstOrderOneSided or ThirdOrderOneSided at the top sets that next face alone.
template <class X, class... Ends>
auto top_biased3_c2f(const X& x, const Ends&... ends) {
  return detail::stencil("top_biased3_c2f", detail::ThirdOrderBiased<Staggering::faces, 1>{},
                         detail::operands_of(x), ends...);
}

/// Reconstructs centres to third order from two faces above and one below: centre k gets (2 x[k] +
/// 5 x[k + 1] - x[k + 2]) / 6. SetValue, FirstOrderOneSided or ThirdOrderOneSided at the top gives
/// the highest result.
template <class X, class... Ends>
auto top_biased3_f2c(const X& x, const Ends&... ends) {
  return detail::stencil("top_biased3_f2c", detail::ThirdOrderBiased<Staggering::centres, 1>{},
                         detail::operands_of(x), ends...);
}

/// Gives the values of `x`, which is on faces, with those of SetValue in place of the end faces.
template <class X, class... Ends>
auto set_boundary(const X& x, const Ends&... ends) {
  return detail::stencil("set_boundary", detail::Neighbouring<Staggering::faces, 0>{},
                         detail::operands_of(x), ends...);
}

}  // namespace gnomon
