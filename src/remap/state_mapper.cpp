#include <gnomon/remap/state_mapper.hpp>

#include "../io/shown_field.hpp"
#include "level_change.hpp"

namespace gnomon {
namespace {

// Such as "_2". It counts a file's sets of levels, so no choice of fields changes it.
std::string number_of_levels(const StateFile& file, const Levels& own) {
  std::vector<Levels> earlier;
  for (const std::string& name : file.field_names()) {
    const std::optional<Levels> levels = file.levels(name);
    if (levels == own) break;
    if (levels && levels->cell_count() > 1 &&
        std::find(earlier.begin(), earlier.end(), *levels) == earlier.end())
      earlier.push_back(*levels);
  }
  return earlier.empty() ? "" : concatenate('_', earlier.size() + 1);
}

// Each element is cut into so many equal cells.
MapAxis cells_in_elements(const Interval& line, int cells) {
  MapAxis all{{}, {line.start()}};
  for (Index element = 0; element < line.element_count(); ++element) {
    const MapAxis own = MapAxis::even(line.edge(element), line.edge(element + 1), cells);
    all.centres.insert(all.centres.end(), own.centres.begin(), own.centres.end());
    all.edges.insert(all.edges.end(), own.edges.begin() + 1, own.edges.end());
  }
  return all;
}

}  // namespace

MapGrid grid_over(const AnyMesh& mesh, const Quadrature& nodes, int columns, int rows) {
  detail::check_is_surface("grid_over", mesh);
  const int steps = nodes.distinct_nodes();
  const auto count = [&](int given, Index elements) {
    return given != 0 ? given : static_cast<int>(std::min<Index>(elements * steps, 1 << 30));
  };
  const auto along = [&](const Interval& line, int given) {
    if (given == 0 && line.is_stretched()) return cells_in_elements(line, steps);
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
    if (std::get<Lattice>(mesh).place(direction) == Place::reduced) {
      MapAxis whole = MapAxis::even(axis.cells().bottom(), axis.cells().top(), 1);
      whole.is_reduced = true;
      return whole;
    }
    if (given != 0) return MapAxis::even(axis.cells().bottom(), axis.cells().top(), given);
    const bool on_faces = std::get<Lattice>(mesh).place(direction) == Place::face;
    return detail::points_along(axis, on_faces ? Place::face : Place::centre);
  };
  return MapGrid::plane(cells(0, columns), cells(1, rows));
}

std::vector<MapValues> StateMapper::operator()(const StateFile& file, const std::string& field,
                                               const std::vector<double>& heights) {
  using namespace detail;
  const StoredSpace space = file.catalog().member(field).field.site.load();
  const Site site = space.site();
  const RemapSource source = [&] {
    const ShownField shown = shown_field(file, field, space);
    return remap_source_of(field, site, shown.type.components(), shown.values);
  }();

  auto known = std::find_if(m_remappers.begin(), m_remappers.end(),
                            [&](const auto& entry) { return entry.first == space.horizontal; });
  if (known == m_remappers.end())
    known = m_remappers.emplace(known, space.horizontal, Remapper(site, m_grid, m_method));

  const MapLevels own = own_levels(site);
  MapLevels onto;
  if (own.kind != MapLevels::Kind::none && !heights.empty()) {
    onto = {MapLevels::Kind::height, heights};
  } else if (own.kind == MapLevels::Kind::following) {
    onto = {MapLevels::Kind::height, LevelHeights(site).over(site.vertical->levels.bottom())};
  }
  std::vector<MapValues> maps = known->second.remap(source, onto);
  const auto units = file.info().units.find(field);
  for (MapValues& map : maps) {
    if (units != file.info().units.end()) map.units = units->second;
    if (own.kind != MapLevels::Kind::none && heights.empty())
      map.levels.suffix = number_of_levels(file, site.vertical->levels) + own.suffix;
  }
  return maps;
}

}  // namespace gnomon
