// Spaces with levels: a column of cells on every node of a horizontal space, and one level of that.
#pragma once

#include <gnomon/geometry/extruded_metric.hpp>
#include <gnomon/space/spectral_space.hpp>

namespace gnomon {

/// A space with a column of cells on every node of a horizontal space. Its points are either the
/// centres of the cells, as they are at first, or the faces between them. It is a handle: copies
/// share the space.
template <class HorizontalSpace, class GroundType = Flat>
class ExtrudedSpace {
  static_assert(detail::kind_of<HorizontalSpace> == detail::SpaceKind::horizontal,
                "A space is extruded from a SpectralSpace.");
  static_assert(std::is_same_v<GroundType, Flat> || std::is_same_v<GroundType, GalChen> ||
                    std::is_same_v<GroundType, Sloped>,
                "An extruded space's ground is Flat, GalChen or Sloped.");

 public:
  /// The type of the horizontal space under the columns.
  using Horizontal = HorizontalSpace;
  /// The kind of ground that kernels are compiled for: Flat, GalChen or Sloped.
  using Ground = GroundType;
  /// The precision of the space and of its fields: `float` or `double`.
  using Real = typename Horizontal::Real;
  /// The type of the horizontal mesh.
  using Mesh = typename Horizontal::Mesh;
  /// The horizontal axes of the local frame that the space extends along.
  using Axes = typename Horizontal::Axes;
  /// The type of a node's position, as the host computes it.
  using Point = decltype(with_height(typename Horizontal::Point{}, 0.0));
  /// The number of horizontal directions: 1 on a line, and otherwise 2.
  static constexpr int dimension = Horizontal::dimension;
  /// The number of nodes along each direction of an element if the type fixes it, or else
  /// `dynamic`.
  static constexpr int static_nq = Horizontal::static_nq;

  /// The centres of these levels over a horizontal space. The options are a Depth, a Terrain and a
  /// ColumnMask, in any order.
  template <class... Options>
  ExtrudedSpace(const Horizontal& horizontal, const Levels& levels, const Options&... options)
      : ExtrudedSpace(masked(horizontal, options...),
                      recipe_of(horizontal.grid().recipe, levels, options...)) {}

  /// The same space, on the centres of the cells.
  ExtrudedSpace centres() const { return on(Staggering::centres); }
  /// The same space, on the faces between the cells.
  ExtrudedSpace faces() const { return on(Staggering::faces); }
  /// The same space, on centres or on faces.
  ExtrudedSpace on(Staggering staggering) const {
    ExtrudedSpace other = *this;
    other.m_staggering = staggering;
    return other;
  }

  /// The same levels over all the columns.
  ExtrudedSpace without_mask() const {
    ExtrudedSpace other = *this;
    other.m_horizontal = m_horizontal.without_mask();
    return other;
  }

  /// The horizontal space under the columns. It has this space's mask.
  const Horizontal& horizontal() const { return m_horizontal; }
  /// The cells of a column, before any terrain moves them.
  const Levels& levels() const { return m_layers->recipe.levels; }
  /// Whether the points are centres or faces.
  Staggering staggering() const { return m_staggering; }
  /// The number of centres or of faces in a column, whichever this space is on.
  int level_count() const { return m_layers->recipe.count(m_staggering); }

  /// The ranks that the space is spread over.
  const Communicator& comm() const { return m_horizontal.comm(); }
  /// The number of elements on this rank. A space and its fields number them from 0.
  Index element_count() const { return m_horizontal.element_count(); }
  /// The mesh's number for the first of this rank's elements.
  Index first_element() const { return m_horizontal.first_element(); }
  /// The number of nodes along the first direction of an element.
  int ni() const { return m_horizontal.ni(); }
  /// The number of nodes along the second direction of an element, which on a line is 1.
  int nj() const { return m_horizontal.nj(); }
  /// The number of nodes in one element, on one level.
  int nodes_per_element() const { return m_horizontal.nodes_per_element(); }
  /// The number of nodes on this rank, on all levels.
  Index node_count() const { return m_horizontal.node_count() * level_count(); }

  /// The position and the height of a node in one of this rank's elements.
  Point point(int level, int i, int j, Index element) const {
    const auto below = m_horizontal.point(i, j, element);
    const Index column = element * nodes_per_element() + j * ni() + i;
    return with_height(below, m_layers->recipe.height(m_staggering, level, column));
  }

  /// Whether both are the same space, as those built from equal arguments, with one staggering,
  /// are.
  bool operator==(const ExtrudedSpace& other) const { return combine(site(), other.site()); }
  /// Whether they are different spaces.
  bool operator!=(const ExtrudedSpace& other) const { return !(*this == other); }

  /// Prints a tree of what the space is built from.
  friend std::ostream& operator<<(std::ostream& out, const ExtrudedSpace& space) {
    return out << space.tree();
  }

  /// @cond
  // The rest is for the library's own use.

