// Gives vertical operators the wrong kind of value, space or condition.
#include <gnomon/gnomon.hpp>

using namespace gnomon;

using Sphere = SpectralSpace<double, 4>;
using Air = ExtrudedSpace<Sphere>;

void mistakes(const Field<double, Sphere>& h, const Field<double, Air>& rho,
              const Field<WVector<double>, Air>& w,
              const Field<float, ExtrudedSpace<SpectralSpace<float, 4>>>& single,
              const Field<double, RectilinearGrid<double>>& cells) {
  // expect: A flux or a velocity is a vector
  assign(rho, rho - div_f2c(interp_c2f(rho)));
  // expect: A flux or a velocity is a vector
  assign(w, upwind1(rho, w));
  // expect: A flux or a velocity is a vector
  assign(rho, div_f2c(van_leer(2 * rho, rho, 1, SlopeConstraint::algebraic_mean)));
  // expect: A flux or a velocity is a vector
  assign(w, tvd_limited(w, rho, rho + 1, TvdLimiter::koren));
  // expect: A vertical gradient takes scalars or vectors
  assign(w, grad_c2f(outer(w, w)));
  // expect: A vertical curl takes vectors
  assign(w, curl_c2f(rho));
  // expect: always zero
  assign(w, curl_f2c(w));
  // expect: weight of an interpolation is a scalar
  assign(rho, weighted_interp_f2c(w, rho));
  // expect: needs values on an extruded space
  assign(h, div_f2c(grad_c2f(h)));
  // expect: needs values on an extruded space
  assign(cells, interp_c2f(cells));
  // expect: different kinds of space
  assign(w, upwind3(w, single));
  // expect: that condition at the bottom
  assign(rho, interp_f2c(rho, bottom(SetValue(0))));
  // expect: that condition at the top
  assign(w, grad_c2f(rho, top(SetDivergence(0))));
  // expect: needs values on an extruded space
  assign(h, h + top_level(h));
  // expect: needs values on an extruded space
  column_integral(h, 2 * h);
}
