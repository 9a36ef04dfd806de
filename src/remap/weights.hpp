// What each of a rank's elements gives to the places of a MapGrid.
#pragma once

#include <algorithm>
#include <cmath>
#include <gnomon/remap/remapper.hpp>

namespace gnomon::detail {

struct WeightKind {
  /// On a sphere, east and north turn from a node to a place by an angle t, and each weight has the
  /// factor exp(i spin t). So u + i v of a vector has spin 1, and a tensor has a part of spin 2.
  int spin = 0;
  /// For the means over an element with gaps, which has no polynomial: each node stands for a patch
  /// of its own area. No such weight of spin 0 is negative.
  bool by_patches = false;

  bool operator<(const WeightKind& other) const {
    return std::pair(spin, by_patches) < std::pair(other.spin, other.by_patches);
  }
};

struct WeightRow {
  std::size_t place;
  Index element;                       ///< as this rank numbers it
  std::vector<double> weights;         ///< for each node
  std::vector<double> imaginary = {};  ///< only with a spin
};

std::vector<WeightRow> sphere_weights(const Recipe& recipe, const MapGrid& grid, RemapMethod method,
                                      WeightKind kind);
std::vector<WeightRow> flat_weights(const Site& site, const MapGrid& grid, RemapMethod method,
                                    bool by_patches);

/// For spectral elements. On a rectilinear grid, `flat_weights` are bilinear already.
std::vector<WeightRow> bilinear_weights(const Recipe& recipe, const MapGrid& grid, int spin);

/// Rounds shares that are not negative so that they add up to exactly 1, in any order. A mean of
/// values from 0 to 1 then stays in that range to the last bit.
inline void round_to_unit_sum(std::vector<double>& shares) {
  constexpr double unit = std::numeric_limits<double>::epsilon();
  double left = 1;
  for (double& share : shares) {
    share = std::nearbyint(share / unit) * unit;
    left -= share;
  }
  *std::max_element(shares.begin(), shares.end()) += left;
}

/// Throws for a mesh of points at given places, which has no values between them.
void check_is_surface(const char* operation, const AnyMesh& mesh);

/// The points of a rectilinear grid along a direction, each with the stretch that it stands for.
MapAxis points_along(const GridAxis& axis, Place place);

/// From -1 to 1, with a node's weight between each two, and exactly symmetric.
inline std::vector<double> patch_edges(const Quadrature& nodes) {
  const std::size_t count = nodes.weights().size();
  std::vector<double> edges(count + 1);
  for (std::size_t k = 0; 2 * k < count; ++k) {
    edges[k] = k == 0 ? -1 : edges[k - 1] + nodes.weights()[k - 1];
    edges[count - k] = -edges[k];
  }
  return edges;
}

/// The mean of each node's polynomial from -1 to 1. It is half the node's weight, unless the nodes
/// are uniform.
inline std::vector<double> polynomial_means(const Quadrature& nodes) {
  const Quadrature rule = Quadrature::gauss(nodes.size());
  const Quadrature::Matrix values = nodes.interpolation(rule.nodes());
  std::vector<double> means(values.size());
  for (std::size_t q = 0; q < values.size(); ++q) {
    for (std::size_t n = 0; n < means.size(); ++n) means[n] += rule.weights()[q] / 2 * values[q][n];
  }
  return means;
}

/// With the first fastest, as an element's nodes are.
inline std::vector<double> outer_product(const std::vector<double>& along_i,
                                         const std::vector<double>& along_j) {
  std::vector<double> all;
  all.reserve(along_i.size() * along_j.size());
  for (const double second : along_j) {
    for (const double first : along_i) all.push_back(first * second);
  }
  return all;
}

}  // namespace gnomon::detail
