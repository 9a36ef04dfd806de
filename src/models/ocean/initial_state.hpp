// The ocean's grid, its solid and its first state, as a Setup describes them.
#pragma once

#include "grid.hpp"
#include "sources.hpp"

namespace gnomon::ocean {

template <class T>
ImmersedBoundary<T> solid_of(const Setup& setup, const RectilinearGrid<T>& grid) {
  if (!setup.bottom && !setup.is_solid) return ImmersedBoundary<T>(grid);
  return solid_where(grid, [&](const XYZPoint<double>& point) {
    const Position p = position_of(point);
    const double bottom = setup.bottom ? setup.bottom(p) : -HUGE_VAL;
    if (std::isnan(bottom))
      fail("The bottom is NaN at x ", p.x, ", y ", p.y, ". Give it a height everywhere.");
    return p.z <= bottom || (setup.is_solid && setup.is_solid(p));
  });
}

/// A component of the velocity lies on the walls `across` its own direction, and is 0 there.
template <class T, class L>
Scalars<T, L> variable_on(const RectilinearGrid<T, L>& grid, const Variable& variable,
                          const std::string& name, std::uint64_t seed, int across = -1) {
  Scalars<T, L> field(grid, name);
  std::vector<double> noise;
  if (variable.noise) {
    fill_with_noise(field, seed);
    noise = AnyField(field).values();
    fill(field, at_points(variable.noise));
    const std::vector<double> amplitudes = AnyField(field).values();
    std::transform(noise.begin(), noise.end(), amplitudes.begin(), noise.begin(),
                   std::multiplies<>());
  }
  fill(field, at_points(variable.initial));
  if (variable.noise) {
    const std::vector<double> values = AnyField(field).values();
    std::transform(noise.begin(), noise.end(), values.begin(), noise.begin(), std::plus<>());
    AnyField(field).set_values(noise);
  }
  for (const WallCondition& wall : variable.walls) set_condition(field, wall);
  for (int end = 0; end < 2 && across >= 0 && grid.axis(across).is_bounded(); ++end)
    set_condition(field,
                  {static_cast<WallCondition::Side>(2 * across + end), WallCondition::value, 0});
  return field;
}

/// Before its projection.
template <class T>
Fields<T> initial_state(const Setup& setup, const Communicator& comm) {
  const auto& [nx, ny, nz] = setup.options.cells;
  const RectilinearGrid<T> grid(axis_of(setup.x, nx), axis_of(setup.y, ny), axis_of(setup.z, nz),
                                comm);
  const std::uint64_t seed = setup.seed << 16U;
  Fields<T> now{{variable_on(grid.at(loc::fcc), setup.u, "u", seed, dir::x),
                 variable_on(grid.at(loc::cfc), setup.v, "v", seed + 1, dir::y),
                 variable_on(grid.at(loc::ccf), setup.w, "w", seed + 2, dir::z),
                 {}},
                solid_of(setup, grid),
                {}};
  for (const Tracer& tracer : setup.tracers)
    now.tracers.push_back(variable_on(grid, tracer, tracer.name, seed + 3 + now.tracers.size()));
  if (setup.buoyancy == Buoyancy::tracer) {
    now.buoyancy = now.tracer("b");
  } else if (setup.buoyancy != Buoyancy::none) {
    now.buoyancy = make_field(grid, 0, "buoyancy");
  }
  return now;
}

}  // namespace gnomon::ocean
