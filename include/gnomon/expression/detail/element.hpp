// One element as a kernel sees it: its nodes, scratch and metric, and the threads that work on it.
//
// An evaluator is the form of an expression that a sweep runs. It has
//   needs                    what it asks of the kernel
//   stage(element, slot)     fills its scratch slabs, from `slot` on; every thread calls it
//   at(element, at, slot)    its value at a pack of nodes or of levels, once it is staged
#pragma once

#include <algorithm>
#include <gnomon/expression/detail/workers.hpp>
#include <gnomon/space/detail/dynamic_shape.hpp>
#include <gnomon/space/detail/layer.hpp>

namespace gnomon::detail {

/// How a kernel goes through an element's levels. Any but the first gives them all to one team.
enum class Traversal {
  chunks,  ///< each on its own
  fold,    ///< each thread gathers its points into one value
  walk,    ///< a thread takes a column, level by level
};

/// What an evaluator asks of the kernel that runs it. It is known at compile time.
struct Needs {
  int slots = 0;                ///< slabs of scratch
  bool differentiates = false;  ///< on the element's own space, so it reads 1 / J
  bool resamples = false;       ///< parts of it are on other quadratures
  bool has_levels = false;      ///< its values differ from level to level
  bool is_costly = false;       ///< so that staging a value beats computing it twice
  Traversal traversal = Traversal::chunks;
  int reach = 0;            ///< the levels that it reads on each side of its own
  int margin = 0;           ///< the most levels that one stencil reads on a side, or sets at an end
  int reads = 0;            ///< on a rectilinear grid: the values that it loads, or work as great
  int cpu_slots = 0;        ///< further slabs, after the rest, that only a CPU uses
  int spare = 0;            ///< the last so many of its slots are free again once it is staged
  bool has_items = false;   ///< it writes a FieldList, and so runs once for each item
  int shared_reach = -1;    ///< the greatest reach and margin of the `shared` values that it reads
  bool has_stages = false;  ///< on a rectilinear grid: parts of it are staged, a tile at a time
  bool keeps_rows = false;  ///< a pack must hold whole rows of nodes, or a piece of one

  /// The needs of two parts that keep all their scratch.
  constexpr Needs operator+(const Needs& other) const {
    return {slots + other.slots,
            differentiates || other.differentiates,
            resamples || other.resamples,
            has_levels || other.has_levels,
            is_costly || other.is_costly,
            std::max(traversal, other.traversal),
            std::max(reach, other.reach),
            std::max(margin, other.margin),
            reads + other.reads,
            cpu_slots + other.cpu_slots,
            0,
            has_items || other.has_items,
            std::max(shared_reach, other.shared_reach),
            has_stages || other.has_stages,
            keeps_rows || other.keeps_rows};
  }

  /// The needs of two parts that are staged in turn: the second takes over the first's spare slots.
  constexpr Needs operator>>(const Needs& next) const {
    Needs both = *this + next;
    both.slots = std::max(slots, kept() + next.slots);
    both.spare = both.slots - kept() - next.kept();
    return both;
  }

  constexpr int kept() const { return slots - spare; }

  /// The needs of `count` slabs that are staged from this, and lie before its own.
  constexpr Needs staged_in(int count) const {
    return with(&Needs::spare, slots).with(&Needs::slots, count + slots);
  }

  /// The slabs of all its scratch on a GPU. The first holds 1 / J if that is needed.
  constexpr int slabs() const { return slots + int{differentiates}; }

