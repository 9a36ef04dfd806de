// The kernels of the models' steps, on the GPU's schedule.
#include <gtest/gtest.h>

#include <gnomon/models/atmosphere.hpp>
#include <gnomon/models/ocean.hpp>
#include <gnomon/models/shallow_water.hpp>
#include <gnomon/physics/radiative_transfer.hpp>

#include "physics/grey_tables.hpp"
#include "support/reference_folder.hpp"

namespace gnomon::test {
namespace {

using Names = std::vector<std::string>;

class GpuShapes : public testing::TestWithParam<bool> {
 protected:
  /// Of a step, with the look for faults that the driver takes after it.
  static GpuReport step_of(const driver::ModelDefinition& definition, const char* name,
                           int panel_size, const char* parameter = nullptr) {
    driver::RunOptions options = definition.defaults(name);
    options.single_precision = GetParam();
    options.panel_size = panel_size;
    if (definition.has_levels()) options.levels = 63;
    Parameters parameters = definition.parameters;
    if (parameter != nullptr) parameters.set(parameter, 1000, "the test");
    return step_of(make_model(definition, options, parameters), 10);
  }

  static GpuReport step_of_ocean(const char* name) {
    const driver::ModelDefinition definition = ocean::definition();
    driver::RunOptions options = definition.defaults(name);
    options.single_precision = GetParam();
    options.cells = {16, 16, 64};
    options.is_step_typed = true;
    return step_of(make_model(definition, options, definition.parameters), 0.01);
  }

  static GpuReport step_of(const std::unique_ptr<Model>& model, double dt) {
    // The first makes what later ones work in.
    for (const Index step : {1, 2}) {
      clear_gpu_report();
      const ProfilingRegion region("step");
      model->step(0, dt);
      model->watch(step);
    }
    GpuReport report = gpu_report();
    EXPECT_FALSE(model->fault());
    clear_gpu_report();
    std::cout << report.text();
    return report;
  }

  /// `short_kernels` miss the aims, for the reasons that docs/guide/gpu_report.md gives.
  static void expect_good_shapes(const GpuReport& report, const Names& short_kernels) {
    EXPECT_EQ(report.steps, 1);
    EXPECT_TRUE(report.waits.empty());
    GpuReport::Kernel all{"the whole step but DSS"};
    for (const GpuReport::Kernel& kernel : report.kernels) {
      EXPECT_EQ(kernel.slow_scratch_bytes, 0U) << kernel.name;
      EXPECT_GT(kernel.accesses, 0) << kernel.name << " is not traced";
      if (kernel.name == "gnomon::dss_sum") continue;
      all.accesses += kernel.accesses;
      all.possible_accesses += kernel.possible_accesses;
      all.used_bytes += kernel.used_bytes;
      all.fetched_bytes += kernel.fetched_bytes;
      const auto is_it = [&](const std::string& name) { return kernel.name == "gnomon::" + name; };
      if (std::none_of(short_kernels.begin(), short_kernels.end(), is_it)) expect_aims(kernel);
    }
    expect_aims(all);
    std::cout << all.name << ": " << all.share_with_work() << ", " << all.share_of_bytes_used()
              << '\n';
  }

  static void expect_aims(const GpuReport::Kernel& kernel) {
    EXPECT_GE(kernel.share_with_work(), 0.75) << kernel.name;
    EXPECT_GE(kernel.share_of_bytes_used(), 0.8) << kernel.name;
  }

