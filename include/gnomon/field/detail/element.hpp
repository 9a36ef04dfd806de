// One element as a kernel sees it: its nodes, scratch and metric, and the threads that work on it.
//
// An evaluator is the device view of an expression. It has
//   needs                    what it asks of the kernel
//   stage(element, slot)     fills its scratch slabs, from `slot` on; every thread calls it
//   at(element, at, slot)    its value at a pack of nodes, once it is staged
#pragma once

#include <gnomon/core/launch.hpp>
#include <gnomon/space/detail/shape.hpp>
#include <gnomon/space/spectral_space.hpp>

namespace gnomon::detail {

struct Needs {
  int slots = 0;                ///< slabs of scratch
  bool differentiates = false;  ///< on the element's own space, so it reads 1 / J
  bool resamples = false;       ///< parts of it are on other quadratures

  constexpr Needs operator+(const Needs& other) const {
    return {slots + other.slots, differentiates || other.differentiates,
            resamples || other.resamples};
  }
};

/// The slabs that an element takes to run `Body`: the first holds 1 / J if that is needed.
template <class Body>
constexpr int first_free_slot = Body::needs.differentiates ? 1 : 0;
template <class Body>
constexpr int total_slots = first_free_slot<Body> + Body::needs.slots;

/// The CPU's way: one thread does the whole element, in packs.
struct Solo {
  template <class Shape, class F>
  GNOMON_INLINE void for_each(const Shape& shape, const F& f) const {
    shape.for_each_pack(f);
  }
  GNOMON_INLINE void barrier() const {}
  GNOMON_INLINE bool leads() const { return true; }
};

/// The GPU's way: this thread does every `step`th node from the `first`. One with no element to
/// work on starts past the last node, so that it does nothing but meet the barriers.
struct Teammate {
  const Team& team;
  int first, step;

  template <class Shape, class F>
  GNOMON_INLINE void for_each(const Shape& shape, const F& f) const {
    for (int node = first; node < shape.nodes(); node += step) {
      f(Cursor{node % shape.ni(), node / shape.ni()});
    }
  }
  GNOMON_INLINE void barrier() const { team.team_barrier(); }
  GNOMON_INLINE bool leads() const { return first == 0; }
};

/// The GPU's way where nothing is staged: this thread does one node.
struct OneNode {
  int node;

  template <class Shape, class F>
  GNOMON_INLINE void for_each(const Shape&, const F& f) const {
    f(Cursor{node, 0});
  }
};

/// The device view of a space. A kernel holds it once, however many operators use it.
template <class T>
struct Geometry {
  const T* metric;
  const T* strong;
  const T* weak;
  int ni, nj;
};

template <class T>
Geometry<T> geometry_of(const Grid<T>& grid) {
  return {grid.metric.data(), grid.strong.data(), grid.weak.data(), grid.ni, grid.nj};
}

/// A value, from one component of memory after another.
template <class V, class Shape>
GNOMON_INLINE Rebind<V, typename Shape::Scalar> load_value(const Shape& shape,
                                                           const typename Shape::Real* first,
                                                           Cursor at) {
  return generate<Rebind<V, typename Shape::Scalar>>([&](auto k) GNOMON_DETAIL_INLINED {
    return shape.load(first + k.value * shape.nodes(), at);
  });
}

template <class Space, class ShapeType, class Worker>
struct Element {
  using Shape = ShapeType;
  using Real = typename Shape::Real;
  using Scalar = typename Shape::Scalar;
  static constexpr int dimension = Space::dimension;

  Shape shape;
  Worker worker;
  Index index;
  Geometry<Real> geometry;
  Real* scratch;
  int slab_size;

  GNOMON_INLINE Real* slab(int slot) const { return scratch + slot * slab_size; }

  /// Writes `value_at(cursor)` for every node to the slabs from `slot` on.
  template <class F>
  GNOMON_INLINE void stage(int slot, const F& value_at) const {
    worker.for_each(shape, [&](Cursor at) GNOMON_DETAIL_INLINED {
      const auto value = value_at(at);
      static_for<component_count<Plain<decltype(value)>>>([&](auto k) GNOMON_DETAIL_INLINED {
        shape.write(slab(slot + k.value), at, scalar_at(value, k));
      });
    });
  }

  GNOMON_INLINE Metric<Scalar, typename Space::Axes> metric(Cursor at) const {
    return load_value<Metric<Real, typename Space::Axes>>(
        shape, geometry.metric + index * (dimension * dimension * shape.nodes()), at);
  }

  GNOMON_INLINE Scalar inverse_jacobian(Cursor at) const { return shape.read(slab(0), at); }

  /// Readies the element for `Body`. A node's 1 / J is read only by the thread that wrote it, so
  /// no barrier follows.
  template <class Body>
  GNOMON_INLINE void prepare_for() const {
    if constexpr (first_free_slot<Body> > 0) {
      stage(0, [&](Cursor at) GNOMON_DETAIL_INLINED { return Real(1) / metric(at).jacobian(); });
    }
  }
};

/// An element's nodes by row and column.
template <class Space, int MaxLanes>
using SpaceShape = Shape<typename Space::Real, Space::static_nq, static_nj<Space>, MaxLanes>;

}  // namespace gnomon::detail
