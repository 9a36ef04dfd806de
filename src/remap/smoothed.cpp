// A Gaussian filter of a map, as diffusion between its cells for the time length^2 / 2. Implicit
// steps along each axis in turn keep the integral and the bounds, however narrow the polar cells.
#include <algorithm>
#include <gnomon/remap/map_filters.hpp>

#include "map_support.hpp"

namespace gnomon {
namespace {

// They damp by (1 + x / steps)^-steps, which is within 0.009 of exp(-x).
constexpr int diffusion_steps = 32;
// Averaging over such cells and interpolating between them widen the filter by about 1%.
constexpr double cells_in_a_length = 4;
constexpr double least_known_weight = 0.1;

// Cells along one axis. `links[k]` is the conductance from cell k to the next, and the last one's
// leads back to the first.
struct CellChain {
  std::vector<double> sizes, links;
};

CellChain chain_along(const MapAxis& axis) {
  const std::size_t count = axis.centres.size();
  CellChain chain{std::vector<double>(count), std::vector<double>(count)};
  for (std::size_t k = 0; k < count; ++k) {
    chain.sizes[k] = axis.edges[k + 1] - axis.edges[k];
    if (k + 1 < count) chain.links[k] = 1 / (axis.centres[k + 1] - axis.centres[k]);
  }
  return chain;
}

// One backward Euler step, on `lanes` chains whose values are interleaved. With the last cell held
// at 0 the system is tridiagonal; the response to that cell's true value is then added.
void diffuse_along(const CellChain& chain, double time, double* values, std::size_t lanes) {
  const std::size_t last = chain.sizes.size() - 1;
  if (last == 0) return;
  const auto cell = [&](std::size_t k) { return values + k * lanes; };
  const double closing = time * chain.links[last];
  std::vector<double> from_next(last), response(last);

  // `held` is the diagonal without the link to the next cell. It is a sum of positive terms, so no
  // digits cancel where the links dwarf the sizes.
  double behind = 0, leak = closing, pull = closing;
  for (std::size_t k = 0; k < last; ++k) {
    const double ahead = time * chain.links[k], held = chain.sizes[k] + leak;
    const double inverse = 1 / (held + ahead), own = chain.sizes[k] * inverse;
    const double carried = behind * inverse;
    const double* const before = cell(k == 0 ? last : k - 1);
    for (std::size_t lane = 0; lane < lanes; ++lane)
      cell(k)[lane] = own * cell(k)[lane] + carried * before[lane];
    from_next[k] = ahead * inverse;
    response[k] = pull * inverse;
    behind = ahead;
    leak = held * from_next[k];
    pull = ahead * response[k];
  }
  response[last - 1] += from_next[last - 1];
  double capacity = chain.sizes[last] + chain.sizes[last - 1] * response[last - 1];
  for (std::size_t k = last - 1; k-- > 0;) {
    for (std::size_t lane = 0; lane < lanes; ++lane)
      cell(k)[lane] += from_next[k] * cell(k + 1)[lane];
    response[k] += from_next[k] * response[k + 1];
    capacity += chain.sizes[k] * response[k];
  }
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    cell(last)[lane] = (chain.sizes[last] * cell(last)[lane] + behind * cell(last - 1)[lane] +
                        closing * cell(0)[lane]) /
                       capacity;
  }
  for (std::size_t k = 0; k < last; ++k) {
    for (std::size_t lane = 0; lane < lanes; ++lane)
      cell(k)[lane] += response[k] * cell(last)[lane];
  }
}

void diffuse_level(const MapGrid& grid, double length, double* values) {
  CellChain row = chain_along(grid.x()), column = chain_along(grid.y());
  const std::size_t columns = row.sizes.size(), rows = column.sizes.size();
  if (grid.wraps()) row.links.back() = 1 / (grid.x().centres[0] + 360 - grid.x().centres.back());
  // The length of a unit of x in each row.
  std::vector<double> scales(rows, 1);
  for (std::size_t j = 0; j < rows && grid.on_sphere(); ++j) {
    const double south = math::radians(grid.y().edges[j]);
    const double north = math::radians(grid.y().edges[j + 1]);
    scales[j] = std::cos((south + north) / 2);
    column.sizes[j] = math::degrees(2 * scales[j] * std::sin((north - south) / 2));
    column.links[j] *= std::cos(north);
  }
  const double time = length * length / 2 / diffusion_steps;
  // Near a pole the two directions nearly cancel, and ending with the rows errs least there.
  for (int step = 0; step < diffusion_steps; ++step) {
    diffuse_along(column, time, values, columns);
    for (std::size_t j = 0; j < rows; ++j)
      diffuse_along(row, time / math::square(scales[j]), values + j * columns, 1);
  }
}

// The filter of the known values, over the filter of 1 where they are known.
void smooth_level(const MapGrid& grid, double length, double* values) {
  const auto is_missing = [](double value) { return std::isnan(value); };
  if (std::none_of(values, values + grid.size(), is_missing))
    return diffuse_level(grid, length, values);
  std::vector<double> sums(grid.size()), weights(grid.size());
  for (std::size_t place = 0; place < grid.size(); ++place) {
    if (is_missing(values[place])) continue;
    sums[place] = values[place];
    weights[place] = 1;
  }
  diffuse_level(grid, length, sums.data());
  diffuse_level(grid, length, weights.data());
  for (std::size_t place = 0; place < grid.size(); ++place) {
    if (!is_missing(values[place]) || weights[place] >= least_known_weight)
      values[place] = sums[place] / weights[place];
  }
}

MapAxis no_finer_than(const MapAxis& axis, double width) {
  const double cells = std::ceil((axis.edges.back() - axis.edges.front()) / width);
  if (!(cells >= 1 && cells < static_cast<double>(axis.centres.size()))) return axis;
  return MapAxis::even(axis.edges.front(), axis.edges.back(), static_cast<int>(cells));
}

}  // namespace

MapValues smoothed(const MapValues& map, double length) {
  detail::check_has_cells(map, "smoothed");
  if (!(length >= 0 && std::isfinite(length * length)))
    fail("smoothed: the length must be finite, and 0 or more, not ", length, ".");
  if (length == 0) return map;
  const MapAxis x = no_finer_than(map.grid.x(), length / cells_in_a_length),
                y = no_finer_than(map.grid.y(), length / cells_in_a_length);
  MapValues result =
      area_mean(map, map.grid.on_sphere() ? MapGrid::lon_lat(x, y) : MapGrid::plane(x, y));
  for (std::size_t level = 0; level < map.levels.count(); ++level)
    smooth_level(result.grid, length, result.values.data() + level * result.grid.size());
  if (!result.levels.ground.empty()) smooth_level(result.grid, length, result.levels.ground.data());
  return result;
}

}  // namespace gnomon
