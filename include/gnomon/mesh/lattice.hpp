// The columns of a rectilinear grid at one location, as a mesh: each is an element of one node.
#pragma once

#include <array>
#include <gnomon/geometry/point.hpp>
#include <gnomon/mesh/grid_axis.hpp>

namespace gnomon {

/// Columns are counted along x, then y.
class Lattice {
 public:
  static constexpr int dimension = 2;
  static constexpr int max_halo = 16;
  template <class T>
  using Point = XYPoint<T>;
  using Places = std::array<Place, 3>;

  Lattice(std::array<GridAxis, 3> axes, Index halo, const Places& places = {});
  Lattice at(const Places& places) const { return {m_axes, m_halo, places}; }

  // Directions are 0 for x, 1 for y and 2 for z.
  const GridAxis& axis(int direction) const { return m_axes[static_cast<std::size_t>(direction)]; }
  Place place(int direction) const { return m_places[static_cast<std::size_t>(direction)]; }
  int count(int direction) const { return axis(direction).count(place(direction)); }
  /// Whether the index along a direction leads to other values.
  bool varies(int direction) const {
    return place(direction) != Place::reduced && !axis(direction).is_flat();
  }

  const Places& places() const { return m_places; }
  int halo() const { return m_halo; }
  Index element_count() const { return Index{count(0)} * count(1); }

  /// Such as "(face, centre, centre)".
  std::string location() const;
  std::string description() const;
  /// Whether they differ in their location alone.
  bool has_cells_of(const Lattice& other) const {
    return m_axes == other.m_axes && m_halo == other.m_halo;
  }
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
