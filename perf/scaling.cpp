// What the library's own partitioner gives each rank of a large sphere, and the efficiency that a
// model of the network predicts from that. It starts no ranks. docs/internals/scaling.md states the
// model.
#include <CLI/CLI.hpp>
#include <cmath>
#include <cstdio>

#include "space/shared_nodes.hpp"

namespace gnomon::perf {
namespace {

// The shallow-water step, in double.
constexpr int nq = 4, sums_per_step = 6, reductions_per_step = 2;
constexpr double bytes_per_copy = 3 * sizeof(double);

struct Machine {
  double ns_per_node = 50, ns_per_copy = 20, latency_us = 2, gigabytes_per_second = 0.2;
};

struct Rank {
  double elements, interior, neighbours, copies;

  double step_ns(const Machine& machine, bool overlaps) const {
    const double per_element = machine.ns_per_node * nq * nq / sums_per_step;
    const double travel = 1e3 * machine.latency_us * neighbours +
                          copies * bytes_per_copy / machine.gigabytes_per_second;
    const double hidden = overlaps ? std::min(travel, interior * per_element) : 0;
    return sums_per_step *
           (elements * per_element + copies * machine.ns_per_copy + travel - hidden);
  }
};

std::vector<Rank> survey(const CubedSphere& mesh, int count) {
  const detail::Recipe recipe{mesh, Quadrature::gauss_lobatto(nq), AreaCorrection::none};
  std::vector<Rank> ranks(static_cast<std::size_t>(count));
  for (int rank = 0; rank < count; ++rank) {
    const detail::Partition part{mesh.element_count(), count, rank};
    const detail::BorderPlan border =
        detail::find_shared_nodes(recipe, part, {part.count(), 1}).border;
    ranks[static_cast<std::size_t>(rank)] = {
        static_cast<double>(part.count()), static_cast<double>(border.interior.size()),
        static_cast<double>(border.routes.size()), static_cast<double>(border.sent.size())};
  }
  return ranks;
}

void print_row(const std::vector<Rank>& ranks, const Machine& machine) {
  const auto count = static_cast<double>(ranks.size());
  Rank mean{}, most{};
  double slowest[2] = {};
  for (const Rank& rank : ranks) {
    for (double Rank::*figure : {&Rank::elements, &Rank::neighbours, &Rank::copies}) {
      mean.*figure += rank.*figure / count;
      most.*figure = std::max(most.*figure, rank.*figure);
    }
    for (const int overlaps : {0, 1})
      slowest[overlaps] = std::max(slowest[overlaps], rank.step_ns(machine, overlaps == 1));
  }
  const double ideal = mean.elements * nq * nq * machine.ns_per_node;
  const double reductions =
      reductions_per_step * 1e3 * machine.latency_us * std::ceil(std::log2(count));
  std::printf("| %.0f | %.0f | %.4f | %.1f, %.0f | %.1f, %.1f | %.0f%% | %.0f%% |\n", count,
              most.elements, most.elements / mean.elements, mean.neighbours, most.neighbours,
              mean.copies * bytes_per_copy / 1e3, most.copies * bytes_per_copy / 1e3,
              100 * ideal / (slowest[1] + reductions), 100 * ideal / (slowest[0] + reductions));
  std::fflush(stdout);
}

}  // namespace
}  // namespace gnomon::perf

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
  using namespace gnomon;
  perf::Machine machine;
  Index panel_size = 1024;
  std::vector<int> counts = {16, 256, 1000, 4096, 10000, 16384, 50000, 65536};
  CLI::App program("The partition of a sphere, and a model of its efficiency");
  program.option_defaults()->always_capture_default();
  program.add_option("--panel-size", panel_size)->check(CLI::Range(1, 18000));
  program.add_option("--ranks", counts)->check(CLI::PositiveNumber);
  program.add_option("--ns-per-node", machine.ns_per_node, "One rank's step, without messages")
      ->check(CLI::PositiveNumber);
  program
      .add_option("--ns-per-copy", machine.ns_per_copy,
                  "Packing and adding one copy of a shared point")
      ->check(CLI::NonNegativeNumber);
  program.add_option("--latency", machine.latency_us, "Of a message, in microseconds")
      ->check(CLI::NonNegativeNumber);
  program.add_option("--bandwidth", machine.gigabytes_per_second, "One rank's share, in GB/s")
      ->check(CLI::PositiveNumber);
  CLI11_PARSE(program, argc, argv);
  std::puts(
      "| Ranks | Most elements | Most over mean | Neighbours: mean, most | kB sent in a DSS: mean, "
      "most "
      "| Model, with overlap | Model, without |\n|---|---|---|---|---|---|---|");
  for (const int count : counts)
    perf::print_row(perf::survey(CubedSphere(1, panel_size), count), machine);
}
