// Restarted GMRES on numbered vectors of any type. It is compiled once.
#pragma once

#include <gnomon/core/kokkos.hpp>
#include <gnomon/solve/gmres_options.hpp>
#include <vector>

namespace gnomon::detail {

/// y = a x + b y, by Kokkos Kernels, on memory of the device.
void axpby(double a, const float* x, double b, float* y, std::size_t size);
void axpby(double a, const double* x, double b, double* y, std::size_t size);

/// A linear system, on numbered vectors.
class NumberedSystem {
 public:
  virtual ~NumberedSystem() = default;
  virtual void apply(int result, int x) const = 0;
  virtual void precondition(int result, int x) const = 0;
  virtual double dot(int x, int y) const = 0;
  /// y = a x + b y. If b is 0, y is not read.
  virtual void update(double a, int x, double b, int y) const = 0;
};

class Krylov {
 public:
  /// The basis follows these.
  enum Vectors { solution, rhs, work, first_direction };

  explicit Krylov(const GmresOptions& options);

  int vector_count() const { return first_direction + m_options.restart + 1; }
  /// Starts from 0.
  GmresResult solve(const NumberedSystem& system);

 private:
  double extend_basis(const NumberedSystem& system, std::size_t column);
  void add_to_solution(const NumberedSystem& system, std::size_t size);

  GmresOptions m_options;
  /// The Hessenberg matrix by columns, made triangular by the rotations.
  std::vector<std::vector<double>> m_columns;
  std::vector<double> m_cosines, m_sines, m_weights;
};

}  // namespace gnomon::detail
