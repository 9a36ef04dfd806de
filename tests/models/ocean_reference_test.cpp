// Oceananigans's three regression runs: from the library's parts on both schedules, and by the
// model.
#include <gnomon/models/ocean.hpp>

#include "support/cells.hpp"
#include "support/editor.hpp"
#include "support/files.hpp"

namespace gnomon::test {
namespace {

using math::pi;
using Wall = WallCondition;
using State = ocean::State<double>;

class ReferenceOcean : public ReferenceTest {
 protected:
  static constexpr int n = 16;

  void open(const std::string& name, const std::string& end, double tolerance) {
    std::filesystem::copy_file(reference_file("ocean/" + name + ".nc"), m_folder / "run.nc");
    permissions(m_folder / "run.nc", std::filesystem::perms::owner_all);
    m_file.emplace(m_folder / "run.nc");
    m_end = end;
    m_tolerance = tolerance;
  }

  double number(const char* name) { return m_file->number("/", name); }

  /// From the file's (z, y, x) to a field's (y, x, z).
  std::vector<double> stored(const std::string& name) {
    const std::vector<double> values = m_file->values(name);
    const std::size_t columns = std::size_t{n} * n, levels = values.size() / columns;
    std::vector<double> ordered(values.size());
    for (std::size_t k = 0; k < values.size(); ++k)
      ordered[k % columns * levels + k / columns] = values[k];
    return ordered;
  }

  void expect_end(const AnyField& field) {
    EXPECT_LE(relative_error(field.values(), stored(field.name() + m_end)), m_tolerance)
        << field.name();
  }

  /// `tendency(rate, y)` has all but the pressure. The tracers and the walls are the `setup`'s.
  void check_parts(const ocean::Setup& setup,
                   const std::function<void(const State&, const State&)>& tendency) {
    const Cells grid(GridAxis::periodic(0, setup.x.end, n), GridAxis::periodic(0, setup.y.end, n),
                     GridAxis::bounded(setup.z.start, 0, n));
    for (const Schedule chosen : {Schedule::cpu, Schedule::gpu}) {
      const ScheduleScope scope(chosen);
      const auto velocity = make_velocity(grid);
      State y{get<0>(velocity), get<1>(velocity), get<2>(velocity), {}};
      for (const Wall& wall : setup.u.walls) set_condition(y.u, wall);
      for (const ocean::Tracer& tracer : setup.tracers) {
        y.tracers.push_back(make_field(grid, 0, tracer.name));
        for (const Wall& wall : tracer.walls) set_condition(y.tracers.back(), wall);
      }
      const PressureProjection<double> project(grid);
      Equations<State> equations;
      equations.tendency = tendency;
      equations.constrain = [&](const State& x) { project(x.velocity()); };
      const TimeStepper stepper(Scheme::ab2, equations, y);
      for_each_field(
          [&](const AnyField& field, const AnyField& rate) {
            field.set_values(stored(field.name() + "_start"));
            rate.set_values(stored(field.name() + "_previous_rate"));
          },
          y, stepper.previous_rate());
      const double dt = number("dt");
      stepper.resume(0, dt);
      for (int step = 0; step < number("steps"); ++step) stepper.step(y, step * dt, dt);
      for_each_field([&](const AnyField& field) { expect_end(field); }, y);
    }
  }

  /// The model takes the previous rates from a checkpoint, as it would on a restart.
  void check_model(const ocean::Setup& setup) {
    const ocean::Case chosen{setup.options, [&](ocean::Setup& own, auto&) { own = setup; }};
    const auto definition = ocean::definition({chosen});
    const auto model = make_model(definition, setup.options, definition.parameters);
    const double dt = number("dt");
    model->step(-dt, dt);
    for (const AnyField& field : model->state()) field.set_values(stored(field.name() + "_start"));
    StateInfo info{0, 1};
    WriteOptions options;
    model->carried().save(info, options);
    for (const AnyField& rate : options.restart) {
      const std::string& name = rate.name();
      if (name.rfind("previous_rate.", 0) == 0 && name.find("inflow") == std::string::npos)
        rate.set_values(stored(name.substr(name.rfind('.') + 1) + "_previous_rate"));
    }
    model->write(m_folder / "start.hdf5", {0, 1});
    model->read(StateFile(m_folder / "start.hdf5"));
    for (int step = 0; step < number("steps"); ++step) model->step(step * dt, dt);
    for (const AnyField& field : model->state()) expect_end(field);
  }

