// A case set up on a sphere: its state, its dynamics and its diagnostics.
#pragma once

#include <gnomon/models/shallow_water.hpp>

#include "dynamics.hpp"
#include "models/driver/filled_when_asked.hpp"
#include "models/driver/split_step.hpp"
#include "models/driver/stability.hpp"

namespace gnomon::shallow_water {

/// The mean distance between nodes. Like D4, it is computed in the model's precision.
template <class Space>
typename Space::Real resolution_of(const Space& space) {
  using T = typename Space::Real;
  return static_cast<T>(std::sqrt(4 * math::pi / 6)) * static_cast<T>(space.mesh().radius()) /
         static_cast<T>(space.mesh().panel_size() * (space.ni() - 1));
}

/// D4, the coefficient of the squared Laplacian.
template <class Space>
typename Space::Real hyperdiffusion_of(const Setup& setup, const Space& space) {
  using T = typename Space::Real;
  const auto speed = static_cast<T>(std::sqrt(setup.planet.gravity * setup.reference_depth));
  const T spacing = resolution_of(space);
  return static_cast<T>(setup.hyperdiffusion_factor) * speed * spacing * spacing * spacing;
}

/// The continuous depth and velocity at the start.
template <class Space>
typename Dynamics<Space>::State initial_state(const Setup& setup, const Space& space) {
  auto state = tie(make_field(space, setup.depth, "h"), make_field(space, setup.velocity, "u"));
  dss(state);
  return state;
}

template <class Space>
Dynamics<Space> dynamics_of(const Setup& setup, const typename Dynamics<Space>::State& like,
                            const std::optional<typename Dynamics<Space>::Tracers>& tracers = {}) {
  const Space& space = get<0>(like).space();
  const auto coriolis = [&](const Point& p) { return WVector<double>{{setup.planet.coriolis(p)}}; };
  const auto ground = make_field(space, setup.ground, "ground");
  // A cliff along a face would be felt by neither side.
  if (setup.is_discontinuous()) dss(ground);
  return {like,
          make_field(space, coriolis, "coriolis"),
          ground,
          setup.planet.gravity,
          static_cast<double>(hyperdiffusion_of(setup, space)),
          tracers ? *tracers : typename Dynamics<Space>::Tracers(space, 0),
          setup.is_discontinuous()};
}

template <class Space>
class ShallowWater final : public Model {
 public:
  using T = typename Space::Real;

  ShallowWater(const Setup& setup, const Space& space)
      : m_setup(setup),
        m_y(initial_state(setup, space)),
        m_tracers(initial_tracers()),
        m_dynamics(dynamics_of<Space>(setup, m_y, m_tracers)),
        m_now(as_users_see_it()) {
    add_checkpoint_field(h(), "m");
    add_checkpoint_field(u(), "m s-1");
    watch_positive(h(), "depth");
    const auto is_bad = [&](const Own& field) { return !(isfinite(field) && isfinite(u())); };
    std::vector conditions{is_bad(h())};
    for (const Own& tracer : m_tracers) {
      add_checkpoint_field(tracer, "m");
      conditions.push_back(is_bad(tracer));
    }
    watch_for(conditions);
    add_diagnostics();
    if (!setup.forcings.empty()) m_forcings.emplace(setup.forcings, m_now, carried());
    budgets().add("mass", [this] { return sum(h()); });
    budgets().add("energy", [this] { return m_dynamics.energy(m_y); });
  }

  void step(double time, double dt) override {
    const ProfilingRegion region("step");
    check_last_step();
    m_dynamics.step(m_y, dt);
    if (!m_forcings) return;
    with_warnings_when_due([&] { m_forcings->take(m_now, time, dt); });
    make_continuous();
  }

  double stability_limit() const override {
    const auto inverse_spacing = pointwise(driver::InverseSpacing{}, metric(space()));
    const auto speed = m_dynamics.speed(m_y);
    if (m_setup.is_discontinuous()) {
      return driver::discontinuous_stability_limit(space().ni(), greatest(speed * inverse_spacing),
                                                   2 * m_setup.planet.rotation_rate);
    }
    return driver::stability_limit(space().ni(),
                                   {greatest(speed * inverse_spacing), greatest(inverse_spacing),
                                    2 * m_setup.planet.rotation_rate,
                                    static_cast<double>(hyperdiffusion_of(m_setup, space()))});
  }

  void make_continuous() override {
    if (m_setup.is_discontinuous()) return;
    dss(m_y);
    dss(m_tracers);
  }

  void check_initial_state(const std::string& source) const override {
    try {
      Model::check_initial_state(source);
    } catch (const Error&) {
      const auto node = locate_min(h());
      if (!(node.value <= 0)) throw;
      fail("The initial depth is ", shortest_text(node.value), " m at ", describe(node),
           ", but it must be positive. Check ", source, ".");
    }
  }