  static Index launches_in(const GpuReport& report) {
    Index launches = 0;
    for (const GpuReport::Kernel& kernel : report.kernels) launches += kernel.launches.in_steps;
    return launches;
  }
};

TEST_P(GpuShapes, ShallowWater) {
  expect_good_shapes(step_of(shallow_water::definition(), "Mountain", 8), {});
}

TEST_P(GpuShapes, DryAtmosphere) {
  const GpuReport report = step_of(atmosphere::definition(), "BaroclinicWave", 1);
  expect_good_shapes(report, {"solve::stage.w"});
  EXPECT_LE(launches_in(report), 45);
}

TEST_P(GpuShapes, HeldSuarezOverTerrain) {
  expect_good_shapes(step_of(atmosphere::definition(), "HeldSuarez", 1, "mountain_height"),
                     {"solve::stage.w", "column_integral::added inflow", "assign::stage.w",
                      "assign::w", "RunningSum"});
}

Names short_with_physics(Names all) {
  const Names walks = {"solve::stage.w",    "solve::diffused", "column_scan::plume",
                       "column_scan::down", "column_scan::up", "borrow_mass::tracers"};
  const Names on_one_level = {"assign::surface flux", "assign::surface scales", "assign::inflow",
                              "RunningSum"};
  for (const Names& more : {walks, on_one_level, Names{"own_bounds", "limit"}})
    all.insert(all.end(), more.begin(), more.end());
  return all;
}

TEST_P(GpuShapes, MoistAquaplanet) {
  expect_good_shapes(
      step_of(atmosphere::definition(), "MoistAquaplanet", 1),
      short_with_physics({"column_scan::rain flux", "assign::bulk state", "assign::plume top"}));
}

Parameters with_clouds(Parameters parameters) {
  const std::pair<const char*, const char*> chosen[] = {{"microphysics", "one_moment"},
                                                        {"moist_plume", "true"},
                                                        {"surface_fluxes", "businger"},
                                                        {"roughness", "coare"},
                                                        {"slab_ocean_depth", "20"}};
  for (const auto& [name, value] : chosen) parameters.set(name, value, "the test");
  return parameters;
}

TEST_P(GpuShapes, AquaplanetWithIce) {
  driver::ModelDefinition definition = atmosphere::definition();
  definition.parameters = with_clouds(definition.parameters);
  expect_good_shapes(
      step_of(definition, "MoistAquaplanet", 1),
      short_with_physics({"column_scan::fall", "column_scan::plume precipitation", "running_sum"}));
}

template <class T>
GpuReport report_of_radiation(const RadiationTables& tables, Longwave longwave) {
  const auto space = column_space<T>(Levels(0, 30e3, 63), 2);
  const RadiativeTransfer radiation(space, tables, {longwave});
  for (const auto& [pressure, temperature] :
       {std::pair(radiation.pressure, radiation.temperature),
        std::pair(radiation.face_pressure, radiation.face_temperature)}) {
    fill(pressure, [](auto p) { return 1e5 * std::exp(-p.z / 7e3); });
    fill(temperature, [](auto p) { return std::max(300 - 7e-3 * p.z, 200.0); });
  }
  const Field<T, ColumnSpace<T>> vapour =
      make_field(space, [](auto p) { return 0.02 * std::exp(-p.z / 2e3); });
  radiation.set_gas("h2o", vapour);
  for (const std::string& gas : tables.gases) {
    if (gas != "h2o" && gas != "dry air")
      radiation.set_gas(gas, gas == "o2" || gas == "n2" ? 0.5 : gas.size() == 3 ? 1e-6 : 0);
  }
  fill(radiation.clouds, [](auto p) {
    return CloudLayer<double>{p.z < 10e3 ? 0.5 : 0, 0.01, 0.01, 1e-5, 3e-5};
  });
  fill(radiation.boundary,
       [](auto) { return RadiativeBoundary<double>{300, 1, 0.1, 0.1, 0.5, 1361}; });
  clear_gpu_report();
  {
    const ProfilingRegion region("step");
    radiation.solve();
  }
  GpuReport report = gpu_report();
  clear_gpu_report();
  std::cout << report.text();
  return report;
}

// With one band, all threads read the same rows of the tables, which leaves the rest to be counted.
TEST_P(GpuShapes, RadiationWithoutGathers) {
  for (const Longwave longwave : {Longwave::one_angle, Longwave::two_streams}) {
    const GpuReport report =
        (GetParam() ? report_of_radiation<float>
                    : report_of_radiation<double>)(grey_tables(1, 0, {128}), longwave);
    EXPECT_TRUE(report.waits.empty());
    EXPECT_EQ(report.kernels.size(), 2U);
    for (const GpuReport::Kernel& kernel : report.kernels) expect_aims(kernel);
  }
}

// Its gathers miss the aims: docs/guide/gpu_report.md has the figures that this prints.
TEST_P(GpuShapes, RadiationWithRrtmgpsBands) {
  const std::string folder = reference_file("radiation");
  if (folder.empty()) GTEST_SKIP() << "GNOMON_REFERENCE_DIR is not set.";
  const RadiationTables tables = read_radiation_tables(folder);
  const GpuReport report = (GetParam() ? report_of_radiation<float>
                                       : report_of_radiation<double>)(tables, Longwave::one_angle);
  EXPECT_TRUE(report.waits.empty());
  // One launch for the long wave and one for the short, however many bands they have.
  EXPECT_EQ(launches_in(report), 2);
  for (const GpuReport::Kernel& kernel : report.kernels)
    EXPECT_GT(kernel.accesses, 0) << kernel.name << " is not traced";
}

TEST_P(GpuShapes, TracerTransport) {
  expect_good_shapes(
      step_of(atmosphere::definition(), "TracerTransport", 1),
      {"assign_min", "best_elements", "best_value", "own_bounds", "limit", "borrow_mass::tracers"});
}

TEST_P(GpuShapes, TaylorGreen) { expect_good_shapes(step_of_ocean("TaylorGreen"), {"halo::ends"}); }

TEST_P(GpuShapes, WindMixing) {
  Names all = {"halo::ends", "halo::walls", "assign::stage.inflow_of_T",
               "assign::stage.inflow_of_S"};
  const Names on_65_faces = {"assign::stage.w", "assign::w", "assign::u", "Watch"},
              on_one_level = {"axpby", "assign::inflow_of_T", "assign::inflow_of_S"};
  for (const Names& more : {on_65_faces, on_one_level}) {
    if (GetParam()) all.insert(all.end(), more.begin(), more.end());
  }
  expect_good_shapes(step_of_ocean("WindMixing"), all);
}

INSTANTIATE_TEST_SUITE_P(, GpuShapes, testing::Bool(),
                         [](const auto& test) { return test.param ? "Float32" : "Float64"; });

}  // namespace
}  // namespace gnomon::test
