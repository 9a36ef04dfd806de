// The pressure projection, by transforms and by conjugate gradients.
#include <gnomon/solve/projection.hpp>

#include "support/cells.hpp"

namespace gnomon::test {
namespace {

using Topology = GridAxis::Topology;
using Velocity = decltype(make_velocity(cube()));
constexpr Topology periodic = Topology::periodic, bounded = Topology::bounded,
                   flat = Topology::flat;

GridAxis axis_of(Topology topology, int cells, double length, bool is_stretched = false) {
  const Stretching stretching =
      is_stretched ? Stretching::exponential(length / 2) : Stretching::uniform();
  if (topology == flat) return GridAxis::flat();
  return topology == bounded ? GridAxis::bounded(0, length, cells, stretching)
                             : GridAxis::periodic(0, length, cells, stretching);
}

template <class Components>
double largest(const Components& velocity) {
  const auto& [u, v, w] = velocity;
  double most = 0;
  for (const auto& values : {scalars(u), scalars(v), scalars(w)})
    most = std::max(most, relative_error(values, std::vector<double>(values.size())));
  return most;
}

template <class Components>
double divergence_of(const Components& velocity) {
  return norm_l2(materialize(div(velocity)));
}

/// The norm of the divergence after the projection of noise, over that before it.
template <class T>
double divergence_left(const PressureProjection<T>& project, const ImmersedBoundary<T>& solid) {
  const auto velocity = stirred(solid.space());
  solid.clear(velocity);
  const double before = divergence_of(velocity);
  project(velocity);
  return divergence_of(velocity) / std::max(before, 1e-300);
}

template <class T>
void expect_direct(const RectilinearGrid<T>& grid) {
  SCOPED_TRACE(testing::PrintToString(grid));
  const PressureProjection<T> project(grid);
  EXPECT_TRUE(project.is_direct());
  for (const Schedule schedule : {Schedule::cpu, Schedule::gpu}) {
    const ScheduleScope scope(schedule);
    EXPECT_LE(divergence_left(project, ImmersedBoundary<T>(grid)), 100 * epsilon<T>);
  }
}

TEST(Projection, TransformsServeEveryMixOfAxes) {
  for (const Topology x : {periodic, bounded, flat}) {
    for (const Topology y : {periodic, bounded, flat}) {
      for (const Topology z : {periodic, bounded, flat})
        expect_direct(Cells(axis_of(x, 6, 1), axis_of(y, 5, 2), axis_of(z, 4, 0.7)));
    }
  }
}

TEST(Projection, TransformsServeAnyCountOfCells) {
  const int counts[][3] = {{1, 2, 3}, {2, 3, 1}, {3, 1, 2}, {2, 2, 2}, {7, 4, 17}, {17, 9, 3}};
  for (const Topology kind : {periodic, bounded}) {
    for (const auto& [nx, ny, nz] : counts)
      expect_direct(Cells(axis_of(kind, nx, 1), axis_of(kind, ny, 2), axis_of(kind, nz, 3)));
  }
}

TEST(Projection, OneAxisMayBeStretched) {
  for (int stretched = 0; stretched < 3; ++stretched) {
    for (const Topology own : {periodic, bounded}) {
      for (const Topology others : {periodic, bounded, flat}) {
        const auto axis = [&](int d) {
          return axis_of(d == stretched ? own : others, 5 + d, 1 + d, d == stretched);
        };
        expect_direct(Cells(axis(dir::x), axis(dir::y), axis(dir::z)));
      }
    }
  }
}

Velocity gradient_of(const Field<double, Cells>& potential) {
  const Velocity velocity = make_velocity(potential.space());
  assign(velocity, grad(potential));
  return velocity;
}

TEST(Projection, RemovesAGradientAndFindsItsPotential) {
  for (const Cells& grid : {cube(5), channel(), uneven(false)}) {
    const auto potential = make_field(grid, scramble(4));
    const Velocity velocity = gradient_of(potential);
    const double before = largest(velocity);
    const PressureProjection<double> project(grid, {1e-14});
    const auto offset = materialize(project.potential_of(velocity) - potential);
    EXPECT_NEAR(max(offset), min(offset), 1e-11);
    project(velocity);
    EXPECT_LE(largest(velocity), 1e-12 * before);
  }
}

// With equal sizes along x and z, these two have opposite differences.
TEST(Projection, LeavesAFlowWithNoDivergence) {
  const Cells grid = cube(6);
  const auto u = [](auto p) {
    return 1 + std::sin(2 * math::pi * p.x) * std::cos(2 * math::pi * p.z);
  };
  const auto w = [](auto p) {
    return -std::cos(2 * math::pi * p.x) * std::sin(2 * math::pi * p.z);
  };
  const Velocity velocity = gradient_of(make_field(grid, scramble(4)));
  get<0>(velocity) += make_field(grid.at(loc::fcc), u);
  get<2>(velocity) += make_field(grid.at(loc::ccf), w);
  const PressureProjection<double> project(grid);
  for (int repeat = 0; repeat < 2; ++repeat) {
    project(velocity);
    EXPECT_LE(error_against(get<0>(velocity), u), 1e-13);
    EXPECT_LE(error_against(get<1>(velocity), everywhere(0)), 1e-13);
    EXPECT_LE(error_against(get<2>(velocity), w), 1e-13);
  }
}

TEST(Projection, ConjugateGradientsMeetTheirToleranceOnStretchedAxes) {
  for (const Cells& grid : {channel(), uneven(true), uneven(false)}) {
    const ImmersedBoundary<double> none(grid);
    const PressureProjection<double> loose(grid, {1e-4}), tight(grid);
    EXPECT_FALSE(tight.is_direct());
    EXPECT_LE(divergence_left(loose, none), 1e-4);
    EXPECT_LE(divergence_left(tight, none), 1e-10);
    EXPECT_LT(loose.iterations(), tight.iterations());
  }
}

TEST(Projection, LeavesNoDivergenceBesideASolidAndNoFlowIntoIt) {
  const Cells grid = cube(5);
  const auto hill = [](auto p) { return 0.6 * std::sin(math::pi * p.x) * p.y; };
  // The shelf cuts the fluid in two, and the last leaves single cells of it.
  const auto shelf = [](auto p) { return p.z > 0.4 && p.z < 0.6; };
  const auto pores = [](auto p) { return scramble(5)(p) > 0.3; };
  for (const auto& solid :
       {solid_below(grid, hill), solid_where(grid, shelf), solid_where(grid, pores)}) {
    const Velocity velocity = stirred(grid), cleared = stirred(grid);
    solid.clear(cleared);
    PressureProjection<double>{solid}(velocity);
    EXPECT_LE(divergence_of(velocity), 1e-10 * divergence_of(cleared));
    const auto fluid = host_mirror(materialize(solid.fluid()));
    const auto w = host_mirror(get<2>(velocity));
    for (int n = 0; n < 5 * 5 * 5; ++n) {
      const int i = n % 5, j = n / 5 % 5, k = n / 25;
      if (fluid(i, j, k) == 1) continue;
      EXPECT_EQ(w(i, j, k), 0);
      EXPECT_EQ(w(i, j, k + 1), 0);
    }
  }
}

// By continuity the flux is the same through every section of a pipe.
TEST(Projection, CarriesAnInflowThroughToTheOutflow) {
  const Cells grid(GridAxis::bounded(0, 2, 6), GridAxis::flat(), GridAxis::bounded(0, 1, 4));
  const Velocity closed = make_velocity(grid);
  const auto pipe = [&](double outflow) {
    return Velocity(
        tie(make_field(grid.at(loc::fcc), 0, "u", west(SetValue(3.0)), east(SetValue(outflow))),
            get<1>(closed), get<2>(closed)));
  };
  const PressureProjection<double> project(grid);
  const Velocity velocity = pipe(3);
  project(velocity);
  EXPECT_LE(error_against(get<0>(velocity), everywhere(3)), 1e-14);
  EXPECT_ERROR(project(pipe(1)), "a net volume of 2 flows in");
}

TEST(Projection, LeavesNoDivergenceInFloat) {
  expect_direct(cube<float>(7));
  const auto grid = channel<float>();
  const auto solid = solid_where(grid, [](auto p) { return p.z < -0.5 && p.x < 1; });
  for (const Schedule schedule : {Schedule::cpu, Schedule::gpu}) {
    const ScheduleScope scope(schedule);
    EXPECT_LE(divergence_left(PressureProjection<float>(solid), solid), 1e-5);
  }
}

TEST(Projection, RefusesBadInput) {
  const Cells grid = uneven(true);
  EXPECT_ERROR(PressureProjection<double>(grid, {-1}), "tolerance", "-1");
  EXPECT_ERROR(PressureProjection<double>(grid, {0, 0}), "one or more iterations");
  EXPECT_ERROR(PressureProjection<double>(grid, {0, 2})(stirred(grid)), "after 2 iterations");
  EXPECT_ERROR(PressureProjection<double>(cube())(stirred(grid)), "different spaces");
  EXPECT_ERROR(solid_where(grid, everywhere(1)), "every cell is solid");
  EXPECT_ERROR(solid_below(grid, everywhere(NAN)), "holds NaN");
}

}  // namespace
}  // namespace gnomon::test
