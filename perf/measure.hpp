// Timing one kernel, and reporting it against the triad.
#pragma once

#include <benchmark/benchmark.h>

#include <functional>
#include <gnomon/core/kokkos.hpp>

namespace gnomon::perf {

/// What `--scale` multiplies the operators' panel sizes by. A GPU needs about 4 to be kept busy.
inline Index panel_scale = 1;

/// Times `work`, and reports its best run as `ns_per_node` and as `floors`: the time over that in
/// which the triad, measured just before, moves `bytes_per_node` for each node.
void measure(benchmark::State& state, Index nodes, double bytes_per_node,
             const std::function<void()>& work);

}  // namespace gnomon::perf
