#include "quantity_maps.hpp"

#include <algorithm>
#include <gnomon/remap/map_filters.hpp>
#include <gnomon/remap/state_mapper.hpp>

#include "choices.hpp"
#include "names_of.hpp"
#include "report.hpp"

namespace gnomon::driver {
namespace {

constexpr std::string_view spectrum_suffix = "_spectrum";

const Remapper* remapper_among(const std::vector<std::pair<AnyField, Remapper>>& known,
                               const AnyField& field) {
  for (const auto& [like, remapper] : known) {
    if (like.mesh() == field.mesh() && like.quadrature() == field.quadrature()) return &remapper;
  }
  return nullptr;
}

MapGrid grid_for_maps(const DiagnosticOptions& options, const AnyField& like) {
  MapGrid grid = grid_over(like.mesh(), like.quadrature(), options.columns, options.rows);
  if (options.rows > 1 && grid.y().centres.size() == 1 && !grid.y().is_reduced)
    fail("The space does not extend along y. Leave out --diagnostics-rows.");
  return grid;
}

MapGrid grid_for_spectra(const DiagnosticOptions& options, const Choice& choice,
                         const AnyField& like) {
  const MapGrid usual = grid_over(like.mesh(), like.quadrature(), 0, options.rows);
  if (!usual.on_sphere()) {
    fail("\"", choice.name(), "\" would be by spherical harmonics, and the space is no sphere. ",
         "Leave it out.");
  }
  return gaussian_grid(static_cast<int>(usual.y().centres.size()));
}

}  // namespace

std::string Choice::name() const {
  return concatenate(quantity->name, is_spectrum ? spectrum_suffix : "");
}

const Model::Quantity& quantity_named(const Model& model, const std::string& name,
                                      const std::string& source) {
  const std::vector<std::string> offered = names_of(model.diagnostics(), &Model::Quantity::name);
  const auto known =
      std::find(offered.begin(), offered.end(), one_of("diagnostic", name, offered, source));
  return model.diagnostics()[static_cast<std::size_t>(known - offered.begin())];
}

std::vector<Choice> choose(const Model& model, const std::vector<std::string>& names,
                           const std::string& source) {
  const std::vector<Model::Quantity>& offered = model.diagnostics();
  std::vector<Choice> chosen;
  for (const std::string& name : names) {
    const std::size_t stem = name.size() - std::min(name.size(), spectrum_suffix.size());
    const auto has_name = [&](const Model::Quantity& one) { return same_name(one.name, name); };
    const bool is_spectrum = same_name(name.substr(stem), std::string(spectrum_suffix)) &&
                             std::none_of(offered.begin(), offered.end(), has_name);
    const Choice choice{&quantity_named(model, is_spectrum ? name.substr(0, stem) : name, source),
                        is_spectrum};
    if (std::find(chosen.begin(), chosen.end(), choice) == chosen.end()) chosen.push_back(choice);
  }
  return chosen;
}

QuantityMaps::QuantityMaps(DiagnosticOptions options, std::optional<MapGrid> grid)
    : m_options(std::move(options)), m_grid(std::move(grid)) {
  const std::vector<double>& pressures = m_options.pressures;
  if (!m_options.heights.empty() && !pressures.empty()) {
    fail(
        "Diagnostics have one kind of level. Leave out --diagnostics-heights or "
        "--diagnostics-pressures.");
  }
  if (!pressures.empty() && std::max(pressures.front(), pressures.back()) <= 1100)
    warn(
        "the diagnostics' pressures are in pascals, so all are above 30 km. For 500 hPa, give "
        "50000.");
}

void QuantityMaps::prepare(const Choice& choice) {
  const AnyField field = choice.quantity->now();
  Remappers& known = choice.is_spectrum ? m_for_spectra : m_for_maps;
  if (remapper_among(known, field) != nullptr) return;
  const MapGrid grid = choice.is_spectrum ? grid_for_spectra(m_options, choice, field)
                       : m_grid           ? *m_grid
                                          : grid_for_maps(m_options, field);
  known.emplace_back(
      field, Remapper(field, grid, choice.is_spectrum ? RemapMethod::spectral : m_options.method));
}

std::vector<MapValues> QuantityMaps::remapped(const Remappers& known,
                                              const Model::Quantity& quantity,
                                              const AnyField& field,
                                              const Pressure& pressure) const {
  const Remapper* const found = remapper_among(known, field);
  if (found == nullptr)
    fail("The diagnostic \"", quantity.name, "\" has moved to another mesh. Keep it on one.");
  const Remapper& remap = *found;
  const bool by_pressure = !m_options.pressures.empty();
  // Only its maps tell a field with one level from one with none.
  const bool moves =
      (by_pressure || !m_options.heights.empty()) &&
      (field.level_count() > 1 || remap(field).front().levels.kind != MapLevels::Kind::none);
  std::vector<MapValues> parts = !moves ? remap(field)
                                 : by_pressure
                                     ? remap.at_pressures(field, pressure(), m_options.pressures)
                                     : remap.at_heights(field, m_options.heights);
  for (std::size_t k = 0; k < parts.size(); ++k) {
    MapValues& part = parts[k];
    if (k < quantity.standard_names.size()) part.standard_name = quantity.standard_names[k];
    part.name.replace(0, field.name().size(), quantity.name);
    part.units = quantity.units;
  }
  return parts;
}

std::vector<MapValues> QuantityMaps::maps(const Model::Quantity& quantity, const AnyField& field,
                                          const Pressure& pressure) const {
  std::vector<MapValues> parts = remapped(m_for_maps, quantity, field, pressure);
  for (MapValues& part : parts) {
    if (m_options.is_zonal && !part.values.empty()) part = zonal_mean(part);
  }
  return parts;
}

std::vector<Spectrum> QuantityMaps::spectra(const Model::Quantity& quantity,
                                            const Pressure& pressure) const {
  const std::vector<MapValues> parts = remapped(m_for_spectra, quantity, quantity.now(), pressure);
  const bool is_wind = parts.size() == 2 && parts[0].name == quantity.name + "_east";
  std::vector<Spectrum> all;
  if (parts[0].values.empty()) return all;
  if (!is_wind) {
    for (const MapValues& part : parts) all.push_back(power_spectrum(part));
    return all;
  }
  const auto [rotational, divergent] = kinetic_energy_spectra(parts[0], parts[1]);
  all = {rotational, rotational, divergent};
  for (std::size_t k = 0; k < divergent.values.size(); ++k) all[0].values[k] += divergent.values[k];
  all[0].name = Choice{&quantity, true}.name();
  all[1].name = all[0].name + "_rotational";
  all[2].name = all[0].name + "_divergent";
  return all;
}

}  // namespace gnomon::driver
