// Each kernel has a thread for each level, tracer and element, level fastest.
#include <algorithm>
#include <gnomon/operators/limiter.hpp>
#include <limits>

#include "element_halo.hpp"

namespace gnomon::detail {

// One tracer on one level of one element.
template <class T>
struct TracerSlab {
  T* tracer;
  const T* density;
  Index tracer_stride, density_stride, element;
  int nodes, level;

  GNOMON_INLINE T& amount(int node) const { return tracer[node * tracer_stride]; }
  GNOMON_INLINE T air(int node) const { return density[node * density_stride]; }
};

template <class T>
struct TracerSlabs {
  Runs<T> tracers, density;
  int components;

  Index count() const { return tracers.levels * components * tracers.elements; }

  GNOMON_INLINE TracerSlab<T> operator[](Index item) const {
    const auto [slab, level] = divide(item, static_cast<int>(tracers.levels));
    const auto [element, component] = divide(slab, components);
    const auto nodes = static_cast<int>(density.columns);
    return {tracers.data + element * tracers.element_stride +
                component * nodes * tracers.column_stride + level,
            density.data + element * density.element_stride + level,
            tracers.column_stride,
            density.column_stride,
            element,
            nodes,
            level};
  }
};

template <class T>
struct OwnBounds {
  static constexpr T largest = std::numeric_limits<T>::max();
  TracerSlabs<T> slabs;
  T* bounds;

  GNOMON_INLINE void operator()(Index item) const {
    const TracerSlab<T> slab = slabs[item];
    T low = largest, high = -largest;
    for (int node = 0; node < slab.nodes; ++node) {
      // At a node with no air this is NaN, which the comparisons pass over.
      const T ratio = slab.amount(node) / slab.air(node);
      low = ratio < low ? ratio : low;
      high = ratio > high ? ratio : high;
    }
    bounds[2 * item] = low;
    bounds[2 * item + 1] = high;
  }
};

template <class T>
struct PackBounds {
  const std::int32_t* elements;
  const T* own;
  T* records;
  int width;

  GNOMON_INLINE void operator()(Index item) const {
    const auto [record, within] = divide(item, width);
    records[item] = own[Index{elements[record]} * width + within];
  }
};

template <class T>
struct SharedBounds {
  const std::int32_t* neighbours;
  const T *own, *halo;
  T* shared;
  Index elements;
  int per_element;

  GNOMON_INLINE void operator()(Index item) const {
    const auto [element, within] = divide(item, per_element);
    T low = own[2 * item], high = own[2 * item + 1];
    for (int k = 0; k < ElementHalo::most_neighbours; ++k) {
      const Index other = neighbours[element * ElementHalo::most_neighbours + k];
      const T* const bounds = other < elements
                                  ? own + 2 * (other * per_element + within)
                                  : halo + 2 * ((other - elements) * per_element + within);
      low = math::min(low, bounds[0]);
      high = math::max(high, bounds[1]);
    }
    shared[2 * item] = low;
    shared[2 * item + 1] = high;
  }
};

template <class T>
struct Limit {
  TracerSlabs<T> slabs;
  const T* bounds;
  const T* node_weights;
  ColumnGeometry<T> geometry;
  bool on_faces, is_surface;

  GNOMON_INLINE void operator()(Index item) const {
    const TracerSlab<T> slab = slabs[item];
    if (is_within(slab, bounds[2 * item], bounds[2 * item + 1])) return;
    T mass = 0, air = 0;
    for (int node = 0; node < slab.nodes; ++node) {
      mass += weight(slab, node) * slab.amount(node);
      air += weight(slab, node) * slab.air(node);
    }
    if (air == 0) return;
    const T low = math::min(bounds[2 * item], mass / air);
    const T high = math::max(bounds[2 * item + 1], mass / air);
    // Every round leaves one more node at a bound.
    for (int round = 0; round <= slab.nodes; ++round) {
      T excess = 0;
      for (int node = 0; node < slab.nodes; ++node) {
        const T clipped =
            math::min(math::max(slab.amount(node), low * slab.air(node)), high * slab.air(node));
        excess += weight(slab, node) * (slab.amount(node) - clipped);
        slab.amount(node) = clipped;
      }
      if (excess == 0) return;
      const auto has_room = [&](int node) GNOMON_DETAIL_INLINED {
        return excess > 0 ? slab.amount(node) < high * slab.air(node)
                          : slab.amount(node) > low * slab.air(node);
      };
      T room = 0;
      for (int node = 0; node < slab.nodes; ++node) {
        if (has_room(node)) room += weight(slab, node) * slab.air(node);
      }
      // With no room, the excess is rounding. All nodes take it, so that no mass is lost.
      for (int node = 0; node < slab.nodes; ++node) {
        if (room == 0 || has_room(node))
          slab.amount(node) += slab.air(node) * (excess / (room == 0 ? air : room));
      }
      if (room == 0) return;
    }
  }