  /// These needs, with one of them changed.
  template <class T>
  constexpr Needs with(T Needs::*need, T value) const {
    Needs changed = *this;
    changed.*need = value;
    return changed;
  }
};

template <class Body>
constexpr int first_free_slot = Body::needs.slabs() - Body::needs.slots;

template <class Element, class At>
using ScalarAt = typename Element::Shape::template ScalarAt<At>;

/// A value, from one component of a horizontal field's memory after another.
template <class V, class Shape, class At>
GNOMON_INLINE auto load_value(const Shape& shape, const typename Shape::Real* first, At at) {
  return generate<Rebind<V, typename Shape::template ScalarAt<At>>>(
      [&](auto k)
          GNOMON_DETAIL_INLINED { return shape.load(first + k.value * shape.nodes(), at); });
}

/// In place of the slots of the `shared` values that have been staged.
struct NothingShared {
  template <class Key>
  GNOMON_INLINE int slot_of() const {
    static_assert(never<Key>, "A shared value cannot be read here. Give the expression itself.");
    return 0;
  }
};

/// What an evaluator is given: one element, or a chunk of its levels, for one thread.
template <class Space, class ShapeType, class WorkerType, class Shared = NothingShared>
struct Element {
  using SpaceType = Space;
  using Shape = ShapeType;
  using Worker = WorkerType;
  using Real = typename Shape::Real;
  using Axes = typename Space::Axes;
  static constexpr int dimension = Space::dimension;

  Shape shape;
  Worker worker;
  Index index;
  GeometryOf<Space> geometry;
  Real* scratch;
  int slab_size;
  /// The levels that this thread or team works through, `chunk_size` at a time.
  int first_level = 0, last_level = 1, chunk_size = 1;
  /// Which field of every FieldList in the kernel is being worked on.
  int item = 0;
  Shared shared = {};

  template <class More>
  GNOMON_INLINE Element<Space, Shape, Worker, More> sharing(const More& more) const {
    return {shape,       worker,     index,      geometry, scratch, slab_size,
            first_level, last_level, chunk_size, item,     more};
  }

  GNOMON_INLINE Real* slab(int slot) const {
    if constexpr (is_dynamic_shape<Shape>) {
      return scratch + slot * Shape::slot_stride;
    } else {
      return scratch + slot * slab_size;
    }
  }

  GNOMON_INLINE bool is_active([[maybe_unused]] int node) const {
    if constexpr (is_horizontal<Space>) {
      return true;
    } else if constexpr (is_rectilinear<Space>) {
      return geometry.has(node);
    } else {
      return geometry.active == nullptr ||
             *within(element_start(geometry.active, index, shape.nodes()), 0, node) != 0;
    }
  }

  /// Calls `f(cursor)` for this thread's share of the columns that the mask leaves.
  template <class F>
  GNOMON_INLINE void for_each_active(const F& f) const {
    worker.for_each(
        shape, [&](int node) GNOMON_DETAIL_INLINED { return is_active(node); }, f);
  }

  /// Calls `store(*this, cursor, value_at(cursor))` for the same. A thread with a few points reads
  /// for all of them before it stores any, so that it waits for memory once.
  template <class F, class Store>
  GNOMON_INLINE void store_active(const F& value_at, const Store& store) const {
    if constexpr (takes_points<Worker>) {
      if (!is_active(worker.node)) return;
      Plain<decltype(value_at(worker.cursor(shape, 0)))> values[std::size_t{Worker::count}];
      GNOMON_DETAIL_GPU_UNROLL(4)
      for (int k = 0; k < Worker::count; ++k) values[k] = value_at(worker.cursor(shape, k));
      GNOMON_DETAIL_GPU_UNROLL(4)
      for (int k = 0; k < Worker::count; ++k) store(*this, worker.cursor(shape, k), values[k]);
    } else {
      for_each_active([&](auto at) GNOMON_DETAIL_INLINED { store(*this, at, value_at(at)); });
    }
  }

  /// Calls `f(element)` for each chunk of levels.
  template <class F>
  GNOMON_INLINE void for_each_chunk(const F& f, [[maybe_unused]] bool downward = false) const {
    if constexpr (Shape::has_levels && Worker::has_one_chunk) {
      Element chunk = *this;
      chunk.shape = shape.chunk(first_level, last_level);
      f(chunk);
    } else if constexpr (Shape::has_levels) {
      const int count = (last_level - first_level + chunk_size - 1) / chunk_size;
      for (int k = 0; k < count; ++k) {
        const int first = first_level + (downward ? count - 1 - k : k) * chunk_size;
        Element chunk = *this;
        chunk.shape = shape.chunk(first, math::min(first + chunk_size, last_level));
        // Nobody may still be reading the scratch of the chunk before.
        if (k > 0) worker.barrier();
        f(chunk);
      }
    } else {
      f(*this);
    }
  }

