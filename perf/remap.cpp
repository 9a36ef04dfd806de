// Remapping 30 levels of a sphere of panel size 30 to longitude and latitude, and to another
// sphere.
#include <gnomon/remap/space_remapper.hpp>
#include <gnomon/remap/state_mapper.hpp>

#include "cases.hpp"

namespace gnomon::perf {
namespace {

// The field is read. The map is written in double precision, and copied to the host.
template <class T, RemapMethod Method>
Work remap() {
  const SpectralSpace<T, 4> sphere(CubedSphere(6.371e6, scaled(30)), Communicator::world());
  const ExtrudedSpace air(sphere, Levels(0, 30e3, 30));
  const auto field = make_field(air, [](const LonLatZ<double>& p) { return p.lat + p.z; });
  const MapGrid grid = grid_over(sphere.mesh(), sphere.quadrature());
  const Remapper remapper(sphere, grid, Method);
  const double places_per_node = static_cast<double>(grid.size()) /
                                 static_cast<double>(sphere.node_count() * sphere.comm().size());
  return {air.node_count(), {1 + 3 * places_per_node * sizeof(double) / sizeof(T), 0}, [=] {
            benchmark::DoNotOptimize(remapper(field));
          }};
}

// The source is read and the target is written. The counts are for each node of the target.
template <class T, bool Monotone>
Work remap_to_sphere() {
  const auto air_of = [](Index panel_size) {
    return ExtrudedSpace(
        SpectralSpace<T, 4>(CubedSphere(6.371e6, panel_size), Communicator::world()),
        Levels(0, 30e3, 30));
  };
  const auto from = air_of(scaled(30)), to = air_of(scaled(24));
  const auto source = make_field(from, [](const LonLatZ<double>& p) { return p.lat + p.z; });
  const auto target = make_field(to, 0);
  const SpaceRemapper remapper(to, from, {Monotone});
  const double read_per_node = static_cast<double>(from.horizontal().mesh().element_count()) /
                               static_cast<double>(to.horizontal().mesh().element_count());
  return {to.node_count(), {1 + read_per_node, 0}, [=] { remapper(target, source); }};
}

template <class T>
bool add_all() {
  add_benchmark<T>("remap/spectral", remap<T, RemapMethod::spectral>);
  add_benchmark<T>("remap/conservative", remap<T, RemapMethod::conservative>);
  add_benchmark<T>("remap/to_sphere", remap_to_sphere<T, false>);
  add_benchmark<T>("remap/to_sphere_monotone", remap_to_sphere<T, true>);
  return true;
}

[[maybe_unused]] const bool added = add_all<double>() && add_all<float>();

}  // namespace
}  // namespace gnomon::perf
