#include <algorithm>
#include <cmath>

#include "cases.hpp"
#include "models/driver/input_maps.hpp"

namespace gnomon::atmosphere {
namespace {

// Its logarithm is linear between the levels. Past them, the air is hydrostatic at its temperature.
class PressureMap {
 public:
  PressureMap(std::shared_ptr<MapValues> map, const Thermodynamics<>& air)
      : m_logarithm(std::move(map)), m_fall(air.gravity / air.dry_gas) {
    for (double& value : m_logarithm->values) {
      if (value <= 0)
        fail("\"", m_logarithm->name, "\" holds a pressure of ", value, " Pa. Mark it as missing.");
      value = std::log(value);
    }
    for (std::size_t place = 0; place < m_logarithm->grid.size(); ++place) fill_column(place);
  }

  double operator()(const Position& p, double temperature) const {
    const std::vector<double>& heights = m_logarithm->levels.values;
    const double past = p.z - std::clamp(p.z, heights.front(), heights.back());
    return std::exp(m_logarithm->interpolate(p.x, p.y, p.z) - m_fall * past / temperature);
  }

 private:
  // A missing level, as under the ground, lies on the line through the two known ones round or next
  // to it. A column with fewer is left to its neighbours.
  void fill_column(std::size_t place) const {
    const std::vector<double>& heights = m_logarithm->levels.values;
    const auto at = [&](std::size_t level) -> double& {
      return m_logarithm->values[level * m_logarithm->grid.size() + place];
    };
    std::vector<std::size_t> known;
    for (std::size_t level = 0; level < heights.size(); ++level) {
      if (!std::isnan(at(level))) known.push_back(level);
    }
    if (known.size() == 1 && heights.size() > 1) at(known[0]) = std::nan("");
    for (std::size_t level = 0; level < heights.size() && known.size() > 1; ++level) {
      if (!std::isnan(at(level))) continue;
      const auto above = std::lower_bound(known.begin() + 1, known.end() - 1, level);
      const std::size_t low = above[-1], high = *above;
      at(level) = at(low) + (at(high) - at(low)) * (heights[level] - heights[low]) /
                                (heights[high] - heights[low]);
    }
  }

  std::shared_ptr<MapValues> m_logarithm;
  double m_fall;
};

}  // namespace

void read_maps(Setup& setup, Reader& read) {
  const driver::InputTerrain terrain =
      driver::read_terrain(read, driver::node_spacing_in_degrees(setup.options), 0);
  setup.description.insert(setup.description.end(), terrain.lines.begin(), terrain.lines.end());
  if (const auto ground = terrain.height)
    setup.ground = [=](const Position& p) { return ground({p.x, p.y}); };
  const driver::InitialFile file(read, MapLevels::Kind::height);
  if (!file.is_given()) return;
  std::optional<PressureMap> pressure;
  if (const auto map = file.map("pressure", "Pa")) pressure.emplace(map, setup.constants().air);
  const auto temperature = file.map("temperature", "K");
  const auto water = setup.is_moist ? file.map("water", "1") : nullptr;
  const auto wind = file.wind();
  setup.initial = [=, own = setup.initial](const Position& p) {
    const LonLatZ<double> point{p.x, p.y, p.z};
    Air air = own(p);
    if (temperature) air.temperature = (*temperature)(point);
    if (pressure) air.pressure = (*pressure)(p, air.temperature);
    if (water) air.water = std::max((*water)(point), 0.0);
    if (wind) {
      const UVVector<double> vector = (*wind)(point);
      air.u = vector[0];
      air.v = vector[1];
    }
    return air;
  };
}

}  // namespace gnomon::atmosphere
