// A small space with every option that a file must keep, and a state on it.
#pragma once

#include "fields.hpp"

namespace gnomon::test {

template <class T>
using Mountains = ExtrudedSpace<SpectralSpace<T>, Sloped>;

template <class T>
Mountains<T> mountains(const Communicator& comm = {}, Index panel_size = 1) {
  const SpectralSpace<T> sphere(CubedSphere(100, panel_size, ElementMap::equiangular),
                                Quadrature::gauss_lobatto(3), comm, AreaCorrection::bubble);
  const auto ground = make_field(sphere, [](LonLat<double> p) { return 1 + p.lat / 90; });
  const auto is_wet = make_field(sphere, [](LonLat<double> p) { return p.lat < 60 ? 1.0 : 0.0; });
  return {sphere, Levels(0, 20, 4, Stretching::exponential(9)), Depth::deep,
          sleve_terrain(ground, 0.75, 0.5), column_mask(is_wet)};
}

template <class T>
auto mountain_state(const Mountains<T>& air) {
  using Point = typename Mountains<T>::Point;
  return tie(make_field(
                 air,
                 [](Point p) {
                   return Flow<double>{p.z, {{p.lat, 2}}};
                 },
                 "flow"),
             make_field(
                 air.faces(), [](Point p) { return WVector<double>{{p.z * p.lat}}; }, "w"),
             make_field(
                 air.horizontal(), [](LonLat<double> p) { return p.lat; }, "latitude"));
}

}  // namespace gnomon::test
