#include <cmath>
#include <gnomon/core/error.hpp>
#include <gnomon/geometry/quadrature.hpp>

#include "gauss_nodes.hpp"

namespace gnomon {
namespace {

using detail::gauss_node, detail::Legendre, detail::legendre, detail::newton_steps, detail::Wide;
using Node = detail::RuleNode;

const Wide pi = std::acos(Wide(-1));

Node lobatto_node(int nq, int k) {
  const Wide end_weight = Wide(2) / (nq * (nq - 1));
  if (k == 0) return {-1, end_weight};
  Wide x = -std::cos(pi * k / (nq - 1));
  for (int step = 0; step < newton_steps; ++step) {
    const Legendre p = legendre(nq - 1, x);
    x -= p.slope / p.curvature;
  }
  const Wide value = legendre(nq - 1, x).value;
  return {x, end_weight / (value * value)};
}

Node midpoint_node(int nq, int k) { return {Wide(2 * k + 1 - nq) / nq, Wide(2) / nq}; }

Node trapezoid_node(int nq, int k) {
  return {Wide(2 * k + 1 - nq) / (nq - 1), Wide(k == 0 ? 1 : 2) / (nq - 1)};
}

struct Family {
  const char* name;
  /// For the nodes up to the middle.
  Node (*node)(int nq, int k);
};

const Family& family_of(Quadrature::Kind kind) {
  static constexpr Family families[] = {{"Gauss-Lobatto", lobatto_node},
                                        {"Gauss", gauss_node},
                                        {"uniform", midpoint_node},
                                        {"closed uniform", trapezoid_node}};
  return families[static_cast<int>(kind)];
}

// The product of (x - node) over all nodes but those at `skip` and `also_skip`.
Wide node_product(const std::vector<double>& nodes, double x, std::size_t skip,
                  std::size_t also_skip) {
  Wide product = 1;
  for (std::size_t m = 0; m < nodes.size(); ++m) {
    if (m != skip && m != also_skip) product *= Wide(x) - Wide(nodes[m]);
  }
  return product;
}

}  // namespace

Quadrature::Quadrature(Kind kind, int nq) : m_kind(kind) {
  const int least = includes_ends() ? 2 : 1;
  if (nq < least || nq > max_nodes) {
    fail("A ", family_of(kind).name, " quadrature takes ", least, " to ", max_nodes, " nodes, not ",
         nq, ".", nq == 1 ? " For one node, use Quadrature::gauss(1)." : "");
  }
  const auto size = static_cast<std::size_t>(nq);
  m_nodes.resize(size);
  m_weights.resize(size);
  // Mirroring makes the rule exactly symmetric, so neighbours agree on their shared nodes.
  for (std::size_t k = 0; 2 * k < size; ++k) {
    const Node node = family_of(kind).node(nq, static_cast<int>(k));
    const std::size_t mirror = size - 1 - k;
    m_nodes[mirror] = -static_cast<double>(node.position);
    m_nodes[k] = k == mirror ? 0 : static_cast<double>(node.position);
    m_weights[k] = m_weights[mirror] = static_cast<double>(node.weight);
  }
}

std::string Quadrature::description() const {
  return concatenate(size(), ' ', family_of(m_kind).name);
}

Quadrature::Matrix Quadrature::differentiation() const {
  const std::size_t n = m_nodes.size();
  Matrix d(n, std::vector<double>(n));
  for (std::size_t i = 0; i < n; ++i) {
    // The diagonal makes each row sum to zero, on which conservation rests.
    Wide others = 0;
    for (std::size_t k = 0; k < n; ++k) {
      if (k == i) continue;
      d[i][k] = static_cast<double>(node_product(m_nodes, m_nodes[i], k, i) /
                                    node_product(m_nodes, m_nodes[k], k, k));
      others += Wide(d[i][k]);
    }
    d[i][i] = static_cast<double>(-others);
  }
  return d;
}

Quadrature::Matrix Quadrature::weak_differentiation() const {
  const Matrix d = differentiation();
  Matrix weak = d;
  for (std::size_t i = 0; i < d.size(); ++i) {
    for (std::size_t k = 0; k < d.size(); ++k) {
      weak[i][k] = static_cast<double>(-Wide(m_weights[k]) * Wide(d[k][i]) / Wide(m_weights[i]));
    }
  }
  return weak;
}

Quadrature::Matrix Quadrature::interpolation(const std::vector<double>& points) const {
  Matrix matrix;
  for (const double x : points) {
    std::vector<double>& row = matrix.emplace_back();
    for (std::size_t k = 0; k < m_nodes.size(); ++k) {
      row.push_back(static_cast<double>(node_product(m_nodes, x, k, k) /
                                        node_product(m_nodes, m_nodes[k], k, k)));
    }
  }
  return matrix;
}

}  // namespace gnomon
