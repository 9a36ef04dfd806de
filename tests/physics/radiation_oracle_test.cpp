// The radiation against RTE+RRTMGP's own fluxes, and against line-by-line ones.
#include <gnomon/geometry/precision.hpp>
#include <gnomon/netcdf/table.hpp>
#include <gnomon/physics/radiative_transfer.hpp>

#include "support/columns.hpp"
#include "support/files.hpp"

namespace gnomon::test {
namespace {

/// The files' columns have the top first.
template <class T>
struct GivenColumns {
  using Space = ColumnSpace<T>;

  GivenColumns(const RadiationTables& tables, int count, int layers, Longwave longwave)
      : space(column_space<T>(Levels(0, 1, layers), count)), radiation(space, tables, {longwave}) {}

  void put(const Field<T, Space>& field, const Values& values, double scale = 1) const {
    const HostMirror<T, Space> mirror(field.space());
    const int levels = field.space().level_count();
    for (int k = 0; k < static_cast<int>(values.size()); ++k)
      mirror.set(levels - 1 - k % levels, 0, 0, k / levels, static_cast<T>(scale * values[k]));
    mirror.copy_to(field);
  }

  void put_gas(const std::string& name, const Values& values) const {
    const Field<T, Space> ratio(space, name);
    put(ratio, values);
    radiation.set_gas(name, ratio);
  }

  void put_boundary(const std::function<RadiativeBoundary<double>(Index)>& of_column) const {
    const HostMirror<RadiativeBoundary<T>, typename Space::Horizontal> mirror(space.horizontal());
    for (Index c = 0; c < space.element_count(); ++c)
      mirror.set(0, 0, c, with_scalar<T>(of_column(c)));
    mirror.copy_to(radiation.boundary);
  }

  Values flux(int component) const {
    Values values = scalars(copy(radiation.fluxes.component(component)));
    const int levels = space.level_count() + 1;
    for (auto first = values.begin(); first != values.end(); first += levels)
      std::reverse(first, first + levels);
    return values;
  }

  Space space;
  RadiativeTransfer<Space> radiation;
};

constexpr int longwave_up = 0, longwave_down = 1, shortwave_up = 2, shortwave_down = 3;

class RadiationOracle : public ReferenceTest {
 protected:
  static RadiationTables reduced() { return read_radiation_tables(reference_file("radiation")); }

  template <class T>
  void expect_fluxes(const RadiationTables& tables, const std::string& sky, double tolerance,
                     const std::string& suffix = "") {
    const NetcdfTable file(reference_file("radiation/oracle_" + sky + ".nc"));
    const std::pair<Longwave, std::string> solvers[] = {{Longwave::one_angle, "lw"},
                                                        {Longwave::three_angles, "lw3"},
                                                        {Longwave::two_streams, "lw2s"}};
    for (const auto& [longwave, prefix] : solvers) {
      const GivenColumns<T> given(tables, 100, 60, longwave);
      const auto& radiation = given.radiation;
      given.put(radiation.pressure, file.numbers("p_lay"));
      given.put(radiation.face_pressure, file.numbers("p_lev"));
      given.put(radiation.temperature, file.numbers("t_lay"));
      given.put(radiation.face_temperature, file.numbers("t_lev"));
      for (std::size_t gas = 1; gas < tables.gases.size(); ++gas)
        given.put_gas(tables.gases[gas], file.numbers("vmr_" + tables.gases[gas]));
      assign(radiation.clouds.component(0), 1);
      given.put(radiation.clouds.component(1), file.numbers("lwp"), 1e-3);
      given.put(radiation.clouds.component(2), file.numbers("iwp"), 1e-3);
      given.put(radiation.clouds.component(3), file.numbers("r_liq"), 1e-6);
      given.put(radiation.clouds.component(4), file.numbers("d_ice"), 0.5e-6);
      const Values sea = file.numbers("t_sfc"), emissivity = file.numbers("emissivity"),
                   albedo = file.numbers("albedo"), mu = file.numbers("mu0"),
                   sun = file.numbers("tsi");
      given.put_boundary([&](Index c) {
        return RadiativeBoundary<double>{sea[c],    emissivity[c], albedo[c],
                                         albedo[c], mu[c],         sun[c]};
      });
      const std::string names[] = {prefix + "_up", prefix + "_dn", "sw_up", "sw_dn", "sw_dir"};
      for (const Schedule schedule : {Schedule::cpu, Schedule::gpu}) {
        const ScheduleScope scope(schedule);
        assign(radiation.fluxes, 0);
        radiation.solve();
        for (int k = 0; k < 5; ++k) {
          const double error = largest_difference(given.flux(k), file.numbers(names[k] + suffix));
          EXPECT_LE(error, tolerance) << sky << ' ' << names[k];
          RecordProperty(concatenate(sky, '_', names[k]), shortest_text(error));
        }
      }
    }
  }
};

TEST_F(RadiationOracle, GivesItsFluxesInDouble) {
  for (const char* sky : {"clear", "cloudy"}) expect_fluxes<double>(reduced(), sky, 1e-5);
}

TEST_F(RadiationOracle, GivesItsFluxesInFloat) {
  for (const char* sky : {"clear", "cloudy"}) expect_fluxes<float>(reduced(), sky, 0.06);
}

TEST_F(RadiationOracle, GivesThoseOfTheFullTables) {
  const char* const folder = std::getenv("GNOMON_RADIATION_TABLES");
  if (folder == nullptr) GTEST_SKIP() << "GNOMON_RADIATION_TABLES does not name the full tables.";
  const RadiationTables tables = read_radiation_tables(folder, TableSize::full);
  for (const char* sky : {"clear", "cloudy"}) expect_fluxes<double>(tables, sky, 1e-5, "_full");
  expect_fluxes<float>(tables, "cloudy", 0.06, "_full");
}

constexpr int ckdmip_columns = 50, ckdmip_faces = 55;

GivenColumns<double> ckdmip(const RadiationTables& tables, double cos_zenith) {
  const NetcdfTable file(
      reference_file("radiation/ckdmip_evaluation1_concentrations_present_reduced.nc"));
  GivenColumns<double> given(tables, ckdmip_columns, ckdmip_faces - 1, Longwave::one_angle);
  const auto& r = given.radiation;
  const Values temperatures = file.numbers("temperature_hl");
  given.put(r.face_pressure, file.numbers("pressure_hl"));
  given.put(r.face_temperature, temperatures);
  assign(r.pressure, interp_f2c(r.face_pressure));
  assign(r.temperature, interp_f2c(r.face_pressure * r.face_temperature) / r.pressure);
  for (const std::string gas : {"n2", "o2", "h2o", "o3", "co2", "ch4", "n2o", "cfc11", "cfc12"})
    given.put_gas(gas, file.numbers(gas + "_mole_fraction_fl"));
  given.put_boundary([&](Index c) {
    return RadiativeBoundary<double>{
        temperatures[(c + 1) * ckdmip_faces - 1], 1, 0.15, 0.15, cos_zenith, 1361};
  });
  r.solve();
  return given;
}

/// Of the flux up at the top, that down at the ground, and the heating in K/day below 4 hPa.
struct SquaredErrors {
  double sums[3] = {}, counts[3] = {};

