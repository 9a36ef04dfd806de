// The initial air from maps on pressures, as reanalyses come. Each column takes its temperature,
// water and wind from the file's heights. Its pressure is the file's at the lowest centre, and is
// in the model's own balance from there up.
#include <algorithm>
#include <atomic>
#include <cmath>
#include <numeric>

#include "cases.hpp"
#include "earth.hpp"
#include "models/driver/input_maps.hpp"
#include "thick_levels.hpp"

namespace gnomon::atmosphere {
namespace {

// How far the standard atmosphere may stand for air under a file's ground.
constexpr double deepest_extension = 3000;

using Profile = std::vector<double>;

/// Carries values down through missing levels. `from_above` gets the two values over the gap, the
/// nearer first, and the logarithms of the three pressures from the gap up.
template <class Rule>
void extend_downward(MapValues& map, const Rule& from_above) {
  const std::size_t places = map.grid.size();
  for (std::size_t k = 2 * places; k < map.values.size(); ++k) {
    if (!std::isnan(map.values[k])) continue;
    const auto log_pressure = [&](std::size_t up) {
      return std::log(map.levels.height(
          k / places - up, map.levels.ground.empty() ? 0 : map.levels.ground[k % places]));
    };
    map.values[k] = from_above(map.values[k - places], map.values[k - 2 * places],
                               std::array{log_pressure(0), log_pressure(1), log_pressure(2)});
  }
}

/// A MapValues or a MapVectors on pressures, whose columns are read from the ground up.
template <class Map>
class OnPressures {
 public:
  /// `make` gives the Map, once its parts' levels are their own numbers and so can be sampled.
  template <class Make>
  OnPressures(const std::vector<std::shared_ptr<MapValues>>& parts, const Make& make)
      : m_levels(parts[0]->levels),
        m_surface{
            "the surface pressure", "Pa", parts[0]->grid, {}, std::exchange(m_levels.ground, {})},
        m_map(numbered(parts, make)) {}

  const MapLevels& levels() const { return m_levels; }
  double surface_pressure(const Position& p) const {
    return m_surface.values.empty() ? 0 : m_surface.interpolate(p.x, p.y);
  }

  Profile pressures(const Position& p) const {
    const double surface = surface_pressure(p);
    Profile all;
    for (std::size_t k = m_levels.count(); k-- > 0;) all.push_back(m_levels.height(k, surface));
    return all;
  }

  auto at_level(const Position& p, std::size_t from_ground) const {
    return m_map(
        LonLatZ<double>{p.x, p.y, static_cast<double>(m_levels.count() - 1 - from_ground)});
  }

  /// Linear in the logarithm of pressure, and constant past the ends. `own` are its `pressures`.
  auto at_pressure(const Position& p, const Profile& own, double pressure) const {
    const auto k = static_cast<std::size_t>(
        std::lower_bound(own.begin() + 1, own.end() - 1, pressure, std::greater<>()) - own.begin());
    const double share =
        std::clamp(std::log(own[k - 1] / pressure) / std::log(own[k - 1] / own[k]), 0.0, 1.0);
    return m_map(LonLatZ<double>{p.x, p.y, static_cast<double>(m_levels.count() - k) - share});
  }

 private:
  template <class Make>
  static Map numbered(const std::vector<std::shared_ptr<MapValues>>& parts, const Make& make) {
    for (const std::shared_ptr<MapValues>& part : parts) {
      part->levels = {MapLevels::Kind::height, Profile(part->levels.count())};
      std::iota(part->levels.values.begin(), part->levels.values.end(), 0.0);
    }
    return make();
  }

