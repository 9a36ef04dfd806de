// The units that data sets come in, as UDUNITS-2 reads them. Any thread may call these. The first
// to need UDUNITS's database loads it, and throws if it is missing.
#pragma once

#include <gnomon/core/date.hpp>
#include <optional>
#include <string>

namespace gnomon::detail {

struct UnitChange {
  double factor, offset;
  double operator()(double value) const { return value * factor + offset; }
};

/// Nothing, unless both are known and measure the same thing. Equal texts need no database.
std::optional<UnitChange> unit_change(const std::string& from, const std::string& to);

/// The change to metres, from a length or from a geopotential.
std::optional<UnitChange> height_change(const std::string& from);

/// Whether these units count time from a date, as "days since 1979-01-01" does.
bool is_time_since_date(const std::string& units);

/// To the millisecond. UDUNITS takes much that is no date, such as 30 February, and gives another.
std::optional<Date> loose_date(const std::string& text);

/// Whether these are known, and are a multiple or a shift of SI's own, as "km" and "degC" are.
/// Degrees of angle are not.
bool is_scaled_unit(const std::string& units);

}  // namespace gnomon::detail
