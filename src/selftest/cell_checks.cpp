// The checks on a rectilinear grid, for the precision SELFTEST_REAL.
#include <gnomon/physics/ocean.hpp>

#include "error_of.hpp"
#include "selftest.hpp"

namespace gnomon::selftest {
namespace {

template <class T>
RectilinearGrid<T> tank() {
  return {GridAxis::periodic(0, 4, 4), GridAxis::bounded({0, 1, 3, 7}),
          GridAxis::bounded(0, 19, 19)};
}

template <class T>
double wall_error() {
  const auto grid = tank<T>();
  const auto slope = make_field(grid.template reduced<dir::z>(), 2);
  const auto c = make_field(
      grid, [](auto p) { return p.y + 2 * p.z; }, "c", south(SetGradient(1)), north(SetGradient(1)),
      bottom(SetValue([](auto p) { return p.y; })), top(SetGradient(slope)));
  return error_of(materialize(ddx(c) + ddy(c) + ddz(c)), [](auto) { return 3; }) +
         error_of(average<dir::x, dir::y>(c), [](auto p) { return 3.5 + 2 * p.z; });
}

// In a shear of 1 with N^2 = 1/4, the eddy viscosity is (C Delta)^2 / sqrt(2).
template <class T>
double closure_error() {
  const auto grid = tank<T>();
  const auto rising = [&](const auto& space, double slope) {
    return make_field(
        space, [=](auto p) { return slope * p.z; }, "f", bottom(SetGradient(slope)),
        top(SetGradient(slope)));
  };
  const auto rest = make_velocity(grid);
  const auto velocity = tie(rising(grid.at(loc::fcc), 1), get<1>(rest), get<2>(rest));
  const auto b = rising(grid, 0.25);
  const auto closure =
      tuple_of(scalar_diffusivity<Mixing::vertical>(1.0),
               scalar_diffusivity<Mixing::horizontal>(2.0), smagorinsky_lilly(velocity, b));
  return error_of(materialize(variance_dissipation(closure, b)), [](auto p) {
    const double volume = p.y < 1 ? 1 : (p.y < 3 ? 2 : 4);
    return (1 + math::square(0.16 * std::cbrt(volume)) / std::sqrt(2.0)) / 8;
  });
}

// WENO is exact for a straight line, at each order to which it falls near the walls.
template <class T>
double advection_error() {
  const auto grid = tank<T>();
  const auto rest = make_velocity(grid);
  const auto c = make_field(
      grid, [](auto p) { return p.z / 19; }, "c", bottom(SetValue(0)), top(SetValue(1)));
  const auto rising = tie(get<0>(rest), get<1>(rest), make_field(grid.at(loc::ccf), 19));
  return error_of(materialize(tracer_advection(Weno<5>{}, rising, c)), [](auto) { return -1; });
}

// A projection removes a gradient, and leaves a current.
template <class T>
double projection_error() {
  const auto grid = tank<T>();
  const auto velocity = make_velocity(grid);
  assign(velocity, grad(make_field(grid, [](auto p) { return std::sin(p.x * p.y + p.z); })));
  get<0>(velocity) += 1;
  const PressureProjection<T> project(grid);
  project(velocity);
  return error_of(get<0>(velocity), [](auto) { return 1; });
}

struct LambertOfProduct {
  template <class Grid, class Policy>
  GNOMON_INLINE auto operator()(int i, int j, int k, const Grid& grid, const Policy& policy) const {
    const auto w = grid.z(k);
    return policy(lambert_w0(i == 0 ? w * math::exp(w) : -1), i, j, k);
  }
};

template <class T>
double failure_error() {
  const auto grid = tank<T>();
  Index failures = 0;
  const failure::Warn warn(grid, "W",
                           [&](const failure::Report& report) { failures += report.count; });
  const auto w = materialize(kernel(grid, LambertOfProduct{}, warn));
  return error_of(materialize(where(isnan(w), 0, w)), [](auto p) { return p.x < 1 ? p.z : 0; }) +
         static_cast<double>(std::abs(failures - 3 * 3 * 19));
}

}  // namespace

template <class T>
std::vector<Check> cell_checks() {
  // A difference magnifies rounding by the values' size, which is up to 15 times the result's.
  constexpr double rounding = rounding_of<T>;
  return {{"walls, halos and averages on a rectilinear grid", 4 * rounding, wall_error<T>},
          {"a tuple of closures", rounding, closure_error<T>},
          {"advection, with each flux staged in a tile", 4 * rounding, advection_error<T>},
          {"a pressure projection by transforms", 4 * rounding, projection_error<T>},
          {"an iteration that fails in a user's kernel", rounding, failure_error<T>}};
}

template std::vector<Check> cell_checks<SELFTEST_REAL>();

}  // namespace gnomon::selftest
