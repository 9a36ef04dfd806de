// How an expression, or its evaluator, holds its arguments.
#pragma once

#include <gnomon/core/tuple.hpp>

namespace gnomon::detail {

/// Not a Tuple, which keeps its items in base classes. nvcc visits every base twice, so the time
/// that it takes would double with each level of an expression.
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
};

template <class Last>
struct Arguments<Last> {
  Last last;

  template <std::size_t>
  GNOMON_INLINE const Last& item() const {
    return last;
  }
};

inline Arguments<> arguments_of() { return {}; }

template <class First, class... Rest>
Arguments<First, Rest...> arguments_of(const First& first, const Rest&... rest) {
  if constexpr (sizeof...(Rest) == 0) {
    return {first};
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
