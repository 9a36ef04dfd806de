// The positions along a file's axes: rising, in Gnomon's units, and with their cells.
#pragma once

#include <gnomon/remap/map_values.hpp>

#include "axes.hpp"

namespace gnomon::detail {

/// For each index of the file along an axis, the map's.
using AxisOrder = std::vector<std::size_t>;
/// Stands in an AxisOrder for a longitude that repeats another.
constexpr auto repeated_longitude = static_cast<std::size_t>(-1);

/// `prime_meridian` is the longitude from which the file counts.
MapAxis read_longitudes(const NetcdfVariable& coordinate, const NetcdfVariables& all,
                        double prime_meridian, AxisOrder& order);
MapAxis read_latitudes(const NetcdfVariable& coordinate, const NetcdfVariables& all,
                       AxisOrder& order);
/// All but the ground of levels that follow one.
MapLevels read_levels(const NetcdfAxis& axis, const NetcdfVariables& all, AxisOrder& order);

/// The degrees in one unit of a longitude or a latitude.
double degrees_in_unit(const NetcdfVariable& coordinate);

/// Whether `positive` is "down", or else `by_default`.
bool points_down(const NetcdfVariable& variable, bool by_default);
/// Throws if they are all negative already, since it is then unknown which way they point.
void negate_depths(const NetcdfVariable& variable, std::vector<double>& depths);

}  // namespace gnomon::detail