  Report description() const override {
    Report lines = Model::description();
    lines.insert(lines.end(), {{"elements", concatenate(space().mesh().element_count())},
                               {"poly nodes", concatenate(space().ni())},
                               {"resolution", shortest_text(resolution_of(space())) + " m"}});
    if (m_setup.is_discontinuous()) {
      lines.emplace_back("method", "discontinuous Galerkin");
    } else {
      lines.emplace_back("D4", shortest_text(hyperdiffusion_of(m_setup, space())) + " m^4/s");
    }
    lines.insert(lines.end(), m_setup.description.begin(), m_setup.description.end());
    return lines;
  }

  // The errors are norms of that in the depth, each over the same norm of the exact depth.
  Report results() const override {
    check_state();
    Report lines = budgets().drifts();
    if (!m_setup.is_steady) return lines;
    if (const Report why = why_no_errors({"hyperdiff_coefficient"}); !why.empty()) {
      lines.push_back(why.front());
      return lines;
    }
    const Own& field = m_dynamics.spare();
    const auto norms = [&] { return std::array{norm_l1(field), norm_l2(field), norm_linf(field)}; };
    fill(field, m_setup.depth);
    const std::array<double, 3> exact = norms();
    field -= h();
    const std::array<double, 3> error = norms();
    const char* const names[] = {"l1 error", "l2 error", "linf error"};
    for (std::size_t k = 0; k < 3; ++k)
      lines.emplace_back(names[k], shortest_text(error[k] / exact[k]));
    return lines;
  }

 private:
  using Own = Field<T, Space>;

  const Own& h() const { return get<0>(m_y); }
  const Field<UVVector<T>, Space>& u() const { return get<1>(m_y); }
  const Space& space() const { return h().space(); }

  // By way of a field, so that all share the kernel of the reduction.
  template <class X>
  double greatest(const X& x) const {
    assign(m_dynamics.spare(), x);
    return static_cast<double>(max(m_dynamics.spare()));
  }

  FieldList<T, Space> initial_tracers() const {
    std::vector<std::string> names;
    names.reserve(m_setup.tracers.size());
    for (const Tracer& tracer : m_setup.tracers) names.push_back("h_" + tracer.name);
    FieldList<T, Space> tracers(space(), names, "tracers");
    for (std::size_t k = 0; k < names.size(); ++k) {
      const std::function<double(const Point&)> amount = [&](const Point& p) {
        return m_setup.depth(p) * m_setup.tracers[k].initial(p);
      };
      fill(tracers[k], amount);
    }
    dss(tracers);
    return tracers;
  }

  Fields<T> as_users_see_it() const {
    const auto cast = [](const auto& field) { return space_cast<SpectralSpace<T>>(field); };
    return {{cast(h()), cast(u()), cast(m_tracers)},
            cast(m_dynamics.ground()),
            cast(m_dynamics.coriolis().component(0))};
  }

  void add_diagnostics() {
    const auto add_filled = [&](const char* name, const char* units,
                                const std::function<void(const Own&)>& fill) {
      add_diagnostic(name, units, driver::filled_when_asked(space(), name, fill));
    };
    const auto vorticity = [this](const Own& x) {
      assign(x, member<0>(curl(u())));
      dss(x);
    };
    add_diagnostic("h", "m", h());
    add_diagnostic("u", "m s-1", u());
    add_diagnostic("ground", "m", m_dynamics.ground());
    add_filled("surface", "m", [this](const Own& x) { assign(x, h() + m_dynamics.ground()); });
    add_filled("vorticity", "s-1", vorticity);
    add_filled("divergence", "s-1", [this](const Own& x) {
      assign(x, div(u()));
      dss(x);
    });
    add_filled("potential_vorticity", "m-1 s-1", [this, vorticity](const Own& x) {
      vorticity(x);
      assign(x, x + m_dynamics.coriolis().component(0));
      assign(x, x / h());
    });
    for (std::size_t k = 0; k < m_tracers.size(); ++k) {
      add_filled(m_setup.tracers[k].name.c_str(), "1",
                 [this, k](const Own& x) { assign(x, m_tracers[k] / h()); });
    }
    for (const Diagnostic& diagnostic : m_setup.diagnostics) diagnostic.add_to(*this, m_now);
  }

  Setup m_setup;
  typename Dynamics<Space>::State m_y;
  FieldList<T, Space> m_tracers;
  Dynamics<Space> m_dynamics;
  Fields<T> m_now;
  std::optional<driver::SplitStep<T, State, Fields>> m_forcings;
};

}  // namespace gnomon::shallow_water