  MapLevels m_levels;
  MapValues m_surface;
  Map m_map;
};

OnPressures<MapValues> on_pressures(const std::shared_ptr<MapValues>& map) {
  return {{map}, [&] { return std::move(*map); }};
}

// Between two levels, R T is linear in height. This is its harmonic mean there.
double layer_mean(double low, double high) {
  return std::abs(high - low) < 1e-9 * low ? low : (high - low) / std::log(high / low);
}

class Analysis {
 public:
  Analysis(const Setup& setup, Reader& read, const std::shared_ptr<MapValues>& temperature)
      : m_air(setup.constants().air),
        m_faces(levels_of(setup.options, setup.lowest_cell).faces()),
        m_ground(setup.ground),
        m_own(setup.initial) {
    const driver::InitialFile file(read, driver::OnLevels::pressures);
    m_blame = file.blame("temperature");
    const auto hold = [](double above, double, const auto&) { return above; };
    extend_downward(*temperature, [&](double above, double, const auto& logs) {
      return above * std::exp(standard_power() * (logs[0] - logs[1]));
    });
    m_temperature = on_pressures(temperature);
    if (!(m_temperature->levels().height(0, 1e5) > 0))
      fail(m_blame, "its highest level has no pressure. Leave that level out.");
    read_heights(read, file);
    if (const auto water = setup.is_moist ? file.map("water", "1") : nullptr) {
      extend_downward(*water, hold);
      m_water = on_pressures(water);
    }
    if (const auto wind = file.wind_components(); wind[0]) {
      if (wind[0]->levels.values != wind[1]->levels.values ||
          wind[0]->levels.shares != wind[1]->levels.shares)
        fail(file.blame("u_north"),
             "its levels are not those of the eastward wind. Make them alike.");
      for (const std::shared_ptr<MapValues>& part : wind) extend_downward(*part, hold);
      m_wind.emplace(std::vector{wind[0], wind[1]}, [&] { return MapVectors(*wind[0], *wind[1]); });
    }
  }

  /// That of the nearest centre. Each thread keeps its last column, since it asks for all of one.
  Air operator()(const Position& p) const {
    struct Kept {
      std::uint64_t owner = 0;
      Position place;
      std::vector<std::pair<double, Air>> centres;
    };
    thread_local Kept kept;
    if (kept.owner != m_identity || kept.place.x != p.x || kept.place.y != p.y) {
      try {
        kept = {m_identity, p, column_at(p)};
      } catch (const Error& error) {
        fail(m_blame, error.what());
      }
    }
    const auto is_nearer = [&](const auto& a, const auto& b) {
      return std::abs(a.first - p.z) < std::abs(b.first - p.z);
    };
    return std::min_element(kept.centres.begin(), kept.centres.end(), is_nearer)->second;
  }

 private:
  /// The file's own levels, from the ground up.
  struct Sounding {
    Profile pressures, temperatures, gas_times_temperature, heights;
  };

  // In the standard atmosphere, temperature and height are linear in this power of pressure.
  double standard_power() const { return standard_lapse_rate * m_air.dry_gas / m_air.gravity; }

  void read_heights(Reader& read, const driver::InitialFile& file) {
    const bool is_hybrid = m_temperature->levels().kind == MapLevels::Kind::hybrid_pressure;
    const char* const quantity = is_hybrid ? "orog" : "geopotential_height";
    const auto map = is_hybrid ? driver::InitialFile(read, driver::OnLevels::one).map(quantity, "m")
                               : file.map(quantity, "m");
    if (!map)
      fail(file.blame(quantity), "the levels have no heights without it. Name its variable.");
    if (is_hybrid) {
      map->levels = {};
      m_files_ground = std::move(*map);
      return;
    }
    if (!(map->levels == m_temperature->levels()))
      fail(file.blame(quantity), "its levels are not those of the temperature. Make them alike.");
    extend_downward(*map, [&](double above, double further, const auto& logs) {
      const auto powered = [&](std::size_t k) { return std::exp(standard_power() * logs[k]); };
      return above + (above - further) * (powered(0) - powered(1)) / (powered(1) - powered(2));
    });
    m_heights = on_pressures(map);
  }

  // Above its highest level, it falls as the cube of pressure.
  double water_at(const Position& p, const Profile& own, double pressure) const {
    if (!m_water) return 0;
    return std::max(m_water->at_pressure(p, own, pressure), 0.0) *
           std::pow(std::min(pressure / own.back(), 1.0), 3);
  }

  Sounding sounding_at(const Position& p, const Profile& of_water) const {
    Sounding s{m_temperature->pressures(p), {}, {}, {}};
    for (std::size_t k = 0; k < s.pressures.size(); ++k) {
      const double water = water_at(p, of_water, s.pressures[k]);
      s.temperatures.push_back(m_temperature->at_level(p, k));
      const double here = s.gas_times_temperature.emplace_back(m_air.gas_constant(water, water) *
                                                               s.temperatures[k]);
      if (k == 0 && !m_heights) {
        const double ratio = m_temperature->surface_pressure(p) / s.pressures[0];
        s.heights.push_back(m_files_ground->interpolate(p.x, p.y) +
                            layer_mean(here * std::pow(ratio, standard_power()), here) *
                                std::log(ratio) / m_air.gravity);
      } else if (k == 0) {
        s.heights.push_back(m_heights->at_level(p, 0));
      } else {
        const double depth = layer_mean(s.gas_times_temperature[k - 1], here) *
                             std::log(s.pressures[k - 1] / s.pressures[k]) / m_air.gravity;
        s.heights.push_back(m_heights ? m_heights->at_level(p, k) : s.heights.back() + depth);
        const double ratio = (s.heights[k] - s.heights[k - 1]) / depth;
        if (!(ratio > 0.5 && ratio < 2)) {
          fail("at (", p.x, ", ", p.y, "), the layer above ", s.pressures[k - 1], " Pa is ",
               ratio * depth, " m deep, where its temperature makes it ", depth,
               " m. Correct the units of the heights or the temperature.");
        }
      }
    }
    return s;
  }

