// The units that data sets come in, under their usual spellings.
#pragma once

#include <optional>
#include <string>

namespace gnomon::detail {

struct UnitChange {
  double factor, offset;
  double operator()(double value) const { return value * factor + offset; }
};

/// Nothing, unless both are known and measure the same thing.
std::optional<UnitChange> unit_change(const std::string& from, const std::string& to);

}  // namespace gnomon::detail
