// Horizontal derivatives within each element. With D the differentiation matrix along xi_1 or
// xi_2, a_k the tangents and a^k their duals, the formulas are given below.
//
// A weak operator is the same formula with D integrated by parts and the terms on the element's
// edges dropped. It has the sign of the strong one, and means something only after DSS.
// Arguments may be in any frame, and results are in the local one. On an extruded space these are
// the parts along a level; vertical/derivatives.hpp has the rest.
#pragma once

#include <gnomon/operators/detail/derivative.hpp>

namespace gnomon {
namespace detail {

struct Gradient {
  template <class M, class V>
  static GNOMON_INLINE auto prepare(const M&, const V& f) {
    return tuple_of(f);
  }

  template <class M, class Staged>
  static GNOMON_INLINE auto finish(const M& metric, const Staged& f) {
    const auto first = raise_rank(metric.normal1(), f.template d1<0>());
    if constexpr (is_zero<decltype(f.template d2<0>())>) {
      return first;
    } else {
      return first + raise_rank(metric.normal2(), f.template d2<0>());
    }
  }
};

template <>
inline constexpr bool ignores_thickness<Gradient> = true;

/// J u^2, which on a line is never differentiated.
template <class M, class V>
GNOMON_INLINE auto second_flux([[maybe_unused]] const M& metric, [[maybe_unused]] const V& u) {
  if constexpr (M::dimension == 1) {
    return Zero{};
  } else {
    return lower_rank(metric.normal2(), u);
  }
}

struct Divergence {
  template <class M, class V>
  static GNOMON_INLINE auto prepare(const M& metric, const V& u) {
    return tuple_of(lower_rank(metric.normal1(), u), second_flux(metric, u));
  }

  template <class M, class Staged>
  static GNOMON_INLINE auto finish(const M&, const Staged& flux) {
    return flux.template d1<0>() + flux.template d2<1>();
  }
};

struct Curl {
  template <class M, class V>
  static GNOMON_INLINE auto prepare(const M& metric, const V& u) {
    return tuple_of(contract(metric.tangent1(), u), contract(metric.tangent2(), u),
                    contract(metric.tangent3(), u));
  }

  template <class M, class Staged>
  static GNOMON_INLINE auto finish(const M& metric, const Staged& u) {
    return u.template d2<2>() * metric.tangent1() - u.template d1<2>() * metric.tangent2() +
           (u.template d1<1>() - u.template d2<0>()) * metric.tangent3();
  }
};

struct SplitDivergence {
  template <class M, class Flux, class V>
  static GNOMON_INLINE auto prepare(const M& metric, const Tuple<Flux, V>& arguments) {
    const auto first = lower_rank(metric.normal1(), get<0>(arguments));
    const auto second = second_flux(metric, get<0>(arguments));
    const V psi = get<1>(arguments);
    return tuple_of(first, second, psi, first * psi, second * psi);
  }

