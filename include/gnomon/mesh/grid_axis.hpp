// One direction of a rectilinear grid.
#pragma once

#include <gnomon/mesh/levels.hpp>
#include <memory>

namespace gnomon {

/// Where values lie along a direction. Face n is the lower face of cell n.
enum class Place {
  centre,   ///< There is a value midway between each two faces.
  face,     ///< There is a value on each face.
  reduced,  ///< There is one value for the whole direction, as after an average.
};

/// The cells along one direction of a rectilinear grid. It is a handle: copies share the faces.
class GridAxis {
 public:
  /// How a direction ends.
  enum class Topology {
    bounded,   ///< It has a wall at each end.
    periodic,  ///< Its end is joined to its start.
    flat,      ///< Nothing varies along it.
  };

  /// A direction with a wall at each end.
  static GridAxis bounded(double start, double end, int cells,
                          const Stretching& stretching = Stretching::uniform());
  /// A direction with these rising faces, of which the first and the last are walls.
  static GridAxis bounded(std::vector<double> faces);
  /// A direction whose end is joined to its start.
  static GridAxis periodic(double start, double end, int cells,
                           const Stretching& stretching = Stretching::uniform());
  /// A direction with these rising faces, of which the last is the first again.
  static GridAxis periodic(std::vector<double> faces);
  /// A direction along which nothing varies. It has one cell, of size 1, at 0.
  static GridAxis flat();

  /// How this direction ends.
  Topology topology() const { return m_topology; }
  /// Whether there is a wall at each end.
  bool is_bounded() const { return m_topology == Topology::bounded; }
  /// Whether nothing varies along this direction.
  bool is_flat() const { return m_topology == Topology::flat; }
  /// The cells, whose faces are positions along this direction.
  const Levels& cells() const { return *m_cells; }
  /// The number of cells, over all ranks.
  int cell_count() const { return m_cells->cell_count(); }
  /// The number of points at a place. Between walls there is one more face than there are cells.
  int count(Place place) const {
    return place == Place::reduced ? 1 : cell_count() + int{place == Place::face && is_bounded()};
  }

  /// The coordinate of a point. Any index will do: a periodic direction wraps, and the cells past a
  /// wall mirror those inside.
  double position(Place place, int index) const;
  /// The size of a cell, or at a face the distance between the centres on its sides. It is 1 where
  /// the direction is reduced. Any index will do, as for `position`.
  double spacing(Place place, int index) const;
  /// The length that a point stands for in an integral: its spacing, or half that on a wall.
  double weight(Place place, int index) const;

  /// Says what it is in words, for messages.
  std::string description() const;
  /// Whether both have the same topology and faces.
  bool operator==(const GridAxis& other) const;

 private:
  GridAxis(Topology topology, const Levels& cells);
  double face(int index) const;
  double cell_size(int index) const;

  Topology m_topology;
  std::shared_ptr<const Levels> m_cells;
};

}  // namespace gnomon
