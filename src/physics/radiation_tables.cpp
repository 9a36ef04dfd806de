#include <algorithm>
#include <cmath>
#include <filesystem>
#include <gnomon/core/error.hpp>
#include <gnomon/netcdf/table.hpp>
#include <gnomon/physics/radiation_tables.hpp>

namespace gnomon {
namespace {

using Extents = std::vector<std::size_t>;
using Numbers = std::vector<double>;
using Names = std::vector<std::string>;

constexpr std::size_t mixtures = RadiationTables::mixtures;
// From square centimetres for each molecule. Amounts in moles stay well within a float's range.
constexpr double per_mole = 6.02214076e23 / 1e4;
constexpr const char* how_to_get =
    "`cmake/bootstrap radiation` installs the tables, from conda-forge's rte_rrtmgp.";

bool are_finite(const Numbers& values) {
  return std::all_of(values.begin(), values.end(), [](double x) { return std::isfinite(x); });
}

class TableFile {
 public:
  TableFile(const std::string& folder, const std::string& name)
      : m_path(std::filesystem::path(folder) / name), m_file(found(m_path)) {}

  [[noreturn]] void refuse(const std::string& name) const {
    fail("\"", name, "\" in \"", m_path, "\" is not as rrtmgp-data 1.9 has it. ", how_to_get);
  }

  std::size_t length(const std::string& name) const {
    const Extents extents = m_file.extents(name);
    if (extents.empty()) refuse(name);
    return extents.back();
  }

  Numbers numbers(const std::string& name, const Extents& extents) const {
    if (m_file.extents(name) != extents) refuse(name);
    Numbers values = m_file.numbers(name);
    if (!are_finite(values)) refuse(name);
    return values;
  }
  Numbers list(const std::string& name) const { return numbers(name, {length(name)}); }
  double number(const std::string& name) const { return numbers(name, {})[0]; }

  /// Whole numbers from `least` to `most`.
  Extents indices(const std::string& name, const Extents& extents, std::size_t least,
                  std::size_t most) const {
    Extents all;
    for (const double x : numbers(name, extents)) {
      if (x < static_cast<double>(least) || x > static_cast<double>(most)) refuse(name);
      all.push_back(static_cast<std::size_t>(x));
    }
    return all;
  }

  Names texts(const std::string& name) const { return m_file.texts(name); }
  Extents extents(const std::string& name) const { return m_file.extents(name); }

  TableAxis even_axis(const std::string& name, const Numbers& rows) const {
    if (rows.size() < 2) refuse(name);
    const double step = (rows.back() - rows[0]) / static_cast<double>(rows.size() - 1);
    for (std::size_t k = 1; k < rows.size(); ++k) {
      if (!(std::abs(rows[k] - rows[k - 1] - step) < 1e-3 * std::abs(step))) refuse(name);
    }
    return {rows[0], step, static_cast<int>(rows.size())};
  }

 private:
  static const std::string& found(const std::string& path) {
    std::error_code unknown;
    if (!std::filesystem::exists(path, unknown)) fail("There is no \"", path, "\". ", how_to_get);
    return path;
  }

  std::string m_path;
  NetcdfTable m_file;
};

// Of each row of `width` values, `count` from the `first`.
Numbers part_of_rows(const Numbers& all, std::size_t width, std::size_t first, std::size_t count,
                     double scale = 1) {
  Numbers part;
  for (std::size_t row = 0; row < all.size(); row += width) {
    for (std::size_t k = 0; k < count; ++k) part.push_back(scale * all[row + first + k]);
  }
  return part;
}

class GasFile : public TableFile {
 public:
  GasFile(const std::string& folder, const std::string& name)
      : TableFile(folder, name), m_points(length("kmajor")) {
    m_frame.gases = texts("gas_names");
    m_frame.gases.insert(m_frame.gases.begin(), "dry air");
    m_frame.temperature = even_axis("temp_ref", list("temp_ref"));
    Numbers rows = list("press_ref");
    for (double& row : rows) row = std::log(row);
    m_frame.log_pressure = even_axis("press_ref", rows);
    m_frame.tropopause_pressure = number("press_ref_trop");
    m_temperatures = static_cast<std::size_t>(m_frame.temperature.count);
    m_major_extents = {m_temperatures, rows.size() + 1, mixtures, m_points};

    const Extents limits = extents("bnd_limits_gpt");
    m_bands = limits.empty() ? 0 : limits[0];
    m_limits = indices("bnd_limits_gpt", {m_bands, 2}, 1, m_points);
    for (std::size_t b = 0; b < m_bands; ++b) {
      if (first_of(b) != (b == 0 ? 0 : m_limits[2 * b - 1]) || m_limits[2 * b + 1] <= first_of(b))
        refuse("bnd_limits_gpt");
    }
  }

