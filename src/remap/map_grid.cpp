#include <algorithm>
#include <cmath>
#include <gnomon/core/error.hpp>
#include <gnomon/core/memory.hpp>
#include <gnomon/remap/map_grid.hpp>

namespace gnomon {
namespace {

double widest_step(const std::vector<double>& positions) {
  double widest = 0;
  for (std::size_t k = 1; k < positions.size(); ++k)
    widest = std::max(widest, positions[k] - positions[k - 1]);
  return widest;
}

void check_cells(const MapAxis& axis) {
  if (axis.edges.size() != axis.centres.size() + 1 ||
      !std::is_sorted(axis.edges.begin(), axis.edges.end())) {
    fail("MapGrid: an axis needs rising edges, one more than its centres. Use MapAxis::at.");
  }
}

template <class Point>
std::pair<MapAxis, MapAxis> listed(const std::vector<Point>& places) {
  MapAxis x, y;
  for (const auto& [first, second] : places) {
    x.centres.push_back(first);
    y.centres.push_back(second);
  }
  return {x, y};
}

}  // namespace

MapAxis MapAxis::even(double start, double end, int cells) {
  if (!(std::isfinite(end - start) && start < end && cells >= 1)) {
    fail("MapAxis::even: there cannot be ", cells, " cells from ", start, " to ", end,
         ". Give 1 or more, and an end past the start.");
  }
  detail::require_host_memory(16.0 * cells, "a MapAxis");
  const auto at = [&](double place) { return start + (end - start) * place / cells; };
  MapAxis axis;
  for (int k = 0; k < cells; ++k) {
    axis.edges.push_back(at(k));
    axis.centres.push_back(at(k + 0.5));
  }
  axis.edges.push_back(end);
  return axis;
}

MapAxis MapAxis::at(std::vector<double> positions) {
  if (positions.empty()) fail("MapAxis::at: give at least one position.");
  std::vector<double> edges = {positions.front()};
  for (std::size_t k = 1; k < positions.size(); ++k) {
    if (!(positions[k] > positions[k - 1])) {
      fail("MapAxis::at: the positions must rise, but ", positions[k], " follows ",
           positions[k - 1], ".");
    }
    edges.push_back((positions[k - 1] + positions[k]) / 2);
  }
  edges.push_back(2 * positions.back() - edges.back());
  edges[0] = 2 * positions.front() - edges[1];
  return {std::move(positions), std::move(edges)};
}

MapGrid::MapGrid(MapAxis x, MapAxis y, bool on_sphere)
    : m_x(std::move(x)), m_y(std::move(y)), m_on_sphere(on_sphere) {
  if (size() == 0) fail("MapGrid: give at least one place.");
  for (const MapAxis* axis : {&m_x, &m_y}) {
    for (const double position : axis->centres) {
      if (!std::isfinite(position)) fail("MapGrid: a position is ", position, ".");
      if (on_sphere && axis == &m_y && std::abs(position) > 90)
        fail("MapGrid: a latitude must be from -90 to 90 degrees, not ", position, ".");
    }
  }
}

MapGrid MapGrid::lon_lat(int longitudes, int latitudes) {
  return lon_lat(MapAxis::even(-180, 180, longitudes), MapAxis::even(-90, 90, latitudes));
}

MapGrid MapGrid::lon_lat(MapAxis longitude, MapAxis latitude) {
  check_cells(longitude);
  check_cells(latitude);
  MapGrid grid(std::move(longitude), std::move(latitude), true);
  const std::vector<double>& lon = grid.m_x.centres;
  const double gap = lon.front() + 360 - lon.back();
  if (!(gap > 0)) fail("MapGrid: the longitudes go round more than once. Leave out the repeats.");
  // Axes that all but close are meant to: coordinates are often rounded.
  if (gap <= 1.01 * widest_step(lon)) {
    grid.m_x.edges.front() = lon.front() - gap / 2;
    grid.m_x.edges.back() = grid.m_x.edges.front() + 360;
  }
  for (double& edge : grid.m_y.edges) edge = std::clamp(edge, -90.0, 90.0);
  return grid;
}

MapGrid MapGrid::plane(MapAxis x, MapAxis y) {
  check_cells(x);
  check_cells(y);
  return {std::move(x), std::move(y), false};
}

MapGrid MapGrid::points(const std::vector<LonLat<double>>& places) {
  auto [x, y] = listed(places);
  return {std::move(x), std::move(y), true};
}

MapGrid MapGrid::points(const std::vector<XYPoint<double>>& places) {
  auto [x, y] = listed(places);
  return {std::move(x), std::move(y), false};
}

bool MapGrid::wraps() const {
  return m_on_sphere && !is_list() && m_x.edges.back() - m_x.edges.front() > 360 - 1e-9;
}

XYPoint<double> MapGrid::point(std::size_t place) const {
  const std::size_t row = m_x.centres.size();
  return {m_x.centres[place % row], m_y.centres.at(is_list() ? place : place / row)};
}

double MapGrid::area(std::size_t place) const {
  if (is_list()) fail("MapGrid: a list of points has no cells.");
  const std::size_t i = place % m_x.centres.size(), j = place / m_x.centres.size();
  const double width = m_x.edges[i + 1] - m_x.edges[i];
  const double south = m_y.edges.at(j), north = m_y.edges.at(j + 1);
  if (!m_on_sphere) return (width > 0 ? width : 1) * (north > south ? north - south : 1);
  return math::radians(width) * 2 * std::cos(math::radians(south + north) / 2) *
         std::sin(math::radians(north - south) / 2);
}

}  // namespace gnomon
