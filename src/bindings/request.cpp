#include "request.hpp"

#include <filesystem>
#include <gnomon/bindings/offer_model.hpp>
#include <gnomon/models/ocean.hpp>
#include <gnomon/models/shallow_water.hpp>
#include <iomanip>

#include "callers_scheme.hpp"
#include "core/channel.hpp"
#include "models/driver/choices.hpp"
#include "models/driver/definition.hpp"
#include "models/driver/diagnostics.hpp"
#include "models/driver/names_of.hpp"
#include "models/driver/options.hpp"
#include "models/driver/report.hpp"
#include "models/driver/settings.hpp"

namespace gnomon {
namespace {

std::map<std::string, driver::ModelDefinition>& offered_models() {
  static std::map<std::string, driver::ModelDefinition> all;
  return all;
}

// A record of the program's has these too, so only those that the caller set are worth a warning.
void warn_of_output(const driver::ModelDefinition& model, const driver::TypedSettings& typed,
                    const Communicator& comm) {
  static const std::set<std::string> of_files = {
      "output_nsteps",    "output_dir",         "output_format",    "diagnostics_nsteps",
      "diagnostics_days", "diagnostics_months", "diagnostics_start"};
  for (const driver::Setting& setting : driver::settings_of(model)) {
    const std::string& key = setting.key;
    if (typed.count(key) == 0 || (!setting.lists_names && of_files.count(key) == 0)) continue;
    driver::warn(concatenate('"', key,
                             "\" does nothing here, since a model that you step writes only the "
                             "checkpoints and the maps that you ask for."),
                 comm);
  }
}

}  // namespace

bool offer_model(const driver::ModelDefinition& definition) {
  offered_models().insert_or_assign(definition.name, definition);
  return true;
}

namespace bindings {

Request::Request(const std::string& model) {
  std::map<std::string, driver::ModelDefinition> known = offered_models();
  known.emplace("shallow-water", shallow_water::definition());
  known.emplace("ocean", ocean::definition());
  const bool has_our_atmosphere = known.emplace("atmosphere", atmosphere::definition()).second;
  m_model = known.at(driver::one_of("model", model, driver::keys_of(known)));
  driver::check_definition(m_model);
  m_takes_schemes = has_our_atmosphere && m_model.name == "atmosphere";
  if (m_takes_schemes) m_model.parameters.allow({schemes_key}, Parameters::Kind::text);
  m_given = driver::valid_keys(m_model);
}

void Request::set_parameter(const std::string& name, const std::string& value) {
  // Checkpoints hold the path, and may be opened from another folder.
  const bool is_path = m_given.kind(name) == Parameters::Kind::path && !value.empty();
  m_given.set(name, is_path ? std::filesystem::absolute(value).string() : value, "the caller");
}

void Request::set_communicator([[maybe_unused]] int fortran_handle) {
#ifdef GNOMON_HAS_MPI
  if (!detail::mpi_is_running()) fail("A communicator needs MPI running. Call MPI_Init first.");
  m_comm = Communicator(MPI_Comm_f2c(fortran_handle));
#else
  fail("MPI is not in this build. Give no communicator, or build with -DGNOMON_MPI=ON.");
#endif
}

void Request::add_scheme(const CallersScheme& scheme) {
  if (!m_takes_schemes)
    fail("Only Gnomon's own atmosphere takes a scheme from here. Give ", m_model.name,
         " its forcing in C++.");
  m_schemes.push_back(scheme);
  const std::string quoted = concatenate(std::quoted(scheme.name));
  set_parameter(schemes_key,
                m_schemes.size() > 1 ? m_given.text(schemes_key) + ", " + quoted : quoted);
}

driver::Run Request::run(const std::string& config_file) {
  const Communicator comm = m_comm ? *m_comm : Communicator::world();
  Parameters parameters = driver::valid_keys(m_model);
  if (!config_file.empty()) parameters.read(config_file, comm);
  driver::TypedSettings typed;
  for (const std::string& key : m_given.given()) {
    const std::string text = m_given.text(key);
    if (!m_model.parameters.kind(key)) {
      typed[key] = text;
    } else {
      if (text != parameters.text(key)) parameters.erase_defaults();
      parameters.set(key, text, m_given.source(key));
    }
  }
  warn_of_output(m_model, typed, comm);
  driver::RunOptions options = driver::take_options(m_model, typed, parameters);
  if (m_takes_schemes) m_model.build = atmosphere_with(m_schemes, comm).build;
  driver::Run run(m_model, m_model.name, options, parameters, comm);
  if (m_takes_schemes && m_schemes.empty() && run.parameters.has(schemes_key)) {
    fail(run.parameters.source(schemes_key), ": that run had the schemes ",
         run.parameters.text(schemes_key), ". Give them again.");
  }
  if (run.restart && run.restart->info().note(driver::Diagnostics::in_progress_note))
    driver::warn("a model that you step keeps no means, so those in progress in \"" +
                     run.restart->path() + "\" are left out.",
                 comm);
  return run;
}

}  // namespace bindings
}  // namespace gnomon
