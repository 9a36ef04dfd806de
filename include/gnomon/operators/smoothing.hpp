// Smoothing a horizontal field, as terrain is before levels are laid over it.
#pragma once

#include <gnomon/evaluation/reduce.hpp>
#include <gnomon/operators/dss.hpp>
#include <gnomon/operators/spectral/derivatives.hpp>

namespace gnomon {
namespace detail {

/// The steps of diffusion that smooth over `length` without oscillating. `stiffness` is the largest
/// |a^1|^2 + |a^2|^2 of the space.
Index smoothing_steps(const Quadrature& quadrature, double stiffness, double length);

struct Stiffness : OnPacks {
  template <class M>
  GNOMON_INLINE auto operator()(const M& metric) const {
    auto sum = gnomon::norm_sqr(metric.normal1() / metric.jacobian());
    if constexpr (M::dimension == 2) sum += gnomon::norm_sqr(metric.normal2() / metric.jacobian());
    return sum;
  }
};

}  // namespace detail

/// Diffuses a field in place, as a Gaussian filter with the standard deviation `length` would. It
/// keeps the integral, and leaves the field continuous.
template <class T, int Nq, class Mesh>
void smooth_terrain(const Field<T, SpectralSpace<T, Nq, Mesh>>& surface, double length) {
  const auto& space = surface.space();
  const T stiffness = gnomon::max(detail::apply("stiffness", detail::Stiffness{}, metric(space)));
  const Index steps =
      detail::smoothing_steps(space.quadrature(), static_cast<double>(stiffness), length);
  dss(surface);
  for (Index step = 0; step < steps; ++step) {
    assign_dss(surface,
               surface + length * length / 2 / static_cast<double>(steps) * laplacian(surface));
  }
}

}  // namespace gnomon
