// A horizontal space of spectral elements: a mesh, the nodes in each element, and their metric.
#pragma once

#include <gnomon/core/error.hpp>
#include <gnomon/geometry/metric.hpp>
#include <gnomon/space/detail/masked_grid.hpp>

namespace gnomon {

/// In place of a node count: the count is given at run time. Kernels are then slower.
constexpr int dynamic = 0;

namespace detail {

struct Retyped {};

enum class MeshKind { interval, rectangle, sphere, any_surface, none };

template <class Mesh>
constexpr MeshKind mesh_kind = std::is_same_v<Mesh, Interval>      ? MeshKind::interval
                               : std::is_same_v<Mesh, Rectangle>   ? MeshKind::rectangle
                               : std::is_same_v<Mesh, CubedSphere> ? MeshKind::sphere
                               : std::is_same_v<Mesh, AnySurface>  ? MeshKind::any_surface
                                                                   : MeshKind::none;

}  // namespace detail

/// A handle: copies share the space. `T` is `float` or `double`, and `Nq` the number of nodes
/// along each direction of an element. Given a communicator, it is spread over those ranks, which
/// must all build it, and each holds one run of the mesh's elements.
template <class T, int Nq = dynamic, class MeshType = CubedSphere>
class SpectralSpace {
  static_assert(std::is_same_v<T, float> || std::is_same_v<T, double>,
                "A space's precision is float or double.");
  static_assert(Nq >= 0 && Nq <= Quadrature::max_nodes, "Nq must be 1 to 32, or gnomon::dynamic.");

 public:
  using Real = T;
  using Horizontal = SpectralSpace;
  using Mesh = MeshType;
  /// A position as the host computes it.
  using Point = typename Mesh::template Point<double>;
  static constexpr int dimension = Mesh::dimension;
  /// The axes of the local frame that the space extends along.
  using Axes = std::conditional_t<dimension == 2, basis::UV, basis::U>;
  static constexpr int static_nq = Nq;

  SpectralSpace(const Mesh& mesh, const Quadrature& quadrature, const Communicator& comm,
                AreaCorrection correction = AreaCorrection::none)
      : m_columns(Columns::make(detail::Recipe{mesh, checked(quadrature), correction, comm})) {}

  /// With `Nq` Gauss-Lobatto nodes.
  SpectralSpace(const Mesh& mesh, const Communicator& comm,
                AreaCorrection correction = AreaCorrection::none)
      : SpectralSpace(mesh, Quadrature::gauss_lobatto(Nq), comm, correction) {
    static_assert(Nq != dynamic, "A space with a dynamic Nq needs a Quadrature.");
  }

  // The same two, whole on this process.
  SpectralSpace(const Mesh& mesh, const Quadrature& quadrature,
                AreaCorrection correction = AreaCorrection::none)
      : SpectralSpace(mesh, quadrature, Communicator(), correction) {}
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

  /// Itself, for code that takes any kind of space.
  const SpectralSpace& horizontal() const { return *this; }
  /// An AnyMesh if the type says AnySurface or NoMesh.
  const auto& mesh() const {
    if constexpr (detail::is_mesh_tag<Mesh>) {
      return grid().recipe.mesh;
    } else {
      return std::get<Mesh>(grid().recipe.mesh);
    }
  }
  const Quadrature& quadrature() const { return grid().recipe.quadrature; }
  AreaCorrection area_correction() const { return grid().recipe.correction; }

  const Communicator& comm() const { return grid().recipe.comm; }

  /// On this rank. A space and its fields number them from 0; the mesh from `first_element()`.
  Index element_count() const { return grid().elements; }
  Index first_element() const { return grid().recipe.part().first(); }
  /// The nodes of an element along its first and second direction. On a line `nj()` is 1.
  int ni() const { return grid().ni; }
  int nj() const { return grid().nj; }
  int nodes_per_element() const { return ni() * nj(); }
  /// On this rank. A point that elements share counts once for each.
  Index node_count() const { return element_count() * nodes_per_element(); }

  /// The position of a node.
  Point point(int i, int j, Index element) const {
    const std::vector<double>& nodes = quadrature().nodes();
    detail::check_node("point", site(), 0, i, j, element);
    return point_in(mesh(), first_element() + element, nodes[static_cast<std::size_t>(i)],
                    nodes[static_cast<std::size_t>(j)]);
  }

  /// Spaces built from equal arguments are the same space.
  bool operator==(const SpectralSpace& other) const {
    return combine(site(), other.site()) && same_mask(site().mask, other.site().mask);
  }
  bool operator!=(const SpectralSpace& other) const { return !(*this == other); }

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

namespace detail {

/// Values on one kind spread over any later one, up to an extruded space.
enum class SpaceKind { none, horizontal, level, extruded, rectilinear };

template <class S>
constexpr SpaceKind kind_of = SpaceKind::none;
template <class T, int Nq, class Mesh>
inline constexpr SpaceKind kind_of<SpectralSpace<T, Nq, Mesh>> = SpaceKind::horizontal;

template <class S>
constexpr bool is_space = kind_of<S> != SpaceKind::none;

template <class Space>
constexpr bool is_sphere = std::is_same_v<typename Space::Mesh, CubedSphere>;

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
