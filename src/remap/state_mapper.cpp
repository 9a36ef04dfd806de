#include <gnomon/remap/state_mapper.hpp>

#include "../io/catalog.hpp"
#include "../io/frames.hpp"
#include "plan.hpp"

namespace gnomon {

MapGrid grid_over(const AnyMesh& mesh, const Quadrature& nodes, int columns, int rows) {
  const int steps = nodes.size() - int{nodes.kind() == Quadrature::Kind::gauss_lobatto};
  const auto count = [&](int given, Index elements) {
    return given != 0 ? given : static_cast<int>(std::min<Index>(elements * steps, 1 << 30));
  };
  const auto along = [&](const Interval& line, int given) {
    return MapAxis::even(line.start(), line.end(), count(given, line.element_count()));
  };
  if (const auto* sphere = std::get_if<CubedSphere>(&mesh))
    return MapGrid::lon_lat(count(columns, 4 * sphere->panel_size()),
                            count(rows, 2 * sphere->panel_size()));
  if (const auto* line = std::get_if<Interval>(&mesh)) return MapGrid::plane(along(*line, columns));
  if (const auto* rectangle = std::get_if<Rectangle>(&mesh))
    return MapGrid::plane(along(rectangle->x(), columns), along(rectangle->y(), rows));
  const auto cells = [&](int direction, int given) {
    const GridAxis& axis = std::get<Lattice>(mesh).axis(direction);
    if (axis.is_flat()) return MapAxis::at({0});
    if (given != 0) return MapAxis::even(axis.cells().bottom(), axis.cells().top(), given);
    MapAxis own{{}, axis.cells().faces()};
    for (int k = 0; k < axis.cell_count(); ++k)
      own.centres.push_back(axis.position(Place::centre, k));
    return own;
  };
  return MapGrid::plane(cells(0, columns), cells(1, rows));
}

std::vector<MapValues> StateMapper::operator()(const StateFile& file, const std::string& field,
                                               const std::vector<double>& heights) {
  using namespace detail;
  const StoredMember member = file.catalog().member(field);
  const StoredSpace space = member.field.site.load();
  const Site site = space.site();
  const ValueType type = in_frame(Frame::local, site, member.type);
  const Buffer<double> values = to_device(field, member.read(space, type));

  auto known = std::find_if(m_remappers.begin(), m_remappers.end(),
                            [&](const auto& entry) { return entry.first == space.horizontal; });
  if (known == m_remappers.end())
    known = m_remappers.emplace(known, space.horizontal, Remapper(site, m_grid, m_method));

  const Index levels = site.level_count(),
              runs = space.horizontal.nodes() * static_cast<Index>(type.size());
  const Runs<double> laid_out{
      values.data(), levels, runs, element_count(space.horizontal.mesh), levels, levels * runs};
  MapLevels onto = own_levels(site);
  if (onto.kind == MapLevels::Kind::following ||
      (onto.kind == MapLevels::Kind::height && !heights.empty())) {
    onto = {MapLevels::Kind::height, heights.empty() ? onto.values : heights};
  } else {
    onto = {};
  }
  std::vector<MapValues> maps =
      known->second.remap({field, site, type.components(), laid_out}, onto);
  if (const auto units = file.info().units.find(field); units != file.info().units.end()) {
    for (MapValues& map : maps) map.units = units->second;
  }
  return maps;
}

}  // namespace gnomon
