// The shallow-water equations in vector-invariant form, and their time step.
#pragma once

#include <gnomon/gnomon.hpp>

#include "face_terms.hpp"

namespace gnomon::shallow_water {

/// The fluid's depth and velocity.
template <class Space>
using Fluid =
    Bundle<Field<typename Space::Real, Space>, Field<UVVector<typename Space::Real>, Space>>;

template <class To, class From>
Fluid<To> fluid_cast(const Fluid<From>& y) {
  return tie(space_cast<To>(get<0>(y)), space_cast<To>(get<1>(y)));
}

template <class Space>
struct Terms {
  using State = Fluid<Space>;

  Field<WVector<typename Space::Real>, Space> coriolis;
  Field<typename Space::Real, Space> ground;
  double gravity, hyperdiffusion;
  State curvature;

  /// The rate of change of `y` before DSS, as a lazy expression that holds until the next call.
  auto tendency(const State& y) const {
    const auto& h = get<0>(y);
    const auto& u = get<1>(y);
    assign_dss(curvature, laplacian(y));
    const auto energy = gravity * (h + ground) + 0.5 * norm_sqr(u);
    const auto vorticity = coriolis + curl(u);
    return tie(-weak_div(h * u), cross(u, vorticity) - grad(energy)) -
           hyperdiffusion * laplacian(curvature);
  }

  /// That of the fastest wave.
  auto speed(const State& y) const { return sqrt(norm_sqr(get<1>(y))) + sqrt(gravity * get<0>(y)); }

  /// The rate of change of `y` on discontinuous elements.
  auto discontinuous_tendency(const State& y) const {
    const auto& h = get<0>(y);
    const auto& u = get<1>(y);
    const auto faces =
        shared(lift(numerical_flux(FaceTerms<typename Space::Real>(gravity), tie(h, u, speed(y)))));
    const auto energy = gravity * (h + ground) + 0.5 * norm_sqr(u);
    return tie(-weak_div(h * u) - member<0>(faces),
               cross(u, coriolis + curl(u)) - grad(energy) - member<1>(faces));
  }

  template <class To>
  Terms<To> cast() const {
    return {space_cast<To>(coriolis), space_cast<To>(ground), gravity, hyperdiffusion,
            fluid_cast<To>(curvature)};
  }
};

template <class Space>
class Dynamics {
 public:
  using Real = typename Space::Real;
  using Scalars = Field<Real, Space>;
  using Tracers = FieldList<Real, Space>;
  using State = Fluid<Space>;

  /// `coriolis` is the planet's vorticity, and `ground` the height that the fluid lies on. Each
  /// of the `tracers` is a share of the mass times the depth, and moves with each step.
  Dynamics(const State& like, const Field<WVector<Real>, Space>& coriolis, const Scalars& ground,
           double gravity, double hyperdiffusion, const Tracers& tracers, bool is_discontinuous)
      : m_terms{coriolis, ground, gravity, hyperdiffusion,
                is_discontinuous ? like : similar(like, "laplacian")},
        m_stage(similar(like, "stage")),
        m_tracers(tracers),
        m_tracer_stages(similar(tracers, "stage")),
        m_tracer_laplacians(is_discontinuous ? tracers : similar(tracers, "laplacian")),
        m_is_discontinuous(is_discontinuous) {}

  auto tendency(const State& y) const { return m_terms.tendency(y); }
  auto speed(const State& y) const { return m_terms.speed(y); }

  /// One step of the three-stage, third-order scheme of Shu and Osher.
  void step(const State& y, double dt) const {
    carry(m_tracer_stages, m_tracers, y, 1, dt);
    advance(m_stage, y, y, 1, dt);
    carry(m_tracer_stages, m_tracer_stages, m_stage, 1.0 / 4, dt);
    advance(m_stage, y, m_stage, 1.0 / 4, dt);
    carry(m_tracers, m_tracer_stages, m_stage, 2.0 / 3, dt);
    advance(y, y, m_stage, 2.0 / 3, dt);
  }

  const Field<WVector<Real>, Space>& coriolis() const { return m_terms.coriolis; }
  const Scalars& ground() const { return m_terms.ground; }
  /// Free for any use between steps.
  const Scalars& spare() const { return get<0>(m_stage); }

  /// Kinetic and potential, for each unit of the fluid's density.
  double energy(const State& y) const {
    const auto& h = get<0>(y);
    return sum(0.5 * h * (norm_sqr(get<1>(y)) + m_terms.gravity * (h + 2 * m_terms.ground)));
  }

 private:
  // DSS leaves the continuous states as they are, so it can follow the update, in the same pass.
  // Two weights, rounded, would not sum to 1; one weight on the difference keeps the mass.
  void advance(const State& next, const State& start, const State& stage, double weight,
               double dt) const {
    // Larger elements fill enough packs to hide the work of a count that is chosen at run time.
    const auto on = [&](const auto& space, auto is_discontinuous) {
      using On = std::decay_t<decltype(space)>;
      const Fluid<On> from = fluid_cast<On>(start), now = fluid_cast<On>(stage);
      const Terms<On> terms = m_terms.template cast<On>();
      const auto stepped = [&](const auto& rate) {
        return from + weight * (now - from + dt * rate);
      };
      if constexpr (decltype(is_discontinuous)::value) {
        assign(fluid_cast<On>(next), stepped(terms.discontinuous_tendency(now)));
      } else {
        assign_dss(fluid_cast<On>(next), stepped(terms.tendency(now)));
      }
    };
    const Space& own = m_terms.ground.space();
    if (m_is_discontinuous) {
      with_fixed_nq<2, 3>(own, [&](const auto& space) { on(space, std::true_type{}); });
    } else {
      with_fixed_nq<2, 3, 5, 6, 7, 8>(own,
                                      [&](const auto& space) { on(space, std::false_type{}); });
    }
  }

  // The same for the tracers. They obey the depth's equation, so an even one stays even.
  void carry(const Tracers& next, const Tracers& stage, const State& flow, double weight,
             double dt) const {
    if (m_tracers.empty()) return;
    if (m_is_discontinuous) {
      const auto outflow = weak_div(stage * get<1>(flow), rusanov(stage, m_terms.speed(flow)));
      return assign(next, m_tracers + weight * (stage - m_tracers - dt * outflow));
    }
    assign_dss(m_tracer_laplacians, laplacian(stage));
    const auto rate =
        -weak_div(stage * get<1>(flow)) - m_terms.hyperdiffusion * laplacian(m_tracer_laplacians);
    assign_dss(next, m_tracers + weight * (stage - m_tracers + dt * rate));
  }

  Terms<Space> m_terms;
  State m_stage;
  Tracers m_tracers, m_tracer_stages, m_tracer_laplacians;
  /// If so, there are no Laplacians, and other fields stand in for them.
  bool m_is_discontinuous;
};

}  // namespace gnomon::shallow_water
