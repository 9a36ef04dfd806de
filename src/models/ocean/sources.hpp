// All that changes the ocean besides transport and pressure, and what of it comes into each tracer.
#pragma once

#include "eddy_mixing.hpp"

namespace gnomon::ocean {

/// For each column and unit of its area.
template <class T>
using Surface = Scalars<T, Reduced<loc::CCC, dir::z>>;

/// A function of position as `fill` takes it.
inline auto at_points(const Profile& profile) {
  return std::function<double(const XYZPoint<double>&)>(
      [&profile](const XYZPoint<double>& p) { return profile ? profile(position_of(p)) : 0; });
}

template <class T>
class Sources {
 public:
  /// The setup must outlive it. `now` is the initial state.
  Sources(const Setup& setup, const Fields<T>& now, Carried& carried);

  /// Adds to `rate`, and to the rate of each tracer's `inflows`.
  void add(const State<T>& rate, const std::vector<Surface<T>>& inflows, const Fields<T>& now,
           const EddyMixing<T>& mixing, double time);
  /// Takes the state through so much time of the implicit diffusion.
  void diffuse(const State<T>& y, const std::vector<Surface<T>>& inflows, double dt) const;

  /// The greatest rate at which the sponges damp.
  double damping() const { return m_damping; }

 private:
  /// A variable's own sources.
  template <class L>
  struct Own {
    Own(const Variable& variable, const RectilinearGrid<T, L>& grid,
        const ImmersedBoundary<T>& solid, double constant_diffusivity, bool is_implicit,
        double& damping);
    void add(const Scalars<T, L>& rate, const Scalars<T, L>& x,
             const ImmersedBoundary<T>& solid) const;

    std::optional<Bundle<Scalars<T, L>, Scalars<T, L>>> sponge;
    double solid_flux = 0, solid_value = 0, solid_diffusivity = 0;
    std::optional<VerticalDiffusion<T, L>> vertical;
  };

  void add_to_velocity(const State<T>& rate, const Fields<T>& now) const;

  const Setup& m_setup;
  ImmersedBoundary<T> m_solid;
  double m_damping = 0;
  Own<loc::FCC> m_u;
  Own<loc::CFC> m_v;
  Own<loc::CCF> m_w;
  std::vector<Own<loc::CCC>> m_tracers;
  std::vector<Forcing::Running<T>> m_forcings;
  /// What forcings get for the rate. Its tracers are its own, so that what they gain can be
  /// counted.
  std::optional<State<T>> m_forced;
};

}  // namespace gnomon::ocean
