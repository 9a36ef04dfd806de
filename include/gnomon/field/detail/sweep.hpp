// Runs a body on every element of a space, on either schedule. Every expression comes through here.
//
// The device view of a body has `needs`, and `operator()(element, first free slot)`.
#pragma once

#include <algorithm>
#include <gnomon/field/detail/element.hpp>
#include <gnomon/field/expression.hpp>
#include <gnomon/field/schedule.hpp>

namespace gnomon::detail {

/// What both schedules do for one element.
template <class Space, class Body>
struct ElementWork {
  using Real = typename Space::Real;
  static constexpr int slots = total_slots<Body>;
  static constexpr bool resamples = Body::needs.resamples;
  /// Where rows do not matter, an element is one long row, which fills its packs.
  static constexpr bool is_flat = !Body::needs.differentiates && !resamples;

  template <int MaxLanes>
  using ShapeFor = std::conditional_t<is_flat, Shape<Real, static_nodes<Space>, 1, MaxLanes>,
                                      SpaceShape<Space, MaxLanes>>;

  Body body;
  Geometry<Real> geometry;
  int widest_nq;  ///< of any space in the expression

  template <int MaxLanes>
  GNOMON_INLINE ShapeFor<MaxLanes> shape() const {
    if constexpr (is_flat) {
      return {geometry.ni * geometry.nj, 1};
    } else {
      return {geometry.ni, geometry.nj};
    }
  }

  template <int MaxLanes>
  GNOMON_INLINE int slab_size() const {
    if constexpr (resamples) {
      return (widest_nq + MaxLanes - 1) / MaxLanes * MaxLanes *
             (Space::dimension == 2 ? widest_nq : 1);
    } else {
      return shape<MaxLanes>().slab_size();
    }
  }

  template <int MaxLanes, class Worker>
  GNOMON_INLINE void run(const Worker& worker, Index index, Real* scratch) const {
    const Element<Space, ShapeFor<MaxLanes>, Worker> element{
        shape<MaxLanes>(), worker, index, geometry, scratch, slab_size<MaxLanes>()};
    element.template prepare_for<Body>();
    body(element, first_free_slot<Body>);
  }
};

/// The CPU's kernel: a thread takes a patch, and calls `after_block` as it finishes each block.
template <class Work, class AfterBlock, int Lanes>
struct PatchKernel {
  using Real = typename Work::Real;
  using Shape = typename Work::template ShapeFor<Lanes>;
  static constexpr int known_scratch =
      Shape::is_static && !Work::resamples ? Work::slots * Shape{}.slab_size() : 0;
  /// Scratch of a small, known size is a local array, which the compiler turns into registers.
  static constexpr int local_scratch =
      known_scratch * sizeof(Real) <= fast_scratch_bytes ? known_scratch : 0;

  Work work;
  AfterBlock after_block;
  Patches patches;

  GNOMON_INLINE void operator()(Index patch) const { sweep(patch, nullptr); }

  GNOMON_INLINE void operator()(const Team& team, void* scratch) const {
    sweep(team.league_rank(), static_cast<Real*>(scratch));
  }

  // Apart from Kokkos's loop, so that the compiler knows that nothing else points into scratch.
  __attribute__((noinline)) void sweep(Index patch, Real* __restrict scratch) const {
    // Stores cannot change a local copy, so its pointers and constants are read once.
    const PatchKernel local = *this;
    const Index last_block = local.patches.first_block(patch + 1);
    for (Index block = local.patches.first_block(patch); block < last_block; ++block) {
      const Index end = std::min((block + 1) * Patches::block_size, local.patches.elements);
      for (Index element = block * Patches::block_size; element < end; ++element) {
        if constexpr (local_scratch > 0) {
          alignas(scratch_alignment) Real slabs[std::size_t{local_scratch}];
          local.work.template run<Lanes>(Solo{}, element, slabs);
        } else {
          local.work.template run<Lanes>(Solo{}, element, scratch);
        }
      }
      local.after_block(block);
    }
  }
};

/// The GPU's kernel where nothing is staged: a thread takes a node.
template <class Work>
struct NodeKernel {
  Work work;

  GNOMON_INLINE void operator()(Index item) const {
    const int nodes = work.template shape<1>().nodes();
    work.template run<1>(OneNode{static_cast<int>(item % nodes)}, item / nodes, nullptr);
  }
};

/// The GPU's kernel for stages: a team takes several elements, with adjacent nodes on adjacent
/// threads. The count of slabs is in its name, where perf/kernels reads it.
template <class Work, int Slabs = (Work::slots | 1)>
struct TeamKernel {
  using Real = typename Work::Real;
  Work work;
  Index elements;
  int elements_per_team, threads_per_element;

