// A GPU has a thread for each level, tracer and element, level fastest. A CPU takes packs of
// levels.
#include <algorithm>
#include <gnomon/evaluation/schedule.hpp>
#include <gnomon/operators/limiter.hpp>
#include <limits>

#include "element_halo.hpp"
#include "node_weight.hpp"

namespace gnomon::detail {

// One tracer on `W` levels of one element. Its record of bounds has the least mixing ratio on each
// level, and then minus the greatest, so that all are shared by taking the least.
template <class T, int W>
struct TracerSlab {
  using S = Lanes<T, W>;
  T* tracer;
  const T* density;
  Index tracer_stride, density_stride, element;
  // The places of its two bounds.
  Index least, greatest;
  int nodes, level;
  // The last pack overlaps the one before by so many lanes.
  int repeats;

  GNOMON_INLINE S amount(int node) const { return load_lanes<S>(tracer + node * tracer_stride); }
  GNOMON_INLINE S air(int node) const { return load_lanes<S>(density + node * density_stride); }
  GNOMON_INLINE void set(int node, S amount) const {
    store_lanes(tracer + node * tracer_stride, amount);
  }

  // A walk across columns is too fitful for the processor to read ahead.
  GNOMON_INLINE void prefetch_next([[maybe_unused]] int node) const {
    if constexpr (W > 1) {
      __builtin_prefetch(tracer + (nodes + node) * tracer_stride, 0, 2);
      __builtin_prefetch(density + (nodes + node) * density_stride, 0, 2);
    }
  }
};

template <class T, int W>
struct TracerSlabs {
  Runs<T> tracers, density;
  int components;

  Items items() const {
    return W > 1 ? Items{components * tracers.elements, 4}
                 : Items{tracers.levels * components * tracers.elements};
  }

  template <class F>
  GNOMON_INLINE void for_each(Index item, const F& f) const {
    const auto levels = static_cast<int>(tracers.levels), nodes = static_cast<int>(density.columns);
    const Division place = W > 1 ? Division{item, 0} : divide(item, levels);
    const Division whose = divide(place.quotient, components);
    for (int first = place.remainder; first < (W > 1 ? levels : place.remainder + 1); first += W) {
      const int level = math::min(first, levels - W);
      const Index least = 2 * place.quotient * levels + level;
      f(TracerSlab<T, W>{tracers.data + whose.quotient * tracers.element_stride +
                             whose.remainder * nodes * tracers.column_stride + level,
                         density.data + whose.quotient * density.element_stride + level,
                         tracers.column_stride, density.column_stride, whose.quotient, least,
                         least + levels, nodes, level, first - level});
    }
  }
};

template <class T, int W>
struct OwnBounds {
  using S = Lanes<T, W>;
  static constexpr T largest = std::numeric_limits<T>::max();
  TracerSlabs<T, W> slabs;
  T* bounds;

