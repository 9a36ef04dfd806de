// The atmosphere's constants as parameters.
#include "models/atmosphere/read_constants.hpp"

#include <cstring>
#include <set>

#include "support/errors.hpp"
#include "support/files.hpp"

namespace gnomon::test {
namespace {

using atmosphere::Constants;

const Names all_groups = {
    "air",          "held_suarez",       "monin_obukhov",  "mass_flux",  "boundary_layer",
    "kessler_rain", "insolation",        "grey_radiation", "ice",        "surface_fluxes",
    "moist_plume",  "local_diffusivity", "zero_moment",    "one_moment", "rrtmgp",
    "slab_ocean"};

Parameters parameters_from(const std::string& toml) {
  Parameters parameters;
  atmosphere::allow_constants(parameters);
  parameters.read(Folder().write("my.toml", toml));
  return parameters;
}

struct ReadConstants {
  Constants constants;
  Parameters used;
};

ReadConstants read_groups(const Parameters& given, Constants constants = {},
                          const Names& groups = all_groups) {
  driver::ParameterReader read(given);
  for (const std::string& group : groups) atmosphere::read_constants(read, constants, group);
  return {constants, read.finish("the test")};
}

// Every number but the date's, so that a member without a parameter cannot go unnoticed.
std::vector<double> numbers_of(const Constants& c) {
  std::vector<double> all;
  const auto append = [&](const auto&... parts) {
    static_assert((sizeof parts + ...) + sizeof(Date) == sizeof(Constants));
    ((all.resize(all.size() + sizeof parts / 8),
      std::memcpy(&all[all.size() - sizeof parts / 8], &parts, sizeof parts)),
     ...);
  };
  append(c.air, c.reference_pressure, c.held_suarez, c.monin_obukhov, c.mass_flux, c.boundary_layer,
         c.kessler_rain, c.insolation, c.grey_radiation, c.surface_fluxes, c.moist_plume,
         c.local_diffusivity, c.zero_moment, c.one_moment, c.rrtmgp, c.slab_ocean);
  return all;
}

// Two schemes that stand in for each other may share a name, each with its own default.
TEST(Constants, EachHasAParameterOfItsOwnInItsGroup) {
  const Parameters none = parameters_from("");
  const std::vector<double> before = numbers_of({});
  std::set<std::size_t> reached;
  for (const std::string& group : all_groups) {
    const auto [defaults, used] = read_groups(none, {}, {group});
    EXPECT_EQ(numbers_of(defaults), before);
    for (const std::string& name : used.given()) {
      if (name == "start_date") continue;
      Parameters given = none;
      given.set(name, used.get(name, 0) == 0 ? 0.01 : used.get(name, 0) * 0.99, "the test");
      const std::vector<double> after = numbers_of(read_groups(given, {}, {group}).constants);
      int changed = 0;
      for (std::size_t k = 0; k < after.size(); ++k) {
        if (after[k] == before[k]) continue;
        ++changed;
        reached.insert(k);
      }
      // A gas constant changes its c_v too, because c_p stays.
      EXPECT_EQ(changed, name.rfind("gas_constant", 0) == 0 ? 2 : 1) << name;
    }
  }
  EXPECT_EQ(reached.size(), before.size());
}

TEST(Constants, TakeClimaParamsNamesAndSpecificHeats) {
  const Constants c =
      read_groups(
          parameters_from(
              "gravitational_acceleration = 3.71\ngas_constant_dry_air = 189\n"
              "isobaric_specific_heat_vapor = 1900\nC_E = 0.001\nstart_date = '2024-02-29T06:30'"))
          .constants;
  EXPECT_EQ(c.air.gravity, 3.71);
  EXPECT_EQ(c.air.dry_cv, 1004.5 - 189);
  EXPECT_EQ(c.air.vapour_cv, 1900 - 461.5);
  EXPECT_EQ(c.boundary_layer.transfer_coefficient, 0.001);
  EXPECT_EQ(seconds_since_j2000(c.start), seconds_since_j2000({2024, 2, 29, 6, 30}));
}

TEST(Constants, AGroupReadsOnlyItsOwn) {
  const auto [c, used] =
      read_groups(parameters_from("von_karman_constant = 0.35"), {}, {"mass_flux"});
  EXPECT_EQ(c.monin_obukhov.von_karman, 0.35);
  EXPECT_TRUE(used.has("EDMF_updraft_area"));
  EXPECT_FALSE(used.has("gustiness") || used.has("grav") || used.has("start_date"));
}

TEST(Constants, TheRecordReadsBackToTheSameBits) {
  Constants own;
  own.air.dry_cv = 1000.1;  // adding the gas constant to it rounds
  own.start = {1987, 6, 5, 4, 3, 2.1};
  // Schemes that share a name with different defaults are in different lists.
  const Names lists[] = {{"air", "held_suarez", "monin_obukhov", "mass_flux", "boundary_layer",
                          "kessler_rain", "insolation", "grey_radiation"},
                         {"air", "ice", "surface_fluxes", "moist_plume", "local_diffusivity",
                          "zero_moment", "one_moment", "insolation", "rrtmgp", "slab_ocean"}};
  for (const Names& groups : lists) {
    const auto [first, used] = read_groups(parameters_from("R_v = 461.523"), own, groups);
    EXPECT_NEAR(first.air.dry_cv, 1000.1, 3e-13);
    const Folder folder;
    used.write(folder / "used.toml");
    const Constants second =
        read_groups(parameters_from(read_file(folder / "used.toml")), {}, groups).constants;
    EXPECT_EQ(numbers_of(second), numbers_of(first));
    EXPECT_EQ(seconds_since_j2000(second.start), seconds_since_j2000(own.start));
  }
}

TEST(Constants, NonsenseIsRefused) {
  const auto read = [](const std::string& toml) { return read_groups(parameters_from(toml)); };
  EXPECT_ERROR(read("grav = 0"), "my.toml:1", "\"grav\" must be positive, not 0");
  EXPECT_ERROR(read("drag_layer_vertical_extent = 1"), "below 1");
  EXPECT_ERROR(read("EDMF_virtual_mass_coefficient = 0.5"), "below 0.5");
  EXPECT_ERROR(read("orbit_obliquity_at_epoch = 23.4"), "in radians");
  EXPECT_ERROR(read("R_d = 4124"), "must exceed its gas constant", "my.toml:1", "is 1004.5");
  EXPECT_ERROR(read("cp_v = 400"), "of vapour must exceed");
  EXPECT_ERROR(read("LH_v0 = 2500"), "latent heat must exceed");
  EXPECT_ERROR(read("CO2_fixed_value = 400"), "moles for each mole");
  EXPECT_ERROR(read("liquid_cloud_effective_radius = 14"), "in metres");
  EXPECT_ERROR(read("temperature_water_freeze = 200"), "nucleation must be below");
  EXPECT_ERROR(read("held_suarez_T_equator_dry = 42"), "minimum temperature");
  for (const std::string date : {"2023-02-29", "20230101", "2023-01-01T07", "2023-01-01 noon", ""})
    EXPECT_ERROR(read("start_date = '" + date + "'"), "must be a date");
  Constants own;
  own.kessler_rain.autoconversion_time = -1;
  EXPECT_ERROR(read_groups(parameters_from(""), own), "rain_autoconversion_timescale");
  EXPECT_ERROR(read_groups(parameters_from(""), {}, {"kessler"}), "kessler_rain");
}

}  // namespace
}  // namespace gnomon::test
