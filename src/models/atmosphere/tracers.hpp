// The transport of tracers across levels, by the same fluxes of mass that move the air, and what
// keeps them in bounds.
#pragma once

#include "forms.hpp"

namespace gnomon::atmosphere {

template <class T>
class TracerTransport {
 public:
  explicit TracerTransport(const Scalars<T>& like)
      : mass_flux(like.space().faces(), "mass flux"), m_limiter(like) {}

  /// `rate` is `base` plus `weight` times what `mass_flux` brings.
  void across_levels(const Scalars<T>& rate, const Scalars<T>& base, double weight,
                     const Scalars<T>& tracer, const Scalars<T>& rho) const {
    const auto q = tracer / rho;
    const auto limited = van_leer(mass_flux, q, 0, SlopeConstraint::monotone_local_extrema,
                                  bottom(FirstOrderOneSided{}), top(FirstOrderOneSided{}));
    assign(rate, base + weight * convergence(limited));
  }

  void limit(const State<T>& y, const State<T>& before) {
    for (std::size_t k = 0; k < y.tracers.size(); ++k) {
      m_limiter.compute_bounds(before.tracers[k], before.rho);
      m_limiter.apply(y.tracers[k], y.rho);
    }
  }

  /// Upward, on faces.
  const VerticalWinds<T> mass_flux;

 private:
  QuasiMonotoneLimiter<T, Columns<T>> m_limiter;
};

}  // namespace gnomon::atmosphere
