// Tensors of rank two, and the products that turn scalars, vectors and tensors into one another.
#pragma once

#include <gnomon/geometry/vector.hpp>

namespace gnomon {

/// A tensor of rank two. In `tensor[i][j]`, `i` runs over the stored axes of the basis `First`, and
/// `j` over those of `Second`.
template <class T, class First, class Second = First>
struct Tensor {
  /// The basis of the first index.
  using basis_type = First;
  /// The rows: one vector for each stored axis of the first index.
  Vector<T, Second> rows[First::size];

  ///@{
  /// The row for stored axis number `i` of the first index.
  GNOMON_INLINE constexpr Vector<T, Second>& operator[](int i) { return rows[i]; }
  GNOMON_INLINE constexpr const Vector<T, Second>& operator[](int i) const { return rows[i]; }
  ///@}
};

namespace detail {

template <class T, class First, class Second>
struct Members<Tensor<T, First, Second>> : IndexedMembers<First::size> {
  template <class S>
  using With = Tensor<Rebind<T, S>, First, Second>;
  static std::string name(int k) { return axis_name(First::frame, First::axes, k); }
};

template <class V>
constexpr bool is_tensor = false;
template <class T, class First, class Second>
inline constexpr bool is_tensor<Tensor<T, First, Second>> = true;

template <class V>
constexpr bool is_array = false;
template <class V, int N>
inline constexpr bool is_array<Array<V, N>> = true;

/// `f` of each member, as a value of the type `Result`.
template <class Result, class F, class V>
GNOMON_INLINE Result map_members(const F& f, const V& value) {
  Result result{};
  static_for<Members<V>::count>([&](auto i) GNOMON_DETAIL_INLINED {
    member_of<decltype(i)::value>(result) = f(member_of<decltype(i)::value>(value));
  });
  return result;
}

template <class F, class V, int N>
GNOMON_INLINE auto map_items(const F& f, const Array<V, N>& array) {
  return map_members<Array<decltype(f(array[0])), N>>(f, array);
}

template <class F, class T, class First, class Second>
GNOMON_INLINE auto map_rows(const F& f, const Tensor<T, First, Second>& tensor) {
  return map_members<Tensor<T, First, typename decltype(f(tensor[0]))::basis_type>>(f, tensor);
}

}  // namespace detail

///@{
/// Each of an Array's numbers times one vector, such as the flux of each of a set of tracers.
template <class T, int N, class B>
GNOMON_INLINE Array<Vector<T, B>, N> operator*(const Array<T, N>& amounts,
                                               const Vector<T, B>& vector) {
  return detail::map_items([&](const T& amount) GNOMON_DETAIL_INLINED { return amount * vector; },
                           amounts);
}

template <class T, int N, class B>
GNOMON_INLINE Array<Vector<T, B>, N> operator*(const Vector<T, B>& vector,
                                               const Array<T, N>& amounts) {
  return amounts * vector;
}
///@}

/// The outer product of two vectors: the tensor with the entries `a[i] * b[j]`.
template <class T, class A, class B>
GNOMON_INLINE Tensor<T, A, B> outer(const Vector<T, A>& a, const Vector<T, B>& b) {
  return detail::map_members<Tensor<T, A, B>>(
      [&](const T& x) GNOMON_DETAIL_INLINED { return x * b; }, a);
}

/// The tensor with its two indices exchanged.
template <class T, class First, class Second>
GNOMON_INLINE Tensor<T, Second, First> transpose(const Tensor<T, First, Second>& tensor) {
  return detail::generate<Tensor<T, Second, First>>([&](auto k) GNOMON_DETAIL_INLINED {
    return tensor[k.value % First::size][k.value / First::size];
  });
}

/// The product of a vector and a tensor, over the tensor's first index: the sum over i of
/// `vector[i] * tensor[i][j]`.
template <class T, class B, class First, class Second>
GNOMON_INLINE Vector<T, Second> dot(const Vector<T, B>& vector,
                                    const Tensor<T, First, Second>& tensor) {
  if constexpr (detail::is_zero<decltype(detail::contract(vector, tensor))>) {
    return {};
  } else {
    return detail::contract(vector, tensor);
  }
}

/// The product of a tensor and a vector, over the tensor's second index: the sum over j of
/// `tensor[i][j] * vector[j]`.
template <class T, class B, class First, class Second>
GNOMON_INLINE Vector<T, First> dot(const Tensor<T, First, Second>& tensor,
                                   const Vector<T, B>& vector) {
  return dot(vector, transpose(tensor));
}

/// The sum of a tensor's diagonal, in the local or the Cartesian frame.
template <class T, class B>
GNOMON_INLINE T trace(const Tensor<T, B, B>& tensor) {
  static_assert(detail::is_orthonormal<B>, "trace needs a tensor in the local or Cartesian frame.");
  T sum = tensor[0][0];
  for (int k = 1; k < B::size; ++k) sum += tensor[k][k];
  return sum;
}

namespace detail {

/// Adds an index in front: a scalar becomes a vector, and a vector a tensor.
template <class T, class B, class V>
GNOMON_INLINE auto raise_rank(const Vector<T, B>& direction, const V& value) {
  if constexpr (is_array<V>) {
    return map_items(
        [&](const auto& item) GNOMON_DETAIL_INLINED { return raise_rank(direction, item); }, value);
  } else if constexpr (is_vector<V>) {
    return outer(direction, value);
  } else {
    return direction * value;
  }
}

/// Contracts the first index: a vector becomes a scalar, and a tensor a vector.
template <class T, class B, class V>
GNOMON_INLINE auto lower_rank(const Vector<T, B>& direction, const V& value) {
  if constexpr (is_array<V>) {
    return map_items(
        [&](const auto& item) GNOMON_DETAIL_INLINED { return lower_rank(direction, item); }, value);
  } else {
    return dot(direction, value);
  }
}

/// Whether `Test<B>::value` holds for any basis inside the value `V`.
template <template <class> class Test, class V, int... I>
constexpr bool any_basis(std::integer_sequence<int, I...>) {
  bool found = (any_basis<Test, MemberType<I, V>>(MemberIndices<MemberType<I, V>>{}) || ...);
  if constexpr (is_vector<V> || is_tensor<V>) found = found || Test<typename V::basis_type>::value;
  return found;
}

template <class B>
using NeedsMetric = std::bool_constant<!is_orthonormal<B>>;

/// Whether any of a value's components are covariant or contravariant.
template <class V>
constexpr bool depends_on_metric = any_basis<NeedsMetric, V>(MemberIndices<V>{});

/// The type inside any number of Arrays.
template <class V>
struct Innermost {
  using type = V;
};
template <class V, int N>
struct Innermost<Array<V, N>> : Innermost<V> {};

}  // namespace detail
}  // namespace gnomon
