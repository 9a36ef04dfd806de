// Bickley's jet, u = sech² y, in shallow water on a periodic plane, as a model with the driver. It
// is unstable: a small wave grows on it until it rolls up into vortices, which stir a dye. Draw the
// result with `gnomon plot output --field dye`.
#include <gnomon/gnomon.hpp>
#include <gnomon/models/driver.hpp>

using namespace gnomon;

class Jet : public Model {
 public:
  explicit Jet(const driver::Inputs& inputs)
      : m_plane(mesh_of(inputs.options.panel_size),
                Quadrature::gauss_lobatto(inputs.options.poly_nodes), inputs.comm),
        // It also wears the jet down, at 16 times this rate on the axis.
        m_hyperdiffusion(inputs.parameters.not_negative("hyperdiffusion", 1e-5)),
        m_y(initial_state()),
        m_laplacians(tie(similar(get<1>(m_y)), similar(get<2>(m_y)))),
        m_stepper(Scheme::ssp33, equations(), m_y) {
    const auto& [h, u, dye] = m_y;
    add_state(h, "m");
    add_state(u, "m s-1");
    add_state(dye, "1");
    watch_positive(h, "depth");
    add_diagnostic("vorticity", "s-1", member<0>(curl(u)));
  }

  void step(double time, double dt) override { m_stepper.step(m_y, time, dt); }
  void make_continuous() override { dss(m_y); }
  Report results() const override {
    return {{"mass", shortest_text(sum(get<0>(m_y)))},
            {"wave", shortest_text(norm_l2(member<1>(get<1>(m_y))))}};
  }

 private:
  using Plane = SpectralSpace<double, 4, Rectangle>;
  using Scalars = Field<double, Plane>;
  using Winds = Field<UVVector<double>, Plane>;
  using State = Bundle<Scalars, Winds, Scalars>;

  static Rectangle mesh_of(Index elements) {
    return {Interval::periodic(-math::pi, math::pi, elements),
            Interval::periodic(-2 * math::pi, 2 * math::pi, 2 * elements)};
  }

  State initial_state() const {
    const auto x = member<0>(coordinates(m_plane));
    const auto y = member<1>(coordinates(m_plane));
    // The wave turns about the jet's axis.
    const auto streamfunction = 1e-3 * cos(x) / square(cosh(y));
    const auto wind =
        as_vector<basis::UV>(1 / square(cosh(y)), 0) + curl(as_vector<basis::W>(streamfunction));
    State state =
        tie(make_field(m_plane, 1, "h"), materialize(wind, "u"), materialize(sin(y / 2), "dye"));
    dss(state);
    return state;
  }

  Equations<State> equations() const {
    Equations<State> all;
    all.tendency = [this](const State& rate, const State& now, double) {
      constexpr double gravity = 25;
      const auto& [h, u, dye] = now;
      assign_dss(m_laplacians, m_hyperdiffusion * laplacian(tie(u, dye)));
      const auto diffusion = laplacian(m_laplacians);
      assign(rate, -weak_div(h * u),
             cross(u, curl(u)) - grad(gravity * h + 0.5 * norm_sqr(u)) - get<0>(diffusion),
             -dot(u, grad(dye)) - get<1>(diffusion));
    };
    all.dss = [](const State& now, double) { dss(now); };
    return all;
  }

  Plane m_plane;
  double m_hyperdiffusion;
  State m_y;
  Bundle<Winds, Scalars> m_laplacians;
  TimeStepper<State> m_stepper;
};

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
  driver::RunOptions defaults{"Bickley"};
  defaults.time_step = 0.025;
  defaults.time_end = 40;
  defaults.output_nsteps = 200;
  Parameters valid;
  valid.allow({"hyperdiffusion"}, Parameters::Kind::number);
  const auto build = [](const driver::Inputs& inputs) { return std::make_unique<Jet>(inputs); };
  return driver::run_program({"jet", {defaults}, build, valid}, argc, argv);
}
