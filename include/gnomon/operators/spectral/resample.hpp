// Moving values between two quadratures on one mesh, inside the kernel that uses them.
#pragma once

#include <gnomon/operators/detail/reframe.hpp>

namespace gnomon {
namespace detail {

/// Stages its argument on the `Source` space, then applies a matrix along i and along j.
template <class Source, class V, class Arg>
struct Resampled {
  using Real = typename Source::Real;
  static constexpr int count = component_count<V>;
  static constexpr int source_slots = Arg::needs.slabs();
  static constexpr Needs needs = Arg::needs.with(&Needs::slots, source_slots + 2 * count)
                                     .with(&Needs::spare, 0)
                                     .with(&Needs::differentiates, false)
                                     .with(&Needs::resamples, true);
  static_assert(Arg::needs.shared_reach < 0,
                "A shared value cannot move to another quadrature. Share the result instead.");
  Arg argument;
  GeometryOf<Source> geometry;
  const Real* matrix;

  template <class Target>
  GNOMON_INLINE void stage(const Target& target, int slot) const {
    const auto shape = source_shape(target);
    Element<Source, Plain<decltype(shape)>, typename Target::Worker> source{
        shape, target.worker, target.index, geometry, target.slab(slot), target.slab_size};
    source.item = target.item;
    source.template prepare_for<Arg>();
    argument.stage(source, first_free_slot<Arg>);
    source.stage(source_slots, [&](auto at) GNOMON_DETAIL_INLINED {
      return argument.at(source, at, first_free_slot<Arg>);
    });
    source.worker.barrier();

    // The target's columns and the source's rows.
    const auto halfway =
        shape.template with_nodes<Target::Shape::static_ni, dynamic>(target.shape.ni(), shape.nj());
    source.worker.for_each(halfway, EveryNode{}, [&](auto at) GNOMON_DETAIL_INLINED {
      for (int k = source_slots; k < source_slots + count; ++k) {
        halfway.write(source.slab(k + count), at,
                      halfway.along_i(matrix, source.slab(k), source.shape, at));
      }
    });
    source.worker.barrier();
  }

  template <class Target, class At>
  GNOMON_INLINE auto at(const Target& target, At at, int slot) const {
    return generate<Rebind<V, ScalarAt<Target, At>>>([&](auto k) GNOMON_DETAIL_INLINED {
      const Real* const slab = target.slab(slot + source_slots + count + k.value);
      if constexpr (Source::dimension == 1) {
        return target.shape.read(slab, at);
      } else {
        return target.shape.along_j(matrix, slab, source_shape(target), at);
      }
    });
  }

 private:
  template <class Target>
  GNOMON_INLINE auto source_shape(const Target& target) const {
    return target.shape.template with_nodes<Source::static_nq, static_nj<Source>>(geometry.ni,
                                                                                  geometry.nj);
  }
};

template <class V, class Space>
struct Resample {
  using value_type = V;
  using space_type = Space;
  Space target;
  const char* label;
  const typename Space::Real* matrix;

  const Space& space() const { return target; }
  const char* name() const { return label; }

  template <class Argument>
  Resampled<typename Argument::space_type, V, EvaluatorOf<Argument>> evaluator(
      const Argument& argument) const {
    return {argument.evaluator(), geometry_of(argument.space()), matrix};
  }
};

/// Whether `X` can move to a `Space`. If not, the compiler gives one reason.
template <class X, class Space>
constexpr bool check_resamples() {
  using Source = typename X::space_type;
  constexpr bool same_kind =
      kind_of<Source> == kind_of<Space> && (is_horizontal<Space> || is_extruded<Space>);
  if constexpr (is_refused<X> || !same_kind) {
    static_assert(is_refused<X>, "Both spaces must be horizontal, or both extruded.");
    return false;
  } else {
    constexpr bool fits = std::is_same_v<typename Source::Real, typename Space::Real> &&
                          std::is_same_v<typename Source::Mesh, typename Space::Mesh>;
    static_assert(fits, "Both spaces must have the same precision and the same mesh.");
    return fits;
  }
}

template <class Argument, class Space>
auto resample(const char* name, const Argument& argument, const Space& target,
              const typename Space::Real* matrix) {
  const Site from = argument.space().site(), to = target.site();
  if (!(from.horizontal->mesh == to.horizontal->mesh)) {
    fail(name, ": \"", argument.name(), "\" is on the ", description(from.horizontal->mesh),
         ", but the target is the ", description(to.horizontal->mesh),
         ". Both spaces must have the same mesh.");
  }
  if (from.horizontal->comm != to.horizontal->comm) {
    fail_on_spaces(name, argument.name(), from, "the target", to);
  }
  check_has_neighbours(name, operand_of(argument));
  if constexpr (is_extruded<Space>) {
    if (!(from.vertical->levels == to.vertical->levels) || from.staggering != to.staggering) {
      fail(name, ": \"", argument.name(), "\" is on ", from.description(), ", but the target is ",
           to.description(), ". Both spaces must have the same levels and staggering.");
    }
  }
  using Op = Resample<typename Argument::value_type, Space>;
  return Expr<Op, Argument>({target, name, matrix}, argument);
}

}  // namespace detail

/// Each element's polynomial, evaluated at the nodes of `target`. Vectors go by their covariant
/// components, which unlike east and north are smooth at a pole.
template <class X, class Space, detail::Requires<detail::any_lazy<X>> = 0>
auto interpolate(const X& x, const Space& target) {
  return detail::over_bundles(
      [&](const auto& one) {
        if constexpr (detail::check_resamples<detail::Plain<decltype(one)>, Space>()) {
          return detail::reframe<Frame::covariant, true>(detail::resample(
              "interpolate", detail::reframe<Frame::covariant>(one), target,
              one.space().grid().interpolation_to(target.horizontal().quadrature())));
        } else {
          return detail::refused(one);
        }
      },
      x);
}

/// The adjoint of interpolating from `target`: I^T (x node_area) / node_area(target). It keeps the
/// integral of a scalar over each element. Like a weak derivative, it is followed by DSS.
template <class X, class Space, detail::Requires<detail::any_lazy<X>> = 0>
auto restrict_to(const X& x, const Space& target) {
  return detail::over_bundles(
      [&](const auto& one) {
        if constexpr (detail::check_resamples<detail::Plain<decltype(one)>, Space>()) {
          const auto weighted =
              detail::reframe<Frame::contravariant>(one) * detail::measure(one.space());
          return detail::reframe<Frame::contravariant, true>(
              detail::resample(
                  "restrict_to", weighted, target,
                  one.space().grid().restriction_to(target.horizontal().quadrature())) /
              detail::measure(target));
        } else {
          return detail::refused(one);
        }
      },
      x);
}

}  // namespace gnomon
