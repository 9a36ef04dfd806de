#include "stability.hpp"

#include <complex>
#include <random>

namespace gnomon::driver {
namespace {

// The largest wavenumbers that the discrete operators see, for each unit of InverseSpacing.
struct Wavenumbers {
  double wave, laplacian;
};

// By power iteration, for an operator that is symmetric and acts in place.
template <class F, class Operator>
double largest_eigenvalue(const F& field, const Operator& apply) {
  const auto noise = host_mirror(field * 0);
  std::minstd_rand random;  // NOLINT(cert-msc51-cpp): the same estimate in every run
  for (std::size_t k = 0; k < noise.view().size(); ++k) {
    noise.view().data()[k] = static_cast<double>(random() % 2001) - 1000;
  }
  noise.copy_to(field);
  double growth = 0;
  for (int iteration = 0; iteration < 40; ++iteration) {
    apply();
    growth = norm_l2(field);
    field /= growth;
  }
  return growth;
}

using Surface = SpectralSpace<double, dynamic, AnySurface>;

template <class Mesh>
Surface surface_on(const Mesh& mesh, int nq) {
  return space_cast<Surface>(
      SpectralSpace<double, dynamic, Mesh>(mesh, Quadrature::gauss_lobatto(nq)));
}

Wavenumbers measure_wavenumbers(const Surface& space) {
  const auto h = make_field(space, 0);
  const auto u = make_field(space, UVVector<double>{});
  const double wave = largest_eigenvalue(h, [&] {
    assign_dss(u, grad(h));
    assign_dss(h, weak_div(u));
  });
  const double diffusion = largest_eigenvalue(u, [&] { assign_dss(u, laplacian(u)); });
  const double inverse_spacing = max(pointwise(InverseSpacing{}, metric(space)));
  return {std::sqrt(wave) / inverse_spacing, std::sqrt(diffusion) / inverse_spacing};
}

}  // namespace

// A mode at the fraction x of the largest wavenumber turns at a rate in proportion to x, and is
// damped in proportion to x^4. The step is stable if it lets none of them grow.
double stability_limit(int nq, const Stiffness& stiffness) {
  // The ratios hardly depend on the count of elements, so a small mesh gives them.
  const Interval side = Interval::periodic(0, 1, 4);
  const Wavenumbers k =
      measure_wavenumbers(stiffness.is_flat ? surface_on(Rectangle(side, side), nq)
                                            : surface_on(CubedSphere(1, nq <= 8 ? 4 : 2), nq));
  const double frequency = std::hypot(k.wave * stiffness.wave_rate, stiffness.coriolis);
  const double curvature = math::square(k.laplacian * stiffness.inverse_spacing);
  const double damping = (stiffness.hyperdiffusion * curvature + stiffness.viscosity) * curvature +
                         stiffness.vertical_damping;
  const auto is_stable = [&](double dt) {
    constexpr int samples = 32;
    for (int sample = 1; sample <= samples; ++sample) {
      const double x = static_cast<double>(sample) / samples;
      const std::complex<double> z(-damping * std::pow(x, 4) * dt, frequency * x * dt);
      if (std::abs(1.0 + z * (1.0 + z / 2.0 * (1.0 + z / 3.0))) > 1 + 1e-12) return false;
    }
    return true;
  };
  // The region of stability lies within 3 of the origin.
  double stable = 0, unstable = 3 / std::hypot(frequency, damping);
  for (int halving = 0; halving < 30; ++halving) {
    const double middle = (stable + unstable) / 2;
    (is_stable(middle) ? stable : unstable) = middle;
  }
  // Damping widens the region, but the fastest waves are not always the most damped. The factor
  // covers the worst shortfall of the true limit in runs of the five cases.
  return 0.92 * std::min(stable, std::sqrt(3.0) / frequency);
}

// The fastest mode is a jump at a corner, which the faces damp at a rate in proportion to the
// wave's speed over the end weight. In runs with 2 to 16 nodes, the true limit was 1.05 to 2 times
// this.
double discontinuous_stability_limit(int nq, double wave_rate, double coriolis) {
  const double end_weight = Quadrature::gauss_lobatto(nq).weights().front();
  return 1 / std::hypot(wave_rate / (2 * end_weight), coriolis / std::sqrt(3.0));
}

}  // namespace gnomon::driver
