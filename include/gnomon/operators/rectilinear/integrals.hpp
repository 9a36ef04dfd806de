// Integrals, averages and extrema over some directions of a rectilinear grid. They are collective,
// and give the same bits on any number of ranks and threads.
#pragma once

#include <gnomon/evaluation/assign.hpp>
#include <gnomon/operators/rectilinear/derivatives.hpp>

namespace gnomon {
namespace detail {

enum class Reduction { integral, average, least, greatest };

constexpr const char* name_of(Reduction how) {
  constexpr const char* names[] = {"integral", "average", "min", "max"};
  return names[static_cast<int>(how)];
}

/// Over the directions that `result` has reduced and `values` has not.
template <class T>
void reduce_directions(const Label& label, const FieldPart<T>& result, const FieldPart<T>& values,
                       Reduction how);

template <class Result, class Values>
void reduce_into(const Result& result, const Values& values, Reduction how) {
  reduce_directions({name_of(how)}, FieldInternals::part(result), FieldInternals::part(values),
                    how);
}

/// It reads as `result`, which it computes again before each kernel.
template <class Result, class X>
struct FollowingReduction {
  using value_type = typename Result::value_type;
  using space_type = typename Result::space_type;
  using Real = typename Result::Real;
  /// On the heap, since each expression that holds this has a copy of it.
  struct Shared {
    Result result;
    X source;
    /// The source itself, if that is a field.
    Field<value_type, typename X::space_type> values;
    Reduction how;
    Index launch = 0;
  };
  std::shared_ptr<Shared> shared;

  const space_type& space() const { return shared->result.space(); }
  std::string name() const { return shared->result.name(); }
  auto evaluator() const { return ReadField<value_type, space_type>{shared->result}.evaluator(); }

  void for_each_input(const InputVisitor<Real>& visit, const Reach& reach) const {
    if (reach.prepares && std::exchange(shared->launch, reach.launch) != reach.launch) {
      const Adapting apart;
      if constexpr (!is_field<X>) assign(shared->values, shared->source);
      reduce_into(shared->result, shared->values, shared->how);
    }
    visit(FieldInternals::part(shared->result), reach);
  }
};

template <bool Follows, int... D, class X>
auto reduced_along(Reduction how, const X& x, const std::string& name) {
  static_assert(sizeof...(D) > 0 && ((D >= dir::x && D <= dir::z) && ...),
                "Name the directions, as in average<dir::x, dir::y>(f).");
  if constexpr (!check_on_cells<X>()) {
    return detail::refused(x);
  } else {
    const auto values = [&] {
      if constexpr (is_field<X>) {
        return x;
      } else {
        return materialize(x);
      }
    }();
    const auto space = x.space().template reduced<D...>();
    using Result = Field<typename decltype(values)::value_type, Plain<decltype(space)>>;
    Result result(space, name);
    reduce_into(result, values, how);
    if constexpr (Follows) {
      using Op = FollowingReduction<Result, X>;
      using Shared = typename Op::Shared;
      return Expr<Op>(Op{std::make_shared<Shared>(Shared{result, x, values, how})});
    } else {
      return result;
    }
  }
}

template <bool Follows, int... D, class X>
auto each_reduced(Reduction how, const X& x, const std::string& name) {
  return over_bundles(
      [&](const auto& one) {
        const std::string stem = name.empty() ? name_of(how) : name;
        return reduced_along<Follows, D...>(how, one,
                                            is_bundle<X> ? stem + '.' + one.name() : stem);
      },
      x);
}

}  // namespace detail

/// Collective: gives the integral along the directions `D` as a new field, reduced in them. In an
/// expression that field has the same value all along them.
template <int... D, class X>
auto integral(const X& x, const std::string& name = "") {
  return detail::each_reduced<false, D...>(detail::Reduction::integral, x, name);
}

/// Collective: gives the integral along the directions `D` over their lengths, as a new field,
/// reduced in them. In an expression it has the same value all along them, as in `u -
/// average<dir::x, dir::y>(u)`.
template <int... D, class X>
auto average(const X& x, const std::string& name = "") {
  return detail::each_reduced<false, D...>(detail::Reduction::average, x, name);
}

/// Collective: gives the integral along the directions `D` as an expression. It is computed again
/// before each kernel that reads it, and so follows its fields.
template <int... D, class X>
auto lazy_integral(const X& x, const std::string& name = "") {
  return detail::each_reduced<true, D...>(detail::Reduction::integral, x, name);
}

/// Collective: gives the average along the directions `D` as an expression. It is computed again
/// before each kernel that reads it, and so follows its fields.
template <int... D, class X>
auto lazy_average(const X& x, const std::string& name = "") {
  return detail::each_reduced<true, D...>(detail::Reduction::average, x, name);
}

/// Collective: gives a new field with the least of each component along these directions, or NaN if
/// there is one.
template <int D, int... More, class X>
auto min(const X& x, const std::string& name = "") {
  return detail::each_reduced<false, D, More...>(detail::Reduction::least, x, name);
}

/// Collective: gives a new field with the greatest of each component along these directions, or NaN
/// if there is one.
template <int D, int... More, class X>
auto max(const X& x, const std::string& name = "") {
  return detail::each_reduced<false, D, More...>(detail::Reduction::greatest, x, name);
}

}  // namespace gnomon