  ExtrudedSpace(const Horizontal& horizontal, detail::VerticalRecipe recipe)
      : m_horizontal(horizontal),
        m_layers(detail::Handle<detail::Layers<Real>>::make(horizontal.grid().recipe,
                                                            std::move(recipe))) {
    prepare_ground("ExtrudedSpace");
  }

  /// The same space. `space_cast` checks that it may have this type.
  template <class OtherHorizontal, class OtherGround>
  ExtrudedSpace(detail::Retyped tag, const ExtrudedSpace<OtherHorizontal, OtherGround>& other)
      : m_horizontal(tag, other.m_horizontal),
        m_layers(other.m_layers),
        m_staggering(other.m_staggering) {}

  /// Throws unless the levels suit the type's ground.
  void prepare_ground(const char* operation) const {
    m_layers->prepare_ground(operation, grid().recipe,
                             std::is_same_v<Ground, Flat>      ? detail::GroundKind::flat
                             : std::is_same_v<Ground, GalChen> ? detail::GroundKind::gal_chen
                                                               : detail::GroundKind::sloped);
  }

  const detail::Grid<Real>& grid() const { return m_horizontal.grid(); }
  const detail::Layers<Real>& layers() const { return *m_layers; }
  detail::Site site() const {
    return m_horizontal.site().with_levels(&m_layers->recipe, m_staggering);
  }
  detail::Tree tree() const { return extruded_tree(horizontal().tree(), site()); }
  /// @endcond

 private:
  template <class, class>
  friend class ExtrudedSpace;

  template <class... Options>
  static detail::VerticalRecipe recipe_of([[maybe_unused]] const detail::Recipe& horizontal,
                                          const Levels& levels, const Options&... options) {
    static_assert(((std::is_same_v<Options, Depth> || std::is_same_v<Options, Terrain> ||
                    std::is_same_v<Options, ColumnMask>)&&...),
                  "An extruded space's options are a Depth, a Terrain and a ColumnMask.");
    static_assert(!std::is_same_v<Ground, Flat> || !(std::is_same_v<Options, Terrain> || ...),
                  "A space with terrain has the type ExtrudedSpace<Horizontal, Sloped>.");
    detail::VerticalRecipe recipe{levels};
    [[maybe_unused]] const auto add = [&](const auto& option) {
      if constexpr (!is_mask<decltype(option)>) recipe.add(horizontal, option);
    };
    (add(options), ...);
    return recipe;
  }

  template <class... Options>
  static Horizontal masked(Horizontal columns, const Options&... options) {
    [[maybe_unused]] const auto add = [&](const auto& option) {
      if constexpr (is_mask<decltype(option)>) columns = columns.with_mask(option);
    };
    (add(options), ...);
    return columns;
  }

  template <class Option>
  static constexpr bool is_mask = std::is_same_v<Option, const ColumnMask&>;

  Horizontal m_horizontal;
  detail::Handle<detail::Layers<Real>> m_layers;
  Staggering m_staggering = Staggering::centres;
};

/// The ground is Sloped if a Terrain is among the options, and otherwise Flat.
template <class Horizontal, class... Options>
ExtrudedSpace(const Horizontal&, const Levels&, const Options&...)
    -> ExtrudedSpace<Horizontal,
                     std::conditional_t<(std::is_same_v<Options, Terrain> || ...), Sloped, Flat>>;

/// One level of an extruded space, which is the space of `level(x, k)`. Any two levels of one
/// extruded space and staggering combine.
template <class ExtrudedType>
class LevelSpace {
 public:
  /// The type of the space that this is a level of.
  using Extruded = ExtrudedType;
  /// The type of the horizontal space under the level.
  using Horizontal = typename Extruded::Horizontal;
  /// The precision of the space and of its fields: `float` or `double`.
  using Real = typename Extruded::Real;
  /// The type of the horizontal mesh.
  using Mesh = typename Extruded::Mesh;
  /// The horizontal axes of the local frame that the space extends along.
  using Axes = typename Extruded::Axes;
  /// The type of a node's position, as the host computes it.
  using Point = typename Extruded::Point;
  /// The number of horizontal directions: 1 on a line, and otherwise 2.
  static constexpr int dimension = Extruded::dimension;
  /// The number of nodes along each direction of an element if the type fixes it, or else
  /// `dynamic`.
  static constexpr int static_nq = Extruded::static_nq;

  /// A level of a space's centres or faces, counted from 0 at the bottom. Throws if there is none.
  LevelSpace(const Extruded& extruded, int level) : m_extruded(extruded), m_level(level) {
    if (level < 0 || level >= extruded.level_count()) {
      fail("There is no level ", level, ": the ", detail::name_of(extruded.staggering()),
           " are 0 to ", extruded.level_count() - 1, ".");
    }
  }

