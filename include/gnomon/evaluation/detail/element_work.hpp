// What both schedules do for one element: give it a shape and its scratch, and run a body on it.
//
// The device view of a body has `needs`, and `operator()(element, first free slot)`.
#pragma once

#include <gnomon/evaluation/detail/passes.hpp>
#include <gnomon/evaluation/detail/tiling.hpp>

namespace gnomon::detail {

template <class Space, class Body>
struct ElementWork {
  using Real = typename Space::Real;
  static constexpr int slots = Body::needs.slabs(), cpu_slots = slots + Body::needs.cpu_slots;
  static constexpr bool resamples = Body::needs.resamples;
  static constexpr bool has_levels = !is_horizontal<Space>;
  static constexpr bool reads_ahead = has_cpu_schedule && is_extruded<Space>;
  static constexpr Traversal traversal = Body::needs.traversal;
  static constexpr int reach = Body::needs.reach;
  static constexpr bool is_costly = Body::needs.is_costly;
  /// A fold takes a column whole, for which a GPU's scratch has no room.
  template <Schedule S>
  static constexpr bool stages_tiles =
      Body::needs.has_stages &&
      (traversal == Traversal::chunks || (traversal == Traversal::fold && S == Schedule::cpu));
  static constexpr bool is_light = !is_costly && reach == 0 && !Body::needs.differentiates;
  /// Where rows do not matter, an element is one long row, which fills its packs.
  static constexpr bool is_flat =
      !Body::needs.differentiates && !resamples && (has_levels || !Body::needs.keeps_rows);
  static constexpr bool may_be_one_run = is_horizontal<Space> || is_extruded<Space>;
  static constexpr int static_ni = is_flat ? static_nodes<Space> : Space::static_nq;
  static constexpr int static_rows = is_flat ? 1 : static_nj<Space>;
  static constexpr bool has_static_slabs = static_nodes<Space> > 0 && !resamples;

  /// A count of nodes that is known only at run time is taken to be 32.
  static constexpr int column_bytes =
      (static_nodes<Space> > 0 ? static_nodes<Space> : 32) * sizeof(Real);
  static constexpr int span =
      has_levels && !is_level<Space> ? gpu_span(Body::needs, column_bytes) : 1;
  /// Whether a column has only as many threads as its chunk needs, up to that.
  static constexpr bool fits_span = is_extruded<Space> && traversal == Traversal::chunks;
  /// Whether the chunk, and so its scratch, is fitted to a count of nodes that only the host knows.
  static constexpr bool fits_pitch = fits_span && !has_static_slabs;
  template <int MaxLanes>
  static constexpr int pitch = is_level<Space> ? 1
                               : MaxLanes > 1  ? cpu_pitch(Body::needs, column_bytes, MaxLanes)
                                               : gpu_pitch(Body::needs, span);
  template <int MaxLanes>
  using Chunks =
      Chunking<is_level<Space> ? 1 : MaxLanes, MaxLanes == 1 && fits_pitch ? 0 : pitch<MaxLanes>,
               reach, Body::needs.margin, (MaxLanes > 1 ? pitch<MaxLanes> : span),
               is_rectilinear<Space>>;
  /// A Shape serves any element, and has its own way to stack the rows of 4 x 4 nodes.
  template <int MaxLanes>
  static constexpr bool stacks = !has_levels && !is_flat && !resamples && Space::dimension == 2 &&
                                 MaxLanes > 1 && static_ni != 4 && stacks_rows(static_ni, MaxLanes);
  template <int MaxLanes>
  using StackedFor =
      std::conditional_t<static_ni == dynamic, DynamicShape<Real, MaxLanes, cpu_slots>,
                         StackedShape<Real, static_ni, MaxLanes>>;
  template <int MaxLanes>
  using ShapeFor =
      std::conditional_t<has_levels, ColumnShape<Real, static_ni, static_rows, Chunks<MaxLanes>>,
                         std::conditional_t<stacks<MaxLanes>, StackedFor<MaxLanes>,
                                            Shape<Real, static_ni, static_rows, MaxLanes>>>;

  template <int MaxLanes>
  using Plans = typename std::conditional_t<has_levels, ShapeFor<MaxLanes>,
                                            ColumnShape<Real, 1, 1, Chunking<1, 1, 0, 0>>>::Plans;

  /// With an odd number, neighbouring parts of a GPU's team lie in different banks of its scratch.
  static constexpr int gpu_slabs = slots | 1;
  static constexpr int column_scratch = gpu_slabs * pitch<1> * int{sizeof(Real)};
  static constexpr int columns_at_once(int nodes, int threads = span) {
    return gpu_columns(traversal, nodes, threads,
                       gpu_slabs * gpu_pitch(Body::needs, threads) * int{sizeof(Real)});
  }
  /// The bytes of scratch that a GPU's thread holds, in the elements that `column_bytes` assumes.
  static constexpr int scratch_per_thread() {
    constexpr int nodes = column_bytes / int{sizeof(Real)};
    return nodes * column_scratch / (columns_at_once(nodes) * span);
  }

