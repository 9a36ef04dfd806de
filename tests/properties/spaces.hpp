// Small seeded spaces of every kind, under as few types as can hold them. A seed gives the same
// spaces and values on any ranks. Use EXPECT and not ASSERT, or a rank that leaves hangs the rest.
#pragma once

#include "support/fields.hpp"

namespace gnomon::test {

/// Points, lines, planes and spheres.
template <class T>
using AnyHorizontal = SpectralSpace<T, dynamic, NoMesh>;
/// Those with levels, on flat ground or not.
template <class T>
using AnyExtruded = ExtrudedSpace<AnyHorizontal<T>, Sloped>;

template <class Space>
struct Sample {
  /// Such as "deep sphere over terrain, faces".
  std::string name;
  Space space;
};

template <class Space>
using Samples = std::vector<Sample<Space>>;

/// The seed of this run: 0, or that of --gtest_random_seed.
unsigned run_seed();

/// Points, a bounded and a periodic line, a plane and a sphere.
template <class T>
Samples<AnyHorizontal<T>> horizontal_spaces(const Communicator& comm = Communicator::world());

/// Centres and faces of: columns, one cell, periodic levels, a slice, a box, terrain of both kinds,
/// a deep shell, and masks. Levels are stretched.
template <class T>
Samples<AnyExtruded<T>> extruded_spaces(const Communicator& comm = Communicator::world());

/// One level of each of those.
template <class T>
Samples<LevelSpace<AnyExtruded<T>>> level_spaces(const Communicator& comm = Communicator::world());

/// Stretched grids, with each direction in turn flat, periodic and bounded. `at` gives the other
/// locations.
template <class T>
Samples<RectilinearGrid<T>> rectilinear_grids(const Communicator& comm = Communicator::world());

/// Calls `check(space)` for each, and names the space in any failure.
template <class Space, class F>
void for_each_space(const Samples<Space>& samples, const F& check) {
  for (const Sample<Space>& sample : samples) {
    SCOPED_TRACE(sample.name);
    check(sample.space);
  }
}

/// The same for all of those. In double, it adds a grid's faces, and a grid that is reduced along x
/// and so has copies on several ranks.
template <class T, class F>
void for_every_space(const F& check, const Communicator& comm = Communicator::world()) {
  for_each_space(horizontal_spaces<T>(comm), check);
  for_each_space(extruded_spaces<T>(comm), check);
  for_each_space(level_spaces<T>(comm), check);
  for_each_space(rectilinear_grids<T>(comm), [&](const RectilinearGrid<T>& grid) {
    check(grid);
    if constexpr (std::is_same_v<T, double>) {
      check(grid.at(loc::fff));
      check(grid.template reduced<dir::x>());
    }
  });
}

/// A number in [-1, 1] that depends on the seeds and the position alone.
double scatter_at(unsigned seed, double x, double y, double z);

/// Such numbers, times `spread`, plus `centre`. Masked columns are left unwritten.
template <class Space>
Field<typename Space::Real, Space> scattered(const Space& space, unsigned seed, double centre = 0,
                                             double spread = 1) {
  return make_field(
      space,
      [=](const typename Space::Point& p) {
        double z = 0;
        if constexpr (!std::is_same_v<typename Space::Point, XYPoint<double>>) z = p.z;
        return centre + spread * scatter_at(seed, p.x, p.y, z);
      },
      "scattered");
}

}  // namespace gnomon::test
