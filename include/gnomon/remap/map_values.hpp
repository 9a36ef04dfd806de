// A scalar on a MapGrid, in host memory: what remapping gives, and what a field can be filled from.
#pragma once

#include <gnomon/remap/map_grid.hpp>
#include <optional>
#include <string>

namespace gnomon {

/// The vertical coordinate of a map.
struct MapLevels {
  /// What the values of the levels measure.
  enum class Kind {
    none,          ///< The map has no levels.
    height,        ///< They are metres over the sea, so depths are negative.
    pressure,      ///< They are pressures, in pascals.
    following,     ///< A level is `values[level] + shares[level] * ground[place]` over the sea.
    above_ground,  ///< They are metres over the ground of whatever space they are put on.
    /// A level is at the pressure `values[level] + shares[level] * ground[place]`.
    hybrid_pressure,
  };
  /// What `values` measure.
  Kind kind = Kind::none;
  /// The height or the pressure of each level, less any share of the ground's.
  std::vector<double> values = {};
  /// Each level's share of `ground`. Only `following` and `hybrid_pressure` levels have these.
  std::vector<double> shares = {};
  /// The ground's height or pressure at each place of the map's grid, where there are `shares`.
  std::vector<double> ground = {};
  /// What a file adds to the name of their axis, such as "_face".
  std::string suffix = {};

  /// The number of levels, which is 1 for a map that has none.
  std::size_t count() const { return kind == Kind::none ? 1 : values.size(); }
  /// Whether the levels are known by their pressures, and not by their heights.
  bool are_pressures() const { return kind == Kind::pressure || kind == Kind::hybrid_pressure; }
  /// Whether both are the same levels.
  bool operator==(const MapLevels& other) const;
  /// The height or the pressure of a level, where the map's own `ground` has this value.
  double height(std::size_t level, double own_ground) const {
    return shares.empty() ? values[level] : values[level] + shares[level] * own_ground;
  }
};

/// A scalar at the places of a grid, on any levels, in host memory.
struct MapValues {
  /// The name of its variable in a file, and in messages.
  std::string name;
  /// Its units, as UDUNITS-2 writes them. They are empty if they are not known.
  std::string units;
  /// The places that it has values at.
  MapGrid grid;
  /// The levels that it has values on.
  MapLevels levels;
  /// The values, indexed (place, level) with the first fastest. A missing one is NaN.
  std::vector<double> values;
  /// What the file that it was read from calls it, in CF's table.
  std::string standard_name = {};
  /// Whether that file held depths, which are negated here so that they are heights.
  bool was_depth = false;
  /// What it says of an interval of time, in CF's word, such as "maximum". Empty for a mean.
  std::string statistic = {};

  /// The value at a point, linear along each direction and over the poles. It is constant for one
  /// spacing past the first and the last level. Throws beyond that, outside the grid's cells, and
  /// where no value round the point is known. On levels `above_ground`, z is over the ground. With
  /// one level z is unused.
  double interpolate(double x, double y, double z = 0) const;
  /// The height nearest to z at which this place has values. It is z itself if the levels round z
  /// have values, or if no level has.
  double nearest_height(double x, double y, double z) const;

  ///@{
  /// The value that `interpolate` gives at a point of a space. So `make_field(space, map)` and
  /// `fill(field, map)` load a map.
  double operator()(const LonLat<double>& p) const { return on_surface(true, p.lon, p.lat); }
  double operator()(const XYPoint<double>& p) const { return on_surface(false, p.x, p.y); }
  double operator()(const XPoint<double>& p) const { return on_surface(false, p.x, 0); }
  double operator()(const LonLatZ<double>& p) const { return over_ground(p, std::nullopt); }
  double operator()(const XYZPoint<double>& p) const { return over_ground(p, std::nullopt); }
  double operator()(const XZPoint<double>& p) const { return over_ground(p, std::nullopt); }
  ///@}

  ///@{
  /// The value at a point whose column stands on `ground`, which levels `above_ground` need.
  double over_ground(const LonLatZ<double>& p, std::optional<double> ground) const {
    return in_column(true, p.lon, p.lat, p.z, ground);
  }
  double over_ground(const XYZPoint<double>& p, std::optional<double> ground) const {
    return in_column(false, p.x, p.y, p.z, ground);
  }
  double over_ground(const XZPoint<double>& p, std::optional<double> ground) const {
    return in_column(false, p.x, 0, p.z, ground);
  }
  ///@}

 private:
  double on_surface(bool on_sphere, double x, double y) const;
  double in_column(bool on_sphere, double x, double y, double z,
                   std::optional<double> ground) const;
};

/// The same map in any other units that UDUNITS-2 knows. A geopotential counts as its height, and a
/// map with no units as already in these.
MapValues in_units(MapValues map, const std::string& units);

/// A horizontal vector on a sphere, from maps of its components. Those turn abruptly at a pole, so
/// it interpolates the Cartesian ones.
class MapVectors {
 public:
  /// A vector with the units and the grid of `east`. The grid of `north` may be staggered from it.
  MapVectors(const MapValues& east, const MapValues& north);

  ///@{
  /// The eastward and northward components at a point. So it fills a field of vectors.
  UVVector<double> operator()(const LonLat<double>& p) const;
  UVVector<double> operator()(const LonLatZ<double>& p) const {
    return over_ground(p, std::nullopt);
  }
  ///@}

  /// The levels that both components are on.
  const MapLevels& levels() const { return m_cartesian[0].levels; }
  /// The vector at a point whose column stands on `ground`, which levels `above_ground` need.
  UVVector<double> over_ground(const LonLatZ<double>& p, std::optional<double> ground) const;
  /// The height nearest to z at which this place has vectors, as in MapValues.
  double nearest_height(double x, double y, double z) const {
    return m_cartesian[0].nearest_height(x, y, z);
  }

 private:
  std::vector<MapValues> m_cartesian;
};

}  // namespace gnomon
