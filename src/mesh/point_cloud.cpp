#include <algorithm>
#include <cmath>
#include <gnomon/core/error.hpp>

#include "elements.hpp"

namespace gnomon {

PointCloud::PointCloud(double radius, std::vector<LonLat<double>> places) : m_radius(radius) {
  detail::check_radius("PointCloud", radius);
  if (places.empty() || static_cast<Index>(places.size()) > detail::max_elements) {
    fail("PointCloud: there must be 1 to ", detail::max_elements, " places, not ", places.size(),
         ".");
  }
  for (std::size_t k = 0; k < places.size(); ++k) {
    LonLat<double>& place = places[k];
    if (!std::isfinite(place.lon) || !(std::abs(place.lat) <= 90)) {
      fail("PointCloud: place ", k, " has the longitude ", place.lon, " and the latitude ",
           place.lat, ". Give each a finite longitude, and then a latitude from -90 to 90.");
    }
    place.lon = std::abs(place.lat) == 90 ? 0 : std::remainder(place.lon, 360);
  }
  m_places = std::make_shared<const std::vector<LonLat<double>>>(std::move(places));
}

std::string PointCloud::description() const {
  return concatenate("cloud of ", element_count(),
                     element_count() == 1 ? " point" : " points, the first", " at longitude ",
                     places()[0].lon, " and latitude ", places()[0].lat, ", radius ", m_radius);
}

bool PointCloud::operator==(const PointCloud& other) const {
  const auto coincide = [](const LonLat<double>& a, const LonLat<double>& b) {
    return a.lon == b.lon && a.lat == b.lat;
  };
  return m_radius == other.m_radius &&
         (m_places == other.m_places ||
          std::equal(places().begin(), places().end(), other.places().begin(), other.places().end(),
                     coincide));
}

}  // namespace gnomon
