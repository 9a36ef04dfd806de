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

/// The outward component of a flux, times the length of the normal.
struct NormalPart {
  template <class Normal, class V>
  GNOMON_INLINE auto operator()(const Normal& normal, const V& flux) const {
    return lower_rank(normal, flux);
  }
};

/// The same, for a flux that is given by that component.
struct Outflow {
  template <class Normal, class V>
  GNOMON_INLINE auto operator()(const Normal& normal, const V& outflow) const {
    return outflow * gnomon::norm(normal);
  }
};

/// The term that a weak derivative drops on one side: `Edge` of the outward normal J a^k and a
/// value, over w J. The thickness of a level cancels.
template <class Edge>
struct SideTerm : OnPacks {
  int face;

  template <class V, class S, class Axes>
  GNOMON_INLINE auto operator()(const V& value, const S& weight,
                                const Metric<S, Axes>& metric) const {
    auto normal = metric.normal1();
    if constexpr (Axes::size == 2) normal = face < 2 ? normal : metric.normal2();
    const auto term = Edge{}(normal * S(face % 2 == 0 ? -1 : 1), value);
    return math::select(weight > S(0), term * (weight / metric.jacobian()), decltype(term){});
  }
};

template <class Edge, class Space, class X>
auto side_term(const char* name, const Space& space, std::string_view side, const X& x) {
  const int face = space.grid().face_on_side(side);
  return detail::apply(name, SideTerm<Edge>{{}, face}, x, Expr<ReadSide<Space>>({space, face}),
                       metric(space));
}

/// What a flux through a side adds to a weak divergence whose values are of the type `Result`.
template <class Result, class Space, class X>
auto side_flux(const Space& space, std::string_view side, const X& given) {
  const auto flux = as_number<typename Space::Real>(given);
  if constexpr (std::is_arithmetic_v<X> ||
                std::is_same_v<typename decltype(flux)::value_type, Result>) {
    return side_term<Outflow>("SetFlux", space, side, as_values_of<Result>(given));
  } else if constexpr (is_spatial<X>) {
    return side_term<NormalPart>("SetFlux", space, side, to_local(flux));
  } else {
    return side_term<NormalPart>("SetFlux", space, side, flux);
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

/// A weak divergence, or a bundle of them, with these fluxes through sides.
template <class Within, class... Fluxes>
auto with_side_fluxes([[maybe_unused]] const char* operation, const Within& within,
                      const Side<SetFlux<Fluxes>>&... sides) {
  if constexpr (sizeof...(Fluxes) == 0 || is_refused<Within>) {
    return within;
  } else {
    check_sides_differ(operation, sides...);
    const auto through = [&](const auto& side) {
      return over_bundles(
          [&](const auto& one, const auto& flux) {
            using Result = typename Plain<decltype(one)>::value_type;
            return side_flux<Result>(one.space().horizontal(), side.name, flux);
          },
          within, side.condition.value);
    };
    return (within + ... + through(sides));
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
  return detail::with_side_fluxes("weak_div", weak_div(u), first, rest...);
}

}  // namespace gnomon
