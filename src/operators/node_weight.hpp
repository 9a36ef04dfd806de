// The weights of an element's nodes on one level, for the limiters, which keep its integrals.
#pragma once

#include <gnomon/space/detail/layer.hpp>

namespace gnomon::detail {

template <class T>
struct NodeWeights {
  const T* quadrature;
  ColumnGeometry<T> geometry;
  int nodes;
  bool on_faces, is_surface;

  static NodeWeights of(const Grid<T>& grid, ColumnGeometry<T> geometry, const Site& site) {
    // Without terrain, all of a level's cells are equally thick.
    if (site.vertical != nullptr && !site.vertical->terrain) geometry.ground = nullptr;
    return {grid.node_weights.data(), geometry, grid.recipe.nodes(),
            site.staggering == Staggering::faces, dimension(grid.recipe.mesh) == 2};
  }

  /// A node's volume on `W` levels, but for a factor that the whole element shares on each.
  template <int W>
  GNOMON_INLINE Lanes<T, W> at(Index element, int node, int level) const {
    const T* const a = geometry.metric + element * (is_surface ? 4 : 1) * nodes + node;
    const int n = nodes;
    const Lanes<T, W> area =
        quadrature[node] * (is_surface ? a[0] * a[3 * n] - a[n] * a[2 * n] : a[0]);
    if (geometry.ground == nullptr) return area;
    using Terrain = ExtrudedSpace<SpectralSpace<T>, Sloped>;
    using Shape = ColumnShape<T, dynamic, 1, Chunking<1, 1, 0, 0>>;
    const Shape shape{n, 1, {}};
    return area *
           Layer<Terrain, Shape, LevelCursor<W>>{
               geometry, shape, element, {node, 0, level, on_faces}}
               .weight();
  }
};

}  // namespace gnomon::detail
