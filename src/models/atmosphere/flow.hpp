// What the tendencies need to know of a state: its winds, kinetic energy and pressure.
#pragma once

#include "state.hpp"

namespace gnomon::atmosphere {

/// A failure leaves NaN, which the driver finds and locates.
struct AdjustOrMark {
  template <class T>
  GNOMON_INLINE AirState<T> operator()(const Thermodynamics<T>& air, T density, T energy, T water,
                                       T falling) const {
    return failure::Mark{}(SaturationAdjustment{}(air, density, energy, water, falling));
  }
};

/// Whether any case on this kind of space has forcing or water.
template <class Space>
constexpr bool has_physics = is_column<Space> || std::is_same_v<typename Space::Mesh, CubedSphere>;

template <class Space>
class Flow {
 public:
  using Real = typename Space::Real;

  Flow(const TestCase& test, const Space& space)
      : constants(test.constants),
        is_moist(test.is_moist()),
        kinetic(space, "kinetic energy"),
        m_pressure(space, "pressure") {
    if (is_moist) m_moist.emplace(space, "air");
    if constexpr (has_terrain<Space>) {
      m_terrain.emplace(Terrain{materialize(member<3>(metric(space)), "slope"),
                                materialize(member<3>(metric(space.faces())), "slope"),
                                Winds<Space>(space, "wind"),
                                Updraughts<Space>(space.faces(), "crossing")});
    }
  }

  /// What follows holds for `y` until the next call.
  void update(const State<Space>& y) const {
    const auto& [rho, rho_e, u, w, tracers] = y;
    if constexpr (has_terrain<Space>) {
      const Terrain& t = *m_terrain;
      assign(tie(t.wind, t.crossing), u - member<0>(interp_f2c(w)) * t.slope,
             set_boundary(w * (1 + norm_sqr(t.face_slope)) -
                              as_vector<basis::W>(dot(t.face_slope, interp_c2f(u))),
                          closed_below, closed_above));
    }
    const auto motion = (norm_sqr(wind(y)) + norm_sqr(interp_f2c(w))) / 2;
    assign(tie(kinetic, m_pressure), motion,
           constants.dry_gas / constants.dry_cv *
               (rho_e -
                rho * (motion + geopotential() - constants.dry_cv * constants.triple_temperature)));
    if constexpr (has_physics<Space>) {
      if (is_moist) {
        assign(*m_moist,
               pointwise(AdjustOrMark{}, constants, rho, rho_e / rho - kinetic - geopotential(),
                         tracers[all_water] / rho, tracers[rain] / rho));
      }
    }
  }

  /// The horizontal wind.
  const Winds<Space>& wind(const State<Space>& y) const {
    return has_terrain<Space> ? m_terrain->wind : std::get<2>(y);
  }
  /// What crosses each level, for each unit of area seen from above.
  const Updraughts<Space>& crossing(const State<Space>& y) const {
    return has_terrain<Space> ? m_terrain->crossing : std::get<3>(y);
  }
  /// How that changes with w.
  auto crossing_by_w() const {
    if constexpr (has_terrain<Space>) {
      return 1 + norm_sqr(m_terrain->face_slope);
    } else {
      return 1;
    }
  }

  Scalars<Space> pressure() const { return is_moist ? m_moist->component(1) : m_pressure; }
  const Field<AirState<Real>, Space>& moist_air() const { return *m_moist; }
  auto geopotential() const { return constants.gravity * height(kinetic.space()); }

  /// Sets w on the ground so that the flow follows it.
  void follow_ground([[maybe_unused]] const State<Space>& y) const {
    if constexpr (has_terrain<Space>) {
      const auto slope = bottom_level(m_terrain->face_slope);
      assign(bottom_level(std::get<3>(y).component(0)),
             dot(slope, on_horizontal(bottom_level(std::get<2>(y)))) / (1 + norm_sqr(slope)));
    }
  }

  const Thermodynamics<> constants;
  const bool is_moist;
  const Scalars<Space> kinetic;

 private:
  struct Terrain {
    Winds<Space> slope, face_slope, wind;
    Updraughts<Space> crossing;
  };

  Scalars<Space> m_pressure;
  std::optional<Field<AirState<Real>, Space>> m_moist;
  std::optional<Terrain> m_terrain;
};

}  // namespace gnomon::atmosphere