  /// An odd number of slabs puts neighbouring elements in different banks of shared memory.
  GNOMON_INLINE int scratch_per_element() const { return Slabs * work.template slab_size<1>(); }

  GNOMON_INLINE void operator()(const Team& team, void* scratch) const {
    constexpr int past_any_node = Quadrature::max_nodes * Quadrature::max_nodes;
    const int place = team.team_rank() / threads_per_element;
    const Index element = Index{team.league_rank()} * elements_per_team + place;
    const int first = element < elements ? team.team_rank() % threads_per_element : past_any_node;
    work.template run<1>(Teammate{team, first, threads_per_element}, element,
                         static_cast<Real*>(scratch) + place * scratch_per_element());
  }
};

template <class Work, class AfterBlock>
void sweep_as_cpu(const Label& label, const Patches& patches, const Work& work,
                  const AfterBlock& after_block) {
  using Real = typename Work::Real;
  constexpr int lanes = pack_width<Real>;
  const PatchKernel<Work, AfterBlock, lanes> kernel{work, after_block, patches};
  if constexpr (Work::slots == 0) {
    launch(label, Items{patches.count, 1}, kernel);
  } else {
    const int scratch = Work::slots * work.template slab_size<lanes>() - kernel.local_scratch;
    launch(label, Teams{patches.count, 1, static_cast<std::size_t>(scratch) * sizeof(Real)},
           kernel);
  }
}

template <class Work>
void sweep_as_gpu(const Label& label, Index elements, const Work& work) {
  const int nodes = work.template shape<1>().nodes();
  if constexpr (Work::slots == 0) {
    launch(label, Items{elements * nodes}, NodeKernel<Work>{work});
  } else {
    // Four warps keep a multiprocessor busy across barriers, and leave room for several teams.
    constexpr int preferred_team = 128;
    TeamKernel<Work> kernel{work, elements, 1, 1};
    const std::size_t bytes =
        static_cast<std::size_t>(kernel.scratch_per_element()) * sizeof(typename Work::Real);
    const int largest = largest_team(kernel, bytes);
    kernel.threads_per_element = std::min(nodes, largest);
    kernel.elements_per_team =
        std::max(1, std::min(std::min(preferred_team, largest) / kernel.threads_per_element,
                             static_cast<int>(fast_scratch_bytes / bytes)));
    const int together = kernel.elements_per_team;
    launch(label,
           Teams{(elements + together - 1) / together, together * kernel.threads_per_element,
                 static_cast<std::size_t>(together) * bytes},
           kernel);
  }
}

template <class Op>
void check_input(const Label&, const Op&) {}

template <class V, class Space>
void check_input(const Label& label, const ReadField<V, Space>& input) {
  check_written(label, FieldInternals::part(input.field));
}

struct NothingAfterBlock {
  GNOMON_INLINE void operator()(Index) const {}
};

/// Runs `body`, which evaluates `expr`, on every element. Returns the schedule that it ran on:
/// only the CPU's has blocks, and calls `after_block`.
template <class Expression, class Body, class AfterBlock = NothingAfterBlock>
Schedule sweep(const Label& label, const Expression& expr, const Body& body,
               [[maybe_unused]] const AfterBlock& after_block = {}) {
  using Work = ElementWork<typename Expression::space_type, DeviceView<Body>>;
  const auto& grid = expr.space().grid();
  Work work{gnomon::device_view(body), geometry_of(grid), grid.ni};
  if constexpr (Work::resamples) {
    expr.for_each_anchor(
        [&](const auto& op) { work.widest_nq = std::max(work.widest_nq, op.space().ni()); });
  }
  if constexpr (GNOMON_DETAIL_STRICT != 0) {
    expr.for_each_anchor([&](const auto& op) { check_input(label, op); });
  }
  if constexpr (has_gpu_schedule) {
    if (schedule() == Schedule::gpu) {
      sweep_as_gpu(label, grid.elements, work);
      return Schedule::gpu;
    }
  }
  if constexpr (device_is_host) {
    sweep_as_cpu(label, grid.patches, work, gnomon::device_view(after_block));
  }
  return Schedule::cpu;
}

}  // namespace gnomon::detail
