// The vertical parts of the gradient, divergence and curl: with D_3 the difference across a level,
// (D_3 f) a^3, D_3 (J u^3) / J and ((D_3 u_1) a_2 - (D_3 u_2) a_1) / J. Each adds to its horizontal
// part to give the whole. Arguments may be in any frame, and results are in the local one.
#pragma once

#include <gnomon/operators/detail/stencil.hpp>

namespace gnomon {
namespace detail {

/// a^3 times the thickness: normal to the level, with an upward component of 1.
template <class Layer>
GNOMON_INLINE auto level_normal(const Layer& layer) {
  return WVector<typename Layer::Scalar>{{1}} - layer.slope();
}

/// What crosses a level, for each unit of area as seen from above.
template <class Layer, class V>
GNOMON_INLINE auto through_level(const Layer& layer, const V& value) {
  using Inner = typename Innermost<V>::type;
  static_assert(
      is_vector<Inner> || is_tensor<Inner>,
      "A flux or a velocity is a vector. For an upward one, give as_vector<basis::W>(w).");
  return lower_rank(level_normal(layer), value);
}

/// `Part` has `finish(layer, difference)`, and `given<Result>(layer, value)` for its `own` rule.
template <class Part, Staggering To>
struct Difference : Part {
  static constexpr Staggering result = To;
  static constexpr unsigned face_operands = To == Staggering::faces ? 0 : 1;
  static constexpr int substituted = To == Staggering::faces ? -1 : 0;

  static constexpr bool takes(Rule rule, int) {
    return rule == Rule::value || rule == Part::own ||
           (rule == Rule::extrapolate && To == Staggering::centres);
  }

  template <class P>
  GNOMON_INLINE auto interior(const P& p) const {
    return Part::finish(layer<0>(p), operand<0, 1>(p) - operand<0, -1>(p));
  }

  template <Rule R, int Inward, int, class P, class Given>
  GNOMON_INLINE auto closure(const P& p, [[maybe_unused]] const Given& given) const {
    using Real = typename P::Real;
    using V = decltype(operand<0, Inward>(p));
    if constexpr (R == Rule::value) {
      // The end is half a level from the centre.
      const V at_end = Part::template prepare_given<V>(layer<0>(p), given);
      return Part::finish(layer<0>(p), (operand<0, Inward>(p) - at_end) * Real(2 * Inward));
    } else if constexpr (R == Rule::extrapolate) {
      // The divergence copies its result, and the others copy the difference.
      constexpr int level = Part::own == Rule::divergence ? 2 * Inward : 0;
      return Part::finish(layer<level>(p),
                          (operand<0, 3 * Inward>(p) - operand<0, Inward>(p)) * Real(Inward));
    } else if constexpr (R == Rule::gradient) {
      return raise_rank(level_normal(layer<0>(p)), given_as<V>(given));
    } else {
      return given;
    }
  }
};

struct VerticalGradient : StencilFormula {
  static constexpr Rule own = Rule::gradient;
  static constexpr OperandKind kind(int) { return OperandKind::with_gradient; }

  template <class Layer, class V>
  static GNOMON_INLINE auto finish(const Layer& layer, const V& difference) {
    return raise_rank(level_normal(layer), difference * layer.inverse_thickness());
  }
};

struct VerticalDivergence : StencilFormula {
  static constexpr Rule own = Rule::divergence;
  static constexpr OperandKind kind(int) { return OperandKind::flux; }

  template <int, class Layer, class V>
  static GNOMON_INLINE auto prepare(const Layer& layer, const V& flux) {
    return through_level(layer, flux) * layer.area();
  }

  /// A value of the result's rank is what crosses the level.
  template <class Prepared, class Layer, class Given>
  static GNOMON_INLINE Prepared prepare_given(const Layer& layer, const Given& flux) {
    if constexpr (is_number<Given> || std::is_same_v<Given, Prepared> ||
                  (is_vector<Given> && is_vector<Prepared>)) {
      return given_as<Prepared>(flux) * layer.area();
    } else {
      return given_as<Prepared>(prepare<0>(layer, flux));
    }
  }

  template <class Layer, class V>
  static GNOMON_INLINE V finish(const Layer& layer, const V& difference) {
    return difference * layer.inverse_volume();
  }
};

struct HeightDerivative : StencilFormula {
  static constexpr Rule own = Rule::value;

  template <class Layer, class V>
  static GNOMON_INLINE V finish(const Layer& layer, const V& difference) {
    return difference * layer.inverse_thickness();
  }
};

/// The divergence of values that are already what crosses each level.
struct NetOutflow : VerticalDivergence {
  static constexpr OperandKind kind(int) { return OperandKind::any; }

  template <int, class Layer, class V>
  static GNOMON_INLINE V prepare(const Layer& layer, const V& flux) {
    return flux * layer.area();
  }

  template <class Prepared, class Layer, class Given>
  static GNOMON_INLINE Prepared prepare_given(const Layer& layer, const Given& flux) {
    return given_as<Prepared>(flux) * layer.area();
  }
};

struct VerticalCurl : StencilFormula {
  static constexpr Rule own = Rule::curl;
  static constexpr OperandKind kind(int) { return OperandKind::with_curl; }

