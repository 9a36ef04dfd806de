// Rectilinear grids on many ranks give the bits of one.
#include "support/cells.hpp"

#include "spread.hpp"
#include "support/files.hpp"

namespace gnomon::test {
namespace {

// In the last two, ranks have fewer cells than the halo is wide, or none.
Cells grid_number(int number, const Communicator& comm) {
  if (number < 2) return uneven(number == 0, comm);
  if (number == 2) return channel(comm);
  return {GridAxis::bounded(0, 1, 2), GridAxis::periodic(0, 1, 1), GridAxis::bounded(0, 1, 3),
          comm};
}

auto results_on(const Cells& grid) {
  const auto surface = make_field(grid.reduced<dir::z>(), scramble(6));
  const auto wall = make_field(grid.reduced<dir::x>(), scramble(7));
  const auto c =
      grid.axis(dir::x).is_bounded()
          ? make_field(grid, scramble(4), "c", top(SetFlux(surface)), bottom(SetValue(surface)),
                       west(SetGradient(wall)), east(SetValue(1)))
          : make_field(grid, scramble(4), "c");
  const auto closure = tuple_of(scalar_diffusivity(materialize(eddy_viscosity(stirred(grid), c))),
                                biharmonic_diffusivity<Mixing::horizontal>(1e-3));
  const auto rate = similar(c, "rate");
  for (int step = 0; step < 2; ++step) {
    assign(rate, tracer_tendency(closure, c));
    c += 1e-4 * rate;
  }
  const auto corners = materialize(at(loc::fff, c), "corners");
  const auto along_x = average<dir::x>(corners, "along_x");
  return tie(c, corners, along_x, integral<dir::y, dir::z>(c, "along_yz"),
             average<dir::x, dir::y>(c, "along_xy"), materialize(ddy(corners - along_x), "eddies"));
}

TEST(RankCells, HaveTheBitsOfOneRank) {
  const Folder folder;
  const std::string shared = world().broadcast(folder / "shared.hdf5");
  for (const Schedule schedule : {Schedule::cpu, Schedule::gpu}) {
    const ScheduleScope scope(schedule);
    for (int number = 0; number < 4; ++number) {
      SCOPED_TRACE(number);
      const auto whole = results_on(grid_number(number, {})),
                 spread = results_on(grid_number(number, world()));
      EXPECT_EQ(differing_points(get<0>(spread), get<0>(whole)), 0);
      EXPECT_EQ(differing_points(get<2>(spread), get<2>(whole)), 0);
      EXPECT_EQ(sum(get<1>(spread)), sum(get<1>(whole)));
      EXPECT_EQ(sum(get<4>(spread)), sum(get<4>(whole)));
      EXPECT_EQ(locate_max(get<1>(spread)).i, locate_max(get<1>(whole)).i);

      const WriteOptions options{FileFormat::gnomon, schedule == Schedule::gpu};
      write_state(folder / "alone.hdf5", whole, {}, options);
      write_state(shared, spread, {}, options);
      EXPECT_TRUE(read_file(shared) == read_file(folder / "alone.hdf5"));
      const StateFile file(shared, world());
      file.verify(world());
      assign(get<1>(spread), 0);
      assign(get<2>(spread), 0);
      file.read(spread);
      EXPECT_EQ(differing_points(get<1>(spread), get<1>(whole)), 0);
      EXPECT_EQ(differing_points(get<2>(spread), get<2>(whole)), 0);
      world().any(true);
    }
  }
}

template <class Space, class F>
failure::Report failures_on(const Space& space, const F& argument) {
  failure::Report last;
  const failure::Warn warn(space, "W", [&](const failure::Report& report) { last = report; });
  materialize(on_failure(warn, lambert_w0(make_field(space, argument))));
  return last;
}

TEST(RankCells, FailuresAreSummed) {
  const auto upper_half = [](auto p) { return p.y > 0.5 ? -1 : 1; };
  const failure::Report report = failures_on(cube(4, world()), upper_half);
  EXPECT_EQ(report.count, 32);
  EXPECT_EQ(report.message, failures_on(cube(), upper_half).message);
  const auto north = [](auto p) { return p.lat > 50 ? -1 : 1; };
  const failure::Report alone = failures_on(Sphere(CubedSphere(1, 2)), north);
  EXPECT_GT(alone.count, 0);
  EXPECT_EQ(failures_on(Sphere(CubedSphere(1, 2), world()), north).message, alone.message);
}

}  // namespace
}  // namespace gnomon::test
