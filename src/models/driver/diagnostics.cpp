#include "diagnostics.hpp"

#include <algorithm>
#include <gnomon/core/names.hpp>

#include "names_of.hpp"
#include "report.hpp"

namespace gnomon::driver {
namespace {

constexpr const char* mean_pressure_name = "pressure of the levels";

const Model::Quantity& pressure_of(const Model& model) {
  return quantity_named(model, "pressure", "Levels of pressure need the pressure. ");
}

std::array<const Model::Quantity*, 2> pair_named(const Model& model, const std::string& both) {
  const std::size_t colon = both.find(':');
  if (colon == std::string::npos)
    fail("--covariances takes pairs of names, such as u:temperature, not \"", both, "\".");
  return {&quantity_named(model, both.substr(0, colon), "--covariances: "),
          &quantity_named(model, both.substr(colon + 1), "--covariances: ")};
}

}  // namespace

void check_names(const Model& model, const DiagnosticOptions& options) {
  choose(model, options.instants, options.instants_source);
  choose(model, options.means, options.means_source);
  for (const auto* names : {&options.minima, &options.maxima, &options.variances}) {
    for (const std::string& name : *names) quantity_named(model, name);
  }
  for (const std::string& both : options.covariances) pair_named(model, both);
  if (!options.pressures.empty()) pressure_of(model);
}

Diagnostics::Diagnostics(const Model& model, const DiagnosticOptions& options,
                         const Communicator& comm, std::optional<MapGrid> grid)
    : m_model(model),
      m_maps(options, std::move(grid)),
      m_instants(choose(model, options.instants, options.instants_source)) {
  check_names(model, options);
  m_model.update_diagnostics();
  for (const Choice& choice : m_instants) m_maps.prepare(choice);
  if (!options.pressures.empty()) {
    m_pressure = pressure_of(model).now;
    if (options.has_statistics()) m_mean_pressure.emplace(m_pressure());
  }
  make_statistics(options, comm);
}

void Diagnostics::make_statistics(const DiagnosticOptions& options, const Communicator& comm) {
  const auto keep = [&](std::unique_ptr<Statistic> statistic) {
    const auto is_same = [&](const auto& known) { return known->name == statistic->name; };
    if (std::none_of(m_statistics.begin(), m_statistics.end(), is_same))
      m_statistics.push_back(std::move(statistic));
  };
  const auto prepared = [&](const std::string& name) -> const Model::Quantity& {
    const Model::Quantity& quantity = quantity_named(m_model, name);
    m_maps.prepare({&quantity});
    return quantity;
  };
  for (const Choice& choice : choose(m_model, options.means)) {
    m_maps.prepare(choice);
    keep(choice.is_spectrum ? mean_spectrum_of(*choice.quantity, m_maps, m_pressure, comm)
                            : mean_of(*choice.quantity, m_maps));
    if (!choice.is_spectrum) continue;
    m_places_of_spectra = concatenate("; spectra of ", options.rows, " rows");
    for (const double z : options.heights) m_places_of_spectra += ", " + shortest_text(z) + " m";
    for (const double p : options.pressures) m_places_of_spectra += ", " + shortest_text(p) + " Pa";
  }
  for (const std::string& name : options.minima)
    keep(extreme_of(prepared(name), RunningExtreme::Kind::minimum, m_maps));
  for (const std::string& name : options.maxima)
    keep(extreme_of(prepared(name), RunningExtreme::Kind::maximum, m_maps));
  for (const std::string& name : options.variances) keep(variance_of(prepared(name), m_maps));
  for (const std::string& both : options.covariances) {
    const auto [a, b] = pair_named(m_model, both);
    keep(covariance_of(prepared(a->name), prepared(b->name), m_maps));
  }
}

MapFrame Diagnostics::instants() const {
  m_model.update_diagnostics();
  MapFrame frame{0, {}};
  for (const auto& [quantity, is_spectrum] : m_instants) {
    if (is_spectrum) {
      for (Spectrum& spectrum : m_maps.spectra(*quantity, m_pressure))
        frame.spectra.push_back(std::move(spectrum));
    } else {
      for (MapValues& map : m_maps.maps(*quantity, quantity->now(), m_pressure))
        frame.maps.push_back(std::move(map));
    }
  }
  return frame;
}

void Diagnostics::add(double seconds) { add_to_statistics(seconds, false); }

void Diagnostics::add_step(double seconds) { add_to_statistics(seconds, true); }

void Diagnostics::add_to_statistics(double seconds, bool of_last_step) {
  const auto is_due = [&](const auto& one) { return one->is_of_last_step == of_last_step; };
  const bool counts_pressure = m_mean_pressure && !of_last_step;
  if (!counts_pressure && std::none_of(m_statistics.begin(), m_statistics.end(), is_due)) return;
  m_model.update_diagnostics();
  if (counts_pressure) m_mean_pressure->add(seconds, m_pressure());
  for (const std::unique_ptr<Statistic>& statistic : m_statistics) {
    if (is_due(statistic)) statistic->add(seconds);
  }
}

MapFrame Diagnostics::statistics() {
  m_model.update_diagnostics();
  MapFrame frame{0, {}};
  for (const std::unique_ptr<Statistic>& statistic : m_statistics) {
    statistic->show(frame, [&] { return m_mean_pressure->value(); });
    statistic->clear();
  }
  if (m_mean_pressure) m_mean_pressure->clear();
  return frame;
}

std::string Diagnostics::in_progress() const {
  std::vector<std::string> names = names_of(m_statistics, &Statistic::name);
  std::sort(names.begin(), names.end());
  return join_names(names) + m_places_of_spectra;
}

void Diagnostics::save(StateInfo& info, WriteOptions& options) const {
  info.notes[in_progress_note] = in_progress();
  for (const std::unique_ptr<Statistic>& statistic : m_statistics) statistic->save(info, options);
  if (m_mean_pressure) m_mean_pressure->save(mean_pressure_name, info, options);
}

bool Diagnostics::resume(const StateFile& file) {
  const auto is_there = [&](const auto& one) { return RunningMean::is_in(file, one->name); };
  if (file.info().note(in_progress_note) != in_progress() ||
      !std::all_of(m_statistics.begin(), m_statistics.end(), is_there) ||
      (m_mean_pressure && !RunningMean::is_in(file, mean_pressure_name)))
    return false;
  for (const std::unique_ptr<Statistic>& statistic : m_statistics) statistic->load(file);
  if (m_mean_pressure) m_mean_pressure->load(mean_pressure_name, file);
  return true;
}

}  // namespace gnomon::driver
