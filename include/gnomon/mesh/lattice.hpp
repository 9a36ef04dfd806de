// The columns of a rectilinear grid at one location, as a mesh: each is an element of one node.
#pragma once

#include <array>
#include <gnomon/geometry/point.hpp>
#include <gnomon/mesh/grid_axis.hpp>

namespace gnomon {

/// The mesh of a rectilinear grid at one location. Its elements are the columns, counted along x
/// and then y. A direction is 0 for x, 1 for y and 2 for z.
class Lattice {
 public:
  /// The number of horizontal directions.
  static constexpr int dimension = 2;
  /// The widest halo that a grid may have, in cells.
  static constexpr int max_halo = 16;
  /// The type of a position on the mesh.
  template <class T>
  using Point = XYPoint<T>;
  /// A location: where values lie along x, y and z.
  using Places = std::array<Place, 3>;

  /// The cells of three axes, with a halo of so many cells. By default values lie at the centres.
  Lattice(std::array<GridAxis, 3> axes, Index halo, const Places& places = {});
  /// The same cells, with values at another location.
  Lattice at(const Places& places) const { return {m_axes, m_halo, places}; }

  /// The cells along a direction.
  const GridAxis& axis(int direction) const { return m_axes[static_cast<std::size_t>(direction)]; }
  /// Where values lie along a direction.
  Place place(int direction) const { return m_places[static_cast<std::size_t>(direction)]; }
  /// The number of points along a direction, over all ranks.
  int count(int direction) const { return axis(direction).count(place(direction)); }
  /// Whether the index along a direction leads to other values.
  bool varies(int direction) const {
    return place(direction) != Place::reduced && !axis(direction).is_flat();
  }

  /// Where values lie along each direction.
  const Places& places() const { return m_places; }
  /// How many cells past its own an expression may read.
  int halo() const { return m_halo; }
  /// The number of columns, over all ranks.
  Index element_count() const { return Index{count(0)} * count(1); }

  /// Says where values lie, such as "(face, centre, centre)".
  std::string location() const;
  /// Says what it is in words, for messages.
  std::string description() const;
  /// Whether both are the same but for their locations.
  bool has_cells_of(const Lattice& other) const {
    return m_axes == other.m_axes && m_halo == other.m_halo;
  }
  /// Whether both have the same axes, halo and location.
  bool operator==(const Lattice& other) const {
    return has_cells_of(other) && m_places == other.m_places;
  }

 private:
  std::array<GridAxis, 3> m_axes;
  int m_halo;
  Places m_places;
};

namespace detail {

constexpr const char* direction_names[] = {"x", "y", "z"};
constexpr const char* place_names[] = {"centre", "face", "reduced"};

}  // namespace detail
}  // namespace gnomon