  /// The gases and the axes, without any band.
  const RadiationTables& frame() const { return m_frame; }

  std::vector<SpectralBand> longwave() const {
    std::vector<SpectralBand> bands = absorbing_bands();
    const Numbers fraction = numbers("plank_fraction", m_major_extents);
    const std::size_t rows = length("totplnk");
    const Numbers planck = numbers("totplnk", {m_bands, rows});
    for (std::size_t b = 0; b < m_bands; ++b) {
      bands[b].planck_fraction = in_band(fraction, b);
      bands[b].planck = part_of_rows(planck, planck.size(), b * rows, rows);
    }
    return bands;
  }

  std::vector<SpectralBand> shortwave() const {
    std::vector<SpectralBand> bands = absorbing_bands();
    const Extents shape = {m_temperatures, mixtures, m_points};
    const Numbers rayleigh[] = {numbers("rayl_lower", shape), numbers("rayl_upper", shape)};
    // The mean sun of the solar cycle, by its indices of faculae and of spots.
    Numbers sun = numbers("solar_source_quiet", {m_points});
    const Numbers faculae = numbers("solar_source_facular", {m_points}),
                  spots = numbers("solar_source_sunspot", {m_points});
    const double bright = number("mg_default") - 0.1495954,
                 dark = number("sb_default") - 0.00066696;
    for (std::size_t g = 0; g < m_points; ++g) sun[g] += bright * faculae[g] + dark * spots[g];
    for (std::size_t b = 0; b < m_bands; ++b) {
      bands[b].sunlight = in_band(sun, b);
      for (std::size_t u = 0; u < 2; ++u)
        bands[b].regions[u].rayleigh = in_band(rayleigh[u], b, per_mole);
    }
    return bands;
  }

 private:
  std::size_t first_of(std::size_t band) const { return m_limits[2 * band] - 1; }
  std::size_t points_of(std::size_t band) const { return m_limits[2 * band + 1] - first_of(band); }
  Numbers in_band(const Numbers& all, std::size_t band, double scale = 1) const {
    return part_of_rows(all, m_points, first_of(band), points_of(band), scale);
  }

  std::size_t place_in(const Names& names, const std::string& name, const std::string& of) const {
    const auto found = std::find(names.begin(), names.end(), name);
    if (found == names.end()) refuse(of);
    return static_cast<std::size_t>(found - names.begin());
  }

  std::vector<SpectralBand> absorbing_bands() const {
    const std::size_t gases = m_frame.gases.size();
    const Numbers major = numbers("kmajor", m_major_extents),
                  reference = numbers("vmr_ref", {m_temperatures, gases, 2});
    const Extents keys = indices("key_species", {m_bands, 2, 2}, 0, gases - 1);
    std::vector<SpectralBand> bands(m_bands);
    for (std::size_t b = 0; b < m_bands; ++b) {
      bands[b].points = static_cast<int>(points_of(b));
      bands[b].absorption = in_band(major, b, per_mole);
      for (std::size_t u = 0; u < 2; ++u) {
        std::size_t first = keys[4 * b + 2 * u], second = keys[4 * b + 2 * u + 1];
        // The tables' way to say that no gas leads.
        if (first == 0 && second == 0) first = second = 2;
        if (first >= gases) refuse("key_species");
        BandRegion& region = bands[b].regions[u];
        region.gases = {static_cast<int>(first), static_cast<int>(second)};
        for (std::size_t t = 0; t < m_temperatures; ++t) {
          region.reference_ratio.push_back(reference[(t * gases + first) * 2 + u] /
                                           reference[(t * gases + second) * 2 + u]);
        }
      }
    }
    add_minors(bands, 0, "_lower");
    add_minors(bands, 1, "_upper");
    return bands;
  }

