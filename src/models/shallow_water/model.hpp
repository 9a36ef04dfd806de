// A test case set up on a sphere: its state, its dynamics and its diagnostics.
#pragma once

#include "dynamics.hpp"
#include "models/driver/stability.hpp"
#include "test_cases.hpp"

namespace gnomon::shallow_water {

/// Norms of the error in depth, each over the same norm of the exact depth.
struct Errors {
  double l1, l2, linf;
};

template <class Space>
class Model {
 public:
  using Real = typename Space::Real;
  using State = typename Dynamics<Space>::State;

  /// On this rank, with the coordinates and the host's copy of a field while it is set or written.
  static double bytes_needed(const CubedSphere& mesh, const Quadrature& quadrature,
                             const Communicator& comm = {}) {
    constexpr double scalar_fields = 3 * 3 + 2 + 2 + 2;
    const Index nodes = mesh.element_count() * quadrature.size() * quadrature.size() / comm.size();
    return Space::bytes_needed(mesh, quadrature, comm) +
           scalar_fields * sizeof(Real) * static_cast<double>(nodes);
  }

  Model(const TestCase& test, const Space& space)
      : m_test(test),
        m_state(initial_state(test, space)),
        m_dynamics(
            m_state,
            make_field(
                space, [&](const Point& p) { return WVector<double>{{test.planet.coriolis(p)}}; },
                "coriolis"),
            make_field(space, test.ground, "ground"), test.planet.gravity,
            static_cast<double>(hyperdiffusion())),
        m_watch(space) {}

  const State& state() const { return m_state; }
  const Dynamics<Space>& dynamics() const { return m_dynamics; }
  const Space& space() const { return depth().space(); }
  void step(double dt) const { m_dynamics.step(m_state, dt); }

  void restore(const StateFile& file) const {
    file.read(m_state);
    // Covariant components give the copies of a point that agree only to round-off.
    if (file.format() == FileFormat::climacore) dss(velocity());
  }

  /// The mean distance between nodes. Like D4, it is computed in the model's precision.
  Real resolution() const {
    const CubedSphere& mesh = space().mesh();
    return static_cast<Real>(std::sqrt(4 * math::pi / 6)) * static_cast<Real>(mesh.radius()) /
           static_cast<Real>(mesh.panel_size() * (space().ni() - 1));
  }

  /// D4, the coefficient of the squared Laplacian.
  Real hyperdiffusion() const {
    const auto speed = static_cast<Real>(std::sqrt(m_test.planet.gravity * m_test.reference_depth));
    const Real spacing = resolution();
    return static_cast<Real>(m_test.hyperdiffusion_factor) * speed * spacing * spacing * spacing;
  }

  double stability_limit() const {
    const auto fineness = pointwise(driver::Fineness{}, metric(space()));
    const auto speed = norm(velocity()) + sqrt(m_test.planet.gravity * depth());
    return driver::stability_limit(
        space().ni(),
        {static_cast<double>(max(speed * fineness)), static_cast<double>(max(fineness)),
         2 * m_test.planet.rotation_rate, static_cast<double>(hyperdiffusion())});
  }

  double mass() const { return sum(depth()); }
  double energy() const { return m_dynamics.energy(m_state); }
  Extremum<Space> shallowest() const { return locate_min(depth()); }

  /// Looks for nodes at which the state is not finite.
  void watch(Index step) const { m_watch.look(step, !(isfinite(depth()) && isfinite(velocity()))); }
  std::optional<Sighting<Space>> first_non_finite() const { return m_watch.first(); }

  /// Nothing, unless the case has an exact solution.
  std::optional<Errors> errors() const {
    if (!m_test.is_steady) return std::nullopt;
    const auto& field = m_dynamics.spare();
    fill(field, m_test.depth);
    const Errors scale = norms(field);
    field -= depth();
    const Errors error = norms(field);
    return Errors{error.l1 / scale.l1, error.l2 / scale.l2, error.linf / scale.linf};
  }

 private:
  static State initial_state(const TestCase& test, const Space& space) {
    State state = tie(make_field(space, test.depth, "h"), make_field(space, test.velocity, "u"));
    dss(state);
    return state;
  }

  static Errors norms(const Field<Real, Space>& f) {
    return {norm_l1(f), norm_l2(f), norm_linf(f)};
  }

  const Field<Real, Space>& depth() const { return get<0>(m_state); }
  const Field<UVVector<Real>, Space>& velocity() const { return get<1>(m_state); }

  TestCase m_test;
  State m_state;
  Dynamics<Space> m_dynamics;
  Watch<Space> m_watch;
};

}  // namespace gnomon::shallow_water
