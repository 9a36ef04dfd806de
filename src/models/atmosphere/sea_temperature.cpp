// The temperature of the surface, from a file of its values in time.
#include "cases.hpp"
#include "earth.hpp"
#include "models/driver/input_maps.hpp"
#include "models/driver/start_date.hpp"
#include "schemes.hpp"

namespace gnomon::atmosphere {
namespace {

/// Higher ground is colder than the sea, as in the aquaplanet's own formula.
struct StartFollowingTheSea {
  MapSeries series;
  std::function<double(const Position&)> ground;

  template <class Space>
  auto operator()(const Space&) const {
    using Surface = typename AirColumns<Space>::Surface;
    const auto load = [ground_at = ground](const Surface& to, const MapValues& map) {
      fill(to, [&](const XYPoint<double>& p) {
        return map.interpolate(p.x, p.y) -
               (ground_at ? standard_lapse_rate * ground_at({p.x, p.y}) : 0);
      });
    };
    // The field is known only once the scheme runs.
    const auto following = std::make_shared<std::optional<FieldSeries<Surface>>>();
    return [load, following, maps = series](const ColumnSources<Space>&,
                                            const AirColumns<Space>& air) {
      if (!*following) following->emplace(air.surface_temperature, maps, load);
      (*following)->update(air.time + air.dt / 2);
    };
  }
};

}  // namespace

void read_sea_temperature(Setup& setup, Reader& read) {
  if (!touches_the_ground(setup)) return;
  const auto start = [&] {
    return has_sun(setup) ? setup.constants().start
                          : driver::given_start_date(read).value_or(Date());
  };
  const auto series = driver::read_series(read, "sea_temperature", "K", start, setup.options);
  if (!series) return;
  if (setup.slab_depth > 0) {
    fail(read.source("sea_temperature_file"),
         ": a slab ocean finds its own temperature. Leave out \"sea_temperature_file\", or set "
         "\"slab_ocean_depth\" to 0.");
  }
  setup.schemes.emplace(setup.schemes.begin(), "sea_temperature",
                        StartFollowingTheSea{*series, setup.ground});
}

}  // namespace gnomon::atmosphere
