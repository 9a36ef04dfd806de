// One direction of a rectilinear grid.
#pragma once

#include <gnomon/mesh/levels.hpp>
#include <memory>

namespace gnomon {

/// Where values lie along a direction. Face n is the lower face of cell n.
enum class Place {
  centre,
  face,
  reduced,  ///< one value for the whole direction, as after an average
};

/// A handle: copies share the faces.
class GridAxis {
 public:
  enum class Topology { bounded, periodic, flat };

  /// With a wall at each end.
  static GridAxis bounded(double start, double end, int cells,
                          const Stretching& stretching = Stretching::uniform());
  static GridAxis bounded(std::vector<double> faces);
  /// The last face is the first again.
  static GridAxis periodic(double start, double end, int cells,
                           const Stretching& stretching = Stretching::uniform());
  static GridAxis periodic(std::vector<double> faces);
  /// Nothing varies along it. It has one cell, of size 1, at 0.
  static GridAxis flat();

  Topology topology() const { return m_topology; }
  bool is_bounded() const { return m_topology == Topology::bounded; }
  bool is_flat() const { return m_topology == Topology::flat; }
  const Levels& cells() const { return *m_cells; }
  int cell_count() const { return m_cells->cell_count(); }
  /// Of the points at a place.
  int count(Place place) const {
    return place == Place::reduced ? 1 : cell_count() + int{place == Place::face && is_bounded()};
  }

  // These take any index. A periodic direction wraps, and the cells past a wall mirror those
  // inside.

  double position(Place place, int index) const;
  /// The size of a cell; at a face, the distance between the centres on its sides; else 1.
  double spacing(Place place, int index) const;
  /// The length that a point stands for in an integral: its spacing, or half that on a wall.
  double weight(Place place, int index) const;

  std::string description() const;
  bool operator==(const GridAxis& other) const;

 private:
  GridAxis(Topology topology, const Levels& cells);
  double face(int index) const;
  double cell_size(int index) const;

  Topology m_topology;
  std::shared_ptr<const Levels> m_cells;
};

}  // namespace gnomon
