// The gravity that units, tables and defaults are defined by, whatever a model's planet has.
#pragma once

namespace gnomon {

/// The standard acceleration of gravity, in m/s^2.
constexpr double standard_gravity = 9.80665;

}  // namespace gnomon
