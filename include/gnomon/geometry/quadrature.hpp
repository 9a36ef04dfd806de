// Quadrature rules on [-1, 1], and the matrices that act on polynomials known at their nodes.
#pragma once

#include <string>
#include <vector>

namespace gnomon {

class Quadrature {
 public:
  /// Row by row.
  using Matrix = std::vector<std::vector<double>>;
  enum class Kind { gauss_lobatto, gauss };
  static constexpr int max_nodes = 32;

  /// Includes both ends, so neighbouring elements share nodes. Exact to degree 2 nq - 3.
  static Quadrature gauss_lobatto(int nq) { return {Kind::gauss_lobatto, nq}; }
  /// Interior nodes only. Exact to degree 2 nq - 1.
  static Quadrature gauss(int nq) { return {Kind::gauss, nq}; }

  Kind kind() const { return m_kind; }
  int size() const { return static_cast<int>(m_nodes.size()); }
  /// In rising order.
  const std::vector<double>& nodes() const { return m_nodes; }
  const std::vector<double>& weights() const { return m_weights; }
  /// Such as "4 Gauss-Lobatto".
  std::string description() const;

  /// D[i][k], the slope at node i of the Lagrange polynomial of node k.
  Matrix differentiation() const;
  /// -w[k] D[k][i] / w[i]: D integrated by parts, without the terms at the ends.
  Matrix weak_differentiation() const;
  /// I[i][k], the value at `points[i]` of the Lagrange polynomial of node k.
  Matrix interpolation(const std::vector<double>& points) const;

  bool operator==(const Quadrature& other) const {
    return m_kind == other.m_kind && size() == other.size();
  }

 private:
  Quadrature(Kind kind, int nq);

  Kind m_kind;
  std::vector<double> m_nodes;
  std::vector<double> m_weights;
};

}  // namespace gnomon
