// The ocean's axes, and the count of the fields that lie on them.
#pragma once

#include <gnomon/models/ocean/setup.hpp>

namespace gnomon::ocean {

inline GridAxis axis_of(const Extent& extent, int cells) {
  if (cells == 1) return GridAxis::flat();
  return extent.is_periodic ? GridAxis::periodic(extent.start, extent.end, cells, extent.stretching)
                            : GridAxis::bounded(extent.start, extent.end, cells, extent.stretching);
}

inline bool is_stretched(const Extent& extent, int cells) {
  return !(axis_of(extent, cells) ==
           axis_of({extent.start, extent.end, extent.is_periodic}, cells));
}

/// The whole fields that a run holds, without its diagnostics.
inline double count_fields(const Setup& setup) {
  const auto tracers = static_cast<double>(setup.tracers.size());
  const bool has_solid = setup.bottom || setup.is_solid;
  const auto& [nx, ny, nz] = setup.options.cells;
  const int stretched_axes = int{is_stretched(setup.x, nx)} + int{is_stretched(setup.y, ny)} +
                             int{is_stretched(setup.z, nz)};
  // Each variable has two rates. Then come the potential, and the host's copy of a field.
  double fields = 3 * (3 + tracers) + 2;
  // The shares of fluid, and then the vectors of conjugate gradients.
  if (has_solid) fields += 4;
  if (has_solid || stretched_axes > 1) fields += 3;
  if (setup.buoyancy == Buoyancy::linear || setup.buoyancy == Buoyancy::teos10) fields += 1;
  if (setup.closure != Closure::none) fields += setup.closure == Closure::amd ? 1 + tracers : 3;
  if (setup.vertical_viscosity > 0) fields += 3;
  if (setup.vertical_diffusivity > 0) fields += 1;
  if (!setup.forcings.empty()) fields += tracers;
  for (const Variable* variable : {&setup.u, &setup.v, &setup.w})
    fields += variable->sponge_rate ? 2 : 0;
  for (const Tracer& tracer : setup.tracers) fields += tracer.sponge_rate ? 3 : 0;
  return fields;
}

}  // namespace gnomon::ocean
