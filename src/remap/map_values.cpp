#include <cmath>
#include <gnomon/core/error.hpp>
#include <gnomon/remap/map_values.hpp>

#include "bracket.hpp"
#include "map_support.hpp"

namespace gnomon {
namespace {

using detail::Bracket;
using detail::bracket_in;
using detail::KnownMean;

bool covers(const MapAxis& axis, double position) {
  const double slack = 1e-9 * (axis.edges.back() - axis.edges.front());
  // With one position and no width, nothing varies along it.
  return slack == 0 ||
         (position >= axis.edges.front() - slack && position <= axis.edges.back() + slack);
}

double unwrapped(const MapGrid& grid, double x) {
  const double middle = (grid.x().edges.front() + grid.x().edges.back()) / 2;
  return grid.on_sphere() ? detail::longitude_near(middle, x) : x;
}

Bracket along_x(const MapGrid& grid, double x) {
  const std::vector<double>& centres = grid.x().centres;
  return grid.wraps() ? detail::bracket_round(centres, 360, x) : bracket_in(centres, x).clamped();
}

double on_level(const MapGrid& grid, const double* level, double x, double y) {
  const std::vector<double>& rows = grid.y().centres;
  const std::size_t length = grid.x().centres.size();
  const Bracket i = along_x(grid, x), j = bracket_in(rows, y).clamped();
  KnownMean mean;
  const auto add_row = [&](std::size_t row, double weight) {
    mean.add(weight * (1 - i.fraction), level[row * length + i.low]);
    mean.add(weight * i.fraction, level[row * length + i.high]);
  };
  const bool is_south = y < rows.front();
  const double rim = is_south ? grid.y().edges.front() : grid.y().edges.back();
  if (!(grid.wraps() && std::abs(rim) == 90 && (is_south || y > rows.back()))) {
    add_row(j.low, 1 - j.fraction);
    add_row(j.high, j.fraction);
    return mean.value();
  }
  // A pole has one value, whatever the longitude: the mean of the row next to it.
  const std::size_t row = is_south ? 0 : rows.size() - 1;
  const double toward = (y - rows[row]) / (rim - rows[row]);
  add_row(row, 1 - toward);
  for (std::size_t k = 0; k < length; ++k) {
    const double share = (grid.x().edges[k + 1] - grid.x().edges[k]) / 360;
    mean.add(toward * share, level[row * length + k]);
  }
  return mean.value();
}

}  // namespace

bool MapLevels::operator==(const MapLevels& other) const {
  // The ground is NaN where there is none, as outside a mesh.
  const auto is_same = [](double a, double b) {
    return a == b || (std::isnan(a) && std::isnan(b));
  };
  return kind == other.kind && values == other.values && shares == other.shares &&
         std::equal(ground.begin(), ground.end(), other.ground.begin(), other.ground.end(),
                    is_same);
}

double MapValues::interpolate(double x, double y, double z) const {
  detail::check_has_cells(*this, "interpolated");
  if (levels.count() > 1 && (levels.kind != MapLevels::Kind::height ||
                             !std::is_sorted(levels.values.begin(), levels.values.end()))) {
    fail("\"", name, "\" is not on rising heights. Put it on such levels first.");
  }
  const double near = unwrapped(grid, x);
  if (!covers(grid.x(), near) || !covers(grid.y(), y)) {
    fail("\"", name, "\" does not reach (", x, ", ", y, "): it covers ", grid.x().edges.front(),
         " to ", grid.x().edges.back(), " by ", grid.y().edges.front(), " to ",
         grid.y().edges.back(), ". Use data that covers the whole space.");
  }
  const Bracket k = levels.count() > 1 ? bracket_in(levels.values, z).clamped() : Bracket{0, 0, 0};
  KnownMean mean;
  for (const auto& [level, share] :
       {std::pair(k.low, 1 - k.fraction), std::pair(k.high, k.fraction)}) {
    if (share > 0) mean.add(share, on_level(grid, values.data() + level * grid.size(), near, y));
  }
  if (std::isnan(mean.value()))
    fail("\"", name, "\" has only missing values round (", x, ", ", y, ")",
         levels.count() > 1 ? concatenate(" at the height ", z) : "", ". Fill them first.");
  return mean.value();
}

double MapValues::checked(bool on_sphere, bool has_height, double x, double y, double z) const {
  if (on_sphere != grid.on_sphere()) {
    fail("\"", name, "\" is on a ", on_sphere ? "plane" : "sphere",
         ", and the space is not. Call its interpolate in a function of your own.");
  }
  if (!has_height && levels.count() > 1)
    fail("\"", name, "\" has levels, and the space has none. Fill a field on an extruded space.");
  return interpolate(x, y, z);
}

}  // namespace gnomon
