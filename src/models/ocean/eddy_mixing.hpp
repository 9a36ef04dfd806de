// The ocean's viscosity and diffusivities, and the buoyancy that they and the flow feel.
#pragma once

#include <gnomon/models/ocean/setup.hpp>

namespace gnomon::ocean {

/// A coefficient that is a constant, plus a field if there is one. So one kernel serves every
/// closure.
template <class T>
struct Diffusivity {
  double constant;
  std::optional<Scalars<T>> eddy;

  struct View {
    using location_type = loc::CCC;
    T constant;
    bool has_eddy;
    decltype(coefficient_view(std::declval<Scalars<T>>())) eddy;

    template <class K>
    GNOMON_INLINE auto operator()(GridIndex<K> p) const {
      using S = decltype(eddy(p));
      return has_eddy ? constant + eddy(p) : S(constant);
    }
  };

  View device_view() const {
    if (!eddy) return {static_cast<T>(constant), false, {}};
    return {static_cast<T>(constant), true, coefficient_view(*eddy)};
  }
};

template <class T>
class EddyMixing {
 public:
  /// The setup must outlive it.
  EddyMixing(const Setup& setup, const RectilinearGrid<T>& grid);

  /// Sets the buoyancy and the eddy coefficients from the state.
  void update(const Fields<T>& now) const;

  const Diffusivity<T>& viscosity() const { return m_viscosity; }
  const Diffusivity<T>& diffusivity(std::size_t tracer) const { return m_diffusivities[tracer]; }

 private:
  void update_smagorinsky(const Fields<T>& now) const;

  const Setup& m_setup;
  Diffusivity<T> m_viscosity;
  std::vector<Diffusivity<T>> m_diffusivities;
  /// N^2, for Smagorinsky-Lilly.
  std::optional<Scalars<T, loc::CCF>> m_stratification;
};

}  // namespace gnomon::ocean
