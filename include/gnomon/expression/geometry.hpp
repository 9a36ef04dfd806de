// A space's own data as expressions.
#pragma once

#include <gnomon/expression/functions.hpp>
#include <gnomon/expression/slices.hpp>

namespace gnomon {
namespace detail {

template <class V, class Space>
struct ReadGrid {
  using value_type = V;
  using space_type = Space;
  Space owner;
  const char* label;
  const ScalarOf<V>* data;
  int element_stride;

  const Space& space() const { return owner; }
  const char* name() const { return label; }
  Stored<V> evaluator() const { return {{}, const_cast<ScalarOf<V>*>(data), element_stride}; }
};

template <class V, class Space>
Expr<ReadGrid<V, Space>> read_grid(const Space& space, const char* name, const ScalarOf<V>* data,
                                   bool varies_by_element = true) {
  const int stride = varies_by_element ? component_count<V> * space.nodes_per_element() : 0;
  return Expr<ReadGrid<V, Space>>({space, name, data, stride});
}

enum class OfLayer { height, thickness, area, weight, metric };

template <OfLayer Wanted>
struct LayerValue : Unstaged {
  static constexpr Needs needs = Needs{}.with(&Needs::has_levels, true);

  template <class Element, class At>
  GNOMON_INLINE auto at(const Element& element, At at, int) const {
    if constexpr (Wanted == OfLayer::metric) {
      return element.extruded_metric(at);
    } else {
      const auto layer = element.layer(at);
      if constexpr (Wanted == OfLayer::height) return layer.height();
      if constexpr (Wanted == OfLayer::thickness) return layer.thickness();
      if constexpr (Wanted == OfLayer::area) return layer.area();
      return layer.weight();
    }
  }
};

template <OfLayer Wanted, class Space>
struct ReadLayer {
  using Real = typename Space::Real;
  using value_type =
      std::conditional_t<Wanted == OfLayer::metric,
                         ExtrudedMetric<Real, typename Space::Axes, typename Space::Ground>, Real>;
  using space_type = Space;
  Space owner;
  const char* label;

  const Space& space() const { return owner; }
  const char* name() const { return label; }
  LayerValue<Wanted> evaluator() const { return {}; }
};

template <OfLayer Wanted, class Space>
Expr<ReadLayer<Wanted, Space>> read_layer(const Space& space, const char* name) {
  return Expr<ReadLayer<Wanted, Space>>({space, name});
}

struct WithHeight : Rearranges {
  template <class Point, class S>
  GNOMON_INLINE auto operator()(const Point& point, const S& z) const {
    return with_height(point, z);
  }
};

struct JacobianOf : OnPacks {
  template <class M>
  GNOMON_INLINE auto operator()(const M& metric) const {
    return metric.jacobian();
  }
};

}  // namespace detail

/// Each node's position, as a LonLat, XYPoint or XPoint. The space stores them from the first call.
template <class T, int Nq, class Mesh>
auto coordinates(const SpectralSpace<T, Nq, Mesh>& space) {
  const detail::Grid<T>& grid = space.grid();
  return detail::read_grid<typename Mesh::template Point<T>>(
      space, "coordinates",
      std::is_same_v<Mesh, NoMesh> ? grid.two_coordinates() : grid.coordinates());
}

/// The Metric at each node of a horizontal space, as an expression.
template <class T, int Nq, class Mesh>
auto metric(const SpectralSpace<T, Nq, Mesh>& space) {
  static_assert(detail::check_has_mesh<SpectralSpace<T, Nq, Mesh>>());
  using Axes = typename SpectralSpace<T, Nq, Mesh>::Axes;
  return detail::read_grid<Metric<T, Axes>>(space, "metric", space.grid().metric.data());
}

/// The height of each centre or face of an extruded space, as an expression.
template <class Horizontal, class Ground>
auto height(const ExtrudedSpace<Horizontal, Ground>& space) {
  return detail::read_layer<detail::OfLayer::height>(space, "height");
}

/// The thickness of each cell of an extruded space, as an expression. At a face it is the distance
/// between the centres on its sides, and at an end face the thickness of the end cell.
template <class Horizontal, class Ground>
auto thickness(const ExtrudedSpace<Horizontal, Ground>& space) {
  return detail::read_layer<detail::OfLayer::thickness>(space, "thickness");
}

/// The position of each point of an extruded space, as an expression of LonLatZ, XYZPoint or
/// XZPoint.
template <class Horizontal, class Ground>
auto coordinates(const ExtrudedSpace<Horizontal, Ground>& space) {
  return detail::apply("coordinates", detail::WithHeight{}, coordinates(space.horizontal()),
                       height(space));
}

/// The ExtrudedMetric at each point of an extruded space, as an expression.
template <class Horizontal, class Ground>
auto metric(const ExtrudedSpace<Horizontal, Ground>& space) {
  static_assert(detail::check_has_mesh<Horizontal>());
  return detail::read_layer<detail::OfLayer::metric>(space, "metric");
}

/// The position of each point of one level, with its height, as an expression.
template <class Extruded>
auto coordinates(const LevelSpace<Extruded>& space) {
  return level(coordinates(space.extruded()), space.level());
}

/// The ExtrudedMetric at each point of one level, as an expression.
template <class Extruded>
auto metric(const LevelSpace<Extruded>& space) {
  return level(metric(space.extruded()), space.level());
}

/// The Jacobian J at each point, as an expression: the length, area or volume for each unit of the
/// reference element's.
template <class Space, detail::Requires<detail::is_space<Space>> = 0>
auto jacobian(const Space& space) {
  return detail::apply("jacobian", detail::JacobianOf{}, metric(space));
}

/// The area, or length, that each node stands for in an integral, as an expression: w_i w_j J, for
/// the quadrature weights w.
template <class T, int Nq, class Mesh>
auto node_area(const SpectralSpace<T, Nq, Mesh>& space) {
  if constexpr (std::is_same_v<Mesh, NoMesh>) {
    return detail::read_grid<T>(space, "node area", space.grid().node_areas());
  } else {
    return detail::read_grid<T>(space, "weights", space.grid().node_weights.data(), false) *
           jacobian(space);
  }
}

/// The area that each node of one level stands for, as an expression. It is seen from above, so it
/// differs from the horizontal space's only in a deep atmosphere.
template <class Extruded>
auto node_area(const LevelSpace<Extruded>& space) {
  return level(detail::read_layer<detail::OfLayer::area>(space.extruded(), "area"), space.level()) *
         node_area(space.horizontal());
}

/// The volume that each point stands for in an integral. An end face stands for half a cell.
template <class Horizontal, class Ground>
auto node_volume(const ExtrudedSpace<Horizontal, Ground>& space) {
  return detail::read_layer<detail::OfLayer::weight>(space, "weights") *
         node_area(space.horizontal());
}

namespace detail {

/// A point's weight in an integral over any space.
template <class Space>
auto measure(const Space& space) {
  if constexpr (is_extruded<Space> || is_rectilinear<Space>) {
    return node_volume(space);
  } else {
    return node_area(space);
  }
}

}  // namespace detail
}  // namespace gnomon