  /// The horizontal vector whose products with the horizontal space's tangents are u_1 and u_2.
  template <int, class Layer, class V>
  static GNOMON_INLINE auto prepare(const Layer& layer, const V& u) {
    static_assert(is_vector<V>, "A vertical curl takes vectors.");
    const auto sum =
        vector_of<Frame::local>(along<0>(u), along<1>(u), Zero{}) + along<2>(u) * layer.slope();
    static_assert(!is_zero<Plain<decltype(sum)>>,
                  "On flat levels, the vertical curl of a vertical vector is always zero.");
    return sum * layer.scale();
  }

  template <class Prepared, class Layer, class Given>
  static GNOMON_INLINE Prepared prepare_given(const Layer& layer, const Given& u) {
    if constexpr (is_number<Given>) {
      return given_as<Prepared>(u) * layer.scale();
    } else {
      return given_as<Prepared>(prepare<0>(layer, u));
    }
  }

  template <class Layer, class V>
  static GNOMON_INLINE auto finish(const Layer& layer, const V& difference) {
    const auto turned =
        vector_of<Frame::local>(-along<1>(difference), along<0>(difference), Zero{}) *
        (layer.inverse_thickness() * layer.inverse_scale());
    if constexpr (is_zero<decltype(layer.slope())>) {
      return turned;
    } else {
      return turned + vector_of<Frame::local>(Zero{}, Zero{}, contract(layer.slope(), turned));
    }
  }
};

template <class Part, Staggering To, class X, class... Ends>
auto difference(const char* name, const X& x, const Ends&... ends) {
  return stencil<1>(name, Difference<Part, To>{}, operands_of(x), ends...);
}

}  // namespace detail

/// The vertical gradient of centres, on faces, is the difference across the face times the
/// contravariant basis vector a^3. Of a scalar on flat levels it is a WVector; of a vector it is a
/// tensor, whose first index is the direction. At an end it takes SetValue or SetGradient.
template <class X, class... Ends>
auto grad_c2f(const X& f, const Ends&... ends) {
  return detail::difference<detail::VerticalGradient, Staggering::faces>("grad_c2f", f, ends...);
}

/// The vertical gradient of faces, on centres, is the difference across the cell times the
/// contravariant basis vector a^3. It needs no condition, and takes SetValue, SetGradient or
/// Extrapolate.
template <class X, class... Ends>
auto grad_f2c(const X& f, const Ends&... ends) {
  return detail::difference<detail::VerticalGradient, Staggering::centres>("grad_f2c", f, ends...);
}

/// The vertical divergence of vectors on centres, on faces, is the difference of J u^3 across the
/// face, over J. At an end it takes SetDivergence, or SetValue with the whole flux or what crosses
/// the end upward.
template <class X, class... Ends>
auto div_c2f(const X& u, const Ends&... ends) {
  return detail::difference<detail::VerticalDivergence, Staggering::faces>("div_c2f", u, ends...);
}

/// The vertical divergence of vectors on faces, on centres, is the difference of J u^3 across the
/// cell, over J. It needs no condition, and takes SetDivergence, Extrapolate, or SetValue with the
/// whole flux or what crosses the end upward.
template <class X, class... Ends>
auto div_f2c(const X& u, const Ends&... ends) {
  return detail::difference<detail::VerticalDivergence, Staggering::centres>("div_f2c", u, ends...);
}

/// The vertical curl of vectors on centres, on faces, is ((D u_1) a_2 - (D u_2) a_1) / J, where D
/// is the difference across the face. At an end it takes SetValue or SetCurl.
template <class X, class... Ends>
auto curl_c2f(const X& u, const Ends&... ends) {
  return detail::difference<detail::VerticalCurl, Staggering::faces>("curl_c2f", u, ends...);
}

/// The vertical curl of vectors on faces, on centres, is ((D u_1) a_2 - (D u_2) a_1) / J, where D
/// is the difference across the cell. It needs no condition, and takes SetValue, SetCurl or
/// Extrapolate.
template <class X, class... Ends>
auto curl_f2c(const X& u, const Ends&... ends) {
  return detail::difference<detail::VerticalCurl, Staggering::centres>("curl_f2c", u, ends...);
}

/// The derivative with height of centres, on faces, is their difference over their distance. Unlike
/// grad_c2f, it has the type of `x`, and no part along sloping levels. At an end it takes SetValue.
template <class X, class... Ends>
auto ddz_c2f(const X& x, const Ends&... ends) {
  return detail::difference<detail::HeightDerivative, Staggering::faces>("ddz_c2f", x, ends...);
}

/// The net outflow of each cell is the difference across it of an upward flux times the area, over
/// the cell's volume. The flux is on faces, and of any type. It takes SetValue, SetDivergence or
/// Extrapolate.
template <class Flux, class... Ends>
auto net_outflow(const Flux& flux, const Ends&... ends) {
  return detail::stencil("net_outflow",
                         detail::Difference<detail::NetOutflow, Staggering::centres>{},
                         detail::operands_of(flux), ends...);
}

/// The relative area is a column's area at each centre or face, over its area on the horizontal
/// space. It is ((R + z) / R)^2 on a deep shell, and 1 on any other space.
template <class Horizontal, class Ground>
auto relative_area(const ExtrudedSpace<Horizontal, Ground>& space) {
  return detail::read_layer<detail::OfLayer::area>(space, "relative area");
}

}  // namespace gnomon
