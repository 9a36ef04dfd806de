#include "diagnostics.hpp"

#include <algorithm>
#include <gnomon/netcdf/netcdf.hpp>
#include <gnomon/remap/state_mapper.hpp>

#include "choices.hpp"
#include "report.hpp"

namespace gnomon::driver {
namespace {

MapGrid diagnostics_grid(const DiagnosticOptions& options, const AnyField& like) {
  if (!has_netcdf()) {
    fail(
        "--diagnostics and --means need NetCDF, which this build lacks. Configure with "
        "-DGNOMON_NETCDF=ON.");
  }
  if (!options.heights.empty() && !options.pressures.empty())
    fail(
        "Diagnostics have one kind of level. Leave out --diagnostics-heights or "
        "--diagnostics-pressures.");
  if (!options.pressures.empty() &&
      std::max(options.pressures.front(), options.pressures.back()) <= 1100)
    warn(
        "the diagnostics' pressures are in pascals, so all are above 30 km. For 500 hPa, give "
        "50000.");
  MapGrid grid = grid_over(like.mesh(), like.quadrature(), options.columns, options.rows);
  if (options.rows > 1 && grid.y().centres.size() == 1)
    fail("The space does not extend along y. Leave out --diagnostics-rows.");
  return grid;
}

}  // namespace

Diagnostics::Diagnostics(const Model& model, DiagnosticOptions options)
    : m_model(model),
      m_options(std::move(options)),
      m_remap(model.state().front(), diagnostics_grid(m_options, model.state().front()),
              m_options.conserves ? RemapMethod::conservative : RemapMethod::spectral),
      m_instants(choose(m_options.instants, m_options.instants_source)),
      m_means(choose(m_options.means, m_options.means_source)) {
  if (!m_options.pressures.empty())
    m_pressure = choose({"pressure"}, "--diagnostics-pressures: ").front();
  for (const Model::Quantity* quantity : m_means) m_running[quantity];
  if (m_pressure != nullptr) m_running[m_pressure];
}

std::vector<MapValues> Diagnostics::instants() const {
  m_model.update_diagnostics();
  return maps(m_instants, [](const Model::Quantity& quantity) { return quantity.now(); });
}

void Diagnostics::add(double seconds) {
  m_model.update_diagnostics();
  for (auto& [quantity, mean] : m_running) {
    const AnyField field = quantity->now();
    if (!mean) mean.emplace(field);
    mean->add(seconds, field);
  }
}

std::vector<MapValues> Diagnostics::means() {
  std::vector<MapValues> all = maps(
      m_means, [&](const Model::Quantity& quantity) { return m_running.at(&quantity)->value(); });
  for (auto& [quantity, mean] : m_running) mean->clear();
  return all;
}

Diagnostics::Quantities Diagnostics::choose(const std::vector<std::string>& names,
                                            const std::string& source) const {
  std::vector<std::string> offered;
  for (const Model::Quantity& quantity : m_model.diagnostics()) offered.push_back(quantity.name);
  Quantities chosen;
  for (const std::string& name : names) {
    const auto known =
        std::find(offered.begin(), offered.end(), one_of("diagnostic", name, offered, source));
    const Model::Quantity* const quantity =
        m_model.diagnostics().data() + (known - offered.begin());
    if (std::find(chosen.begin(), chosen.end(), quantity) == chosen.end())
      chosen.push_back(quantity);
  }
  return chosen;
}

std::vector<MapValues> Diagnostics::maps(
    const Quantities& chosen, const std::function<AnyField(const Model::Quantity&)>& values) const {
  std::vector<MapValues> all;
  for (const Model::Quantity* quantity : chosen) {
    const AnyField field = values(*quantity);
    const bool moves = field.level_count() > 1 && (m_pressure || !m_options.heights.empty());
    std::vector<MapValues> parts =
        !moves       ? m_remap(field)
        : m_pressure ? m_remap.at_pressures(field, values(*m_pressure), m_options.pressures)
                     : m_remap.at_heights(field, m_options.heights);
    for (MapValues& part : parts) {
      part.name.replace(0, field.name().size(), quantity->name);
      part.units = quantity->units;
      all.push_back(std::move(part));
    }
  }
  return all;
}

}  // namespace gnomon::driver