  void add_minors(std::vector<SpectralBand>& bands, std::size_t region,
                  const std::string& suffix) const {
    const std::string of_gases = "minor_gases" + suffix, of_scaling = "scaling_gas" + suffix,
                      of_limits = "minor_limits_gpt" + suffix, of_starts = "kminor_start" + suffix;
    const Names names = texts(of_gases), scaling = texts(of_scaling),
                identifiers = texts("identifier_minor"), meant = texts("gas_minor");
    const std::size_t count = names.size(), width = length("kminor" + suffix);
    if (scaling.size() != count) refuse(of_scaling);
    if (meant.size() != identifiers.size()) refuse("gas_minor");
    const Numbers all = numbers("kminor" + suffix, {m_temperatures, mixtures, width});
    const Extents limits = indices(of_limits, {count, 2}, 1, m_points),
                  starts = indices(of_starts, {count}, 1, width),
                  by_density = indices("minor_scales_with_density" + suffix, {count}, 0, 1),
                  by_complement = indices("scale_by_complement" + suffix, {count}, 0, 1);
    const auto gas_number = [&](const std::string& name, const std::string& of) {
      return static_cast<int>(place_in(m_frame.gases, name, of));
    };
    for (std::size_t k = 0; k < count; ++k) {
      std::size_t b = 0;
      while (b < m_bands && m_limits[2 * b] != limits[2 * k]) ++b;
      if (b == m_bands || m_limits[2 * b + 1] != limits[2 * k + 1]) refuse(of_limits);
      if (starts[k] - 1 + points_of(b) > width) refuse(of_starts);
      bands[b].regions[region].minors.push_back(
          {gas_number(meant[place_in(identifiers, names[k], of_gases)], "gas_minor"),
           scaling[k].empty() ? 0 : gas_number(scaling[k], of_scaling), by_density[k] != 0,
           by_complement[k] != 0, part_of_rows(all, width, starts[k] - 1, points_of(b), per_mole)});
    }
  }

