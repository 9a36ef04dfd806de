// A scalar on a MapGrid, in host memory: what remapping gives, and what a field can be filled from.
#pragma once

#include <gnomon/remap/map_grid.hpp>
#include <string>

namespace gnomon {

struct MapLevels {
  enum class Kind {
    none,
    height,  ///< in metres over the sea, so depths are negative
    pressure,
    following,     ///< over the sea, at `values[level] + shares[level] * ground[place]`
    above_ground,  ///< in metres over the ground of whatever space they are put on
  };
  Kind kind = Kind::none;
  std::vector<double> values = {};
  /// Only `following` levels have these: the share of the ground's height that lifts each level,
  /// and that height at each place of the map's grid.
  std::vector<double> shares = {}, ground = {};
  /// What a file adds to the name of their axis, such as "_face".
  std::string suffix = {};

  std::size_t count() const { return kind == Kind::none ? 1 : values.size(); }
  bool operator==(const MapLevels& other) const;
};

struct MapValues {
  std::string name, units;
  MapGrid grid;
  MapLevels levels;
  /// Indexed (place, level), with the first fastest. NaN where there is no value.
  std::vector<double> values;

  /// Linear along each direction, and over the poles. Past the first or the last height it is
  /// constant. Throws outside the grid's cells, and where no value round the point is known.
  double interpolate(double x, double y, double z = 0) const;

  // So `make_field(space, map)` and `fill(field, map)` load it.
  double operator()(const LonLat<double>& p) const { return checked(true, false, p.lon, p.lat, 0); }
  double operator()(const LonLatZ<double>& p) const {
    return checked(true, true, p.lon, p.lat, p.z);
  }
  double operator()(const XYPoint<double>& p) const { return checked(false, false, p.x, p.y, 0); }
  double operator()(const XYZPoint<double>& p) const { return checked(false, true, p.x, p.y, p.z); }
  double operator()(const XPoint<double>& p) const { return checked(false, false, p.x, 0, 0); }
  double operator()(const XZPoint<double>& p) const { return checked(false, true, p.x, 0, p.z); }

 private:
  double checked(bool on_sphere, bool has_height, double x, double y, double z) const;
};

/// The same map in other units of length, pressure, temperature, speed or share of mass. A
/// geopotential counts as its height, and a map with no units as already in these.
MapValues in_units(MapValues map, const std::string& units);

/// A horizontal vector on a sphere, from maps of its components. Those turn abruptly at a pole, so
/// it interpolates the Cartesian ones.
class MapVectors {
 public:
  MapVectors(const MapValues& east, const MapValues& north);

  UVVector<double> operator()(const LonLat<double>& p) const;
  UVVector<double> operator()(const LonLatZ<double>& p) const;

 private:
  std::vector<MapValues> m_cartesian;
};

}  // namespace gnomon
