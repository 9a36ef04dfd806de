#include <cmath>
#include <gnomon/operators/smoothing.hpp>

namespace gnomon::detail {

Index smoothing_steps(const Quadrature& quadrature, double stiffness, double length) {
  if (!(length >= 0) || std::isinf(length)) {
    fail("smooth_terrain: the length must be finite and not negative, but it is ", length, ".");
  }
  if (quadrature.kind() == Quadrature::Kind::gauss) {
    fail("smooth_terrain: elements with Gauss nodes do not touch, so nothing diffuses between ",
         "them. Smooth on Gauss-Lobatto nodes, then interpolate.");
  }
  // No eigenvalue of the Laplacian along one direction exceeds its largest row sum.
  const Quadrature::Matrix strong = quadrature.differentiation(),
                           weak = quadrature.weak_differentiation();
  double largest = 0;
  for (const std::vector<double>& row : weak) {
    double sum = 0;
    for (std::size_t j = 0; j < row.size(); ++j) {
      double entry = 0;
      for (std::size_t k = 0; k < row.size(); ++k) entry += row[k] * strong[k][j];
      sum += std::abs(entry);
    }
    largest = std::max(largest, sum);
  }
  const double steps = std::ceil(length * length / 2 * largest * stiffness);
  if (steps > 1e7) {
    fail("smooth_terrain: smoothing over ", length, " would take ", steps, " steps on this mesh. ",
         "Give a length of a few elements or less, in the mesh's units.");
  }
  return static_cast<Index>(steps);
}

}  // namespace gnomon::detail