  GNOMON_INLINE void operator()(Index item) const {
    slabs.for_each(item, [&](const TracerSlab<T, W>& slab) GNOMON_DETAIL_INLINED {
      S low = T{largest}, high = -low;
      for (int node = 0; node < slab.nodes; ++node) {
        slab.prefetch_next(node);
        // At a node with no air this is NaN, which the comparisons pass over.
        const S ratio = slab.amount(node) / slab.air(node);
        low = math::select(ratio < low, ratio, low);
        high = math::select(ratio > high, ratio, high);
      }
      store_lanes(bounds + slab.least, low);
      store_lanes(bounds + slab.greatest, -high);
    });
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

template <class T, int W>
struct SharedBounds {
  using S = Lanes<T, W>;
  const std::int32_t* neighbours;
  const T *own, *halo;
  T* shared;
  Index elements;
  int width;

  Items items() const { return W > 1 ? Items{elements, 16} : Items{elements * width}; }

  GNOMON_INLINE void operator()(Index item) const {
    const auto [element, start] = W > 1 ? Division{item, 0} : divide(item, width);
    for (int first = start; first < (W > 1 ? width : start + 1); first += W) {
      const int within = math::min(first, width - W);
      S least = load_lanes<S>(own + element * width + within);
      for (int k = 0; k < ElementHalo::most_neighbours; ++k) {
        const Index other = neighbours[element * ElementHalo::most_neighbours + k];
        const T* const record =
            other < elements ? own + other * width : halo + (other - elements) * width;
        const S bound = load_lanes<S>(record + within);
        least = math::select(bound < least, bound, least);
      }
      store_lanes(shared + element * width + within, least);
    }
  }
};

template <class T, int W>
struct Limit {
  using S = Lanes<T, W>;
  using Slab = TracerSlab<T, W>;
  using Truth = typename LaneTraits<S>::Truth;
  TracerSlabs<T, W> slabs;
  const T* bounds;
  NodeWeights<T> weights;

  GNOMON_INLINE void operator()(Index item) const {
    slabs.for_each(item, [&](const Slab& slab) GNOMON_DETAIL_INLINED {
      const S low = load_lanes<S>(bounds + slab.least),
              high = -load_lanes<S>(bounds + slab.greatest);
      Truth is_out{};
      for (int node = 0; node < slab.nodes; ++node) {
        slab.prefetch_next(node);
        const S amount = slab.amount(node), air = slab.air(node);
        is_out = is_out || !(amount >= low * air && amount <= high * air);
      }
      if constexpr (W > 1) is_out = is_out && !S::first_lanes(slab.repeats);
      if (math::any_lane(is_out)) bring_within(slab, is_out, low, high);
    });
  }

  // Only the levels that are `open` change.
  GNOMON_INLINE void bring_within(const Slab& slab, Truth open, S low, S high) const {
    S mass = 0, air = 0;
    for (int node = 0; node < slab.nodes; ++node) {
      mass += weight(slab, node) * slab.amount(node);
      air += weight(slab, node) * slab.air(node);
    }
    open = open && air != 0;
    air = math::select(open, air, S(1));
    low = math::min(low, mass / air);
    high = math::max(high, mass / air);
    // Every round leaves one more node at a bound.
    for (int round = 0; round <= slab.nodes && math::any_lane(open); ++round) {
      S excess = 0;
      for (int node = 0; node < slab.nodes; ++node) {
        const S amount = slab.amount(node);
        const S clipped = math::min(math::max(amount, low * slab.air(node)), high * slab.air(node));
        excess += weight(slab, node) * (amount - clipped);
        slab.set(node, math::select(open, clipped, amount));
      }
      open = open && excess != 0;
      if (!math::any_lane(open)) return;
      const auto has_room = [&](int node) GNOMON_DETAIL_INLINED {
        return (excess > 0 && slab.amount(node) < high * slab.air(node)) ||
               (excess < 0 && slab.amount(node) > low * slab.air(node));
      };
      S room = 0;
      for (int node = 0; node < slab.nodes; ++node)
        room += math::select(has_room(node), weight(slab, node) * slab.air(node), S(0));
      // With no room, the excess is rounding. All nodes take it, so that no mass is lost.
      const S share = excess / math::select(room == 0, air, room);
      for (int node = 0; node < slab.nodes; ++node) {
        const S amount = slab.amount(node);
        slab.set(node, math::select(open && (room == 0 || has_room(node)),
                                    amount + slab.air(node) * share, amount));
      }
      open = open && room != 0;
    }
  }

  GNOMON_INLINE S weight(const Slab& slab, int node) const {
    return weights.template at<W>(slab.element, node, slab.level);
  }
};

namespace {

// Calls `f(Int<W>{})` with the lanes of a pack that the levels fill.
template <class T, class F>
void with_lanes_for(Index levels, const F& f) {
  constexpr int wide = pack_width<T>, narrow = std::min(wide, 4);
  if (schedule() != Schedule::cpu || levels < narrow) return f(Int<1>{});
  if (levels < wide) return f(Int<narrow>{});
  f(Int<wide>{});
}

}  // namespace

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
  m_has_bounds = true;
  if (m_components == 0) return;
  const int width = 2 * static_cast<int>(tracers.levels) * m_components;
  with_lanes_for<T>(tracers.levels, [&](auto lanes) {
    constexpr int W = decltype(lanes)::value;
    const TracerSlabs<T, W> slabs{tracers, density, m_components};
    launch({"own_bounds"}, slabs.items(), OwnBounds<T, W>{slabs, m_own_bounds.data()});
    launch({"pack_bounds"}, Items{static_cast<Index>(m_sent.size()) * width},
           PackBounds<T>{m_sent.data(), m_own_bounds.data(), m_exchange->outgoing(width), width});
    m_exchange->start();
    const SharedBounds<T, W> share{m_neighbours.data(), m_own_bounds.data(), m_exchange->finish(),
                                   m_bounds.data(),     tracers.elements,    width};
    launch({"shared_bounds"}, share.items(), share);
  });
}

template <class T>
void ElementLimiter<T>::apply(const Runs<T>& tracers, const Runs<T>& density, const Grid<T>& grid,
                              const ColumnGeometry<T>& geometry, const Site& site) const {
  if (!m_has_bounds) fail("The limiter has no bounds yet. Call compute_bounds before apply.");
  with_lanes_for<T>(tracers.levels, [&](auto lanes) {
    constexpr int W = decltype(lanes)::value;
    const TracerSlabs<T, W> slabs{tracers, density, m_components};
    launch({"limit"}, slabs.items(),
           Limit<T, W>{slabs, m_bounds.data(), NodeWeights<T>::of(grid, geometry, site)});
  });
}

template class ElementLimiter<float>;
template class ElementLimiter<double>;

}  // namespace gnomon::detail
