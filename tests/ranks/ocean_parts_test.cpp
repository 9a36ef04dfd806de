// The ocean's parts on many ranks give the bits of one.
#include <gnomon/physics/ocean.hpp>

#include "spread.hpp"
#include "support/cells.hpp"

namespace gnomon::test {
namespace {

using Scalars = Field<double, Cells>;
/// A function that computes some fields on a grid.
using Work = std::function<std::vector<Scalars>(const Cells&)>;

// Each has a direct solver. In the last, ranks have fewer cells than the halo is wide,
// or none.
std::vector<Cells> grids_on(const Communicator& comm) {
  const GridAxis ring = GridAxis::periodic(0, 1, 6), walled = GridAxis::bounded(0, 1, 5);
  const Stretching stretching = Stretching::exponential(1);
  return {{ring, walled, GridAxis::bounded(0, 1, 3, stretching), comm},
          {GridAxis::periodic(0, 1, 7, stretching), ring, GridAxis::periodic(0, 1, 2), comm},
          {GridAxis::bounded(0, 1, 25), GridAxis::periodic(0, 1, 24), GridAxis::flat(), comm},
          {GridAxis::bounded(0, 1, 2), GridAxis::periodic(0, 1, 1), walled, comm}};
}

void expect_same_bits(const Work& work, std::size_t grid_count = 4) {
  const std::vector<Cells> whole = grids_on({}), spread = grids_on(world());
  for (const Schedule schedule : {Schedule::cpu, Schedule::gpu}) {
    const ScheduleScope scope(schedule);
    for (std::size_t n = 0; n < grid_count; ++n) {
      const std::vector<Scalars> expected = work(whole[n]), found = work(spread[n]);
      for (std::size_t k = 0; k < found.size(); ++k)
        EXPECT_EQ(differing_points(found[k], expected[k]), 0) << "Grid " << n << ", field " << k;
    }
  }
}

ImmersedBoundary<double> ridge_in(const Cells& grid) {
  return solid_where(grid, [](auto p) { return p.x < 0.4 && p.z < 0.5; });
}

std::vector<Scalars> potential_round(const ImmersedBoundary<double>& solid) {
  return {PressureProjection<double>(solid, {1e-3}).potential_of(stirred(solid.space()))};
}

TEST(RankOcean, ProjectionByTransforms) {
  expect_same_bits(
      [](const Cells& grid) { return potential_round(ImmersedBoundary<double>(grid)); });
}

TEST(RankOcean, ProjectionByConjugateGradients) {
  expect_same_bits([](const Cells& grid) { return potential_round(ridge_in(grid)); }, 1);
}

// Each kernel needs the stale halos of several fields, to different depths. The first has stages.
TEST(RankOcean, StagedKernelsAndTheHalosOfSeveralFields) {
  expect_same_bits([](const Cells& grid) {
    const auto velocity = stirred(grid);
    const Scalars c = make_field(grid, scramble(4)), mixed = similar(c), carried = similar(c);
    assign(mixed, tracer_tendency(smagorinsky_lilly(velocity), c));
    fill(get<0>(velocity), scramble(5));
    fill(c, scramble(6));
    assign(carried, tracer_advection(Weno<5>{}, velocity, c, ridge_in(grid)));
    return std::vector{mixed, carried};
  });
}

TEST(RankOcean, FiltersExtremaAndTheSortedState) {
  expect_same_bits([](const Cells& grid) {
    const Scalars b = make_field(grid, scramble(4));
    const auto state = reference_state(b, ridge_in(grid));
    return std::vector{SpatialFilter::gaussian({0.2, 0.1, 0.3})(b), state.height,
                       state.available_energy,
                       materialize(b * max<dir::x>(b) - lazy_average<dir::y>(b))};
  });
}

TEST(RankOcean, ConditionsOnWallsAndSolids) {
  const Work work = [](const Cells& grid) {
    const Scalars c = make_field(grid, scramble(4)), rate = similar(c);
    set_condition(c,
                  {WallCondition::south, WallCondition::value, 2, scramble(5), [] { return 3; }});
    assign(rate, laplacian(c) +
                     boundary_flux(c, north(SetFlux(c)), on_solid(ridge_in(grid), SetFlux(2))));
    return std::vector{rate};
  };
  expect_same_bits(work, 1);
}

}  // namespace
}  // namespace gnomon::test
