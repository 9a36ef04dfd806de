// Lazy changes of a vector's frame, by the metric and the coordinates of its space.
#pragma once

#include <gnomon/expression/geometry.hpp>

namespace gnomon {
namespace detail {

/// `convert` of a vector, of each item of an Array, or along the first index of a tensor.
template <class F, class V>
GNOMON_INLINE auto on_first_index(const F& convert, const V& value) {
  if constexpr (is_array<V>) {
    return map_items([&](const auto& item)
                         GNOMON_DETAIL_INLINED { return on_first_index(convert, item); },
                     value);
  } else if constexpr (is_tensor<V>) {
    return gnomon::transpose(map_rows(convert, gnomon::transpose(value)));
  } else {
    return convert(value);
  }
}

template <Frame F>
struct ByMetric : OnPacks {
  template <class V, class M>
  GNOMON_INLINE auto operator()(const V& value, const M& metric) const {
    return on_first_index(
        [&](const auto& v) GNOMON_DETAIL_INLINED { return metric.template in_frame<F>(v); }, value);
  }
};

/// Between the local and the Cartesian frame. On a flat mesh, with no point given, they coincide.
template <Frame F>
struct ByRotation : OnPacks {
  template <class V, class S>
  GNOMON_INLINE auto operator()(const V& value, const LonLat<S>& point) const {
    const auto axes = local_axes(point);
    return on_first_index(
        [&](const auto& v) GNOMON_DETAIL_INLINED {
          if constexpr (F == Frame::local) {
            return vector_of<F>(contract(axes[0], v), contract(axes[1], v), contract(axes[2], v));
          } else {
            return along<0>(v) * axes[0] + along<1>(v) * axes[1] + along<2>(v) * axes[2];
          }
        },
        value);
  }

  template <class V>
  GNOMON_INLINE auto operator()(const V& value) const {
    return on_first_index(
        [](const auto& v)
            GNOMON_DETAIL_INLINED { return vector_of<F>(along<0>(v), along<1>(v), along<2>(v)); },
        value);
  }
};

template <Frame F, class X>
auto in_frame(const char* name, const X& x) {
  if constexpr (is_bundle<X>) {
    return over_bundles([&](const auto& one) { return in_frame<F>(name, one); }, x);
  } else if constexpr (!check_has_frame<X>()) {
    return detail::refused(x);
  } else {
    using Space = typename X::space_type;
    using Inner = typename Innermost<typename X::value_type>::type;
    constexpr Frame from = Inner::basis_type::frame;
    if constexpr (from == F) {
      return as_expr<typename Space::Real>(x);
    } else if constexpr (from != Frame::cartesian && F != Frame::cartesian) {
      if constexpr (Inner::basis_type::axes != basis::W::axes)
        check_has_tangents(name, operand_of(x));
      return detail::apply(name, ByMetric<F>{}, x, metric(x.space()));
    } else if constexpr (from != Frame::local && F != Frame::local) {
      return in_frame<F>(name, in_frame<Frame::local>(name, x));
    } else if constexpr (is_sphere<Space>) {
      return detail::apply(name, ByRotation<F>{}, x, coordinates(x.space().horizontal()));
    } else {
      static_assert(is_plane<Space>,
                    "The Cartesian frame depends on the mesh. Give the space its mesh's type with "
                    "space_cast.");
      return detail::apply(name, ByRotation<F>{}, x);
    }
  }
}

}  // namespace detail

///@{
/// Converts vectors lazily to the Frame in the function's name. Of a tensor, it converts the first
/// index; transpose it to reach the second.
template <class X, detail::Requires<detail::any_lazy<X>> = 0>
auto to_local(const X& x) {
  return detail::in_frame<Frame::local>("to_local", x);
}

template <class X, detail::Requires<detail::any_lazy<X>> = 0>
auto to_covariant(const X& x) {
  return detail::in_frame<Frame::covariant>("to_covariant", x);
}

template <class X, detail::Requires<detail::any_lazy<X>> = 0>
auto to_contravariant(const X& x) {
  return detail::in_frame<Frame::contravariant>("to_contravariant", x);
}

template <class X, detail::Requires<detail::any_lazy<X>> = 0>
auto to_cartesian(const X& x) {
  return detail::in_frame<Frame::cartesian>("to_cartesian", x);
}
///@}

}  // namespace gnomon
