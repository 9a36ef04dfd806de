#include <cmath>
#include <gnomon/core/error.hpp>
#include <gnomon/solve/detail/krylov.hpp>

namespace gnomon::detail {
namespace {

int direction(std::size_t k) { return Krylov::first_direction + static_cast<int>(k); }

}  // namespace

Krylov::Krylov(const GmresOptions& options) : m_options(options) {
  if (!(options.tolerance > 0) || options.restart < 1 || options.max_iterations < 1) {
    fail("Gmres: the tolerance, restart and max_iterations must be positive, not ",
         options.tolerance, ", ", options.restart, " and ", options.max_iterations, ".");
  }
  m_weights.resize(static_cast<std::size_t>(options.restart) + 1);
  m_cosines = m_sines = m_weights;
  m_columns.assign(m_weights.size() - 1, m_weights);
}

// The preconditioner is on the right, so the residual that falls is the true one.
GmresResult Krylov::solve(const NumberedSystem& system) {
  const double scale = std::sqrt(system.dot(rhs, rhs));
  system.update(0, rhs, 0, solution);
  if (scale == 0) return {true, 0, 0};
  if (!std::isfinite(scale)) return {false, 0, scale};
  system.update(1, rhs, 0, direction(0));
  const double wanted = m_options.tolerance * scale;
  int iterations = 0;
  double residual = scale;
  while (residual > wanted && iterations < m_options.max_iterations) {
    system.update(0, rhs, 1 / residual, direction(0));
    m_weights[0] = residual;
    std::size_t size = 0;
    for (; size < m_columns.size() && residual > wanted && iterations < m_options.max_iterations;
         ++iterations) {
      residual = extend_basis(system, size++);
    }
    if (std::isnan(residual)) break;
    add_to_solution(system, size);
    // The estimate goes on falling where rounding, or a singular matrix, has stopped the true one.
    system.apply(direction(0), solution);
    system.update(1, rhs, -1, direction(0));
    residual = std::sqrt(system.dot(direction(0), direction(0)));
  }
  return {residual <= wanted, iterations, residual / scale};
}

// Returns the residual that the longer basis allows.
double Krylov::extend_basis(const NumberedSystem& system, std::size_t column) {
  const int next = direction(column + 1);
  std::vector<double>& h = m_columns[column];
  system.precondition(work, direction(column));
  system.apply(next, work);
  for (std::size_t k = 0; k <= column; ++k) {
    h[k] = system.dot(next, direction(k));
    system.update(-h[k], direction(k), 1, next);
  }
  const double length = std::sqrt(system.dot(next, next));
  if (length > 0) system.update(0, rhs, 1 / length, next);
  for (std::size_t k = 0; k < column; ++k) {
    const double upper = m_cosines[k] * h[k] + m_sines[k] * h[k + 1];
    h[k + 1] = m_cosines[k] * h[k + 1] - m_sines[k] * h[k];
    h[k] = upper;
  }
  const double diagonal = std::hypot(h[column], length);
  m_cosines[column] = h[column] / diagonal;
  m_sines[column] = length / diagonal;
  h[column] = diagonal;
  m_weights[column + 1] = -m_sines[column] * m_weights[column];
  m_weights[column] *= m_cosines[column];
  return std::abs(m_weights[column + 1]);
}

void Krylov::add_to_solution(const NumberedSystem& system, std::size_t size) {
  for (std::size_t row = size; row-- > 0;) {
    for (std::size_t k = row + 1; k < size; ++k) m_weights[row] -= m_columns[k][row] * m_weights[k];
    m_weights[row] /= m_columns[row][row];
    system.update(m_weights[row], direction(row), row + 1 == size ? 0 : 1, direction(size));
  }
  system.precondition(work, direction(size));
  system.update(1, work, 1, solution);
}

}  // namespace gnomon::detail
