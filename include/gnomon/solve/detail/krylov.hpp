// Restarted GMRES on numbered vectors of any type. It is compiled once.
#pragma once

#include <gnomon/core/kokkos.hpp>
#include <gnomon/solve/detail/numbered_system.hpp>
#include <vector>

namespace gnomon::detail {

class Krylov {
 public:
  /// The basis follows these.
  enum Vectors {
    solution = NumberedSystem::solution,
    rhs = NumberedSystem::rhs,
    best,
    offset,
    work,
    first_direction
  };

  /// `precision` is the rounding unit of the vectors.
  Krylov(const GmresOptions& options, double precision);

  int vector_count() const { return first_direction + m_options.restart + 1; }
  /// Starts from 0.
  IterativeResult solve(const NumberedSystem& system);

 private:
  double start(const NumberedSystem& system);
  std::size_t build_basis(const NumberedSystem& system, double residual, double wanted,
                          int& iterations);
  double orthogonalise(const NumberedSystem& system, std::size_t column);
  void add_to_solution(const NumberedSystem& system, std::size_t size);

  GmresOptions m_options;
  double m_precision;
  /// Whether the matrix gives something for nothing, as inhomogeneous conditions make it.
  bool m_has_offset = false;
  /// The Hessenberg matrix by columns, made triangular by the rotations.
  std::vector<std::vector<double>> m_columns;
  std::vector<double> m_cosines, m_sines, m_weights;
};

}  // namespace gnomon::detail
