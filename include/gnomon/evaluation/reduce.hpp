// Reductions of fields and expressions. Each element is summed in a fixed order in double, and
// the elements are combined exactly, so a result does not depend on how the work was divided. All
// are collective, and give every rank the result.
#pragma once

#include <cstring>
#include <gnomon/core/detail/collectives.hpp>
#include <gnomon/evaluation/detail/extremum_fold.hpp>
#include <gnomon/evaluation/detail/integral_fold.hpp>

namespace gnomon {

/// A least or greatest value, and the first node that has it.
template <class Space>
struct Extremum {
  /// The least or greatest value.
  typename Space::Real value;
  /// The node's level, which is 0 on a space without levels.
  int level;
  ///@{
  /// The node's indices in its element, or on the whole of a rectilinear grid.
  int i, j;
  ///@}
  /// The node's element, as the mesh numbers it, whichever rank has it.
  Index element;
  /// The node's position.
  typename Space::Point point;
};

namespace detail {

/// Collective: of each rank's winner, the first with the greatest `sign` times its value. Returns
/// that value too, in double.
template <class Space>
std::pair<Extremum<Space>, double> best_of_ranks(const Space& space, const Winner& own, int sign) {
  Extremum<Space> found{};
  Candidate candidate{0};
  static_assert(sizeof found <= sizeof candidate.details);
  if (const auto [value, element, node, level] = own; element >= 0) {
    const int i = node % space.ni(), j = node / space.ni();
    found = {static_cast<typename Space::Real>(value), level, i, j,
             space.site().mesh_element(element),       {}};
    if constexpr (is_rectilinear<Space>) {
      found.i = static_cast<int>(found.element % space.count(dir::x));
      found.j = static_cast<int>(found.element / space.count(dir::x));
      found.point = space.point(found.i, found.j, level);
    } else if constexpr (is_extruded<Space>) {
      found.point = space.point(level, i, j, element);
    } else {
      found.point = space.point(i, j, element);
    }
    candidate = {sign * value, found.element};
    std::memcpy(candidate.details, &found, sizeof found);
  }
  const Candidate best = greatest_candidate(space.comm(), candidate);
  std::memcpy(&found, best.details, sizeof found);
  return {found, sign * best.value};
}

template <int Sign, class X>
Extremum<typename X::space_type> locate(const char* operation, const X& x) {
  using Real = typename X::space_type::Real;
  const auto values = as_number(x);
  static_assert(std::is_same_v<typename decltype(values)::value_type, Real>,
                "Only scalars have a least and a greatest. Take a component, or the norm.");
  const KernelEpilogue epilogue;
  const Real* const partials = fold_elements<ExtremumFold<Sign>>(operation, values);
  const auto& space = x.space();
  const auto found = best_of_ranks(space, best_partial(space.grid(), partials, Sign), Sign).first;
  epilogue.run({operation});
  return found;
}

}  // namespace detail

/// Collective: the integral over the space, in double. It is the sum of each value times its
/// `node_area` or `node_volume`. No reduction counts masked columns.
template <class X, detail::Requires<detail::is_spatial<X>> = 0>
detail::SumOf<X> sum(const X& x) {
  return detail::finished_integral<detail::Identity>("sum", x, detail::as_it_is);
}

/// Collective: the mean over the space, which is the integral divided by the area or volume.
template <class X, detail::Requires<detail::is_spatial<X>> = 0>
detail::SumOf<X> mean(const X& x) {
  return detail::finished_integral<detail::Identity>("mean", x, detail::over_area);
}

/// Collective: the L1 norm, which is the integral of `norm(x)`.
template <class X, detail::Requires<detail::is_spatial<X>> = 0>
double norm_l1(const X& x) {
  return detail::finished_integral<detail::lazy::norm_of>("norm_l1", x, detail::as_it_is);
}

/// Collective: the L2 norm, which is the square root of the integral of `norm_sqr(x)`.
template <class X, detail::Requires<detail::is_spatial<X>> = 0>
double norm_l2(const X& x) {
  return detail::finished_integral<detail::lazy::norm_sqr_of>("norm_l2", x, detail::root_of);
}

/// Collective: the maximum norm, which is the greatest `norm(x)`.
template <class X, detail::Requires<detail::is_spatial<X>> = 0>
double norm_linf(const X& x) {
  return static_cast<double>(detail::locate<1>("norm_linf", gnomon::norm(x)).value);
}

/// Collective: the least value and where it is. If there is a NaN, it is the first NaN.
template <class X, detail::Requires<detail::is_spatial<X>> = 0>
Extremum<typename X::space_type> locate_min(const X& x) {
  return detail::locate<-1>("min", x);
}

/// Collective: the greatest value and where it is. If there is a NaN, it is the first NaN.
template <class X, detail::Requires<detail::is_spatial<X>> = 0>
Extremum<typename X::space_type> locate_max(const X& x) {
  return detail::locate<1>("max", x);
}

/// Collective: the least value of a scalar field or expression, or NaN if it has one.
template <class X, detail::Requires<detail::is_spatial<X>> = 0>
typename X::space_type::Real min(const X& x) {
  return locate_min(x).value;
}

/// Collective: the greatest value of a scalar field or expression, or NaN if it has one.
template <class X, detail::Requires<detail::is_spatial<X>> = 0>
typename X::space_type::Real max(const X& x) {
  return locate_max(x).value;
}

/// Collective: whether a condition holds at any node.
template <class X, detail::Requires<detail::is_condition<X>()> = 0>
bool any(const X& condition) {
  return gnomon::max(condition) > 0;
}

/// Collective: whether a condition holds at every node.
template <class X, detail::Requires<detail::is_condition<X>()> = 0>
bool all(const X& condition) {
  return gnomon::min(condition) > 0;
}

}  // namespace gnomon
