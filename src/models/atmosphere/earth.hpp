// The planet that the atmosphere's cases have by default.
#pragma once

namespace gnomon::atmosphere {

/// In metres, and in radians for each second.
constexpr double earth_radius = 6.371229e6, earth_rotation_rate = 7.29212e-5;

/// The fall of temperature with height in the standard atmosphere, in K/m. It stands for air under
/// the ground, and makes high ground colder than the sea.
constexpr double standard_lapse_rate = 0.0065;

}  // namespace gnomon::atmosphere
