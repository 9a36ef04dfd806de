// A field as one's own Kokkos kernel sees it.
#pragma once

#include <gnomon/field/cell_accessor.hpp>

namespace gnomon {

/// A field on a horizontal space, as one's own kernel sees it. `device_view(field)` makes one. It
/// is plain data that owns nothing, to be captured by value.
template <class V>
struct Accessor {
  /// The precision of the field's components.
  using Real = detail::ScalarOf<V>;
  /// The type of a value that has been read. It is a copy, and const so that assigning to it does
  /// not compile.
  using Value = std::conditional_t<std::is_class_v<V>, const V, V>;
  /// The address of the first value, in device memory.
  Real* data;
  ///@{
  /// The number of nodes along each side of an element.
  int ni, nj;
  ///@}
  ///@{
  /// The distance between adjacent elements, in numbers, and how many elements this rank has.
  int element_stride, elements;
  ///@}
  /// The distance between adjacent nodes, in numbers. It is more than 1 for a level of an extruded
  /// field.
  int node_stride = 1;

  /// One component of the value at a node, in place.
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

  /// Writes the whole value at a node.
  GNOMON_INLINE void set(int i, int j, Index element, const V& value) const {
    detail::static_for<detail::component_count<V>>([&](auto k) GNOMON_DETAIL_INLINED {
      (*this)(i, j, k.value, element) = detail::scalar_at(value, k);
    });
  }
};

/// A field on an extruded space, as one's own kernel sees it. `device_view(field)` makes one. It is
/// plain data that owns nothing, and its first index is the level.
template <class V>
struct ExtrudedAccessor {
  /// The precision of the field's components.
  using Real = detail::ScalarOf<V>;
  /// The accessor of level 0.
  Accessor<V> lowest;
  /// The number of levels.
  int levels;

  /// The accessor of level `k`, counted from 0 at the bottom.
  GNOMON_INLINE Accessor<V> level(int k) const {
    detail::strict::check_index(lowest.data, "the level", k, levels);
    Accessor<V> chosen = lowest;
    chosen.data += k;
    return chosen;
  }

  /// One component of the value at level `k` of a node, in place.
  GNOMON_INLINE Real& operator()(int k, int i, int j, int component, Index element) const {
    return level(k)(i, j, component, element);
  }

  /// The whole value at level `k` of a node.
  // NOLINTNEXTLINE(readability-const-return-type)
  GNOMON_INLINE typename Accessor<V>::Value operator()(int k, int i, int j, Index element) const {
    return level(k)(i, j, element);
  }

  /// Writes the whole value at level `k` of a node.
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
