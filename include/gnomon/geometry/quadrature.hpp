// Quadrature rules on [-1, 1], and the matrices that act on polynomials known at their nodes.
#pragma once

#include <string>
#include <vector>

namespace gnomon {

/// The nodes along one direction of an element, which runs from -1 to 1, with their weights in an
/// integral.
class Quadrature {
 public:
  /// A dense matrix, stored row by row.
  using Matrix = std::vector<std::vector<double>>;
  /// The family that a rule belongs to.
  enum class Kind {
    gauss_lobatto,   ///< The nodes are the ends and the extrema of a Legendre polynomial.
    gauss,           ///< The nodes are the roots of a Legendre polynomial.
    uniform,         ///< The nodes are the centres of equal cells.
    closed_uniform,  ///< The nodes are the ends of equal cells.
  };
  /// The most nodes that a rule may have.
  static constexpr int max_nodes = 32;

  /// The rule of a family with `nq` nodes. Throws if that family has none.
  Quadrature(Kind kind, int nq);
  /// The Gauss-Lobatto rule, which includes both ends, so that neighbouring elements share nodes.
  /// It is exact to degree 2 nq - 3.
  static Quadrature gauss_lobatto(int nq) { return {Kind::gauss_lobatto, nq}; }
  /// The Gauss rule, which has interior nodes only. It is exact to degree 2 nq - 1.
  static Quadrature gauss(int nq) { return {Kind::gauss, nq}; }
  /// The midpoint rule, with node k at (2 k + 1) / nq - 1 and weights of 2 / nq. It is exact to
  /// degree 1.
  static Quadrature uniform(int nq) { return {Kind::uniform, nq}; }
  /// The trapezoidal rule, with node k at 2 k / (nq - 1) - 1, so that neighbouring elements share
  /// nodes. It is exact to degree 1.
  static Quadrature closed_uniform(int nq) { return {Kind::closed_uniform, nq}; }

  /// The family that this rule belongs to.
  Kind kind() const { return m_kind; }
  /// Whether -1 and 1 are nodes, which neighbouring elements then share.
  bool includes_ends() const {
    return m_kind == Kind::gauss_lobatto || m_kind == Kind::closed_uniform;
  }
  /// Whether the nodes are evenly spaced. Such a rule is too inexact to integrate by parts.
  bool is_uniform() const { return m_kind == Kind::uniform || m_kind == Kind::closed_uniform; }
  /// The number of nodes.
  int size() const { return static_cast<int>(m_nodes.size()); }
  /// The number of nodes that each element adds to a line of them: one fewer if the ends are
  /// shared.
  int distinct_nodes() const { return size() - int{includes_ends()}; }
  /// The positions of the nodes, in rising order.
  const std::vector<double>& nodes() const { return m_nodes; }
  /// The weight of each node in an integral. They sum to 2.
  const std::vector<double>& weights() const { return m_weights; }
  /// Says what it is in words, such as "4 Gauss-Lobatto".
  std::string description() const;

  /// The matrix whose entry D[i][k] is the slope at node i of the Lagrange polynomial of node k.
  Matrix differentiation() const;
  /// The matrix -w[k] D[k][i] / w[i], which is `differentiation` integrated by parts, without the
  /// terms at the ends. That does not hold for a uniform rule.
  Matrix weak_differentiation() const;
  /// The matrix whose entry I[i][k] is the value at `points[i]` of the Lagrange polynomial of node
  /// k.
  Matrix interpolation(const std::vector<double>& points) const;

  /// Whether both have the same family and number of nodes.
  bool operator==(const Quadrature& other) const {
    return m_kind == other.m_kind && size() == other.size();
  }

 private:
  Kind m_kind;
  std::vector<double> m_nodes;
  std::vector<double> m_weights;
};

}  // namespace gnomon
