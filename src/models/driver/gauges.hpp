// The quantities of a running model that were chosen by name, as maps. All is collective.
#pragma once

#include <gnomon/remap/map_values.hpp>

#include "run_options.hpp"

namespace gnomon::driver {

class Gauges {
 public:
  virtual ~Gauges() = default;

  virtual std::vector<MapValues> instants() = 0;
  /// Counts the present state in the means, for that long.
  virtual void add(double seconds) = 0;
  /// Of what was added since the last call.
  virtual std::vector<MapValues> means() = 0;
};

/// The places of the `chosen` names among the `offered`, each once. Throws on any other name, with
/// `source` before its message.
std::vector<std::size_t> choose_quantities(const std::vector<std::string>& chosen,
                                           const std::vector<std::string>& offered,
                                           const std::string& source);

/// The grid that the options ask for. Throws if this mesh or this build cannot give it.
MapGrid diagnostics_grid(const DiagnosticOptions& options, const AnyMesh& mesh,
                         const Quadrature& nodes);

}  // namespace gnomon::driver
