#include "model_fields.hpp"

#include <algorithm>
#include <gnomon/core/names.hpp>

#include "definition.hpp"
#include "diagnostics.hpp"
#include "options.hpp"
#include "run.hpp"

namespace gnomon::driver {
namespace {

// The longest that is `wanted`, or its start before an underscore.
std::string stem_among(const std::vector<std::string>& names, const std::string& wanted) {
  std::string best;
  for (const std::string& name : names) {
    if (name.size() > best.size() &&
        same_name((wanted + '_').substr(0, name.size() + 1), name + '_'))
      best = name;
  }
  return best;
}

std::map<std::string, std::string> what_shapes_the_model(const StateFile& file) {
  std::map<std::string, std::string> notes = {
      {"precision", file.is_single_precision() ? "1" : "2"}};
  for (const auto& [topic, text] : file.info().notes) {
    if (topic.rfind("parameter ", 0) == 0 || topic == "test_case" || topic == "cells" ||
        topic == "advection")
      notes[topic] = text;
  }
  return notes;
}

// So that every stored field can be put on pressures.
void offer_the_state(Model& model) {
  for (const AnyField& field : model.state()) {
    const std::vector<Model::Quantity>& offered = model.diagnostics();
    const auto is_namesake = [&](const Model::Quantity& one) {
      return same_name(one.name, field.name());
    };
    if (std::none_of(offered.begin(), offered.end(), is_namesake))
      model.add_diagnostic(field.name(), model.units_of(field.name()), field);
  }
}

/// Diagnostics, with the model that they point into.
struct OfModel {
  std::shared_ptr<const Model> model;
  std::optional<Diagnostics> diagnostics;
};

}  // namespace

bool is_stored(const StateFile& file, const std::string& field) {
  const std::vector<std::string>& names = file.field_names();
  return std::any_of(names.begin(), names.end(), [&](const std::string& name) {
    return (field + '.').rfind(name + '.', 0) == 0;
  });
}

std::shared_ptr<const Model> ModelFields::model_of(const StateFile& file, const std::string& need) {
  if (m_definition == nullptr) {
    const std::optional<std::string> model = file.info().note("model");
    fail("\"", file.path(), "\" holds ", join_names(file.field_names()), ", and no ", need, ". ",
         model ? concatenate("For the diagnostics of the model ", *model,
                             ", give this command to its own program.")
               : "Choose from those.");
  }
  if (m_state == file.path()) return m_model;
  m_state.clear();
  if (!m_model || m_built_from != what_shapes_the_model(file)) {
    m_model.reset();
    Parameters parameters = valid_keys(*m_definition);
    Run run(*m_definition, m_definition->name,
            take_options(*m_definition, {{"restart", file.path()}}, parameters), parameters, {});
    m_model = build_model(run.model, run.options, run.parameters, {}, &file);
    offer_the_state(*m_model);
    m_built_from = what_shapes_the_model(file);
  }
  m_model->read(file);
  m_state = file.path();
  return m_model;
}

std::string ModelFields::field_with(const StateFile& file, const std::string& name) {
  std::vector<std::string> names = file.field_names();
  std::string stored = stem_among(names, name);
  if (stored == name || (m_definition == nullptr && !stored.empty())) return stored;
  // A component of a stored vector needs no model, whose input files may be gone.
  for (const char* component : {"_east", "_north", "_up", "_u", "_v", "_w"}) {
    if (!stored.empty() && name == stored + component) return stored;
  }
  const std::shared_ptr<const Model> model = model_of(file, "field \"" + name + '"');
  for (const Model::Quantity& quantity : model->diagnostics()) {
    if (!is_stored(file, quantity.name)) names.push_back(quantity.name);
  }
  std::string field = stem_among(names, name);
  if (field.empty())
    fail("\"", file.path(), "\" has no field \"", name, "\". ", suggest_name(name, names));
  if (stem_among({field + "_spectrum"}, name).empty()) return field;
  return field + "_spectrum";
}

MapGrid ModelFields::grid(const StateFile& file, const std::string& field, int columns, int rows) {
  if (is_stored(file, field))
    return grid_over(file.mesh(field), file.quadrature(field), columns, rows);
  const std::shared_ptr<const Model> model = model_of(file, "field \"" + field + '"');
  const AnyField values = model->diagnostic(choose(*model, {field})[0].quantity->name);
  return grid_over(values.mesh(), values.quadrature(), columns, rows);
}

ModelFields::Mapper ModelFields::mapper(std::vector<std::string> fields, const MapGrid& grid,
                                        RemapMethod method, const MapLevels& levels) {
  DiagnosticOptions options;
  options.rows = m_degrees;
  options.method = method;
  const bool by_pressure = levels.kind == MapLevels::Kind::pressure;
  (by_pressure ? options.pressures : options.heights) = levels.values;
  return [this, fields = std::move(fields), grid, options, by_pressure,
          stored = std::make_shared<StateMapper>(grid, method),
          made = std::make_shared<OfModel>()](const StateFile& file) mutable {
    MapFrame frame{0, {}};
    options.instants.clear();
    const bool has_solid = m_definition != nullptr && file.info().note("solid");
    for (const std::string& field : fields) {
      if (!is_stored(file, field) || has_solid || (by_pressure && file.levels(field))) {
        options.instants.push_back(field);
        continue;
      }
      for (MapValues& map : (*stored)(file, field, options.heights))
        frame.maps.push_back(std::move(map));
    }
    if (options.instants.empty()) return frame;
    const std::shared_ptr<const Model> model =
        model_of(file, by_pressure ? "pressure" : "field \"" + options.instants[0] + '"');
    if (made->model != model) {
      made->diagnostics.emplace(*model, options, Communicator(), grid);
      made->model = model;
    }
    MapFrame shown = made->diagnostics->instants();
    std::move(shown.maps.begin(), shown.maps.end(), std::back_inserter(frame.maps));
    frame.spectra = std::move(shown.spectra);
    return frame;
  };
}

}  // namespace gnomon::driver