  /// The space that this is a level of.
  const Extruded& extruded() const { return m_extruded; }
  /// The horizontal space under the level. It has this space's mask.
  const Horizontal& horizontal() const { return m_extruded.horizontal(); }
  /// The number of the level, from 0 at the bottom.
  int level() const { return m_level; }

  /// The ranks that the space is spread over.
  const Communicator& comm() const { return horizontal().comm(); }
  /// The number of elements on this rank. A space and its fields number them from 0.
  Index element_count() const { return horizontal().element_count(); }
  /// The mesh's number for the first of this rank's elements.
  Index first_element() const { return horizontal().first_element(); }
  /// The number of nodes along the first direction of an element.
  int ni() const { return horizontal().ni(); }
  /// The number of nodes along the second direction of an element, which on a line is 1.
  int nj() const { return horizontal().nj(); }
  /// The number of nodes in one element.
  int nodes_per_element() const { return horizontal().nodes_per_element(); }
  /// The number of nodes on this rank. A point that elements share counts once for each.
  Index node_count() const { return horizontal().node_count(); }
  /// The position and the height of a node in one of this rank's elements.
  Point point(int i, int j, Index element) const {
    return m_extruded.point(m_level, i, j, element);
  }

  /// Whether both are the same space, as one level of equal spaces is.
  bool operator==(const LevelSpace& other) const {
    return m_level == other.m_level && m_extruded == other.m_extruded;
  }
  /// Whether they are different spaces.
  bool operator!=(const LevelSpace& other) const { return !(*this == other); }

  /// Prints a tree of what the space is built from.
  friend std::ostream& operator<<(std::ostream& out, const LevelSpace& space) {
    return out << space.tree();
  }

  /// @cond
  // The rest is for the library's own use.

  const detail::Grid<Real>& grid() const { return m_extruded.grid(); }
  const detail::Layers<Real>& layers() const { return m_extruded.layers(); }
  detail::Site site() const {
    return horizontal().site().with_levels(&layers().recipe, m_extruded.staggering(), m_level);
  }
  detail::Tree tree() const { return extruded_tree(horizontal().tree(), site()); }
  /// @endcond

 private:
  Extruded m_extruded;
  int m_level;
};

/// A space of independent points. A point's `x` is its number, and its area is 1.
template <class T>
using PointSpace = SpectralSpace<T, 1, Interval>;
/// A space of independent columns, each on a point of a PointSpace.
template <class T>
using ColumnSpace = ExtrudedSpace<PointSpace<T>>;

/// A space of so many independent points, spread over the ranks of `comm`.
template <class T>
PointSpace<T> point_space(Index count = 1, const Communicator& comm = {}) {
  return {Interval::points(count), Quadrature::gauss(1), comm};
}

/// A space of so many independent columns, spread over the ranks of `comm`.
template <class T>
ColumnSpace<T> column_space(const Levels& levels, Index count = 1, const Communicator& comm = {}) {
  return {point_space<T>(count, comm), levels};
}

/// A space of independent points at given longitudes and latitudes. A point's area is 1.
template <class T>
using PointCloudSpace = SpectralSpace<T, 1, PointCloud>;
/// A space of independent columns at given longitudes and latitudes.
template <class T>
using MultiColumnSpace = ExtrudedSpace<PointCloudSpace<T>>;

/// A space with a point at each place of a cloud, spread over the ranks of `comm`.
template <class T>
PointCloudSpace<T> point_space(const PointCloud& cloud, const Communicator& comm = {}) {
  return {cloud, Quadrature::gauss(1), comm};
}

/// A space with a column at each place of a cloud, spread over the ranks of `comm`.
template <class T>
MultiColumnSpace<T> column_space(const Levels& levels, const PointCloud& cloud,
                                 const Communicator& comm = {}) {
  return {point_space<T>(cloud, comm), levels};
}

namespace detail {

template <class Horizontal, class Ground>
inline constexpr SpaceKind kind_of<ExtrudedSpace<Horizontal, Ground>> = SpaceKind::extruded;
template <class Extruded>
inline constexpr SpaceKind kind_of<LevelSpace<Extruded>> = SpaceKind::level;

template <class Space>
constexpr bool is_horizontal = kind_of<Space> == SpaceKind::horizontal;
template <class Space>
constexpr bool is_level = kind_of<Space> == SpaceKind::level;
template <class Space>
constexpr bool is_extruded = kind_of<Space> == SpaceKind::extruded;

/// It has one value for each column.
template <class Space>
constexpr bool is_surface = is_horizontal<Space> || is_level<Space>;

template <class Space>
constexpr bool is_sloped = false;
template <class Horizontal, class Ground>
inline constexpr bool is_sloped<ExtrudedSpace<Horizontal, Ground>> = !std::is_same_v<Ground, Flat>;

template <class Space>
constexpr bool is_gal_chen = false;
template <class Horizontal>
inline constexpr bool is_gal_chen<ExtrudedSpace<Horizontal, GalChen>> = true;

}  // namespace detail
}  // namespace gnomon
