// A field as one's own Kokkos kernel sees it.
#pragma once

#include <gnomon/field/cell_accessor.hpp>

namespace gnomon {

/// Plain data, to be captured by value: `device_view(field)` makes one. It owns nothing.
template <class V>
struct Accessor {
  using Real = detail::ScalarOf<V>;
  /// A copy, and const so that assigning to it does not compile.
  using Value = std::conditional_t<std::is_class_v<V>, const V, V>;
  Real* data;
  int ni, nj;
  int element_stride, elements;
  int node_stride = 1;

  /// One component, in place.
  GNOMON_INLINE Real& operator()(int i, int j, int component, Index element) const {
    detail::strict::check_index(data, "i", i, ni);
    detail::strict::check_index(data, "j", j, nj);
    detail::strict::check_index(data, "the component", component, detail::component_count<V>);
    detail::strict::check_index(data, "the element", element, elements);
    return data[element * element_stride + node_stride * (i + ni * (j + nj * component))];
  }

  /// The whole value at a node.
  // NOLINTNEXTLINE(readability-const-return-type)
  GNOMON_INLINE Value operator()(int i, int j, Index element) const {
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

/// The same for a field on an extruded space. The level comes first.
template <class V>
struct ExtrudedAccessor {
  using Real = detail::ScalarOf<V>;
  Accessor<V> lowest;
  int levels;

  GNOMON_INLINE Accessor<V> level(int k) const {
    detail::strict::check_index(lowest.data, "the level", k, levels);
    Accessor<V> chosen = lowest;
    chosen.data += k;
    return chosen;
  }

  GNOMON_INLINE Real& operator()(int k, int i, int j, int component, Index element) const {
    return level(k)(i, j, component, element);
  }

  // NOLINTNEXTLINE(readability-const-return-type)
  GNOMON_INLINE typename Accessor<V>::Value operator()(int k, int i, int j, Index element) const {
    return level(k)(i, j, element);
  }

  GNOMON_INLINE void set(int k, int i, int j, Index element, const V& value) const {
    level(k).set(i, j, element, value);
  }
};

namespace detail {

template <class V, class Space>
std::conditional_t<is_extruded<Space>, ExtrudedAccessor<V>, Accessor<V>> accessor_of(
    const Space& space, const Runs<typename Space::Real>& runs, bool = false) {
  const Accessor<V> lowest{runs.data,
                           space.ni(),
                           space.nj(),
                           static_cast<int>(runs.element_stride),
                           static_cast<int>(runs.elements),
                           static_cast<int>(runs.column_stride)};
  if constexpr (is_extruded<Space>) {
    return {lowest, static_cast<int>(runs.levels)};
  } else {
    return lowest;
  }
}

}  // namespace detail
}  // namespace gnomon