  Body body;
  GeometryOf<Space> geometry;
  int widest_nq;  ///< of any space in the expression
  KernelLevels levels;
  int runtime_pitch = 0;

  template <int MaxLanes>
  GNOMON_INLINE ShapeFor<MaxLanes> shape() const {
    const int ni = is_flat ? geometry.ni * geometry.nj : geometry.ni,
              nj = is_flat ? 1 : geometry.nj;
    if constexpr (is_extruded<Space> || is_rectilinear<Space>) {
      return {ni,
              nj,
              {geometry.cells, geometry.periodic, levels.on_faces, 0, 0, 0},
              nullptr,
              runtime_pitch};
    } else if constexpr (has_levels) {
      return {ni, nj, {1, false, false, 0, 0, 0}};
    } else if constexpr (stacks<MaxLanes>) {
      return {{ni}};
    } else {
      return {ni, nj};
    }
  }

  template <int MaxLanes>
  GNOMON_INLINE int slab_size() const {
    if constexpr (resamples) {
      return shape<MaxLanes>()
          .template with_nodes<dynamic, dynamic>(widest_nq, Space::dimension == 2 ? widest_nq : 1)
          .largest_slab();
    } else {
      return shape<MaxLanes>().slab_size();
    }
  }

  /// The values in all of a CPU's scratch, or 0 if that is known only at run time.
  template <int MaxLanes>
  static constexpr int static_scratch() {
    if constexpr (has_static_slabs) {
      return cpu_slots * ShapeFor<MaxLanes>{}.slab_size();
    } else {
      return 0;
    }
  }

  /// The most threads that a GPU puts on a column of this space.
  int widest_span() const {
    if (!fits_pitch) return span;
    const int nodes =
        resamples ? widest_nq * (Space::dimension == 2 ? widest_nq : 1) : shape<1>().nodes();
    return gpu_span(Body::needs, nodes * int{sizeof(Real)});
  }

  /// The levels in a chunk, shared out as evenly as they can be. Where nothing is staged, one chunk
  /// holds any number of levels.
  template <int MaxLanes>
  int chunk_size() const {
    if (!has_levels || slots == 0) return levels.count;
    const int most =
        MaxLanes == 1 && fits_pitch ? widest_span() - 2 * reach : Chunks<MaxLanes>::most_levels;
    const int chunks = (levels.count + most - 1) / most;
    return (levels.count + chunks - 1) / chunks;
  }

  ColumnSpan span_for([[maybe_unused]] int chunk) const {
    if constexpr (fits_span) {
      if (chunk < levels.count || geometry.periodic) return {chunk + 2 * reach};
      // Nothing lies past the ends of a whole column, but a stencil may stage its top face.
      return {reach > 0 ? geometry.cells + 1 : chunk, reach};
    } else {
      return {span};
    }
  }

  /// Whether the kernel itself leaves out columns.
  bool is_masked() const {
    if constexpr (is_horizontal<Space> || is_rectilinear<Space>) {
      return false;
    } else {
      return geometry.active != nullptr;
    }
  }

  GNOMON_INLINE decltype(auto) geometry_at([[maybe_unused]] Index index) const {
    if constexpr (is_rectilinear<Space>) {
      return geometry.of_element(index);
    } else {
      return (geometry);
    }
  }

  /// Runs the body on the levels from `first` up to `last`, `chunk` at a time.
  template <int MaxLanes, class Worker, class Shared = NothingShared>
  GNOMON_INLINE void run(const Worker& worker, Index index, Real* scratch, int first, int last,
                         int chunk, [[maybe_unused]] Plans<MaxLanes>* plans = nullptr,
                         const Shared& shared = {}) const {
    Element<Space, ShapeFor<MaxLanes>, Worker, Shared> element{shape<MaxLanes>(),
                                                               worker,
                                                               index,
                                                               geometry_at(index),
                                                               scratch,
                                                               slab_size<MaxLanes>(),
                                                               first,
                                                               last,
                                                               chunk,
                                                               0,
                                                               shared};
    if constexpr (has_levels) element.shape.plans = plans;
    element.template prepare_for<Body>();
    const int items = Body::needs.has_items ? levels.items : 1;
    for (; element.item < items; ++element.item) {
      // Nobody may still be reading the scratch of the item before.
      if (slots > 0 && element.item > 0) worker.barrier();
      if constexpr (std::is_same_v<Worker, Solo> && reads_ahead) {
        if (worker.ahead != nullptr) worker.ahead->start(index, element.item, items);
      }
      body(element, first_free_slot<Body>);
    }
  }
};

}  // namespace gnomon::detail
