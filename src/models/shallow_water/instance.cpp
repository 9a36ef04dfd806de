// The model for the precision MODEL_REAL and the node count MODEL_NQ.
#include "definition.hpp"
#include "model.hpp"

namespace gnomon::shallow_water {

template <class T, int Nq>
std::unique_ptr<Model> make_shallow_water(const Setup& setup, const driver::Inputs& inputs) {
  using Space = SpectralSpace<T, Nq>;
  const driver::RunOptions& options = setup.options;
  const StateFile* const restart = inputs.restart;
  CubedSphere mesh(setup.planet.radius, options.panel_size);
  if (restart != nullptr) {
    const auto stored = std::get<CubedSphere>(restart->mesh());
    mesh = CubedSphere(mesh.radius(), mesh.panel_size(), stored.panel_map(), stored.element_map());
  }
  const Quadrature quadrature = Quadrature::gauss_lobatto(options.poly_nodes);
  // With the coordinates, and the host's copy of a field while it is set or written.
  const auto state = static_cast<double>(3 + setup.tracers.size());
  const double fields = (setup.forcings.empty() ? 3 : 4) * state + 2 + 2 + 2;
  const Index nodes =
      mesh.element_count() * quadrature.size() * quadrature.size() / inputs.comm.size();
  require_memory(
      Space::bytes_needed(mesh, quadrature, inputs.comm) +
          fields * sizeof(T) * static_cast<double>(nodes),
      concatenate("--panel-size ", options.panel_size, " with --poly-nodes ", options.poly_nodes),
      inputs.comm);
  return std::make_unique<ShallowWater<Space>>(
      setup, Space(mesh, quadrature, inputs.comm,
                   restart != nullptr ? restart->area_correction() : AreaCorrection::none));
}

template std::unique_ptr<Model> make_shallow_water<MODEL_REAL, MODEL_NQ>(const Setup&,
                                                                         const driver::Inputs&);

}  // namespace gnomon::shallow_water
