#include "units.hpp"

#include <algorithm>
#include <gnomon/core/error.hpp>
#include <gnomon/core/names.hpp>
#include <gnomon/remap/map_values.hpp>

namespace gnomon {
namespace detail {
namespace {

struct KnownUnit {
  const char* base;
  UnitChange to_base;
  std::vector<std::string> spellings;
};

// "m s**-1", "m.s^-1" and "m s-1" are one spelling.
std::string bare_unit(std::string units) {
  const auto is_filler = [](char letter) {
    return std::string_view(" *^._").find(letter) != std::string_view::npos;
  };
  units.erase(std::remove_if(units.begin(), units.end(), is_filler), units.end());
  return units;
}

const KnownUnit* known_unit(const std::string& units) {
  constexpr double standard_gravity = 9.80665;
  static const KnownUnit table[] = {
      {"m", {1, 0}, {"m", "metre", "metres", "meter", "meters", "gpm"}},
      {"m", {1000, 0}, {"km"}},
      {"m", {1 / standard_gravity, 0}, {"m2s-2", "m2/s2"}},
      {"Pa", {1, 0}, {"Pa", "pascal", "pascals"}},
      {"Pa", {100, 0}, {"hPa", "mb", "mbar", "millibar", "millibars"}},
      {"K", {1, 0}, {"K", "degK", "kelvin"}},
      {"K",
       {1, 273.15},
       {"degC", "celsius", "degreeC", "degreesC", "degreeCelsius", "degreesCelsius"}},
      {"m s-1", {1, 0}, {"ms-1", "m/s", "m/sec", "meter/second", "meters/second"}},
      {"1", {1, 0}, {"1", "kgkg-1", "kg/kg"}},
      {"1", {1e-3, 0}, {"gkg-1", "g/kg"}}};
  for (const KnownUnit& unit : table) {
    for (const std::string& spelling : unit.spellings) {
      if (same_name(bare_unit(units), spelling)) return &unit;
    }
  }
  return nullptr;
}

}  // namespace

std::optional<UnitChange> unit_change(const std::string& from, const std::string& to) {
  const KnownUnit *const first = known_unit(from), *const second = known_unit(to);
  if (first == nullptr || second == nullptr || std::string_view(first->base) != second->base)
    return std::nullopt;
  const UnitChange there = first->to_base, back = second->to_base;
  return UnitChange{there.factor / back.factor, (there.offset - back.offset) / back.factor};
}

}  // namespace detail

MapValues in_units(MapValues map, const std::string& units) {
  if (!map.units.empty() && map.units != units) {
    const std::optional<detail::UnitChange> change = detail::unit_change(map.units, units);
    if (!change) {
      fail("\"", map.name, "\" is in \"", map.units, "\", which Gnomon cannot turn into \"", units,
           "\". Choose another variable, or convert it and correct its units.");
    }
    std::transform(map.values.begin(), map.values.end(), map.values.begin(), *change);
  }
  map.units = units;
  return map;
}

}  // namespace gnomon
