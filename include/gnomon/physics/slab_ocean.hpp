// A well-mixed layer of water under each column, which keeps the energy that the air gives it.
#pragma once

#include <gnomon/evaluation/reduce.hpp>
#include <gnomon/io/carried.hpp>
#include <gnomon/physics/column_physics.hpp>
#include <gnomon/physics/constants.hpp>

namespace gnomon {

/// As the last scheme, it warms the air's `surface_temperature` by the sources' `ground_heating`.
/// It has no currents and no ice, and its depth stays the same.
template <class Space>
class SlabOcean {
 public:
  /// The precision of its fields.
  using Real = typename Space::Real;
  /// A field with one number for each column.
  using Surface = typename AirColumns<Space>::Surface;

  /// Makes a slab of that depth in metres. `temperature` is the air's `surface_temperature`.
  SlabOcean(const Surface& temperature, double depth, const SlabOceanConstants& constants = {})
      : m_capacity(depth * constants.density * constants.specific_heat),
        m_temperature(temperature),
        m_remainder(make_field(temperature.space(), Real(0), "remainder of the sea's temperature")),
        m_warmed(temperature.space(), "warmed") {
    if (!(m_capacity > 0 && std::isfinite(m_capacity)))
      fail("SlabOcean: the depth, the density and the specific heat must be positive.");
  }

  /// The slab's whole heat, from 0 K. It is collective.
  double heat() const { return m_capacity * (sum(m_temperature) + sum(m_remainder)); }

  /// Puts its temperature into checkpoints.
  void carry(Carried& carried) const {
    carried.add(m_temperature);
    carried.add(m_remainder);
  }

  /// Warms the slab by the sources' `ground_heating` over the step. It adds nothing to the air.
  void add_sources(const ColumnSources<Space>& sources, const AirColumns<Space>& air) const {
    // A step's warming is near a float's last digit, so what rounding drops is kept for the next.
    assign(m_remainder, m_remainder + air.dt / m_capacity * sources.ground_heating);
    assign(m_warmed, m_temperature + m_remainder);
    assign(tie(m_temperature, m_remainder), m_warmed, m_remainder - (m_warmed - m_temperature));
  }

 private:
  double m_capacity;
  Surface m_temperature, m_remainder, m_warmed;
};

}  // namespace gnomon
