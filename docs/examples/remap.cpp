// To a longitude-latitude grid and a NetCDF file, from that file to terrain on another mesh, and
// from the sea of that mesh back to the first.
#include <cstdio>
#include <gnomon/gnomon.hpp>
#include <gnomon/netcdf/map_series.hpp>
#include <gnomon/netcdf/netcdf.hpp>
#include <gnomon/remap/remapper.hpp>
#include <gnomon/remap/space_remapper.hpp>
#include <iostream>

using namespace gnomon;

int main() {  // NOLINT(bugprone-exception-escape)
  const Runtime runtime;
  const SpectralSpace<double, 4> sphere(CubedSphere(6.37122e6, 6), runtime.comm());
  const auto hills = [](auto p) { return 1000 * math::square(std::cos(math::radians(p.lat))); };
  const auto h = make_field(sphere, hills, "h");

  const Remapper remap(sphere, MapGrid::lon_lat(180, 90));
  const std::vector<MapValues> maps = remap(h);
  runtime.comm().on_root([&] { write_netcdf("hills.nc", {0, maps}); });

  const SpectralSpace<double, 4> other(CubedSphere(6.37122e6, 5), runtime.comm());
  const auto ground = make_field(other, read_netcdf("hills.nc", "h"));
  dss(ground);
  const ExtrudedSpace air(other, Levels(0, 30e3, 10), linear_terrain(ground));

  const auto surface = make_field(other, 0, "surface");
  FieldSeries following(surface, MapSeries("hills.nc", "h", Date{2000, 1, 1}));
  following.update(3600);

  const auto sea = other.with_mask(column_mask(ground < 500));
  const auto evaporation = make_field(sea, 3e-5), moistening = similar(h);
  const SpaceRemapper sea_to_air(sphere, sea);
  sea_to_air(moistening, evaporation);
  dss(moistening);
  const double water_lost = std::abs(sum(moistening) / sum(evaporation) - 1);

  const auto sst = make_field(sea, 290), sst_under_air = similar(h), sea_fraction = similar(h);
  const SpaceRemapper mean_of_sea(sphere, sea, {true, RemapNormalization::active_area});
  mean_of_sea(sst_under_air, sst);
  mean_of_sea.fill_active_share(sea_fraction);

  // Linear interpolation over 2 degrees misses by up to 0.3 m.
  const double error =
      std::max(norm_linf(ground - make_field(other, hills)), norm_linf(surface - ground));
  std::cout << "error: " << error << " m\n";
  runtime.comm().on_root([] { std::remove("hills.nc"); });
  return error < 0.5 && water_lost < 1e-14 ? 0 : 1;
}
