// Everything that a space owns. It does not depend on Nq or on the kind of mesh as types, so it is
// compiled once, into the library.
#pragma once

#include <gnomon/core/detail/tree.hpp>
#include <gnomon/core/exchange.hpp>
#include <gnomon/geometry/quadrature.hpp>
#include <gnomon/mesh/detail/partition.hpp>
#include <gnomon/mesh/mesh.hpp>
#include <gnomon/space/area_correction.hpp>
#include <gnomon/space/detail/elements.hpp>
#include <map>
#include <string_view>
#include <tuple>

namespace gnomon::detail {

/// What a space is built from. Spaces with equal recipes are the same space.
struct Recipe {
  AnyMesh mesh;
  Quadrature quadrature;
  AreaCorrection correction;
  Communicator comm = {};

  Partition part() const { return {element_count(mesh), comm.size(), comm.rank()}; }
  bool shares_nodes() const { return quadrature.includes_ends(); }
  int ni() const { return quadrature.size(); }
  int nj() const { return dimension(mesh) == 2 ? ni() : 1; }
  int nodes() const { return ni() * nj(); }
  bool operator==(const Recipe& other) const;
  std::string description() const;
};

/// The memory that this rank's part of a grid with reals of `real_bytes` takes.
double grid_bytes(const Recipe& recipe, std::size_t real_bytes);

template <class T>
class Grid : public Elements {
 public:
  /// Collective.
  explicit Grid(Recipe recipe);

  const Recipe recipe;

  Connectivity connectivity;
  std::optional<Exchange<T>> exchange;  ///< of the copies on the border
  Buffer<T> metric;                     ///< a field of Metric
  Buffer<T> dss_weights;   ///< a field: each copy's share of its point, summing to exactly 1
  Buffer<T> node_weights;  ///< w_i w_j, for one element
  /// For one element and each face: 1 / w at the nodes on that face, else 0. Then all zeros.
  Buffer<T> face_weights;
  Buffer<T> strong, weak;  ///< the differentiation matrices

  // The rest is built when first asked for, and kept.

  /// A field of the mesh's Point.
  const T* coordinates() const;
  /// The same, but on a line with a second component of 0.
  const T* two_coordinates() const;
  /// A field of w_i w_j J, for kernels that do not know the mesh's dimension.
  const T* node_areas() const;
  /// The matrix that interpolates from these nodes to `other`'s.
  const T* interpolation_to(const Quadrature& other) const;
  /// The transpose of the matrix that interpolates from `other`'s nodes to these. Throws if
  /// either rule is uniform.
  const T* restriction_to(const Quadrature& other) const;

  /// The face of an element that lies on the named side. Throws if there is none.
  int face_on_side(std::string_view side) const;

  Tree tree() const;

 private:
  const T* transfer(const Quadrature& other, bool restriction) const;

  std::vector<std::string> m_sides;
  mutable Buffer<T> m_coordinates, m_two_coordinates, m_node_areas;
  mutable std::map<std::tuple<Quadrature::Kind, int, bool>, Buffer<T>> m_transfers;
};

extern template class Grid<float>;
extern template class Grid<double>;

template <class T>
constexpr const char* precision_name = sizeof(T) == 4 ? "Float32" : "Float64";

}  // namespace gnomon::detail