  RadiationTables m_frame;
  std::size_t m_points, m_temperatures = 0, m_bands = 0;
  Extents m_major_extents, m_limits;
};

bool are_alike(const TableAxis& a, const TableAxis& b) {
  return a.first == b.first && a.step == b.step && a.count == b.count;
}

// Returns the axes of the liquid and of the ice.
std::pair<TableAxis, TableAxis> add_clouds(std::vector<SpectralBand>& bands,
                                           const TableFile& file) {
  const auto add = [&](ParticleOptics SpectralBand::*phase, const std::string& suffix,
                       Extents shape, std::size_t first_row, const std::string& bounds,
                       double to_radius) {
    const std::size_t sizes = file.length("ext" + suffix);
    shape.insert(shape.end(), {bands.size(), sizes});
    const Numbers extinction = file.numbers("ext" + suffix, shape),
                  albedo = file.numbers("ssa" + suffix, shape),
                  asymmetry = file.numbers("asy" + suffix, shape);
    for (std::size_t b = 0; b < bands.size(); ++b) {
      const auto row = [&](const Numbers& all, double scale) {
        return part_of_rows(all, all.size(), (first_row + b) * sizes, sizes, scale);
      };
      bands[b].*phase = {row(extinction, 1000), row(albedo, 1), row(asymmetry, 1)};
    }
    const double least = to_radius * file.number(bounds + "_lwr"),
                 most = to_radius * file.number(bounds + "_upr");
    return TableAxis{least, (most - least) / (static_cast<double>(sizes) - 1),
                     static_cast<int>(sizes)};
  };
  return {add(&SpectralBand::liquid, "liq", {}, 0, "radliq", 1e-6),
          add(&SpectralBand::ice, "ice", {3}, bands.size(), "diamice", 0.5e-6)};
}

void check_band(const RadiationTables& tables, const SpectralBand& band, bool is_longwave,
                const std::string& subject) {
  const auto require = [&](const char* name, const Numbers& values, int count) {
    if (values.size() != static_cast<std::size_t>(count))
      fail(subject, " has ", values.size(), " values of `", name, "`, and needs ", count, ".");
    if (!are_finite(values)) fail(subject, " has a value of `", name, "` that is not finite.");
  };
  const auto require_gas = [&](int gas) {
    if (gas < 0 || gas >= static_cast<int>(tables.gases.size()))
      fail(subject, " names the gas ", gas, ", and there are ", tables.gases.size(), ".");
  };
  if (band.points < 1 || band.points > 256) fail(subject, " must have 1 to 256 g-points.");
  const int slab = tables.temperature.count * RadiationTables::mixtures * band.points,
            whole = slab * (tables.log_pressure.count + 1);
  require("absorption", band.absorption, whole);
  require("planck_fraction", band.planck_fraction, is_longwave ? whole : 0);
  require("planck", band.planck, is_longwave ? tables.planck_temperature.count : 0);
  require("sunlight", band.sunlight, is_longwave ? 0 : band.points);
  for (const BandRegion& region : band.regions) {
    require("reference_ratio", region.reference_ratio, tables.temperature.count);
    require("rayleigh", region.rayleigh, is_longwave ? 0 : slab);
    for (const int gas : region.gases) require_gas(gas);
    for (const MinorAbsorber& minor : region.minors) {
      require("minors", minor.absorption, slab);
      require_gas(minor.gas);
      require_gas(minor.scaling_gas);
    }
  }
  for (const auto part :
       {&ParticleOptics::extinction, &ParticleOptics::albedo, &ParticleOptics::asymmetry}) {
    require("liquid", band.liquid.*part, tables.liquid_radius.count);
    require("ice", band.ice.*part, tables.ice_radius.count);
  }
}

}  // namespace

void RadiationTables::check() const {
  if (gases.size() < 2 || gases[1] != "h2o")
    fail("RadiationTables: the gases must start with dry air and \"h2o\".");
  for (const TableAxis* axis :
       {&temperature, &planck_temperature, &log_pressure, &liquid_radius, &ice_radius}) {
    const double rise = axis == &log_pressure ? -axis->step : axis->step;
    if (axis->count < 2 || axis->count > 512 || !(rise > 0) || !std::isfinite(axis->first + rise))
      fail("RadiationTables: each axis needs 2 to 512 rows, which rise, or for pressure fall.");
  }
  if (longwave.empty() || shortwave.empty())
    fail("RadiationTables: the long wave and the short wave each need a band.");
  for (std::size_t b = 0; b < longwave.size(); ++b)
    check_band(*this, longwave[b], true, concatenate("RadiationTables: long-wave band ", b));
  for (std::size_t b = 0; b < shortwave.size(); ++b)
    check_band(*this, shortwave[b], false, concatenate("RadiationTables: short-wave band ", b));
}

RadiationTables read_radiation_tables(const std::string& folder, TableSize size) {
  const bool is_full = size == TableSize::full;
  const GasFile heat(folder, is_full ? "rrtmgp-gas-lw-g256.nc" : "rrtmgp-gas-lw-g128.nc"),
      light(folder, is_full ? "rrtmgp-gas-sw-g224.nc" : "rrtmgp-gas-sw-g112.nc");
  RadiationTables tables = heat.frame();
  if (light.frame().gases != tables.gases) light.refuse("gas_names");
  if (!are_alike(light.frame().temperature, tables.temperature)) light.refuse("temp_ref");
  if (!are_alike(light.frame().log_pressure, tables.log_pressure)) light.refuse("press_ref");
  tables.longwave = heat.longwave();
  tables.shortwave = light.shortwave();
  // The file's own axis for this holds row numbers.
  const int rows = static_cast<int>(heat.length("totplnk"));
  tables.planck_temperature = {
      tables.temperature.first,
      tables.temperature.step * (tables.temperature.count - 1) / (rows - 1), rows};

  std::tie(tables.liquid_radius, tables.ice_radius) =
      add_clouds(tables.longwave, TableFile(folder, "rrtmgp-clouds-lw-bnd.nc"));
  const TableFile lit(folder, "rrtmgp-clouds-sw-bnd.nc");
  const auto [liquid, ice] = add_clouds(tables.shortwave, lit);
  if (!are_alike(liquid, tables.liquid_radius)) lit.refuse("extliq");
  if (!are_alike(ice, tables.ice_radius)) lit.refuse("extice");
  tables.check();
  return tables;
}

}  // namespace gnomon
