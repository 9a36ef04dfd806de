// The code of the page on vertical operators. Most are exact for its linear profiles.
#include <gnomon/gnomon.hpp>
#include <gnomon/operators/vertical/advective_form.hpp>
#include <gnomon/operators/vertical/regrid.hpp>
#include <iostream>

using namespace gnomon;

struct Greater {
  GNOMON_INLINE double operator()(double state, double x) const { return math::max(state, x); }
};

int main() {  // NOLINT(bugprone-exception-escape)
  const Runtime runtime;
  const auto column = column_space<double>(Levels(0, 8, 8));
  const auto c = make_field(column, [](auto p) { return p.z; });
  const auto f = make_field(column.faces(), [](auto p) { return p.z; });
  const auto w = make_field(column.faces(), WVector<double>{{1}});
  const auto w_c = make_field(column, WVector<double>{{1}});
  const auto low = bottom(SetValue(0));
  const auto high = top(SetValue(8));
  const auto free_bottom = bottom(Extrapolate{});
  const auto free_top = top(Extrapolate{});

  // Each of these is checked on level 4, whose face is at the height 4 and its centre at 4.5.
  double error = 0;
  const auto expect = [&](const auto& x, double value) {
    error += std::abs(host_mirror(materialize(x))(4, 0, 0, 0) - value);
  };

  const auto mean = interp_f2c(interp_c2f(c, bottom(SetGradient(1)), high));
  const auto weighted = weighted_interp_f2c(2, weighted_interp_c2f(c, c, low, high));
  const auto below = bottom_biased_f2c(bottom_biased_c2f(c, low));
  const auto above = top_biased_f2c(top_biased_c2f(c, high));
  const auto third = bottom_biased3_f2c(top_biased3_c2f(c, low, high), bottom(SetValue(0.5))) +
                     top_biased3_f2c(bottom_biased3_c2f(c, low, high), top(ThirdOrderOneSided{}));
  expect(mean + weighted + below + above + third, 6 * 4.5 + (1.0 / 16 + 1.0 / 20) / 2);

  const auto gradient = grad_f2c(f);
  const auto divergence = div_c2f(c * w_c, low, top(SetDivergence(1)));
  const auto vorticity = curl_c2f(as_vector<basis::U>(c), low, high);
  const auto turning = curl_f2c(as_vector<basis::U>(f));
  const auto diffusion = net_outflow(ddz_c2f(c * c), low, top(SetValue(16)));
  expect(member<0>(gradient) + member<0>(turning) + diffusion, 4);
  expect(divergence + member<0>(vorticity), 2);

  const auto centred = advection_c2c(w, c, low, free_top);
  const auto upwind = centred - 0.5 * flux_correction_c2c(w, c, free_bottom, free_top);
  const auto on_faces = advection_f2f(w, f, free_bottom, free_top) -
                        0.5 * flux_correction_f2f(w_c, f, free_bottom, free_top);
  const auto along_flow = dot(w_c, upwind_grad_c2c(w_c, c));
  const auto along_flow_on_faces = dot(w, upwind_grad_f2f(w, f));
  expect(upwind + along_flow, 2);
  expect(on_faces + along_flow_on_faces, 2);

  const double dt = 0.25;
  const auto first_bottom = bottom(FirstOrderOneSided{});
  const auto first_top = top(FirstOrderOneSided{});
  const auto monotone = materialize(upwind1(w, c, low, free_top));
  const auto accurate = set_boundary(upwind3(w, c, first_bottom, first_top), low, high);
  const auto transport = div_f2c(van_leer(w, c, dt, SlopeConstraint::monotone_harmonic), low, high);
  expect(transport, 1);

  const auto excess = materialize(accurate - monotone);
  const auto diffused = materialize(c - dt * div_f2c(monotone));
  const auto tvd = tvd_limited(excess, c, w, TvdLimiter::koren, first_bottom, first_top);
  const auto boris_book = fct_boris_book(excess, diffused, dt, first_bottom, first_top);
  const auto zalesak = fct_zalesak(excess, c, diffused, dt, first_bottom, first_top);
  expect(member<0>(monotone + (tvd + boris_book + zalesak) / 3), 4);

  const auto pressure = materialize(1e5 - 1e4 * c);
  const auto wanted = column_space<double>(Levels::from_faces({2e4, 3e4, 5e4, 7e4, 8.5e4})).faces();
  const auto on_pressures = interp_vertical(c, pressure, height(wanted));
  expect(on_pressures, 1.5);

  const auto total = column_integral(c);
  const auto over = similar(f), so_far = similar(c);
  indefinite_integral(over, c, 0, ScanDirection::down);
  column_scan(so_far, Greater{}, 0, c);
  const auto greatest = similar(total);
  column_reduce(greatest, Greater{}, 0, c);
  expect(over, 24);
  expect(so_far, 4.5);
  error += std::abs(host_mirror(total)(0, 0, 0) + host_mirror(greatest)(0, 0, 0) - 39.5);

  const auto q = make_field(column, [](auto p) { return p.z > 7 ? -3 : 1; });
  borrow_mass(q, 1.2);
  expect(q, 0);

  const SpectralSpace<double, 4, Interval> line(Interval::periodic(0, 1, 4));
  const auto density = make_field(line, 1);
  const auto tracer = make_field(line, [](auto p) { return p.x < 0.6 ? 1 : 0; });
  QuasiMonotoneLimiter limiter(tracer);
  limiter.compute_bounds(tracer, density);
  fill(tracer, [](auto p) { return p.x < 0.6 ? 1 : -0.1; });  // as if by a step
  limiter.apply(tracer, density);
  error += std::abs(host_mirror(tracer)(3, 0, 2));

  std::cout << "error: " << error << '\n';
  return error < 1e-12 ? 0 : 1;
}
