// The definition of each case.
#pragma once

#include "models/driver/parameter_reader.hpp"
#include "test_case.hpp"

namespace gnomon::atmosphere {

/// A case while it is being defined.
struct Draft {
  TestCase test;
  driver::ParameterReader read;
  double z_top;
  double node_spacing;  ///< on the sphere, in degrees
};

void balanced_flow(Draft& draft);
void baroclinic_wave(Draft& draft);
void held_suarez(Draft& draft);
void tracer_transport(Draft& draft);
void moist_aquaplanet(Draft& draft);
void single_column(Draft& draft);

void rising_bubble(Draft& draft);
void density_current(Draft& draft);
void mountain_wave(Draft& draft);

/// What NetCDF files give replaces the ground and the air of a case on the sphere.
void read_maps(Draft& draft);

}  // namespace gnomon::atmosphere
