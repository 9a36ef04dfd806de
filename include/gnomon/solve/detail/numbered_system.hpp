// What an iterative solver that is compiled once needs of a linear system.
#pragma once

#include <gnomon/solve/iterative_options.hpp>

namespace gnomon::detail {

/// A linear system, on numbered vectors.
class NumberedSystem {
 public:
  /// The first two vectors of every solver.
  static constexpr int solution = 0, rhs = 1;

  virtual ~NumberedSystem() = default;
  virtual void apply(int result, int x) const = 0;
  virtual void precondition(int result, int x) const = 0;
  /// Whether the matrix is known to add no constant term.
  virtual bool is_linear() const = 0;
  /// The mean of the products of components.
  virtual double dot(int x, int y) const = 0;
  /// The root of `dot(x, x)`, even where that is out of range.
  virtual double length(int x) const = 0;
  /// y = a x + b y. What has the weight 0 is not read.
  virtual void update(double a, int x, double b, int y) const = 0;
};

}  // namespace gnomon::detail
