// The checks with levels, for the precision SELFTEST_REAL. 70 levels make several chunks.
#include "error_of.hpp"
#include "selftest.hpp"

namespace gnomon::selftest {
namespace {

template <class T>
using Plane = SpectralSpace<T, 4, Rectangle>;

template <class T>
Plane<T> plane() {
  return Plane<T>(Rectangle(Interval(0, 6, 3), Interval(0, 2, 1)));
}

template <class T>
ExtrudedSpace<Plane<T>> layered_box() {
  return {plane<T>(), Levels(0, 70, 70)};
}

// Diffusion of x z^2 / 2 with a unit coefficient gives x, with these fluxes at the ends.
template <class T>
double stencil_error() {
  const auto x = make_field(plane<T>(), [](auto p) { return p.x; });
  const auto f = make_field(layered_box<T>(), [](auto p) { return p.x * p.z * p.z / 2; });
  const auto rate = similar(f);
  const auto on_faces = make_field(f.space().faces(), [](auto p) { return p.z; });
  const auto doubled = similar(on_faces);
  assign(tie(rate, doubled),
         div_f2c(grad_c2f(f), bottom(SetValue(0)), top(SetValue(x * top_level(on_faces)))),
         2 * on_faces);
  assign(level(doubled, 3), 2 * level(height(on_faces.space()), 3));
  return math::max(error_of(rate, [](auto p) { return p.x; }),
                   error_of(doubled, [](auto p) { return 2 * p.z; }));
}

template <class T>
double upwind_error() {
  const auto f = make_field(layered_box<T>(), [](auto p) { return p.z; });
  const auto w = make_field(f.space().faces(), WVector<T>{{1}});
  const auto flux = van_leer(w, f, 0, SlopeConstraint::monotone_local_extrema,
                             bottom(ThirdOrderOneSided{}), top(ThirdOrderOneSided{}));
  const auto none =
      fct_zalesak(0 * w, f, f, 1, bottom(FirstOrderOneSided{}), top(FirstOrderOneSided{}));
  return error_of(materialize(set_boundary(flux + none, bottom(SetValue(0)), top(SetValue(70)))),
                  [](auto p) { return WVector<double>{{p.z}}; });
}

// The whole gradient of x + 2 z over a ramp, with each kind of operator inside the other.
template <class T>
double terrain_error() {
  const auto ramp = make_field(plane<T>(), [](auto p) { return p.x; });
  const ExtrudedSpace air(ramp.space(), Levels(0, 70, 70), linear_terrain(ramp));
  const auto f = make_field(air.faces(), [](auto p) { return p.x + 2 * p.z; });
  const Field<UVWVector<T>, std::remove_const_t<decltype(air)>> slope(air);
  assign_dss(slope, (grad(interp_f2c(f)) + interp_f2c(grad(f))) / 2 + grad_f2c(f));
  return error_of(slope, [](auto) { return UVWVector<double>{{1, 0, 2}}; });
}

template <class T>
double scan_error() {
  const auto f = make_field(layered_box<T>(), [](auto p) { return 2 * p.z; });
  const auto integral = similar(height(f.space().faces()));
  indefinite_integral(integral, f, 1);
  return error_of(integral, [](auto p) { return 1 + p.z * p.z; }) +
         error_of(column_integral(f), [](auto) { return 4900; }) + std::abs(mean(f) / 70 - 1);
}

// A backward Euler step of diffusion between closed ends, of its gravest mode.
template <class T>
double solve_error() {
  const auto mode = [](auto p) { return p.x * std::cos(math::pi * p.z / 70); };
  const auto f = make_field(layered_box<T>(), mode);
  const auto diffusion = [](const auto& s) {
    return div_f2c(grad_c2f(s), bottom(SetValue(0)), top(SetValue(0)));
  };
  solve(f, identity - operator_matrix(diffusion, f.space()), f);
  return error_of(f, [&](auto p) { return mode(p) / (3 - 2 * std::cos(math::pi / 70)); });
}

// The limiter's bounds are 1, and the mean of each element is 1. Borrowing takes 1 from level 1.
template <class T>
double limiter_error() {
  const auto ones = make_field(layered_box<T>(), 1), q = copy(ones);
  QuasiMonotoneLimiter limiter(q);
  limiter.compute_bounds(q, ones);
  fill(q, [](auto p) { return p.y; });
  limiter.apply(q, ones);
  const double limited = error_of(q, [](auto) { return 1; });
  fill(q, [](auto p) { return p.z < 1 ? -1 : 3; });
  borrow_mass(q, ones);
  return limited + error_of(q, [](auto p) { return p.z < 1 ? 0 : (p.z < 2 ? 2 : 3); });
}

}  // namespace

template <class T>
std::vector<Check> column_checks() {
  // A difference across a level magnifies rounding by the values' size, which is up to 70^2 / 2
  // times that of the result.
  constexpr double rounding = rounding_of<T>;
  return {{"nested stencils, conditions and levels", 1000 * rounding, stencil_error<T>},
          {"upwind fluxes and their limiters", rounding, upwind_error<T>},
          {"spectral and vertical derivatives over terrain", 200 * rounding, terrain_error<T>},
          {"scans and sums with levels", rounding, scan_error<T>},
          {"a Jacobian and its band solve", rounding, solve_error<T>},
          {"limiting and borrowing mass", rounding, limiter_error<T>}};
}

template std::vector<Check> column_checks<SELFTEST_REAL>();

}  // namespace gnomon::selftest
