// How an expression, or its evaluator, holds its arguments.
#pragma once

#include <gnomon/core/tuple.hpp>

namespace gnomon::detail {

/// Where the second member of a struct starts.
template <class First, class Second>
constexpr std::size_t second_offset =
    (sizeof(First) + alignof(Second) - 1) / alignof(Second) * alignof(Second);

/// Items of any types. It is not a Tuple, which keeps its items in base classes. nvcc visits every
/// base twice, so the time that it takes would double with each level of an expression.
template <class... Ts>
struct Arguments {};

template <class First, class... Rest>
struct Arguments<First, Rest...> {
  First first;
  Arguments<Rest...> rest;

  template <std::size_t K>
  GNOMON_INLINE const auto& item() const {
    if constexpr (K == 0) {
      return first;
    } else {
      return rest.template item<K - 1>();
    }
  }

  /// Where an item starts, in bytes.
  static constexpr std::size_t offset(std::size_t k) {
    return k == 0 ? 0
                  : second_offset<First, Arguments<Rest...>> + Arguments<Rest...>::offset(k - 1);
  }
};

/// Most operations have two, and this spares each of them a class and its functions.
template <class First, class Second>
struct Arguments<First, Second> {
  First first;
  Second second;

  template <std::size_t K>
  GNOMON_INLINE const auto& item() const {
    if constexpr (K == 0) {
      return first;
    } else {
      return second;
    }
  }

  static constexpr std::size_t offset(std::size_t k) { return k * second_offset<First, Second>; }
};

template <class Last>
struct Arguments<Last> {
  Last last;

  template <std::size_t>
  GNOMON_INLINE const Last& item() const {
    return last;
  }

  static constexpr std::size_t offset(std::size_t) { return 0; }
};

inline Arguments<> arguments_of() { return {}; }

template <class First, class... Rest>
Arguments<First, Rest...> arguments_of(const First& first, const Rest&... rest) {
  if constexpr (sizeof...(Rest) < 2) {
    return {first, rest...};
  } else {
    return {first, detail::arguments_of(rest...)};
  }
}

template <class F, class Held, std::size_t... I>
decltype(auto) unpack_at(const F& f, [[maybe_unused]] const Held& held, std::index_sequence<I...>) {
  return f(held.template item<I>()...);
}

/// `f(items...)`, on the host.
template <class F, class... Ts>
decltype(auto) unpack(const F& f, const Arguments<Ts...>& arguments) {
  return detail::unpack_at(f, arguments, std::index_sequence_for<Ts...>{});
}

}  // namespace gnomon::detail
