// A tuple and compile-time loops that work in kernels, where std::tuple does not.
#pragma once

#include <cstddef>
#include <gnomon/core/kokkos.hpp>
#include <type_traits>
#include <utility>

namespace gnomon {
namespace detail {

template <std::size_t I, class T>
struct TupleSlot {
  T item;
};

template <class Indices, class... Ts>
struct TupleSlots;
template <std::size_t... I, class... Ts>
struct TupleSlots<std::index_sequence<I...>, Ts...> : TupleSlot<I, Ts>... {};

}  // namespace detail

/// An aggregate of values of any types. Build one with `tuple_of` and read it with `get<I>`.
template <class... Ts>
struct Tuple : detail::TupleSlots<std::index_sequence_for<Ts...>, Ts...> {};

/// Makes a Tuple of copies of the items, on the host or in a kernel.
template <class... Ts, std::enable_if_t<(std::is_trivially_destructible_v<Ts> && ...), int> = 0>
GNOMON_INLINE constexpr Tuple<Ts...> tuple_of(const Ts&... items) {
  return {{{items}...}};
}

/// Makes a Tuple of items that own memory, on the host. nvcc will not copy those in a function that
/// a kernel could call.
template <class... Ts, std::enable_if_t<!(std::is_trivially_destructible_v<Ts> && ...), long> = 0>
Tuple<Ts...> tuple_of(const Ts&... items) {
  return {{{items}...}};
}

///@{
/// Item number `I` of a Tuple, counted from 0.
template <std::size_t I, class T>
GNOMON_INLINE constexpr T& get(detail::TupleSlot<I, T>& slot) {
  return slot.item;
}

template <std::size_t I, class T>
GNOMON_INLINE constexpr const T& get(const detail::TupleSlot<I, T>& slot) {
  return slot.item;
}
///@}

namespace detail {

template <class T>
using Plain = std::remove_cv_t<std::remove_reference_t<T>>;

template <bool Condition>
using Requires = std::enable_if_t<Condition, int>;

template <class...>
constexpr bool never = false;

/// A compile-time integer as a value. `std::integral_constant` converts only on the host.
template <int N>
struct Int {
  static constexpr int value = N;
};

template <class F, int... I>
GNOMON_INLINE void static_for([[maybe_unused]] const F& f, std::integer_sequence<int, I...>) {
  (f(Int<I>{}), ...);
}

/// Calls `f(Int<0>{})` to `f(Int<N - 1>{})`. GCC optimises what it has inlined once more in each
/// function that passes it on, so the commonest counts go through one function, not two.
template <int N, class F>
GNOMON_INLINE void static_for(const F& f) {
  if constexpr (N == 1 || N == 2) {
    f(Int<0>{});
    if constexpr (N == 2) f(Int<1>{});
  } else {
    static_for(f, std::make_integer_sequence<int, N>{});
  }
}

/// `f(items...)`, on the host.
template <class F, std::size_t... I, class... Ts>
decltype(auto) unpack(const F& f, const TupleSlots<std::index_sequence<I...>, Ts...>& items) {
  return f(get<I>(items)...);
}

}  // namespace detail
}  // namespace gnomon
