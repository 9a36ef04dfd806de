#include <gnomon/core/error.hpp>
#include <gnomon/mesh/grid_axis.hpp>

namespace gnomon {
namespace {

int wrapped(int index, int period) { return (index % period + period) % period; }

}  // namespace

GridAxis::GridAxis(Topology topology, const Levels& cells)
    : m_topology(topology),
      m_cells(std::make_shared<const Levels>(is_bounded() ? cells : cells.periodic())) {}

GridAxis GridAxis::bounded(double start, double end, int cells, const Stretching& stretching) {
  return {Topology::bounded, Levels(start, end, cells, stretching)};
}

GridAxis GridAxis::bounded(std::vector<double> faces) {
  return {Topology::bounded, Levels::from_faces(std::move(faces))};
}

GridAxis GridAxis::periodic(double start, double end, int cells, const Stretching& stretching) {
  return {Topology::periodic, Levels(start, end, cells, stretching)};
}

GridAxis GridAxis::periodic(std::vector<double> faces) {
  return {Topology::periodic, Levels::from_faces(std::move(faces))};
}

GridAxis GridAxis::flat() { return {Topology::flat, Levels(-0.5, 0.5, 1)}; }

double GridAxis::face(int index) const {
  if (index < 0) return 2 * m_cells->bottom() - face(-index);
  if (index > cell_count()) return 2 * m_cells->top() - face(2 * cell_count() - index);
  return m_cells->faces()[static_cast<std::size_t>(index)];
}

double GridAxis::cell_size(int index) const {
  const int count = cell_count(), turn = wrapped(index, is_bounded() ? 2 * count : count);
  const int cell = turn < count ? turn : 2 * count - 1 - turn;
  return face(cell + 1) - face(cell);
}

double GridAxis::position(Place place, int index) const {
  if (place == Place::reduced || is_flat()) return (m_cells->bottom() + m_cells->top()) / 2;
  if (!is_bounded()) index = wrapped(index, cell_count());
  return place == Place::face ? face(index) : (face(index) + face(index + 1)) / 2;
}

double GridAxis::spacing(Place place, int index) const {
  if (place == Place::reduced) return 1;
  return place == Place::centre ? cell_size(index) : (cell_size(index - 1) + cell_size(index)) / 2;
}

double GridAxis::weight(Place place, int index) const {
  const bool on_wall = place == Place::face && is_bounded() && index % cell_count() == 0;
  return spacing(place, index) / (on_wall ? 2 : 1);
}

std::string GridAxis::description() const { return is_flat() ? "flat" : m_cells->description(); }

bool GridAxis::operator==(const GridAxis& other) const {
  return m_topology == other.m_topology && (m_cells == other.m_cells || *m_cells == *other.m_cells);
}

}  // namespace gnomon
