// A horizontal space of spectral elements: a mesh, the nodes in each element, and their metric.
#pragma once

#include <gnomon/core/error.hpp>
#include <gnomon/geometry/metric.hpp>
#include <gnomon/space/detail/masked_grid.hpp>

namespace gnomon {

/// In place of a node count, this says that the count is given at run time. Kernels are then
/// slower.
constexpr int dynamic = 0;

namespace detail {

struct Retyped {};

enum class MeshKind { interval, rectangle, sphere, any_surface, none, cloud };

template <class Mesh>
constexpr MeshKind mesh_kind = std::is_same_v<Mesh, Interval>      ? MeshKind::interval
                               : std::is_same_v<Mesh, Rectangle>   ? MeshKind::rectangle
                               : std::is_same_v<Mesh, CubedSphere> ? MeshKind::sphere
                               : std::is_same_v<Mesh, AnySurface>  ? MeshKind::any_surface
                               : std::is_same_v<Mesh, PointCloud>  ? MeshKind::cloud
                                                                   : MeshKind::none;

}  // namespace detail

/// A horizontal space of spectral elements: a mesh, with nodes in each element. `T` is `float` or
/// `double`, and `Nq` the number of nodes along each direction of an element. It is a handle:
/// copies share the space.
template <class T, int Nq = dynamic, class MeshType = CubedSphere>
class SpectralSpace {
  static_assert(std::is_same_v<T, float> || std::is_same_v<T, double>,
                "A space's precision is float or double.");
  static_assert(Nq >= 0 && Nq <= Quadrature::max_nodes, "Nq must be 1 to 32, or gnomon::dynamic.");

 public:
  /// The precision of the space and of its fields: `float` or `double`.
  using Real = T;
  /// The type of the horizontal space, which is this one.
  using Horizontal = SpectralSpace;
  /// The type of the horizontal mesh.
  using Mesh = MeshType;
  /// The type of a node's position, as the host computes it.
  using Point = typename Mesh::template Point<double>;
  /// The number of horizontal directions: 1 on a line, and otherwise 2.
  static constexpr int dimension = Mesh::dimension;
  /// The axes of the local frame that the space extends along.
  using Axes = std::conditional_t<dimension == 2, basis::UV, basis::U>;
  /// The number of nodes along each direction of an element if the type fixes it, or else
  /// `dynamic`.
  static constexpr int static_nq = Nq;

  /// A space with the quadrature's nodes, spread over the ranks of `comm`. All must build it, and
  /// each holds one run of the mesh's elements.
  SpectralSpace(const Mesh& mesh, const Quadrature& quadrature, const Communicator& comm,
                AreaCorrection correction = AreaCorrection::none)
      : m_columns(Columns::make(detail::Recipe{mesh, checked(quadrature), correction, comm})) {}

  /// A space with `Nq` Gauss-Lobatto nodes, spread over the ranks of `comm`.
  SpectralSpace(const Mesh& mesh, const Communicator& comm,
                AreaCorrection correction = AreaCorrection::none)
      : SpectralSpace(mesh, Quadrature::gauss_lobatto(Nq), comm, correction) {
    static_assert(Nq != dynamic, "A space with a dynamic Nq needs a Quadrature.");
  }

  /// A space with the quadrature's nodes, whole on this process.
  SpectralSpace(const Mesh& mesh, const Quadrature& quadrature,
                AreaCorrection correction = AreaCorrection::none)
      : SpectralSpace(mesh, quadrature, Communicator(), correction) {}
  /// A space with `Nq` Gauss-Lobatto nodes, whole on this process.
  explicit SpectralSpace(const Mesh& mesh, AreaCorrection correction = AreaCorrection::none)
      : SpectralSpace(mesh, Communicator(), correction) {}

  /// The memory that such a space would take on this rank, without building it.
  static double bytes_needed(const Mesh& mesh, const Quadrature& quadrature,
                             const Communicator& comm = {}) {
    return detail::grid_bytes({mesh, quadrature, AreaCorrection::none, comm}, sizeof(T));
  }

  /// Collective: the same space, in which only the active columns take part. Of two masks, both
  /// hold. Fields on it, and spaces that are extruded from it, have the mask too.
  SpectralSpace with_mask(const ColumnMask& columns) const {
    return SpectralSpace(Columns::make(*m_columns, columns));
  }
  /// The same space with all of its columns.
  const SpectralSpace& without_mask() const {
    if (!m_columns->mask) return *this;
    constexpr int type = Nq * 8 + static_cast<int>(detail::mesh_kind<Mesh>);
    return *m_columns->unmasked.template at<SpectralSpace>(
        type, [&] { return SpectralSpace(Columns::make(m_columns->grid)); });
  }

  /// The space itself, for code that takes any kind of space.
  const SpectralSpace& horizontal() const { return *this; }
  /// The mesh that the space is built on. It is an AnyMesh if the type says AnySurface or NoMesh.
  const auto& mesh() const {
    if constexpr (detail::is_mesh_tag<Mesh>) {
      return grid().recipe.mesh;
    } else {
      return std::get<Mesh>(grid().recipe.mesh);
    }
  }
  /// The nodes and weights along each direction of an element.
  const Quadrature& quadrature() const { return grid().recipe.quadrature; }
  /// How the metric is adjusted to the elements' true areas.
  AreaCorrection area_correction() const { return grid().recipe.correction; }

