#include <algorithm>
#include <cmath>
#include <gnomon/core/error.hpp>
#include <gnomon/core/math.hpp>
#include <gnomon/solve/detail/krylov.hpp>

namespace gnomon::detail {
namespace {

int direction(std::size_t k) { return Krylov::first_direction + static_cast<int>(k); }

void normalise(const NumberedSystem& system, int x, double length) {
  const double lift = std::isfinite(1 / length) ? 1 : range_scale<double>;
  if (lift != 1) system.update(0, x, lift, x);
  system.update(0, x, 1 / (lift * length), x);
}

// Leaves it in the first direction, and returns its length.
double true_residual(const NumberedSystem& system) {
  system.apply(direction(0), Krylov::solution);
  system.update(1, Krylov::rhs, -1, direction(0));
  return system.length(direction(0));
}

}  // namespace

Krylov::Krylov(const GmresOptions& options, double precision)
    : m_options(options), m_precision(precision) {
  if (!(options.tolerance > 0) || options.restart < 1 || options.max_iterations < 1) {
    fail("Gmres: the tolerance, restart and max_iterations must be positive, not ",
         options.tolerance, ", ", options.restart, " and ", options.max_iterations, ".");
  }
  m_weights.resize(static_cast<std::size_t>(options.restart) + 1);
  m_cosines = m_sines = m_weights;
  m_columns.assign(m_weights.size() - 1, m_weights);
}

// The preconditioner is on the right, so the residual that falls is the true one.
IterativeResult Krylov::solve(const NumberedSystem& system) {
  double residual = start(system);
  if (residual == 0) return {true, 0, 0};
  if (!std::isfinite(residual)) return {false, 0, residual};
  const double scale = std::max(residual, system.length(rhs)), wanted = m_options.tolerance * scale;
  int iterations = 0;
  double least = residual;
  while (residual > wanted && std::isfinite(residual) && iterations < m_options.max_iterations) {
    if (residual == least) system.update(1, solution, 0, best);
    const std::size_t size = build_basis(system, residual, wanted, iterations);
    if (size == 0) break;
    add_to_solution(system, size);
    // The estimate goes on falling where rounding, or a singular matrix, has stopped the true one.
    residual = true_residual(system);
    if (residual < least) least = residual;
  }
  if (residual != least) system.update(1, best, 0, solution);
  return {least <= wanted, iterations, least / scale};
}

// The same as `true_residual`, for the solution 0. A matrix that is a difference quotient may not
// be defined there.
double Krylov::start(const NumberedSystem& system) {
  system.update(0, rhs, 0, solution);
  system.apply(direction(0), solution);
  const double at_zero = system.length(direction(0));
  m_has_offset = at_zero > 0 && std::isfinite(at_zero);
  if (m_has_offset) {
    system.update(0, rhs, 0, work);
    system.apply(offset, work);
  }
  system.update(1, rhs, m_has_offset ? -1 : 0, direction(0));
  return system.length(direction(0));
}

// Returns how many directions are of use.
std::size_t Krylov::build_basis(const NumberedSystem& system, double residual, double wanted,
                                int& iterations) {
  double length = residual, largest = 0;
  m_weights[0] = residual;
  std::size_t column = 0;
  for (; column < m_columns.size() && std::abs(m_weights[column]) > wanted &&
         iterations < m_options.max_iterations;
       ++column) {
    ++iterations;
    normalise(system, direction(column), length);
    length = orthogonalise(system, column);
    std::vector<double>& h = m_columns[column];
    for (std::size_t k = 0; k < column; ++k) {
      const double upper = m_cosines[k] * h[k] + m_sines[k] * h[k + 1];
      h[k + 1] = m_cosines[k] * h[k + 1] - m_sines[k] * h[k];
      h[k] = upper;
      largest = std::max(largest, std::abs(upper));
    }
    const double diagonal = std::hypot(h[column], length);
    // The matrix is singular on this basis, or not finite.
    if (!(diagonal > m_precision * largest && std::isfinite(diagonal))) break;
    largest = std::max(largest, diagonal);
    m_cosines[column] = h[column] / diagonal;
    m_sines[column] = length / diagonal;
    h[column] = diagonal;
    m_weights[column + 1] = -m_sines[column] * m_weights[column];
    m_weights[column] *= m_cosines[column];
  }
  return column;
}

// Sets a column of the Hessenberg matrix, and the next direction, whose length it returns.
double Krylov::orthogonalise(const NumberedSystem& system, std::size_t column) {
  const int next = direction(column + 1);
  system.precondition(work, direction(column));
  system.apply(next, work);
  if (m_has_offset) system.update(-1, offset, 1, next);
  for (std::size_t k = 0; k <= column; ++k) {
    m_columns[column][k] = system.dot(next, direction(k));
    system.update(-m_columns[column][k], direction(k), 1, next);
  }
  return system.length(next);
}

// The preconditioner gets a vector of the size of the others, which it is known to keep in range.
void Krylov::add_to_solution(const NumberedSystem& system, std::size_t size) {
  double largest = 0;
  for (std::size_t row = size; row-- > 0;) {
    for (std::size_t k = row + 1; k < size; ++k) m_weights[row] -= m_columns[k][row] * m_weights[k];
    m_weights[row] /= m_columns[row][row];
    largest = std::max(largest, std::abs(m_weights[row]));
  }
  if (largest == 0) return;
  for (std::size_t k = 0; k < size; ++k)
    system.update(m_weights[k] / largest, direction(k), k == 0 ? 0 : 1, direction(size));
  system.precondition(work, direction(size));
  system.update(largest, work, 1, solution);
}

}  // namespace gnomon::detail
