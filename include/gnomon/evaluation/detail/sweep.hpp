// Runs a body on every element of a space, on either schedule. Every expression comes through here.
#pragma once

#include <gnomon/evaluation/detail/after_kernel.hpp>
#include <gnomon/evaluation/detail/element_work.hpp>
#include <gnomon/evaluation/detail/gpu_sweep.hpp>
#include <gnomon/evaluation/detail/tile_sweep.hpp>
#include <gnomon/expression/expression.hpp>

namespace gnomon::detail {

struct NoStreams {};

template <class Work>
using StreamsFor = std::conditional_t<Work::reads_ahead, Streams, NoStreams>;

/// The CPU's kernel: a thread takes a patch, and calls `after_block` as it finishes each block.
template <class Work, class AfterBlock, int Lanes>
struct PatchKernel {
  using Real = typename Work::Real;
  static constexpr int known_scratch = Work::template static_scratch<Lanes>();
  /// Scratch of a small, known size is a local array, which the compiler turns into registers.
  static constexpr int local_scratch =
      known_scratch * sizeof(Real) <= fast_scratch_bytes ? known_scratch : 0;

  struct Task {
    Work work;
    AfterBlock after_block;
    Patches patches;
    Selection elements;
    int chunk_size;
  };
  Task task;
  StreamsFor<Work> streams;

  GNOMON_INLINE void operator()(Index patch) const { sweep(patch, nullptr); }

  GNOMON_INLINE void operator()(const Team& team, void* scratch) const {
    sweep(team.league_rank(), static_cast<Real*>(scratch));
  }

  // A function of its own, so that the compiler knows that nothing else points into scratch.
  __attribute__((noinline)) void sweep(Index patch, Real* __restrict scratch) const {
    // Stores cannot change a local copy, so its pointers and constants are read once.
    const Task local = task;
    const int levels = local.work.levels.count;
    std::optional<ReadAhead> ahead;
    if constexpr (Work::reads_ahead) {
      if (streams.needs_reading_ahead()) ahead.emplace(streams);
    }
    typename Work::template Plans<Lanes> plans;
    const Solo worker{ahead ? &*ahead : nullptr};
    const Index start = local.patches.first_block(patch);
    const Index blocks = local.patches.first_block(patch + 1) - start;
    const Index first_block = start + blocks * local.elements.slice / local.elements.slices;
    const Index last_block = start + blocks * (local.elements.slice + 1) / local.elements.slices;
    Index next = local.elements.count_before(first_block * Patches::block_size);
    for (Index block = first_block; block < last_block; ++block) {
      for (; next < local.elements.count; ++next) {
        const Index element = local.elements[next];
        if (element >= (block + 1) * Patches::block_size) break;
        if constexpr (local_scratch > 0) {
          alignas(scratch_alignment) Real slabs[std::size_t{local_scratch}];
          local.work.template run<Lanes>(worker, element, slabs, 0, levels, local.chunk_size,
                                         &plans);
        } else {
          local.work.template run<Lanes>(worker, element, scratch, 0, levels, local.chunk_size,
                                         &plans);
        }
      }
      if (local.elements.is_last) local.after_block(block);
    }
  }
};

template <class Work, class AfterBlock>
void sweep_as_cpu(const Label& label, const Patches& patches, const Selection& elements,
                  const Work& work, const AfterBlock& after_block,
                  const StreamsFor<Work>& streams) {
  using Real = typename Work::Real;
  library_built_with_GNOMON_PACK_BYTES<GNOMON_PACK_BYTES>();
  constexpr int lanes = pack_width<Real>;
  const PatchKernel<Work, AfterBlock, lanes> kernel{
      {work, after_block, patches, elements, work.template chunk_size<lanes>()}, streams};
  if constexpr (Work::slots == 0) {
    launch(label, Items{patches.count, 1}, kernel);
  } else {
    const int scratch = Work::cpu_slots * work.template slab_size<lanes>() - kernel.local_scratch;
    launch(label, Teams{patches.count, 1, static_cast<std::size_t>(scratch) * sizeof(Real)},
           kernel);
  }
}

struct NothingAfterBlock {
  GNOMON_INLINE void operator()(Index) const {}
};

/// The space whose elements a body takes.
template <class Body, class Space>
decltype(auto) elements_for(const Space& space) {
  if constexpr (Body::needs.traversal == Traversal::walk) {
    return walked(space);
  } else {
    return (space);
  }
}

template <Schedule S, class Grid, class Work, class AfterBlock>
void sweep_on(const Label& label, [[maybe_unused]] const Outline& values, const Grid& grid,
              const Work& work, const Passes::Messages& messages,
              [[maybe_unused]] const AfterBlock& after_block,
              [[maybe_unused]] const StreamsFor<Work>& streams) {
  if constexpr (Work::template stages_tiles<S>) {
    sweep_tiles<S>(label, values, grid, work, messages);
  } else {
    Passes passes(grid, work.levels.count, S, messages);
    do {
      if constexpr (S == Schedule::gpu) {
        sweep_as_gpu(label, passes.elements(), work);
      } else {
        sweep_as_cpu(label, grid.patches, passes.elements(), work, gnomon::device_view(after_block),
                     streams);
      }
    } while (passes.next());
  }
}

/// Runs `body`, which evaluates `expr`, on every element. Returns the schedule that it ran on:
/// only the CPU's has blocks, and calls `after_block`. If there is an `after_border`, the elements
/// that touch other ranks go first, and it is called before each part of the rest.
template <class Expression, class Body, class AfterBlock = NothingAfterBlock>
Schedule sweep(const Label& label, const Expression& expr, const Body& body, KernelLevels levels,
               [[maybe_unused]] const Outputs<typename Expression::space_type::Real>& outputs = {},
               [[maybe_unused]] const AfterBlock& after_block = {},
               const std::function<void()>* after_border = nullptr) {
  const auto& space = elements_for<Body>(expr.space());
  using Work = ElementWork<Plain<decltype(space)>, DeviceView<Body>>;
  static_assert(Body::needs.has_items || !Expression::has_items,
                "These values are of a FieldList, and their destination is not. Take one of its "
                "fields with [k].");
  const auto& grid = space.grid();
  Work work{gnomon::device_view(body), geometry_of(space), grid.ni, levels};
  if constexpr (Work::resamples) work.widest_nq = expr.outline().widest_nq();
  const KernelEpilogue epilogue;
  HaloRefresh halos;
  TraceMessages traces;
  if constexpr (Expression::needs_preparing) inputs_of(expr).prepare(label, halos, traces);
  if constexpr (GNOMON_DETAIL_STRICT != 0) inputs_of(expr).check_written(label);
  const Schedule chosen = !has_gpu_schedule  ? Schedule::cpu
                          : has_cpu_schedule ? schedule()
                                             : Schedule::gpu;
  [[maybe_unused]] StreamsFor<Work> streams;
  if constexpr (Work::reads_ahead) {
    if (chosen == Schedule::cpu)
      inputs_of(expr).add_to(streams, work.geometry, grid.elements, outputs);
  }
  if (levels.items == 0) return chosen;
  const Passes::Messages messages{after_border, halos, traces};
  if constexpr (has_gpu_schedule) {
    if (chosen == Schedule::gpu)
      sweep_on<Schedule::gpu>(label, expr.outline(), grid, work, messages, after_block, streams);
  }
  if constexpr (has_cpu_schedule) {
    if (chosen == Schedule::cpu)
      sweep_on<Schedule::cpu>(label, expr.outline(), grid, work, messages, after_block, streams);
  }
  epilogue.run(label);
  return chosen;
}

}  // namespace gnomon::detail