  /// The ranks that the space is spread over.
  const Communicator& comm() const { return grid().recipe.comm; }

  /// The number of elements on this rank. A space and its fields number them from 0.
  Index element_count() const { return grid().elements; }
  /// The mesh's number for the first of this rank's elements.
  Index first_element() const { return grid().recipe.part().first(); }
  /// The number of nodes along the first direction of an element.
  int ni() const { return grid().ni; }
  /// The number of nodes along the second direction of an element, which on a line is 1.
  int nj() const { return grid().nj; }
  /// The number of nodes in one element.
  int nodes_per_element() const { return ni() * nj(); }
  /// The number of nodes on this rank. A point that elements share counts once for each.
  Index node_count() const { return element_count() * nodes_per_element(); }

  /// The position of a node in one of this rank's elements.
  Point point(int i, int j, Index element) const {
    const std::vector<double>& nodes = quadrature().nodes();
    detail::check_node("point", site(), 0, i, j, element);
    return point_in(mesh(), first_element() + element, nodes[static_cast<std::size_t>(i)],
                    nodes[static_cast<std::size_t>(j)]);
  }

  /// Whether both are the same space, as those built from equal arguments are.
  bool operator==(const SpectralSpace& other) const {
    return combine(site(), other.site()) && same_mask(site().mask, other.site().mask);
  }
  /// Whether they are different spaces.
  bool operator!=(const SpectralSpace& other) const { return !(*this == other); }

  /// Prints a tree of what the space is built from.
  friend std::ostream& operator<<(std::ostream& out, const SpectralSpace& space) {
    return out << space.tree();
  }

  /// @cond
  // The rest is for the library's own use.

  /// The same space. `space_cast` checks that it may have this type.
  template <int OtherNq, class OtherMesh>
  SpectralSpace(detail::Retyped, const SpectralSpace<T, OtherNq, OtherMesh>& other)
      : m_columns(other.m_columns) {}

  const detail::Grid<T>& grid() const { return *m_columns->grid; }
  /// For each column on the device, or null without a mask.
  const std::uint8_t* active() const { return m_columns->active(); }
  detail::Site site() const { return m_columns->site(); }
  detail::Tree tree() const { return m_columns->tree(); }
  /// @endcond

 private:
  template <class, int, class>
  friend class SpectralSpace;

  using Columns = detail::Handle<detail::MaskedGrid<T>>;

  explicit SpectralSpace(const Columns& columns) : m_columns(columns) {}

  static const Quadrature& checked(const Quadrature& quadrature) {
    if (Nq != dynamic && quadrature.size() != Nq) {
      fail("SpectralSpace: the type has Nq = ", Nq, ", but the quadrature has ", quadrature.size(),
           " nodes. Make them agree, or use Nq = gnomon::dynamic.");
    }
    return quadrature;
  }

  Columns m_columns;
};

/// The typical horizontal distance between the nodes of a space of spectral elements, with or
/// without levels. It is `element_length_scale` over Nq - 1 if elements share nodes, else over Nq.
template <class Space>
double node_length_scale(const Space& space) {
  return element_length_scale(space.horizontal().mesh()) /
         space.horizontal().quadrature().distinct_nodes();
}

namespace detail {

/// Values on one kind spread over any later one, up to an extruded space.
enum class SpaceKind { none, horizontal, level, extruded, rectilinear };

template <class S>
constexpr SpaceKind kind_of = SpaceKind::none;
template <class T, int Nq, class Mesh>
inline constexpr SpaceKind kind_of<SpectralSpace<T, Nq, Mesh>> = SpaceKind::horizontal;

template <class S>
constexpr bool is_space = kind_of<S> != SpaceKind::none;

/// Whether its points are known to be longitudes and latitudes.
template <class Space>
constexpr bool is_sphere =
    std::is_same_v<typename Space::Mesh::template Point<double>, LonLat<double>>;

/// Whether the local frame is known to be the same at every node.
template <class Space>
constexpr bool is_plane = !is_sphere<Space> && !is_mesh_tag<typename Space::Mesh>;

template <class Space>
constexpr bool is_meshless = std::is_same_v<typename Space::Mesh, NoMesh>;

/// Refuses, in plain words, to go from node to node on a space that has no mesh.
template <class Space>
constexpr bool check_has_mesh() {
  static_assert(!is_meshless<Space>,
                "A space with NoMesh is a set of columns, with no horizontal metric, "
                "derivatives or DSS. Give it its mesh's type with space_cast.");
  return true;
}

/// An element's extents where the type fixes them, else `dynamic`.
template <class Space>
constexpr int static_nj = Space::dimension == 2 ? Space::static_nq : 1;
template <class Space>
constexpr int static_nodes = Space::static_nq * static_nj<Space>;

}  // namespace detail
}  // namespace gnomon
