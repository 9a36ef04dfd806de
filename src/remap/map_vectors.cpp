#include <gnomon/core/error.hpp>
#include <gnomon/remap/map_values.hpp>

namespace gnomon {
namespace {

template <class Point>
UVVector<double> tangent_at(const std::vector<MapValues>& cartesian, const Point& p) {
  const XYZVector<double> vector = {{cartesian[0](p), cartesian[1](p), cartesian[2](p)}};
  const auto axes = local_axes(p);
  return {{dot(axes[0], vector), dot(axes[1], vector)}};
}

}  // namespace

MapVectors::MapVectors(const MapValues& east, const MapValues& north) : m_cartesian(3, east) {
  if (!(east.grid.on_sphere() && east.grid == north.grid && east.levels == north.levels &&
        east.values.size() == north.values.size())) {
    fail("\"", east.name, "\" and \"", north.name, "\" must share their longitudes, latitudes and ",
         "levels. Put them on one grid first.");
  }
  const std::size_t places = east.grid.size();
  for (std::size_t place = 0; place < places; ++place) {
    const auto axes =
        local_axes(LonLat<double>{east.grid.point(place).x, east.grid.point(place).y});
    for (int d = 0; d < 3; ++d) {
      std::vector<double>& values = m_cartesian[static_cast<std::size_t>(d)].values;
      for (std::size_t k = place; k < values.size(); k += places)
        values[k] = axes[0][d] * east.values[k] + axes[1][d] * north.values[k];
    }
  }
}

UVVector<double> MapVectors::operator()(const LonLat<double>& p) const {
  return tangent_at(m_cartesian, p);
}
UVVector<double> MapVectors::operator()(const LonLatZ<double>& p) const {
  return tangent_at(m_cartesian, p);
}

}  // namespace gnomon
