// Changes the frame of every vector and tensor inside a value while keeping the value's type, for
// operators that must act on components in one frame and then change them back.
#pragma once

#include <gnomon/expression/frames.hpp>

namespace gnomon::detail {

/// Whether components in the basis `B` have a counterpart on the same axes in the frame `Working`.
template <Frame Working, class B, int Dimension>
constexpr bool changes_frame = B::frame != Working && B::frame != Frame::cartesian &&
                               B::template has<0> && (Dimension == 1 || B::template has<1>);

/// Replaces components by those in the frame `Working`, or with `Back`, restores them.
template <Frame Working, bool Back>
struct Reframe : OnPacks {
  template <class V, class M>
  GNOMON_INLINE V operator()(const V& value, const M& metric) const {
    const auto inner = [&](const auto& member)
                           GNOMON_DETAIL_INLINED { return (*this)(member, metric); };
    if constexpr (is_vector<V>) {
      using Own = typename V::basis_type;
      if constexpr (changes_frame<Working, Own, M::dimension>) {
        using From = Basis<Back ? Working : Own::frame, Own::axes>;
        constexpr Frame to = Back ? Own::frame : Working;
        // Over terrain two components may become three, but the first two decide the third.
        return relabel<Own>(
            project<Basis<to, Own::axes>>(metric.template in_frame<to>(relabel<From>(value))));
      } else {
        return value;
      }
    } else if constexpr (is_tensor<V>) {
      return on_first_index(inner, map_rows(inner, value));
    } else if constexpr (is_composite<V>) {
      return map_members<V>(inner, value);
    } else {
      return value;
    }
  }

 private:
  template <class B, class T, class From>
  static GNOMON_INLINE Vector<T, B> relabel(const Vector<T, From>& vector) {
    return generate<Vector<T, B>>([&](auto k) GNOMON_DETAIL_INLINED { return vector[k.value]; });
  }
};

template <Frame Working, int Dimension>
struct ChangesFrame {
  template <class B>
  using Test = std::bool_constant<changes_frame<Working, B, Dimension>>;
};

template <Frame Working, class X>
constexpr bool needs_reframing =
    any_basis<ChangesFrame<Working, X::space_type::dimension>::template Test,
              typename X::value_type>(MemberIndices<typename X::value_type>{});

template <Frame Working, bool Back = false, class X>
auto reframe(const X& x) {
  if constexpr (needs_reframing<Working, X>) {
    return detail::apply("reframe", Reframe<Working, Back>{}, x, metric(x.space()));
  } else {
    return as_number(x);
  }
}

}  // namespace gnomon::detail
