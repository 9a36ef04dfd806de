// Remaps on many ranks give the bits of one.
#include <gnomon/remap/remapper.hpp>
#include <gnomon/remap/space_remapper.hpp>

#include "spread.hpp"

namespace gnomon::test {
namespace {

// The first argument of `space_on` is a communicator.
template <class MakeSpace, class F>
void expect_same_maps(const MakeSpace& space_on, const F& function, const MapGrid& grid) {
  for (const RemapMethod method :
       {RemapMethod::spectral, RemapMethod::conservative, RemapMethod::bilinear}) {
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

// The coarse sphere has so few elements that some of many ranks have none.
TEST(RanksRemap, FromSpaceToSpaceGivesTheBitsOfOneProcess) {
  const auto flow = [](const LonLatZ<double>& p) { return smooth_vector({p.lon, p.lat}) * p.z; };
  for (const bool monotone : {false, true}) {
    const auto there_and_back = [&](const Communicator& comm) {
      const Sphere fine(CubedSphere(1, 3), comm), coarse(CubedSphere(1, 1), comm);
      const auto over = [](const Sphere& sphere) {
        return ExtrudedSpace(
            sphere, Levels(0, 1, 3),
            linear_terrain(make_field(sphere, [](auto p) { return p.lat / 1000; })));
      };
      const Sphere north =
          fine.with_mask(column_mask(make_field(fine, [](auto p) { return p.lat + 20; }) > 0));
      const auto start = make_field(over(north), flow), middle = make_field(over(coarse), flow),
                 end = make_field(over(fine), flow);
      SpaceRemapper(middle, start, {monotone})(middle, start);
      SpaceRemapper(end, middle, {monotone})(end, middle);
      return end;
    };
    EXPECT_TRUE(same_bits(there_and_back(world()), there_and_back({})));
  }
}

// A place takes from the nodes of up to four elements, which may be on as many ranks.
TEST(RanksRemap, BilinearlyBetweenElementsGivesTheBitsOfOneProcess) {
  const auto values_on = [](const Communicator& comm) {
    const AnySphere sphere(CubedSphere(1, 2), Quadrature::gauss(1), comm);
    return Remapper(sphere, MapGrid::lon_lat(9, 7),
                    RemapMethod::bilinear)(make_field(sphere, smooth_scalar))[0]
        .values;
  };
  EXPECT_EQ(values_on(world()), world().is_root() ? values_on({}) : std::vector<double>());
}

}  // namespace
}  // namespace gnomon::test
