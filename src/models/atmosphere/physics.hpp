// A case's column schemes, which act once in each step, after the dynamics.
#pragma once

#include <gnomon/physics/slab_ocean.hpp>

#include "boundary_fluxes.hpp"
#include "flow.hpp"

namespace gnomon::atmosphere {

template <class T>
class Physics {
 public:
  /// It adds to what the `model` carries, and to its diagnostics.
  Physics(const Setup& setup, const State<T>& y, const Flow<T>& flow, Model& model);
  ~Physics();

  /// `flow` is that of `y`, which needs DSS afterwards.
  void step(const State<T>& y, const Flow<T>& flow, double time, double dt);
  /// Collective: what has come in from outside, over all steps so far.
  Amounts<double> inflow() const;
  void forget_fluxes() const;
  void add_budgets(Budgets& budgets) const;

 private:
  void add_slab(const Setup& setup, Model& model);

  AirColumns<Columns<T>> m_air;
  ColumnSources<Columns<T>> m_sources;
  std::vector<ColumnScheme::Running<T>> m_schemes;
  RunningSum<Amounts<T>, Surface<T>> m_inflow;
  /// Held and Suarez's forcing alone has none.
  std::optional<BoundaryFluxes<T>> m_fluxes;
  /// For the diagnostics, where a scheme has partial cloud.
  std::optional<Scalars<T>> m_cloud_cover;
  std::optional<SlabOcean<Columns<T>>> m_slab;
  std::optional<RunningSum<T, Surface<T>>> m_sea_inflow;
};

}  // namespace gnomon::atmosphere
