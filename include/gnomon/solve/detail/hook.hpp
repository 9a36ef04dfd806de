// A user's function whose last argument is the time.
#pragma once

#include <functional>
#include <gnomon/core/tuple.hpp>

namespace gnomon::detail {

/// A `std::function<void(Args..., double time)>` that also takes a function of `Args` alone.
template <class... Args>
class Hook : public std::function<void(Args..., double)> {
  using Function = std::function<void(Args..., double)>;

 public:
  Hook() = default;
  Hook(std::nullptr_t) {}
  template <class F, Requires<!std::is_same_v<F, Hook>> = 0>
  Hook(F function) : Function(with_time(std::move(function))) {}

 private:
  template <class F>
  static Function with_time([[maybe_unused]] F function) {
    if constexpr (std::is_invocable_v<F&, Args..., double>) {
      return function;
    } else if constexpr (std::is_invocable_v<F&, Args...>) {
      std::function<void(Args...)> timeless = std::move(function);
      if (!timeless) return {};
      return [timeless](Args... arguments, double) { timeless(arguments...); };
    } else {
      static_assert(
          std::is_invocable_v<F&, Args...>,
          "Equations take tendency(rate, y), implicit_tendency(rate, y), solve(x, rhs, y, "
          "step), newton_step(x, y, &rate, step), limit(y, before), dss(y), constrain(y) and "
          "split_step(y, step), with each state as "
          "a const State&, and then the time if they need it.");
      return {};
    }
  }
};

}  // namespace gnomon::detail
