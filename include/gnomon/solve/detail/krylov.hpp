// Restarted GMRES on numbered vectors of any type. It is compiled once.
#pragma once

#include <gnomon/core/kokkos.hpp>
#include <gnomon/solve/gmres_options.hpp>
#include <vector>

namespace gnomon::detail {

/// A linear system, on numbered vectors.
class NumberedSystem {
 public:
  virtual ~NumberedSystem() = default;
  virtual void apply(int result, int x) const = 0;
  virtual void precondition(int result, int x) const = 0;
  /// The mean of the products of components.
  virtual double dot(int x, int y) const = 0;
  /// The root of `dot(x, x)`, even where that is out of range.
  virtual double length(int x) const = 0;
  /// y = a x + b y. What has the weight 0 is not read.
  virtual void update(double a, int x, double b, int y) const = 0;
};

class Krylov {
 public:
  /// The basis follows these. Only the solution has the caller's values on its walls.
  enum Vectors { solution, best, rhs, offset, work, first_direction };

  /// `precision` is the rounding unit of the vectors.
  Krylov(const GmresOptions& options, double precision);

  int vector_count() const { return first_direction + m_options.restart + 1; }
  /// Starts from 0.
  GmresResult solve(const NumberedSystem& system);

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