  static GNOMON_INLINE bool is_within(const TracerSlab<T>& slab, T low, T high) {
    for (int node = 0; node < slab.nodes; ++node) {
      const T amount = slab.amount(node);
      if (!(amount >= low * slab.air(node) && amount <= high * slab.air(node))) return false;
    }
    return true;
  }

  // A node's volume, but for a factor that the whole slab shares.
  GNOMON_INLINE T weight(const TracerSlab<T>& slab, int node) const {
    const T* const a = geometry.metric + slab.element * (is_surface ? 4 : 1) * slab.nodes + node;
    const int n = slab.nodes;
    const T area = node_weights[node] * (is_surface ? a[0] * a[3 * n] - a[n] * a[2 * n] : a[0]);
    if (geometry.ground == nullptr) return area;
    using Terrain = ExtrudedSpace<SpectralSpace<T>, Sloped>;
    using Shape = ColumnShape<T, dynamic, 1, Chunking<1, 1, 0, 0>>;
    const Shape shape{n, 1, {}};
    return area *
           Layer<Terrain, Shape, LevelCursor<1>>{
               geometry, shape, slab.element, {node, 0, slab.level, on_faces}}
               .weight();
  }
};

template <class T>
ElementLimiter<T>::ElementLimiter(const Grid<T>& grid, int levels, int components)
    : m_own_bounds(
          allocate<Buffer<T>>("gnomon::own_bounds", 2 * grid.elements * levels * components)),
      m_bounds(allocate<Buffer<T>>("gnomon::bounds", 2 * grid.elements * levels * components)),
      m_components(components) {
  const ElementHalo halo = find_element_halo(grid.recipe.mesh, grid.recipe.part());
  m_neighbours = to_device("gnomon::neighbours", halo.neighbours);
  m_sent = to_device("gnomon::sent_elements", halo.sent);
  m_exchange.emplace(grid.recipe.comm, halo.routes);
}

template <class T>
void ElementLimiter<T>::compute_bounds(const Runs<T>& tracers, const Runs<T>& density) {
  const TracerSlabs<T> slabs{tracers, density, m_components};
  const int per_element = static_cast<int>(tracers.levels) * m_components, width = 2 * per_element;
  launch({"own_bounds"}, Items{slabs.count()}, OwnBounds<T>{slabs, m_own_bounds.data()});
  launch({"pack_bounds"}, Items{static_cast<Index>(m_sent.size()) * width},
         PackBounds<T>{m_sent.data(), m_own_bounds.data(), m_exchange->outgoing(width), width});
  m_exchange->start();
  launch({"shared_bounds"}, Items{slabs.count()},
         SharedBounds<T>{m_neighbours.data(), m_own_bounds.data(), m_exchange->finish(),
                         m_bounds.data(), tracers.elements, per_element});
  m_has_bounds = true;
}

template <class T>
void ElementLimiter<T>::apply(const Runs<T>& tracers, const Runs<T>& density, const Grid<T>& grid,
                              const ColumnGeometry<T>& geometry, bool on_faces) const {
  if (!m_has_bounds) fail("The limiter has no bounds yet. Call compute_bounds before apply.");
  const TracerSlabs<T> slabs{tracers, density, m_components};
  launch({"limit"}, Items{slabs.count()},
         Limit<T>{slabs, m_bounds.data(), grid.node_weights.data(), geometry, on_faces,
                  dimension(grid.recipe.mesh) == 2});
}

template class ElementLimiter<float>;
template class ElementLimiter<double>;

}  // namespace gnomon::detail
