// A case set up on a space, as the driver sees it, whatever that space's type. All is collective.
#pragma once

#include <memory>

#include "models/driver/fault.hpp"
#include "models/driver/gauges.hpp"
#include "test_case.hpp"

namespace gnomon::atmosphere {

/// Integrals over the domain.
struct Totals {
  double dry_mass = 0, water = 0, energy = 0;
  double tracer = 0;  ///< the first passive one
};

struct Setup {
  std::string mesh;
  double points;
  double resolution;  ///< the mean distance between nodes; 0 in a column
  double hyperdiffusion;
  double fineness;  ///< the greatest driver::Fineness, once there is a mesh
};

/// A box's elements are as near to square as they can be.
Index elements_along_y(const TestCase& test, const driver::RunOptions& options);
/// A `mesh` is its description.
Setup setup_of(const TestCase& test, const driver::RunOptions& options,
               const std::string& mesh = "");

class Model {
 public:
  virtual ~Model() = default;

  virtual const Setup& setup() const = 0;
  virtual void step(double time, double dt) = 0;
  /// Looks for places where the state is not finite, or has no mass.
  virtual void watch(Index step) const = 0;
  /// The first that it has seen.
  virtual std::optional<driver::Fault> fault() const = 0;
  virtual Totals totals() const = 0;
  /// What has come in from outside since the model was made.
  virtual Totals inflow() const = 0;
  virtual std::vector<double> measure(const std::vector<Diagnostic>& diagnostics) const = 0;
  virtual void write(const std::string& path, StateInfo info, const WriteOptions& output) const = 0;
  virtual void restore(const StateFile& file) = 0;
  /// They point into the model.
  virtual std::unique_ptr<driver::Gauges> gauges(
      const driver::DiagnosticOptions& options) const = 0;
};

/// The kinds of space that are compiled. `tuned_sphere` is flat, with 4 x 4 nodes.
enum class Kind { tuned_sphere, sphere, box, slice, column };

/// Defined in instance.cpp, which is compiled once for each pair of arguments.
template <class Real, Kind>
std::unique_ptr<Model> make_instance(const TestCase& test, const driver::RunOptions& options,
                                     const Communicator& comm);

}  // namespace gnomon::atmosphere
