// An expression on a spectral or extruded space as a user's function gets it.
#pragma once

#include <gnomon/expression/detail/level_evaluators.hpp>

namespace gnomon::detail {

/// Whether an evaluator needs all of an element's nodes to be staged.
template <class Evaluator>
constexpr bool needs_whole_element =
    Evaluator::needs.differentiates || Evaluator::needs.resamples ||
    Evaluator::needs.shared_reach >= 0;

/// An expression that is indexed as a field's accessor is. Its stencils evaluate their operands
/// directly.
template <class Space, class Evaluator>
struct NodeReader {
  Evaluator evaluator;
  GeometryOf<Space> geometry;
  Index elements;
  bool on_faces;

  GNOMON_INLINE auto operator()(int i, int j, Index element) const {
    static_assert(!is_extruded<Space>, "Give the level first: (level, i, j, element).");
    return read(0, j * geometry.ni + i, checked(i, j, element));
  }

  GNOMON_INLINE auto operator()(int level, int i, int j, Index element) const {
    static_assert(is_extruded<Space>, "These values have no levels. Give (i, j, element).");
    strict::check_index(nullptr, "the level", level,
                        geometry.cells + int{on_faces && !geometry.periodic});
    return read(level, j * geometry.ni + i, checked(i, j, element));
  }

 private:
  GNOMON_INLINE Index checked(int i, int j, Index element) const {
    strict::check_index(nullptr, "i", i, geometry.ni);
    strict::check_index(nullptr, "j", j, geometry.nj);
    strict::check_index(nullptr, "the element", element, elements);
    return element;
  }

  GNOMON_INLINE auto read(int level, int node, Index element) const {
    static_assert(
        !needs_whole_element<Evaluator>,
        "A horizontal derivative, a resampling or a shared value cannot be read at one point from "
        "inside a struct. Pass it to kernel as an argument of its own, or store it with "
        "materialize.");
    const int nodes = geometry.ni * geometry.nj;
    if constexpr (is_horizontal<Space>) {
      using Row = Shape<typename Space::Real, static_nodes<Space>, 1, 1>;
      const Element<Space, Row, OnePoint> own{{nodes, 1}, {node, 0}, element, geometry, nullptr, 0};
      return evaluator.at(own, Cursor{node, 0}, 0);
    } else {
      return at_one_point<Space>(evaluator, geometry, nodes, element, node, level, on_faces);
    }
  }
};

}  // namespace gnomon::detail
