// The fields of states, and the diagnostics of the model that wrote them. It runs on one process.
#pragma once

#include <gnomon/models/driver.hpp>

#include "plot/state_fields.hpp"

namespace gnomon::driver {

/// Whether it is a field of the file, or a member of one such as "flow.u".
bool is_stored(const StateFile& file, const std::string& field);

/// A stored field comes before a diagnostic of its name, unless the levels are pressures, or the
/// file notes a solid, which only the diagnostic leaves out. The model is built, as for a restart,
/// only if it is needed.
class ModelFields final : public plot::StateFields {
 public:
  /// With a null `definition`, there are the stored fields alone. Spectra have that many `degrees`;
  /// with 0, as many as the mesh resolves.
  explicit ModelFields(const ModelDefinition* definition, int degrees = 0)
      : m_definition(definition), m_degrees(degrees) {}

  std::string field_with(const StateFile& file, const std::string& name) override;
  MapGrid grid(const StateFile& file, const std::string& field, int columns, int rows) override;
  Mapper mapper(std::vector<std::string> fields, const MapGrid& grid, RemapMethod method,
                const MapLevels& levels) override;

 private:
  /// In that state. It is a new one where a restart has changed the parameters.
  std::shared_ptr<const Model> model_of(const StateFile& file, const std::string& need);

  const ModelDefinition* m_definition;
  int m_degrees;
  std::shared_ptr<Model> m_model;
  std::string m_state;
  std::map<std::string, std::string> m_built_from;
};

}  // namespace gnomon::driver
