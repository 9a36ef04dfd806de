// A user's own function of indices, as a lazy operand like any other.
#pragma once

#include <gnomon/evaluation/detail/user_kernel.hpp>
#include <gnomon/expression/grid_geometry.hpp>

namespace gnomon {

/// The `reach` of a function that has not declared one: it may read the whole halo.
constexpr int unknown_reach = detail::Adapting::any_distance;

/// The radius in cells that a kernel's function declares by its member `reach`, or else
/// `unknown_reach`.
template <class F>
constexpr int declared_reach = detail::declared_reach<F>;
/// Whether a kernel's function promises, by a member of this name, to read no further than its
/// reach.
template <class F>
constexpr bool keeps_within_reach = detail::keeps_within_reach<F>;
/// Whether a function declares, by a member of this name, that it takes whole packs.
template <class F>
constexpr bool accepts_packs = detail::accepts_packs<F>;

namespace detail {

/// A spectral or extruded space as a kernel's function gets it.
template <class Points, class Weights>
struct SpaceAccessor {
  /// These two are indexed as a field on the space is.
  Points point;
  Weights weight;  ///< the area or volume that a node stands for
  int ni, nj, levels;
  Index elements;  ///< on this rank
};

template <class Space>
struct SpaceArgument {
  Space space;

  auto device_view() const {
    const auto points = coordinates(space).device_view();
    const auto weights = measure(space).device_view();
    return SpaceAccessor<Plain<decltype(points)>, Plain<decltype(weights)>>{
        points, weights, space.ni(), space.nj(), space.site().level_count(), space.element_count()};
  }
};

template <bool ByColumn, class Result, class Space, class F, class... Xs>
auto make_kernel(const char* name, const Result& result, const Space& space, const F& function,
                 const Xs&... arguments) {
  using Real = typename Space::Real;
  using Grid = std::conditional_t<is_rectilinear<Space>, Space, SpaceArgument<Space>>;
  return user_kernel<ByColumn>(name, result, space.site(), mask_of(space), function, Grid{space},
                               as_argument<Real>(arguments)...);
}

}  // namespace detail

/// The lazy `function(indices..., grid, arguments...)` at each point of `space`. The indices are
/// (i, j, k) on a rectilinear grid, (i, j, element) on a horizontal space or a level, and
/// (level, i, j, element) on an extruded space.
///
/// Each argument arrives as its `device_view`: fields and expressions as things to be indexed,
/// bundles and tuples as Tuples, and reals in the space's precision. docs/guide/kernels.md has the
/// members by which a function declares its `reach`, and that it `accepts_packs`.
template <class Space, class F, class... Xs>
auto kernel(const Space& space, const F& function, const Xs&... arguments) {
  static_assert(detail::DeviceSafe<F>::value && (detail::DeviceSafe<Xs>::value && ...));
  static_assert(detail::is_space<Space>,
                "kernel takes a space first, as in kernel(grid.at(loc::fcc), f, u).");
  return detail::make_kernel<false>("kernel", space, space, function, arguments...);
}

/// The lazy `function(indices..., grid, arguments...)` for each column of `space`. It is a `kernel`
/// whose function takes no level or k, and may read them all. Its result is on the horizontal
/// space, which has the same mask; or on the grid with z reduced.
template <class Space, class F, class... Xs>
auto column_kernel(const Space& space, const F& function, const Xs&... arguments) {
  static_assert(detail::DeviceSafe<F>::value && (detail::DeviceSafe<Xs>::value && ...));
  if constexpr (detail::is_rectilinear<Space>) {
    return detail::make_kernel<true>("column_kernel", space.template reduced<dir::z>(), space,
                                     function, arguments...);
  } else {
    static_assert(detail::is_extruded<Space>,
                  "column_kernel takes an extruded space or a rectilinear grid.");
    return detail::make_kernel<true>("column_kernel", space.horizontal(), space, function,
                                     arguments...);
  }
}

/// The `device_view` of something that a kernel reads no more than `cells` from its own point,
/// whatever the reach of its function. It is for a struct's own `device_view()`.
template <class X>
DeviceView<X> device_view_within(int cells, const X& x) {
  const detail::Adapting narrower(cells);
  return gnomon::device_view(x);
}

/// The `device_view` of a coefficient, such as a stored viscosity, for a struct's own
/// `device_view()`. It is read no more than `cells` away, which nothing checks. Past a wall whose
/// condition is not known, it has its value beside the wall.
template <class X>
auto coefficient_view(const X& x, int cells = 1) {
  const detail::Adapting narrower(cells, detail::Adapting::AsCoefficient{});
  return detail::unguarded(gnomon::device_view(x));
}

}  // namespace gnomon
