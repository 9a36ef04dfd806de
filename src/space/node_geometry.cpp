#include "node_geometry.hpp"

#include <algorithm>
#include <cmath>
#include <gnomon/core/launch.hpp>

namespace gnomon::detail {
namespace {

constexpr std::size_t max_nodes = std::size_t{Quadrature::max_nodes} * Quadrature::max_nodes;

struct Extents {
  std::size_t ni, nj, nodes, dimension, elements;

  explicit Extents(const Recipe& recipe)
      : ni(static_cast<std::size_t>(recipe.ni())),
        nj(static_cast<std::size_t>(recipe.nj())),
        nodes(ni * nj),
        dimension(static_cast<std::size_t>(detail::dimension(recipe.mesh))),
        elements(static_cast<std::size_t>(recipe.part().count())) {}
};

// Spreads the area that quadrature misses over the nodes that no other element shares, or over
// all nodes where there are none such. Scaling the tangents keeps J their determinant, so the
// operators' identities still hold.
void correct_area(const Recipe& recipe, const std::vector<double>& weights, double exact_area,
                  double* tangents, double* jacobians) {
  const Extents size(recipe);
  const bool all = size.ni == 2 || !recipe.shares_nodes();
  const auto takes_part = [&](std::size_t n) {
    return all || (n % size.ni % (size.ni - 1) != 0 && n / size.ni % (size.nj - 1) != 0);
  };
  double area = 0, inner_area = 0;
  for (std::size_t n = 0; n < size.nodes; ++n) {
    area += weights[n] * jacobians[n];
    if (takes_part(n)) inner_area += weights[n] * jacobians[n];
  }
  const double factor = 1 + (exact_area - area) / inner_area;
  for (std::size_t n = 0; n < size.nodes; ++n) {
    if (!takes_part(n)) continue;
    jacobians[n] *= factor;
    for (std::size_t k = 0; k < 4; ++k) tangents[k * size.nodes + n] *= std::sqrt(factor);
  }
}

// Shares that did not sum to exactly 1 would change a continuous field by the same small factor
// at every DSS, and the error would grow with the step count. Multiples of half of epsilon add
// without rounding.
template <class T>
std::array<T, 4> share_out(const double* jacobians, std::size_t count) {
  constexpr double unit = static_cast<double>(std::numeric_limits<T>::epsilon()) / 2;
  double total = 0, left = 1;
  for (std::size_t k = 0; k < count; ++k) total += jacobians[k];
  std::array<T, 4> shares{};
  for (std::size_t k = 0; k < count; ++k) {
    const double share = k + 1 == count ? left : std::nearbyint(jacobians[k] / total / unit) * unit;
    shares[k] = static_cast<T>(share);
    left -= share;
  }
  return shares;
}

// The tangents `a` and the Jacobians `j` of any element of the mesh. Never inlined, so that a rank
// gets the same bits for a neighbour's element as its owner does.
[[gnu::noinline]] void element_metric(const Recipe& recipe, const std::vector<double>& weights,
                                      Index element, double* a, double* j) {
  const std::size_t nodes = weights.size();
  const bool is_line = dimension(recipe.mesh) == 1;
  map_tangents(recipe.mesh, element, recipe.quadrature.nodes(), a);
  for (std::size_t n = 0; n < nodes; ++n) {
    j[n] = is_line ? a[n] : a[n] * a[3 * nodes + n] - a[nodes + n] * a[2 * nodes + n];
  }
  // Quadrature is exact on the flat meshes.
  if (recipe.correction == AreaCorrection::bubble &&
      std::holds_alternative<CubedSphere>(recipe.mesh)) {
    correct_area(recipe, weights, element_area(recipe.mesh, element), a, j);
  }
}

// J at each copy that arrives from another rank. Those of one element come together.
std::vector<double> halo_jacobians(const Recipe& recipe, const std::vector<NodeCopy>& received) {
  const std::vector<double> weights = quadrature_weights(recipe);
  std::vector<double> found, a(4 * weights.size()), j(weights.size());
  std::int32_t known = -1;
  for (const NodeCopy& copy : received) {
    if (copy.element != known) element_metric(recipe, weights, copy.element, a.data(), j.data());
    known = copy.element;
    found.push_back(j[static_cast<std::size_t>(copy.node)]);
  }
  return found;
}

}  // namespace

std::vector<double> quadrature_weights(const Recipe& recipe) {
  const Extents size(recipe);
  const std::vector<double>& w = recipe.quadrature.weights();
  std::vector<double> weights(size.nodes);
  for (std::size_t n = 0; n < size.nodes; ++n) {
    weights[n] = w[n % size.ni] * (size.dimension == 2 ? w[n / size.ni] : 1);
  }
  return weights;
}

std::vector<double> face_weights(const Recipe& recipe) {
  const Extents size(recipe);
  std::vector<double> weights(5 * size.nodes);
  for (std::size_t face = 0; face < 4; ++face) {
    for (std::size_t n = 0; n < size.nodes; ++n) {
      const std::size_t across = face < 2 ? n % size.ni : n / size.ni;
      if (across == face % 2 * (size.ni - 1)) {
        weights[face * size.nodes + n] = 1 / recipe.quadrature.weights()[across];
      }
    }
  }
  return weights;
}

template <class T>
std::vector<double> compute_metric(const Recipe& recipe, T* metric) {
  const Extents size(recipe);
  const std::size_t nodes = size.nodes, values = size.dimension * size.dimension * nodes;
  const std::vector<double> weights = quadrature_weights(recipe);
  std::vector<double> jacobians(size.elements * nodes);
  const Partition part = recipe.part();
  launch_on_host({"metric"}, part.count(), [&](Index element) {
    const auto index = static_cast<std::size_t>(element);
    double a[4 * max_nodes];
    element_metric(recipe, weights, part.first() + element, a, &jacobians[index * nodes]);
    std::transform(a, a + values, metric + index * values,
                   [](double x) { return static_cast<T>(x); });
  });
  return jacobians;
}

template <class T>
std::vector<T> compute_dss_weights(const Recipe& recipe, const SharedNodes& shared,
                                   const std::vector<double>& jacobians) {
  const std::vector<double> halo = halo_jacobians(recipe, shared.border.received);
  const Index nodes = recipe.nodes();
  std::vector<T> weights(jacobians.size(), 1);
  const auto weigh = [&](const SharedVertex& point) {
    const auto offset = [&](std::size_t k) {
      return static_cast<std::size_t>(point.element[k] * nodes + point.node[k]);
    };
    double j[4];
    std::size_t count = 0;
    for (; count < 4 && point.element[count] >= 0; ++count) {
      j[count] = point.node[count] < 0 ? halo[static_cast<std::size_t>(point.element[count])]
                                       : jacobians[offset(count)];
    }
    const std::array<T, 4> shares = share_out<T>(j, count);
    for (std::size_t k = 0; k < count; ++k) {
      if (point.node[k] >= 0) weights[offset(k)] = shares[k];
    }
  };
  for (const SharedEdge& edge : shared.edges) {
    for (int k = 0; k < recipe.ni() - 2; ++k) weigh(point_on(edge, k));
  }
  for (const SharedVertex& vertex : shared.vertices) weigh(vertex);
  for (const SharedVertex& point : shared.border.points) weigh(point);
  return weights;
}

template <class T>
std::vector<T> compute_coordinates(const Recipe& recipe, Index first, Index count) {
  const Extents size(recipe);
  const std::size_t values = size.dimension * size.nodes;
  std::vector<T> coordinates(static_cast<std::size_t>(count) * values);
  const Index start = recipe.part().first() + first;
  launch_on_host({"coordinates"}, count, [&](Index element) {
    double points[2 * max_nodes];
    map_points(recipe.mesh, start + element, recipe.quadrature.nodes(), points);
    std::transform(points, points + values,
                   &coordinates[static_cast<std::size_t>(element) * values],
                   [](double x) { return static_cast<T>(x); });
  });
  return coordinates;
}

template std::vector<double> compute_metric(const Recipe&, float*);
template std::vector<double> compute_metric(const Recipe&, double*);
template std::vector<float> compute_dss_weights(const Recipe&, const SharedNodes&,
                                                const std::vector<double>&);
template std::vector<double> compute_dss_weights(const Recipe&, const SharedNodes&,
                                                 const std::vector<double>&);
template std::vector<float> compute_coordinates(const Recipe&, Index, Index);
template std::vector<double> compute_coordinates(const Recipe&, Index, Index);

}  // namespace gnomon::detail