  // The pressure and the temperature alone.
  Air true_air(const Sounding& s, const Position& p) const {
    const Profile& z = s.heights;
    const std::size_t last = z.size() - 1;
    if (p.z < z[0] - deepest_extension || p.z > 2 * z[last] - z[last - 1]) {
      fail("it does not reach the height ", p.z, " at (", p.x, ", ", p.y, "): its levels go from ",
           z[0], " to ", z[last], ". Use data that covers the whole column, or a lower --z-top.");
    }
    const auto above =
        static_cast<std::size_t>(std::upper_bound(z.begin(), z.end(), p.z) - z.begin());
    const std::size_t k = std::max<std::size_t>(above, 1) - 1, next = std::min(above, last);
    const double share = k == next ? 0 : (p.z - z[k]) / (z[next] - z[k]);
    const double temperature = s.temperatures[k] +
                               share * (s.temperatures[next] - s.temperatures[k]) +
                               standard_lapse_rate * std::max(z[0] - p.z, 0.0);
    const auto scale_heights = [&](double height, double end) {
      return (height - z[k]) / layer_mean(s.temperatures[k], end);
    };
    // Within a layer, the fall is scaled so that it meets both of the file's pressures.
    const double rate = k == next ? m_air.gravity * s.temperatures[k] / s.gas_times_temperature[k]
                                  : std::log(s.pressures[k] / s.pressures[next]) /
                                        scale_heights(z[next], s.temperatures[next]);
    return {s.pressures[k] * std::exp(-rate * scale_heights(p.z, temperature)), temperature};
  }

  std::vector<std::pair<double, Air>> column_at(Position p) const {
    const Profile of_water = m_water ? m_water->pressures(p) : Profile(),
                  of_wind = m_wind ? m_wind->pressures(p) : Profile();
    const Sounding sounding = sounding_at(p, of_water);
    const double ground = m_ground ? m_ground({p.x, p.y}) : 0;
    std::vector<std::pair<double, Air>> centres;
    for (std::size_t k = 1; k < m_faces.size(); ++k) {
      p.z = ground + (m_faces[k - 1] + m_faces[k]) / 2 * (1 - ground / m_faces.back());
      Air air = true_air(sounding, p);
      const Air own = m_own(p);
      const UVVector<double> wind =
          m_wind ? m_wind->at_pressure(p, of_wind, air.pressure) : UVVector<double>{{own.u, own.v}};
      air.u = wind[0];
      air.v = wind[1];
      air.water = m_water ? water_at(p, of_water, air.pressure) : own.water;
      if (k > 1)
        air.pressure = balanced_over(centres.back().second, air, p.z - centres.back().first);
      centres.emplace_back(p.z, air);
    }
    return centres;
  }

  // The difference of two pressures bears the mean of the two densities.
  double balanced_over(const Air& below, const Air& above, double distance) const {
    const auto half_weight = [&](const Air& air) {
      return m_air.gravity * distance /
             (2 * m_air.gas_constant(air.water, air.water) * air.temperature);
    };
    return below.pressure * (1 - half_weight(below)) / (1 + half_weight(above));
  }

  static inline std::atomic<std::uint64_t> made_so_far = 0;

  std::uint64_t m_identity = ++made_so_far;
  Thermodynamics<> m_air;
  Profile m_faces;
  std::function<double(const Position&)> m_ground;
  std::function<Air(const Position&)> m_own;
  std::string m_blame;
  std::optional<OnPressures<MapValues>> m_temperature, m_heights, m_water;
  std::optional<OnPressures<MapVectors>> m_wind;
  std::optional<MapValues> m_files_ground;
};

}  // namespace

void read_analysis(Setup& setup, Reader& read, const std::shared_ptr<MapValues>& temperature) {
  setup.initial = [analysis = std::make_shared<const Analysis>(setup, read, temperature)](
                      const Position& p) { return (*analysis)(p); };
}

}  // namespace gnomon::atmosphere
