#include <gnomon/core/error.hpp>
#include <gnomon/remap/map_values.hpp>

#include "map_support.hpp"

namespace gnomon {
namespace {

template <class Point, class Read>
UVVector<double> tangent_at(const std::vector<MapValues>& cartesian, const Point& p,
                            const Read& read) {
  const XYZVector<double> vector = {{read(cartesian[0]), read(cartesian[1]), read(cartesian[2])}};
  const auto axes = local_axes(p);
  return {{dot(axes[0], vector), dot(axes[1], vector)}};
}

// A component on another grid. It has no one value at a pole, so unlike a scalar it keeps that of
// its last row there.
MapValues component_on(const MapGrid& grid, const MapValues& map) {
  MapValues moved{map.name, map.units, grid, {}, {}};
  moved.values.assign(grid.size() * map.levels.count(), std::nan(""));
  const std::size_t length = map.grid.x().centres.size();
  for (std::size_t place = 0; place < grid.size(); ++place) {
    const double x = detail::unwrapped(map.grid, grid.point(place).x), y = grid.point(place).y;
    if (!detail::covers(map.grid, x, y)) continue;
    const detail::Bracket i = detail::along_x(map.grid, x),
                          j = detail::bracket_in(map.grid.y().centres, y).clamped();
    for (std::size_t level = 0; level < map.levels.count(); ++level) {
      detail::KnownMean mean;
      for (const auto& [row, share] :
           {std::pair(j.low, 1 - j.fraction), std::pair(j.high, j.fraction)}) {
        const double* const values = &map.values[level * map.grid.size() + row * length];
        mean.add(share * (1 - i.fraction), values[i.low]);
        mean.add(share * i.fraction, values[i.high]);
      }
      moved.values[level * grid.size() + place] = mean.value();
    }
  }
  return moved;
}

}  // namespace

MapVectors::MapVectors(const MapValues& east, const MapValues& north) : m_cartesian(3, east) {
  detail::check_has_cells(east, "interpolated");
  detail::check_has_cells(north, "interpolated");
  const bool is_staggered = !(east.grid == north.grid);
  MapLevels levels = north.levels;
  if (is_staggered) levels.ground = east.levels.ground;
  if (!(east.grid.on_sphere() && north.grid.on_sphere() && east.levels == levels)) {
    fail("\"", east.name, "\" and \"", north.name, "\" must be on longitudes and latitudes, and ",
         "share their levels. Put them on one grid first.");
  }
  MapValues beside = is_staggered ? component_on(east.grid, north) : north;
  if (!east.units.empty()) beside = in_units(std::move(beside), east.units);
  const std::size_t places = east.grid.size();
  for (std::size_t place = 0; place < places; ++place) {
    const auto axes =
        local_axes(LonLat<double>{east.grid.point(place).x, east.grid.point(place).y});
    for (int d = 0; d < 3; ++d) {
      std::vector<double>& values = m_cartesian[static_cast<std::size_t>(d)].values;
      for (std::size_t k = place; k < values.size(); k += places)
        values[k] = axes[0][d] * east.values[k] + axes[1][d] * beside.values[k];
    }
  }
}

UVVector<double> MapVectors::operator()(const LonLat<double>& p) const {
  return tangent_at(m_cartesian, p, [&](const MapValues& map) { return map(p); });
}

UVVector<double> MapVectors::over_ground(const LonLatZ<double>& p,
                                         std::optional<double> ground) const {
  return tangent_at(m_cartesian, p,
                    [&](const MapValues& map) { return map.over_ground(p, ground); });
}

}  // namespace gnomon
