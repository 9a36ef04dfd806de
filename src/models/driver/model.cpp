#include <algorithm>
#include <cctype>
#include <gnomon/core/names.hpp>
#include <gnomon/core/number_text.hpp>
#include <gnomon/io/noise.hpp>
#include <gnomon/models/model.hpp>

#include "names_of.hpp"
#include "report.hpp"

namespace gnomon {
namespace {

// It becomes a word in a list on the command line, and the name of a NetCDF variable.
void check_new_name(const char* what, const std::string& name, bool is_taken) {
  const auto is_plain = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c > 127; };
  if (name.empty() || !std::all_of(name.begin(), name.end(), is_plain))
    fail('"', name, "\" cannot name a ", what, ". Use only letters, digits and underscores.");
  if (is_taken) fail("The model already has a ", what, " \"", name, "\". Choose another name.");
}

template <class Item>
const Item& item_named(const char* what, const std::vector<Item>& items, const std::string& name) {
  const std::vector<std::string> names = driver::names_of(items, &Item::name);
  const auto found = std::find(names.begin(), names.end(), name);
  if (found == names.end())
    fail("The model has no ", what, " \"", name, "\". It has: ", join_names(names), ".");
  return items[static_cast<std::size_t>(found - names.begin())];
}

}  // namespace

Model::~Model() = default;

const AnyField& Model::field(const std::string& name) const {
  return item_named("field", m_state, name);
}

const std::string& Model::units_of(const std::string& name) const {
  return m_units.at(field(name).name());
}

std::string Model::time_units() const {
  const std::optional<Date> start = start_date();
  return start ? time_units_since(*start) : "s";
}

void Model::write(const std::string& path, StateInfo info, WriteOptions options) const {
  check_state();
  info.units.insert(m_units.begin(), m_units.end());
  info.notes.insert(m_notes.begin(), m_notes.end());
  if (info.time_units == "s") info.time_units = time_units();
  m_carried.save(info, options);
  m_budgets.save(info);
  write_state(path, m_state, info, options);
}

void Model::read(const StateFile& file) {
  for (const AnyField& field : m_state) file.read(field);
  // Covariant components give the copies of a point that agree only to round-off.
  if (file.format() == FileFormat::climacore) make_continuous();
  for (const std::string& name : m_carried.load(file)) {
    // An inflow counts only by how it changes, so it may start afresh.
    if (name.rfind("inflow ", 0) == 0) continue;
    driver::warn(
        concatenate('"', file.path(), "\" does not hold \"", name, "\", so that starts afresh."));
  }
  m_budgets.load(file.info());
  forget_faults();
  m_vigil.step = std::max<Index>(file.info().step, 0);
  m_vigil.is_watched = false;
}

void Model::perturb_state(std::uint64_t seed, double amplitude) {
  StateInfo before;
  m_budgets.save(before);
  for (const AnyField& field : m_state) perturb(field, seed, amplitude);
  make_continuous();
  if (!before.notes.empty()) m_budgets.load(before);
}

AnyField Model::diagnostic(const std::string& name) const {
  const Quantity& quantity = item_named("diagnostic", m_diagnostics, name);
  update_diagnostics();
  return quantity.now();
}

Report Model::why_no_errors(const std::set<std::string>& harmless) const {
  std::vector<std::string> names;
  std::set_difference(m_changed.begin(), m_changed.end(), harmless.begin(), harmless.end(),
                      std::back_inserter(names));
  if (names.empty()) return {};
  return {{"errors", "unknown, because a restart changed " + join_names(names)}};
}

Report Model::description() const {
  return {{"mesh",
           std::visit([](const auto& mesh) { return mesh.description(); }, m_state.at(0).mesh())}};
}

void Model::add_checkpoint_field(const AnyField& field, const std::string& units) {
  check_new_name("field", field.name(), m_units.count(field.name()) > 0);
  m_state.push_back(field);
  m_units[field.name()] = units;
}

Model::Quantity& Model::offer(Quantity quantity) {
  const auto namesake =
      std::find_if(m_diagnostics.begin(), m_diagnostics.end(),
                   [&](const Quantity& other) { return other.name == quantity.name; });
  const bool is_known = namesake != m_diagnostics.end();
  check_new_name("diagnostic", quantity.name, is_known && !namesake->is_replaceable);
  return is_known ? *namesake = std::move(quantity)
                  : m_diagnostics.emplace_back(std::move(quantity));
}

std::string Model::describe(const Position& place, Index element, int i, int j, int level) const {
  const AnyMesh& mesh = m_state.at(0).mesh();
  const bool is_sphere = sphere_radius(mesh).has_value();
  const bool has_levels = std::any_of(m_state.begin(), m_state.end(),
                                      [](const AnyField& one) { return one.level_count() > 1; });
  const auto number = [](double x) { return shortest_text(static_cast<float>(x)); };
  std::string text = (is_sphere ? "longitude " : "x ") + number(place.x);
  if (!std::holds_alternative<Interval>(mesh))
    text += (is_sphere ? ", latitude " : ", y ") + number(place.y);
  if (has_levels) text += ", height " + number(place.z);
  text += std::holds_alternative<Lattice>(mesh) ? " (cell "
                                                : concatenate(" (element ", element, ", node ");
  return concatenate(text, i, ", ", j, has_levels ? concatenate(", level ", level) : "", ")");
}

}  // namespace gnomon
