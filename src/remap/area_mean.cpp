// Means of a map over the cells of another grid.
#include <algorithm>
#include <gnomon/core/memory.hpp>
#include <gnomon/remap/map_filters.hpp>

#include "map_support.hpp"

namespace gnomon {
namespace {

struct AxisOverlap {
  std::size_t cell;
  double size;
};

enum class AxisKind { straight, longitude, latitude };

// The cells of `axis` that lie between `start` and `end`, and how much of each.
std::vector<AxisOverlap> overlaps_with(const MapAxis& axis, AxisKind kind, double start,
                                       double end) {
  const std::vector<double>& edges = axis.edges;
  if (edges.front() == edges.back()) {
    // With no width, nothing varies along it; but one latitude does not stand for the others.
    if (kind == AxisKind::latitude && (edges[0] < start || edges[0] > end)) return {};
    return {{0, 1}};
  }
  std::vector<AxisOverlap> found;
  const auto add_between = [&](double low, double high) {
    const auto above = std::upper_bound(edges.begin() + 1, edges.end(), low);
    for (auto k = static_cast<std::size_t>(above - edges.begin()) - 1;
         k < axis.centres.size() && edges[k] <= high; ++k) {
      const double from = std::max(low, edges[k]), to = std::min(high, edges[k + 1]);
      const double size = kind == AxisKind::latitude ? std::cos(math::radians(from + to) / 2) *
                                                           std::sin(math::radians(to - from) / 2)
                                                     : to - from;
      // A cell with no width takes the one that it lies in.
      found.push_back({k, start == end ? 1 : size});
    }
  };
  const double turns = kind == AxisKind::longitude ? std::floor((start - edges.front()) / 360) : 0;
  add_between(start - 360 * turns, end - 360 * turns);
  if (kind == AxisKind::longitude) add_between(start - 360 * (turns + 1), end - 360 * (turns + 1));
  return found;
}

std::vector<std::vector<AxisOverlap>> axis_overlaps(const MapAxis& from, const MapAxis& to,
                                                    AxisKind kind) {
  std::vector<std::vector<AxisOverlap>> all(to.centres.size());
  for (std::size_t k = 0; k < all.size(); ++k)
    all[k] = overlaps_with(from, kind, to.edges[k], to.edges[k + 1]);
  return all;
}

}  // namespace

MapValues area_mean(const MapValues& map, const MapGrid& grid) {
  detail::check_has_cells(map, "averaged");
  if (grid.is_list())
    fail("area_mean: a list of points has no cells. Use MapGrid::lon_lat or MapGrid::plane.");
  const bool on_sphere = map.grid.on_sphere();
  if (grid.on_sphere() != on_sphere) {
    fail("area_mean: \"", map.name, "\" is on a ", on_sphere ? "sphere" : "plane",
         ", and the grid is not. Use MapGrid::", on_sphere ? "lon_lat." : "plane.");
  }
  const std::size_t count = grid.size() * map.levels.count(), length = map.grid.x().centres.size();
  detail::require_host_memory(8 * static_cast<double>(count), "area_mean");
  const auto columns =
      axis_overlaps(map.grid.x(), grid.x(), on_sphere ? AxisKind::longitude : AxisKind::straight);
  const auto rows =
      axis_overlaps(map.grid.y(), grid.y(), on_sphere ? AxisKind::latitude : AxisKind::straight);

  MapValues means{map.name, map.units, grid, map.levels, {}, map.standard_name, map.was_depth};
  if (!map.levels.ground.empty())
    means.levels.ground = area_mean(detail::ground_of(map), grid).values;
  means.values.reserve(count);
  for (std::size_t level = 0; level < map.levels.count(); ++level) {
    const double* const values = map.values.data() + level * map.grid.size();
    for (const std::vector<AxisOverlap>& row : rows) {
      for (const std::vector<AxisOverlap>& column : columns) {
        detail::KnownMean mean;
        for (const AxisOverlap& j : row) {
          for (const AxisOverlap& i : column)
            mean.add(i.size * j.size, values[j.cell * length + i.cell]);
        }
        means.values.push_back(mean.value());
      }
    }
  }
  return means;
}

}  // namespace gnomon
