// Values and fluxes on the named sides of an interval or a rectangle.
#pragma once

#include <gnomon/operators/conditions.hpp>
#include <gnomon/operators/spectral/derivatives.hpp>
#include <string_view>

namespace gnomon {
namespace detail {

/// 1 / w at the nodes on a side, where w is their quadrature weight across it, and 0 elsewhere.
template <class T>
struct SideWeight : Unstaged {
  const std::uint8_t* boundary_faces;
  const T* face_weights;
  int face;

  template <class Element, class At>
  GNOMON_INLINE auto at(const Element& element, At at, int) const {
    const int table = (boundary_faces[element.index] >> face & 1) != 0 ? face : 4;
    return element.shape.load(face_weights + table * element.shape.nodes(), at);
  }
};

template <class Space>
struct ReadSide {
  using value_type = typename Space::Real;
  using space_type = Space;
  Space owner;
  int face;

  const Space& space() const { return owner; }
  std::string name() const {
    return "side " + side_names(owner.grid().recipe.mesh)[static_cast<std::size_t>(face)];
  }
  SideWeight<value_type> evaluator() const {
    const auto& grid = owner.grid();
    return {{}, grid.connectivity.boundary_faces.data(), grid.face_weights.data(), face};
  }
};

/// The term that the weak divergence drops on one side. `Whole` says that `flux` is not yet
/// reduced to its outward component. The thickness of a level cancels.
template <bool Whole>
struct Lift : OnPacks {
  int face;

  template <class V, class S, class Axes>
  GNOMON_INLINE auto operator()(const V& flux, const S& weight,
                                const Metric<S, Axes>& metric) const {
    const auto normal =
        (face < 2 ? widen<basis::UV>(metric.normal1()) : widen<basis::UV>(metric.normal2())) *
        S(face % 2 == 0 ? -1 : 1);
    const auto lifted = [&](const auto& outflow) GNOMON_DETAIL_INLINED {
      return math::select(weight > S(0), outflow * (weight / metric.jacobian()),
                          Plain<decltype(outflow)>{});
    };
    if constexpr (Whole) {
      return lifted(lower_rank(normal, flux));
    } else {
      return lifted(flux * gnomon::norm(normal));
    }
  }
};

template <class Result, class Space, class X>
auto lift(const Space& space, const Side<SetFlux<X>>& side) {
  using Real = typename Space::Real;
  const int face = space.grid().face_on_side(side.name);
  const Expr<ReadSide<Space>> weight({space, face});
  const auto flux = as_number<Real>(side.condition.value);
  if constexpr (std::is_arithmetic_v<X> ||
                std::is_same_v<typename decltype(flux)::value_type, Result>) {
    return detail::apply("SetFlux", Lift<false>{{}, face},
                         as_values_of<Result>(side.condition.value), weight, metric(space));
  } else if constexpr (is_spatial<X>) {
    return detail::apply("SetFlux", Lift<true>{{}, face}, to_local(flux), weight, metric(space));
  } else {
    return detail::apply("SetFlux", Lift<true>{{}, face}, flux, weight, metric(space));
  }
}

template <class... Sides>
void check_sides_differ(const char* operation, const Sides&... sides) {
  const std::string* const names[] = {&sides.name...};
  for (std::size_t a = 0; a < sizeof...(Sides); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      if (*names[a] == *names[b]) {
        fail(operation, ": the side \"", *names[a], "\" has two conditions. Give it one.");
      }
    }
  }
}

}  // namespace detail

/// The condition that a node lies on the named side.
template <class Space, detail::Requires<detail::is_space<Space>> = 0>
auto on_side(const Space& space, std::string_view name) {
  using Read = detail::ReadSide<typename Space::Horizontal>;
  return Expr<Read>({space.horizontal(), space.grid().face_on_side(name)}) > 0;
}

/// `x`, with the values on the given sides replaced. Where two sides meet, the later one holds.
template <class X, class First, class... Rest>
auto with_boundary(const X& x, const detail::Side<SetValue<First>>& first,
                   const detail::Side<SetValue<Rest>>&... rest) {
  static_assert(detail::is_spatial<X>, "with_boundary takes a field or an expression first.");
  detail::check_sides_differ("with_boundary", first, rest...);
  if constexpr (!detail::is_adaptable<First>) {
    return detail::refused(x);
  } else if constexpr (sizeof...(Rest) == 0) {
    return where(on_side(x.space(), first.name), first.condition.value, x);
  } else {
    return with_boundary(with_boundary(x, first), rest...);
  }
}

/// The weak divergence with the given fluxes through sides, and none through the others. Its
/// integral is the total outflow.
template <class X, class First, class... Rest>
auto weak_div(const X& u, const detail::Side<SetFlux<First>>& first,
              const detail::Side<SetFlux<Rest>>&... rest) {
  static_assert(detail::is_spatial<X>, "weak_div takes a field or an expression first.");
  detail::check_sides_differ("weak_div", first, rest...);
  using Interior = decltype(weak_div(u));
  if constexpr (detail::is_refused<Interior>) {
    return weak_div(u);
  } else {
    using Result = typename Interior::value_type;
    return ((weak_div(u) + detail::lift<Result>(u.space().horizontal(), first)) + ... +
            detail::lift<Result>(u.space().horizontal(), rest));
  }
}

}  // namespace gnomon
