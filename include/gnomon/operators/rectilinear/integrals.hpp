// Integrals and averages over some directions of a rectilinear grid. They are collective, and give
// the same bits on any number of ranks and threads.
#pragma once

#include <gnomon/evaluation/assign.hpp>
#include <gnomon/operators/rectilinear/derivatives.hpp>

namespace gnomon {
namespace detail {

/// Over the directions that `result` has reduced and `values` has not.
template <class T>
void sum_directions(const Label& label, const FieldPart<T>& result, const FieldPart<T>& values,
                    bool averages);

template <int... D, class X>
auto summed(const char* operation, const X& x, bool averages, const std::string& name) {
  static_assert(sizeof...(D) > 0 && ((D >= dir::x && D <= dir::z) && ...),
                "Name the directions, as in average<dir::x, dir::y>(f).");
  if constexpr (!check_on_cells<X>()) {
    return detail::refused(x);
  } else if constexpr (is_field<X>) {
    const auto space = x.space().template reduced<D...>();
    Field<typename X::value_type, Plain<decltype(space)>> result(space, name);
    sum_directions({operation}, FieldInternals::part(result), FieldInternals::part(x), averages);
    return result;
  } else {
    return summed<D...>(operation, materialize(x), averages, name);
  }
}

template <int... D, class X>
auto each_summed(const char* operation, const X& x, bool averages, const std::string& name) {
  return over_bundles(
      [&](const auto& one) {
        const std::string stem = name.empty() ? operation : name;
        return summed<D...>(operation, one, averages,
                            is_bundle<X> ? stem + '.' + one.name() : stem);
      },
      x);
}

}  // namespace detail

/// A new field, reduced in these directions. In an expression it stands for the same value all
/// along them, as in `u - average<dir::x, dir::y>(u)`.
template <int... D, class X>
auto integral(const X& x, const std::string& name = "") {
  return detail::each_summed<D...>("integral", x, false, name);
}

/// The integral over the lengths of those directions.
template <int... D, class X>
auto average(const X& x, const std::string& name = "") {
  return detail::each_summed<D...>("average", x, true, name);
}

}  // namespace gnomon
