// A tendency of ten operators in one kernel. perf/compile_time times the compiler on this file.
#include <gnomon/gnomon.hpp>

namespace gnomon::perf {

using Air = ExtrudedSpace<SpectralSpace<float, 4>>;
using Scalars = Field<float, Air>;
using Wind = Field<UVVector<float>, Air>;

void tendency(const Bundle<Scalars, Scalars, Wind>& rates, const Scalars& rho, const Scalars& s,
              const Scalars& p, const Wind& u, const Field<WVector<float>, Air>& w,
              const Scalars& k) {
  const auto floor = bottom(SetValue(0));
  const auto lid = top(SetValue(0));
  assign(rates, -weak_div(rho * u) - div_f2c(interp_c2f(rho) * w, floor, lid),
         -weak_div(rho * s * u) - div_f2c(upwind1(w, rho * s) - k * grad_c2f(s), floor, lid),
         -grad(p) / rho - grad(0.5 * norm_sqr(u)) + cross(u, curl(u)));
}

}  // namespace gnomon::perf