  void add(int which, double error) {
    sums[which] += error * error;
    ++counts[which];
  }
  void add_column(const double* up, const double* down, const double* true_up,
                  const double* true_down, const double* p) {
    add(0, up[0] - true_up[0]);
    add(1, down[ckdmip_faces - 1] - true_down[ckdmip_faces - 1]);
    const auto net = [&](int k) { return up[k] - down[k] - (true_up[k] - true_down[k]); };
    for (int k = 0; k + 1 < ckdmip_faces; ++k) {
      if (p[k] + p[k + 1] > 800)
        add(2, 86400 * 9.81 / 1004 * (net(k + 1) - net(k)) / (p[k + 1] - p[k]));
    }
  }
  void expect(double top, double ground, double heating) const {
    // To the last digit of the reference's figures.
    EXPECT_NEAR(std::sqrt(sums[0] / counts[0]), top, 0.01);
    EXPECT_NEAR(std::sqrt(sums[1] / counts[1]), ground, 0.01);
    EXPECT_NEAR(std::sqrt(sums[2] / counts[2]), heating, 0.001);
  }
};

TEST_F(RadiationOracle, HasTheKnownErrorsAgainstLineByLineFluxes) {
  const RadiationTables tables = reduced();
  const NetcdfTable heat(
      reference_file("radiation/ckdmip_evaluation1_lw_fluxes_present_reduced.nc")),
      light(reference_file("radiation/ckdmip_evaluation1_sw_fluxes_present_reduced.nc"));
  const Values p = heat.numbers("pressure_hl"), mu = light.numbers("mu0");
  const Values true_fluxes[] = {heat.numbers("flux_up_lw"), heat.numbers("flux_dn_lw"),
                                light.numbers("flux_up_sw"), light.numbers("flux_dn_sw")};
  SquaredErrors longwave, shortwave;
  for (std::size_t m = 0; m < mu.size(); ++m) {
    const GivenColumns<double> given = ckdmip(tables, mu[m]);
    const Values found[] = {given.flux(longwave_up), given.flux(longwave_down),
                            given.flux(shortwave_up), given.flux(shortwave_down)};
    for (std::size_t c = 0; c < ckdmip_columns; ++c) {
      const std::size_t own = c * ckdmip_faces, lit = (c * mu.size() + m) * ckdmip_faces;
      longwave.add_column(&found[0][own], &found[1][own], &true_fluxes[0][own],
                          &true_fluxes[1][own], &p[own]);
      shortwave.add_column(&found[2][own], &found[3][own], &true_fluxes[2][lit],
                           &true_fluxes[3][lit], &p[own]);
    }
  }
  longwave.expect(0.40, 0.59, 0.113);
  shortwave.expect(0.26, 0.85, 0.054);
}

// The mixture is then exactly 1, at the end of the tables.
TEST_F(RadiationOracle, NoFluxJumpsAsAMajorGasVanishes) {
  for (const char* gas : {"co2", "o3"}) {
    const GivenColumns<double> given = ckdmip(reduced(), 0.5);
    const auto fluxes_with = [&](double ratio) {
      given.radiation.set_gas(gas, ratio);
      given.radiation.solve();
      return scalars(given.radiation.fluxes);
    };
    EXPECT_LE(largest_difference(fluxes_with(0), fluxes_with(1e-18)), 1e-3) << gas;
  }
}

}  // namespace
}  // namespace gnomon::test
