// Registering a kernel on some fields as a benchmark.
#pragma once

#include <gnomon/gnomon.hpp>

#include "measure.hpp"

namespace gnomon::perf {

/// `prepare(fields)` gives the work, and `scalars` counts what it must read or write at a node.
template <class Fields, class Prepare>
void add_case(const std::string& name, double scalars, const Prepare& prepare) {
  constexpr std::size_t bytes = sizeof(typename Fields::Space::Real);
  const auto run = [=](benchmark::State& state) {
    const Fields in;
    measure(state, in.space.node_count(), scalars * bytes, prepare(in));
  };
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library keeps what it registers
  benchmark::RegisterBenchmark((name + (bytes == 4 ? "/Float32" : "/Float64")).c_str(), run)
      ->Iterations(20)
      ->Unit(benchmark::kMillisecond);
}

template <class X>
auto assigning(const X& x) {
  return [x, output = similar(x)] { assign(output, x); };
}

}  // namespace gnomon::perf