  ocean::Setup box() {
    ocean::Setup setup(ocean::cases()[0].defaults);
    setup.options.cells = {n, n, n};
    setup.x = {0, number("Lx")};
    setup.y = {0, number("Ly")};
    setup.z = {-number("Lz"), 0, false};
    setup.viscosity = number("nu");
    setup.diffusivity = number("kappa");
    setup.coriolis_parameter = number("f");
    setup.time_stepper = Scheme::ab2;
    setup.courant_number = 0;
    return setup;
  }

  /// `closure(y)` is the eddies' closure.
  template <class F>
  void check_large_eddies(ocean::Closure kind, const F& closure) {
    ocean::Setup setup = box();
    setup.closure = kind;
    setup.smagorinsky = smagorinsky;
    setup.amd_constant = amd_constant;
    setup.buoyancy = ocean::Buoyancy::linear;
    setup.seawater = water;
    setup.u.walls = {{Wall::top, Wall::flux, -2e-5}};
    setup.tracers.emplace_back("T").walls = {{Wall::top, Wall::flux, 5e-5},
                                             {Wall::bottom, Wall::gradient, 0.005}};
    setup.tracers.emplace_back("S").walls = {{Wall::top, Wall::flux, 5e-8}};
    check_model(setup);
    check_parts(setup, [&](const State& rate, const State& y) {
      const auto all = tuple_of(advective_fluxes(Centred<2>{}, y.velocity()),
                                scalar_diffusivity(setup.viscosity, setup.diffusivity), closure(y));
      assign(rate.velocity(), momentum_tendency(all, y.velocity()));
      tie(rate.u, rate.v) += coriolis_acceleration(y.velocity(), setup.coriolis_parameter);
      rate.w += interp<dir::z>(water.buoyancy(y.tracers[0], y.tracers[1]));
      assign(rate.tracers[0], tracer_tendency<0>(all, y.tracers[0]));
      assign(rate.tracers[1], tracer_tendency<1>(all, y.tracers[1]));
    });
  }

  static constexpr LinearSeawater water{9.80665, 2e-4, 8e-4};
  static constexpr SmagorinskyConstants smagorinsky{0.23, 1};
  static constexpr double amd_constant = 1.0 / 12;

 private:
  const Folder m_folder;
  std::optional<Editor> m_file;
  std::string m_end;
  double m_tolerance = 0;
};

TEST_F(ReferenceOcean, RayleighBenard) {
  open("rayleigh_benard", "_end", 1e-11);
  const auto target = [](const auto& p) { return std::exp(4 * p.z) * std::sin(pi * p.x); };
  ocean::Setup setup = box();
  setup.buoyancy = ocean::Buoyancy::tracer;
  setup.tracers.emplace_back("b").walls = {{Wall::bottom, Wall::value, 1},
                                           {Wall::top, Wall::value, 0}};
  ocean::Tracer& c = setup.tracers.emplace_back("c");
  c.sponge_rate = [](const Position&) { return 0.1; };
  c.target = target;
  check_model(setup);
  check_parts(setup, [&](const State& rate, const State& y) {
    const auto all = tuple_of(advective_fluxes(Centred<2>{}, y.velocity()),
                              scalar_diffusivity(setup.viscosity, setup.diffusivity));
    assign(rate.velocity(), momentum_tendency(all, y.velocity()));
    rate.w += interp<dir::z>(y.tracers[0]);
    for (std::size_t k = 0; k < 2; ++k) assign(rate.tracers[k], tracer_tendency(all, y.tracers[k]));
    rate.tracers[1] += relaxation(y.tracers[1], 0.1, make_field(y.tracers[1].space(), target));
  });
}

TEST_F(ReferenceOcean, SmagorinskyLilly) {
  open("les_smagorinsky_lilly", "_end_clean", 1e-10);
  check_large_eddies(ocean::Closure::smagorinsky_lilly, [](const State& y) {
    return smagorinsky_lilly(y.velocity(),
                             Stratification(water.stratification(y.tracers[0], y.tracers[1])),
                             smagorinsky);
  });
}

TEST_F(ReferenceOcean, AnisotropicMinimumDissipation) {
  open("les_amd", "_end_symmetric", 1e-10);
  check_large_eddies(ocean::Closure::amd, [](const State& y) {
    return anisotropic_minimum_dissipation(y.velocity(), tie(y.tracers[0], y.tracers[1]),
                                           amd_constant);
  });
}

}  // namespace
}  // namespace gnomon::test
