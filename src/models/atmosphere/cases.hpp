// The definition of each case, and what all of them go through.
#pragma once

#include <gnomon/models/atmosphere.hpp>
#include <gnomon/remap/map_values.hpp>

namespace gnomon::atmosphere {

using Reader = driver::ParameterReader;

void balanced_flow(Setup& setup, Reader& read);
void baroclinic_wave(Setup& setup, Reader& read);
void held_suarez(Setup& setup, Reader& read);
void tracer_transport(Setup& setup, Reader& read);
void moist_aquaplanet(Setup& setup, Reader& read);
void single_column(Setup& setup, Reader& read);

void radiative_convective(Setup& setup, Reader& read);
void bomex(Setup& setup, Reader& read);
void dycoms(Setup& setup, Reader& read);
void gabls(Setup& setup, Reader& read);

void rising_bubble(Setup& setup, Reader& read);
void density_current(Setup& setup, Reader& read);
void mountain_wave(Setup& setup, Reader& read);

/// What NetCDF files give replaces the ground and the air of a case on the sphere. Returns whether
/// that air is in the model's own balance.
bool read_maps(Setup& setup, Reader& read);
/// The part of that for a file whose `temperature` is on pressures.
void read_analysis(Setup& setup, Reader& read, const std::shared_ptr<MapValues>& temperature);
/// If a file is named, puts a scheme first that keeps the temperature of the surface at the file's.
void read_sea_temperature(Setup& setup, Reader& read);

/// A case's Setup, with the parameters that every case takes. Throws if no model can be made of it.
Setup complete_setup(const Case& chosen, const driver::RunOptions& options, Reader& read);

}  // namespace gnomon::atmosphere