  /// This element, on the levels of a staggering that lie within `reach` of its own.
  GNOMON_INLINE Element reaching(bool faces, int reach) const {
    Element wider = *this;
    wider.shape = shape.reaching(faces, reach);
    return wider;
  }

  /// Writes `value_at(cursor)` for every node to the slabs from `slot` on.
  template <class F>
  GNOMON_INLINE void stage(int slot, const F& value_at) const {
    worker.for_each(shape, EveryNode{},
                    [&](auto at) GNOMON_DETAIL_INLINED { write(slot, at, value_at(at)); });
  }

  /// The same, for what only its own column reads.
  template <class F>
  GNOMON_INLINE void stage_active(int slot, const F& value_at) const {
    for_each_active([&](auto at) GNOMON_DETAIL_INLINED { write(slot, at, value_at(at)); });
  }

  template <class V, class At>
  GNOMON_INLINE auto read(int slot, At at) const {
    return generate<Rebind<V, ScalarAt<Element, At>>>(
        [&](auto k) GNOMON_DETAIL_INLINED { return shape.read(slab(slot + k.value), at); });
  }

  template <class At>
  GNOMON_INLINE auto metric(At at) const {
    return load_value<Metric<Real, Axes>>(
        shape, element_start(geometry.metric, index, dimension * dimension * shape.nodes()), at);
  }

  template <class At>
  GNOMON_INLINE Layer<Space, Shape, At> layer(At at) const {
    return {geometry, shape, index, at};
  }

  template <class At>
  GNOMON_INLINE auto extruded_metric(At at) const {
    const auto here = layer(at);
    ExtrudedMetric<ScalarAt<Element, At>, Axes, typename Space::Ground> whole{
        metric(at), here.scale(), here.thickness(), {}};
    if constexpr (is_sloped<Space>) whole.slope = here.slope();
    return whole;
  }

  /// 1 / J of the horizontal metric.
  template <class At>
  GNOMON_INLINE ScalarAt<Element, At> inverse_jacobian(At at) const {
    if constexpr (Shape::has_levels) {
      return shape.load(slab(0), at);
    } else {
      return shape.read(slab(0), at);
    }
  }

  /// Readies the element for `Body`. No barrier follows: a derivative has its own before it reads
  /// 1 / J.
  template <class Body>
  GNOMON_INLINE void prepare_for() const {
    if constexpr (first_free_slot<Body> > 0 && Shape::has_levels) {
      worker.for_each_column(shape, [&](int node) GNOMON_DETAIL_INLINED {
        slab(0)[node] = Real(1) / metric(LevelCursor<1>{node, 0, 0, false}).jacobian();
      });
    } else if constexpr (first_free_slot<Body> > 0) {
      stage(0, [&](Cursor at) GNOMON_DETAIL_INLINED {
        const int size = dimension * dimension * shape.nodes();
        shape.template prefetch<dimension * dimension>(geometry.metric + index * size, size, at);
        return Real(1) / metric(at).jacobian();
      });
    }
  }

 private:
  template <class At, class V>
  GNOMON_INLINE void write(int slot, At at, const V& value) const {
    static_for<component_count<V>>([&](auto k) GNOMON_DETAIL_INLINED {
      shape.write(slab(slot + k.value), at, scalar_at(value, k));
    });
  }
};

/// An element's nodes by row and column.
template <class Space, int MaxLanes>
using SpaceShape = Shape<typename Space::Real, Space::static_nq, static_nj<Space>, MaxLanes>;

}  // namespace gnomon::detail
