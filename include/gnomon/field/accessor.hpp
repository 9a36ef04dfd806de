// A field as one's own Kokkos kernel sees it.
#pragma once

#include <gnomon/space/spectral_space.hpp>

namespace gnomon {

/// Plain data, to be captured by value: `device_view(field)` makes one. It owns nothing.
template <class V>
struct Accessor {
  using Real = detail::ScalarOf<V>;
  Real* data;
  int ni, nj;
  int element_stride, elements;

  /// One component, in place.
  GNOMON_INLINE Real& operator()(int i, int j, int component, Index element) const {
    detail::strict::check_index(data, "i", i, ni);
    detail::strict::check_index(data, "j", j, nj);
    detail::strict::check_index(data, "the component", component, detail::component_count<V>);
    detail::strict::check_index(data, "the element", element, elements);
    return data[element * element_stride + (i + ni * (j + nj * component))];
  }

  /// The whole value at a node. It is a copy, and const so that assigning to it does not compile.
  // NOLINTNEXTLINE(readability-const-return-type)
  GNOMON_INLINE std::conditional_t<std::is_class_v<V>, const V, V> operator()(int i, int j,
                                                                              Index element) const {
    return detail::generate<V>([&](auto k) GNOMON_DETAIL_INLINED {
      return detail::strict::check_written((*this)(i, j, k.value, element));
    });
  }

  GNOMON_INLINE void set(int i, int j, Index element, const V& value) const {
    detail::static_for<detail::component_count<V>>([&](auto k) GNOMON_DETAIL_INLINED {
      (*this)(i, j, k.value, element) = detail::scalar_at(value, k);
    });
  }
};

}  // namespace gnomon
