// The longest step that the ocean's present state allows.
#pragma once

#include "eddy_mixing.hpp"

namespace gnomon::ocean {

/// Each is per second, and the greatest anywhere.
struct Rates {
  /// Of advection across a cell, and of the oscillations that buoyancy and rotation allow.
  double advection, waves;
  /// At which the finest pattern decays.
  double damping;
};

struct SteepestBuoyancy {
  static constexpr int reach = 1;
  static constexpr bool accepts_packs = true, keeps_within_reach = true;

  template <class K, class Grid, class B, class Solid>
  GNOMON_INLINE auto operator()(int i, int j, K k, const Grid& grid, const B& b,
                                const Solid& solid) const {
    const GridIndex<K> p{i, j, k};
    return math::abs(fluid_derivative<dir::x>(b, p, grid, solid)) +
           math::abs(fluid_derivative<dir::y>(b, p, grid, solid)) +
           math::abs(fluid_derivative<dir::z>(b, p, grid, solid));
  }
};

/// An eddy coefficient counts twice, since where it varies it acts on the velocity's divergent
/// part.
struct FastestMixing {
  static constexpr int reach = 0;
  static constexpr bool accepts_packs = true, keeps_within_reach = true;

  template <class K, class Grid, class Kappa>
  GNOMON_INLINE auto operator()(int i, int j, K k, const Grid& grid, const Kappa& kappa) const {
    const GridIndex<K> p{i, j, k};
    return 4 * (2 * kappa(p) - kappa.constant) *
           (curvature<dir::x>(p, grid) + curvature<dir::y>(p, grid) + curvature<dir::z>(p, grid));
  }

  template <int D, class K, class Grid>
  static GNOMON_INLINE auto curvature(GridIndex<K> p, const Grid& grid) {
    return int{!grid.is_flat[D]} * math::square(grid.inverse_spacing(Along<D>{}, Place::centre, p));
  }
};

/// Collective. The buoyancy and the mixing must be up to date.
template <class T>
Rates rates_of(const Setup& setup, const Fields<T>& now, const EddyMixing<T>& mixing) {
  const RectilinearGrid<T>& grid = now.solid.space();
  const auto greatest = [](const auto& x) { return static_cast<double>(max(x)); };
  const double farthest = std::max(std::abs(setup.y.start), std::abs(setup.y.end));
  Rates rates{greatest(courant_rate(now.velocity())),
              std::abs(setup.coriolis_parameter) + std::abs(setup.beta) * farthest, 0};
  if (now.buoyancy)
    rates.waves += std::sqrt(greatest(kernel(grid, SteepestBuoyancy{}, *now.buoyancy, now.solid)));

  double finest = 0, thinnest = HUGE_VAL, widest = 0;
  for (int d = 0; d < 3; ++d) {
    double least = HUGE_VAL;
    for (int n = 0; n < grid.count(d) && !grid.axis(d).is_flat(); ++n) {
      least = std::min(least, grid.axis(d).spacing(Place::centre, n));
      widest = std::max(widest, grid.axis(d).spacing(Place::centre, n));
    }
    finest += 4 / (least * least);
    thinnest = std::min(thinnest, least);
  }
  for (std::size_t k = 0; k <= now.tracers.size(); ++k) {
    const Diffusivity<T>& own = k == 0 ? mixing.viscosity() : mixing.diffusivity(k - 1);
    // Under Smagorinsky-Lilly, all tracers have the first one's eddy field.
    if (k > 1 && setup.closure == Closure::smagorinsky_lilly &&
        own.constant == mixing.diffusivity(0).constant)
      continue;
    rates.damping = math::max(rates.damping, own.eddy ? greatest(kernel(grid, FastestMixing{}, own))
                                                      : own.constant * finest);
  }
  // No speed is above the rate of advection times the widest cell.
  rates.damping += 2 * setup.drag_coefficient * rates.advection * widest / thinnest;
  return rates;
}

}  // namespace gnomon::ocean
