// What can be asked of any mesh. Only a cloud and a stretched line store anything per element. The
// others compute each answer, so a process can work with its own part of a mesh of any size.
#pragma once

#include <array>
#include <gnomon/mesh/cubed_sphere.hpp>
#include <gnomon/mesh/lattice.hpp>
#include <gnomon/mesh/mesh_tags.hpp>
#include <gnomon/mesh/point_cloud.hpp>
#include <gnomon/mesh/rectangle.hpp>
#include <optional>
#include <variant>

namespace gnomon {

/// A mesh of any kind, for code that learns the kind at run time.
using AnyMesh = std::variant<Interval, Rectangle, CubedSphere, Lattice, PointCloud>;

///@{
/// The position of the point (`xi`, `eta`) of the reference square [-1, 1]^2 in an element.
XPoint<double> point_in(const Interval& mesh, Index element, double xi, double eta = 0);
XYPoint<double> point_in(const Rectangle& mesh, Index element, double xi, double eta);
XYPoint<double> point_in(const Lattice& mesh, Index element, double xi, double eta);
LonLat<double> point_in(const CubedSphere& mesh, Index element, double xi, double eta);
LonLat<double> point_in(const PointCloud& mesh, Index element, double xi, double eta);
///@}
/// The position of the point (`xi`, `eta`) in an element of any mesh. On a sphere, `x` and `y` are
/// the longitude and the latitude. On a line, `y` is 0.
XYPoint<double> point_in(const AnyMesh& mesh, Index element, double xi, double eta);

/// The radius of the sphere that a mesh lies on, or nothing if the mesh is flat. A mesh that has
/// one has longitudes and latitudes for its coordinates.
std::optional<double> sphere_radius(const AnyMesh& mesh);

/// The typical width of a spectral element: the root of the mean area, or on a line the mean
/// length. Throws for independent points and for a rectilinear grid.
double element_length_scale(const AnyMesh& mesh);

///@{
/// Prints the description of a mesh.
std::ostream& operator<<(std::ostream& out, const Interval& mesh);
std::ostream& operator<<(std::ostream& out, const Rectangle& mesh);
std::ostream& operator<<(std::ostream& out, const CubedSphere& mesh);
std::ostream& operator<<(std::ostream& out, const PointCloud& mesh);
///@}

namespace detail {

template <class Mesh>
constexpr bool is_mesh_tag = std::is_same_v<Mesh, AnySurface> || std::is_same_v<Mesh, NoMesh>;

int dimension(const AnyMesh& mesh);
Index element_count(const AnyMesh& mesh);
std::string description(const AnyMesh& mesh);
/// Whether its elements are points with no extent: those of `Interval::points`, or a cloud's.
bool is_independent_points(const AnyMesh& mesh);
/// Whether it is neither independent points nor a rectilinear grid.
bool has_spectral_elements(const AnyMesh& mesh);

/// An element's number if they are counted along x, then y, then panel by panel; and the reverse.
Index row_major_number(const AnyMesh& mesh, Index element);
Index element_with_row_major_number(const AnyMesh& mesh, Index number);

/// Faces 0 and 1 of an element lie at xi = -1 and 1, and faces 2 and 3 at eta = -1 and 1.
struct Neighbour {
  Index element;
  int face;       ///< the neighbour's own number for the shared face
  bool reversed;  ///< whether its coordinate along that face runs the other way
};

/// What lies across each face of an element: nothing at a boundary.
std::array<std::optional<Neighbour>, 4> neighbours(const AnyMesh& mesh, Index element);

/// The name of the boundary that each face of an element may lie on, or "".
std::vector<std::string> side_names(const AnyMesh& mesh);

// The next two evaluate an element's map at the tensor product of `nodes`, xi fastest, and write
// one component after another.

/// The members of the mesh's `Point`.
void map_points(const AnyMesh& mesh, Index element, const std::vector<double>& nodes, double* out);

/// The components of the `Metric`: the exact derivatives of the map.
void map_tangents(const AnyMesh& mesh, Index element, const std::vector<double>& nodes,
                  double* out);

/// An element's exact area, or length.
double element_area(const AnyMesh& mesh, Index element);

}  // namespace detail
}  // namespace gnomon
