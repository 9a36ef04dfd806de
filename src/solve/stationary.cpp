#include <algorithm>
#include <cmath>
#include <gnomon/solve/stationary.hpp>

namespace gnomon::detail {
namespace {

void find_residual_of_solution(const NumberedSystem& system) {
  system.apply(Stationary::residual, Stationary::solution);
  system.update(1, Stationary::rhs, -1, Stationary::residual);
}

void correct_solution(const NumberedSystem& system) {
  system.precondition(Stationary::change, Stationary::residual);
  system.update(1, Stationary::change, 1, Stationary::solution);
}

}  // namespace

Stationary::Stationary(const StationaryOptions& options) : m_options(options) {
  if (!(options.tolerance > 0) || options.max_iterations < 1) {
    fail("StationaryIteration: the tolerance and max_iterations must be positive, not ",
         options.tolerance, " and ", options.max_iterations,
         ". For a fixed count of iterations, call iterate.");
  }
}

// Sets the first iterate and its residual.
void Stationary::start(const NumberedSystem& system) const {
  if (m_options.starts_from_x) return find_residual_of_solution(system);
  system.update(0, rhs, 0, solution);
  system.is_linear() ? system.update(1, rhs, 0, residual) : find_residual_of_solution(system);
}

IterativeResult Stationary::solve(const NumberedSystem& system) const {
  start(system);
  double length = system.length(residual);
  if (length == 0 || !std::isfinite(length)) return {length == 0, 0, length};
  const double scale = std::max(length, system.length(rhs)), wanted = m_options.tolerance * scale;
  int iterations = 0;
  for (; length > wanted && std::isfinite(length) && iterations < m_options.max_iterations;
       ++iterations) {
    correct_solution(system);
    find_residual_of_solution(system);
    length = system.length(residual);
  }
  return {length <= wanted, iterations, length / scale};
}

void Stationary::iterate(const NumberedSystem& system, int iterations) const {
  if (iterations < 1)
    fail("StationaryIteration: iterate takes 1 or more iterations, not ", iterations, ".");
  for (int k = 0; k < iterations; ++k) {
    k == 0 ? start(system) : find_residual_of_solution(system);
    correct_solution(system);
  }
}

}  // namespace gnomon::detail