  template <class M, class Staged>
  static GNOMON_INLINE auto finish(const M&, const Staged& s) {
    const auto product = s.template d1<3>() + s.template d2<4>();
    const auto by_parts = s.template value<2>() * (s.template d1<0>() + s.template d2<1>()) +
                          s.template value<0>() * s.template d1<2, Form::strong>() +
                          s.template value<1>() * s.template d2<2, Form::strong>();
    return (product + by_parts) * typename Staged::Real(0.5);
  }
};

/// Whether differentiating the components in the basis `B` differentiates the vector.
template <class Space, class B>
constexpr bool has_fixed_axes =
    B::frame == Frame::cartesian || (B::frame == Frame::local && is_plane<Space>);

// Each of these says whether an operator takes `X`. If not, the compiler gives one reason.

template <class X>
constexpr bool check_has_gradient() {
  using Inner = typename Innermost<typename X::value_type>::type;
  if constexpr (!check_differentiable<X>()) {
    return false;
  } else if constexpr (is_vector<Inner>) {
    constexpr bool fits = has_fixed_axes<typename X::space_type, typename Inner::basis_type>;
    static_assert(fits,
                  "The axes of this vector turn from node to node, so the gradient of its "
                  "components is not its gradient. Convert it with to_cartesian.");
    return fits;
  } else {
    static_assert(is_number<Inner>, "grad takes scalars or vectors, or Arrays of them.");
    return is_number<Inner>;
  }
}

template <class X>
constexpr bool check_has_divergence() {
  using Inner = typename Innermost<typename X::value_type>::type;
  if constexpr (!check_differentiable<X>()) {
    return false;
  } else if constexpr (is_tensor<Inner>) {
    constexpr bool fits =
        has_fixed_axes<typename X::space_type, typename MemberType<0, Inner>::basis_type>;
    static_assert(fits,
                  "The axes of this tensor's second index turn from node to node. Build it from a "
                  "vector converted with to_cartesian.");
    return fits;
  } else {
    static_assert(is_vector<Inner>,
                  "div takes vectors or tensors, or Arrays of them. For a scalar h, give a flux "
                  "such as h * u.");
    return is_vector<Inner>;
  }
}

template <class X>
constexpr bool check_has_curl() {
  if constexpr (!check_differentiable<X>()) {
    return false;
  } else {
    static_assert(is_vector<typename X::value_type>,
                  "curl takes vectors. For a scalar f, give as_vector<basis::W>(f).");
    return is_vector<typename X::value_type>;
  }
}

template <class Flux, class Carried>
constexpr bool check_has_split_divergence() {
  if constexpr (!check_differentiable<Flux>() || is_refused<Carried>) {
    return false;
  } else {
    constexpr bool flows = is_vector<typename Flux::value_type>,
                   fits = is_scalar<typename Innermost<typename Carried::value_type>::type>;
    static_assert(flows, "split_div takes a vector first.");
    static_assert(!flows || fits, "split_div carries a scalar or an Array of scalars.");
    return flows && fits;
  }
}

template <Form F, class X>
auto gradient(const char* name, const X& x) {
  return over_bundles(
      [&](const auto& f) {
        if constexpr (check_has_gradient<decltype(as_number(f))>()) {
          return differentiate<Gradient, F>(name, as_number(f));
        } else {
          return detail::refused(f);
        }
      },
      x);
}

template <Form F, class X>
auto divergence(const char* name, const X& x) {
  return over_bundles(
      [&](const auto& u) {
        if constexpr (check_has_divergence<Plain<decltype(u)>>()) {
          return differentiate<Divergence, F>(name, to_local(u));
        } else {
          return detail::refused(u);
        }
      },
      x);
}

template <Form F, class X>
auto curl_of(const char* name, const X& x) {
  return over_bundles(
      [&](const auto& u) {
        if constexpr (check_has_curl<Plain<decltype(u)>>()) {
          return differentiate<Curl, F>(name, to_local(u));
        } else {
          return detail::refused(u);
        }
      },
      x);
}

}  // namespace detail

/// The gradient within each element: (D_1 f) a^1 + (D_2 f) a^2. Of a vector it is a tensor, whose
/// first index is the direction.
template <class X, detail::Requires<detail::any_lazy<X> && !detail::lies_on_cells<X>> = 0>
auto grad(const X& f) {
  return detail::gradient<detail::Form::strong>("grad", f);
}

/// The gradient in weak form: the integral of u . weak_grad(f) is that of -f div(u). Follow it with
/// DSS.
template <class X, detail::Requires<detail::any_lazy<X>> = 0>
auto weak_grad(const X& f) {
  return detail::gradient<detail::Form::weak>("weak_grad", f);
}

/// The divergence within each element: (D_1 (J u^1) + D_2 (J u^2)) / J. Of a tensor it contracts
/// the first index.
template <class X, detail::Requires<detail::any_lazy<X> && !detail::lies_on_cells<X>> = 0>
auto div(const X& u) {
  return detail::divergence<detail::Form::strong>("div", u);
}

/// The divergence in weak form: the integral of f weak_div(u) is that of -u . grad(f). Follow it
/// with DSS. On a bounded mesh, nothing flows through the sides.
template <class X, detail::Requires<detail::any_lazy<X>> = 0>
auto weak_div(const X& u) {
  return detail::divergence<detail::Form::weak>("weak_div", u);
}

/// The curl within each element: ((D_2 u_3) a_1 - (D_1 u_3) a_2 + (D_1 u_2 - D_2 u_1) a_3) / J:
/// vertical for a horizontal vector, and horizontal for a vertical one.
template <class X, detail::Requires<detail::any_lazy<X> && !detail::lies_on_cells<X>> = 0>
auto curl(const X& u) {
  return detail::curl_of<detail::Form::strong>("curl", u);
}

/// The curl in weak form: the integral of v . weak_curl(u) is that of u . curl(v). Follow it with
/// DSS.
template <class X, detail::Requires<detail::any_lazy<X>> = 0>
auto weak_curl(const X& u) {
  return detail::curl_of<detail::Form::weak>("weak_curl", u);
}

/// The divergence of `flux * psi` in split form: (weak_div(flux psi) + psi weak_div(flux) +
/// flux . grad(psi)) / 2. It conserves psi, and its square too where `flux` has no divergence.
template <class Flux, class X, detail::Requires<detail::any_lazy<Flux>> = 0>
auto split_div(const Flux& flux, const X& psi) {
  return detail::over_bundles(
      [](const auto& m, const auto& carried) {
        using M = detail::Plain<decltype(m)>;
        const auto values = detail::as_number<typename M::space_type::Real>(carried);
        if constexpr (detail::check_has_split_divergence<M, detail::Plain<decltype(values)>>()) {
          const auto both = detail::apply("split_div", detail::MakeTuple{}, to_local(m), values);
          return detail::differentiate<detail::SplitDivergence, detail::Form::weak>("split_div",
                                                                                    both);
        } else {
          return detail::refused(m);
        }
      },
      flux, psi);
}

/// The Laplacian in weak form: weak_div(grad(f)) for scalars, and weak_grad(div(u)) -
/// weak_curl(curl(u)) for vectors.
template <class X, detail::Requires<detail::any_lazy<X> && !detail::lies_on_cells<X>> = 0>
auto laplacian(const X& x) {
  return detail::over_bundles(
      [](const auto& f) {
        using V = typename detail::Plain<decltype(f)>::value_type;
        if constexpr (!detail::check_differentiable<detail::Plain<decltype(f)>>()) {
          return detail::refused(f);
        } else if constexpr (detail::is_vector<V>) {
          if constexpr (std::is_same_v<typename decltype(to_local(f))::value_type,
                                       UVector<detail::ScalarOf<V>>> &&
                        detail::Plain<decltype(f)>::space_type::dimension == 1) {
            return weak_grad(gnomon::div(f));  // It has no curl.
          } else {
            return weak_grad(gnomon::div(f)) - weak_curl(curl(f));
          }
        } else {
          return weak_div(grad(f));
        }
      },
      x);
}

}  // namespace gnomon
