#include <gnomon/remap/remapper.hpp>

#include "spread.hpp"

namespace gnomon::test {
namespace {

// The first argument of `space_on` is a communicator.
template <class MakeSpace, class F>
void expect_same_maps(const MakeSpace& space_on, const F& function, const MapGrid& grid) {
  for (const RemapMethod method : {RemapMethod::spectral, RemapMethod::conservative}) {
    const auto maps_on = [&](const Communicator& comm) {
      const auto space = space_on(comm);
      return Remapper(space, grid, method).at_heights(make_field(space, function), {0.5, 0.8});
    };
    const std::vector<MapValues> spread = maps_on(world()), whole = maps_on({});
    for (std::size_t c = 0; c < whole.size(); ++c)
      EXPECT_EQ(spread[c].values, world().is_root() ? whole[c].values : std::vector<double>());
  }
}

TEST(RanksRemap, GivesTheRootTheBitsOfOneProcess) {
  expect_same_maps(
      [](const Communicator& comm) {
        const Sphere sphere(CubedSphere(1, 1), comm);
        return ExtrudedSpace(
            sphere, Levels(0, 1, 3),
            linear_terrain(make_field(sphere, [](auto p) { return 0.1 + p.lat / 1000; })));
      },
      [](auto p) {
        return smooth_vector({p.lon, p.lat}) * p.z;
      },
      MapGrid::lon_lat(5, 3));
  expect_same_maps(
      [](const Communicator& comm) {
        return RectilinearGrid<double>(GridAxis::periodic(0, 1, 9), GridAxis::bounded(0, 1, 8),
                                       GridAxis::bounded(0, 1, 3), comm);
      },
      [](auto p) { return std::exp(p.x + 2 * p.y - p.z); },
      MapGrid::plane(MapAxis::even(0, 1, 4), MapAxis::even(0, 1, 3)));
}

}  // namespace
}  // namespace gnomon::test
