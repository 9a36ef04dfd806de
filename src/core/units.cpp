#include "units.hpp"

#include <udunits2.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <gnomon/core/error.hpp>
#include <gnomon/core/standard_gravity.hpp>
#include <memory>
#include <mutex>

namespace gnomon::detail {
namespace {

using Unit = std::unique_ptr<ut_unit, decltype(&ut_free)>;

constexpr std::size_t longest_units = 256;

// What data sets write, and UDUNITS lacks or takes for something else: to it "mb" is a millibarn,
// and "ms-1" is once in a millisecond. They are registered as names, which match in any case.
constexpr std::pair<const char*, const char*> unit_aliases[] = {{"m", "m"},
                                                                {"gpm", "m"},
                                                                {"km", "km"},
                                                                {"m2s-2", "m2 s-2"},
                                                                {"m2/s2", "m2 s-2"},
                                                                {"Pa", "Pa"},
                                                                {"hPa", "hPa"},
                                                                {"mb", "hPa"},
                                                                {"mbar", "hPa"},
                                                                {"millibar", "hPa"},
                                                                {"millibars", "hPa"},
                                                                {"K", "K"},
                                                                {"degreeCelsius", "degC"},
                                                                {"degreesCelsius", "degC"},
                                                                {"ms-1", "m/s"},
                                                                {"m/s", "m/s"},
                                                                {"m/sec", "m/s"},
                                                                {"kgkg-1", "1"},
                                                                {"kg/kg", "1"},
                                                                {"gkg-1", "g/kg"},
                                                                {"g/kg", "g/kg"},
                                                                {"gr/kg", "g/kg"}};

/// The use of UDUNITS, which keeps its state in global variables and prints its errors.
class UnitSystem {
 public:
  UnitSystem() : m_lock(mutex()), m_handler(ut_set_error_message_handler(ut_ignore)) {}
  UnitSystem(const UnitSystem&) = delete;
  UnitSystem& operator=(const UnitSystem&) = delete;
  ~UnitSystem() { ut_set_error_message_handler(m_handler); }

  /// Null if the text is no unit.
  Unit parse(const std::string& text) const {
    return {text.size() > longest_units ? nullptr : ut_parse(database(), text.c_str(), UT_UTF8),
            ut_free};
  }

  /// The text as one name, so that "Deg C" is degC, and then as an expression. Either may be null.
  std::array<Unit, 2> readings(const std::string& text) const {
    std::string name;
    std::copy_if(text.begin(), text.end(), std::back_inserter(name), [](char letter) {
      return std::string_view(" *^._").find(letter) == std::string_view::npos;
    });
    return {Unit(ut_get_unit_by_name(database(), name.c_str()), ut_free), parse(text)};
  }

 private:
  static std::mutex& mutex() {
    static std::mutex only;
    return only;
  }

  static ut_system* database() {
    static ut_system* const system = load();
    return system;
  }

  static ut_system* load() {
    ut_system* const system = ut_read_xml(nullptr);
    if (system == nullptr) {
      ut_status source = UT_SUCCESS;
      fail("Converting units needs the database of UDUNITS-2, and \"",
           ut_get_path_xml(nullptr, &source),
           "\" cannot be read. Install it, or set UDUNITS2_XML_PATH to its udunits2.xml.");
    }
    for (const auto& [name, meaning] : unit_aliases)
      ut_map_name_to_unit(name, UT_ASCII, Unit(ut_parse(system, meaning, UT_ASCII), ut_free).get());
    // It is parts per trillion to UDUNITS, and parts per thousand to oceanographers.
    ut_unmap_symbol_to_unit(system, "ppt", UT_ASCII);
    return system;
  }

  std::lock_guard<std::mutex> m_lock;
  ut_error_message_handler m_handler;
};

std::optional<double> converted(double value, const Unit& from, const Unit& to) {
  const std::unique_ptr<cv_converter, decltype(&cv_free)> converter(
      from && to ? ut_get_converter(from.get(), to.get()) : nullptr, cv_free);
  if (!converter) return std::nullopt;
  return cv_convert_double(converter.get(), value);
}

template <ut_status Status, class... Arguments>
ut_status verdict_of(Arguments...) {
  return Status;
}

bool counts_from_date(const Unit& unit) {
  // Each kind of unit calls a function of its own, and a timestamp the fourth.
  const ut_visitor visitor = {verdict_of<UT_VISIT_ERROR>, verdict_of<UT_VISIT_ERROR>,
                              verdict_of<UT_VISIT_ERROR>, verdict_of<UT_SUCCESS>,
                              verdict_of<UT_VISIT_ERROR>};
  return unit && ut_accept_visitor(unit.get(), &visitor, nullptr) == UT_SUCCESS;
}

// UDUNITS also converts a date to a duration, and a unit to its reciprocal or its logarithm. The
// last two do not take 0 to the offset and 1 a factor further.
std::optional<UnitChange> linear_change(const Unit& from, const Unit& to, const Unit& one) {
  const std::optional<double> offset = converted(0, from, to);
  if (!offset || counts_from_date(from) != counts_from_date(to)) return std::nullopt;
  const auto factor = converted(1, Unit(ut_divide(from.get(), to.get()), ut_free), one);
  if (!factor || !(std::abs((*converted(2, from, to) - *offset) / *factor - 2) < 1e-6))
    return std::nullopt;
  return UnitChange{*factor, *offset};
}

}  // namespace

std::optional<UnitChange> unit_change(const std::string& from, const std::string& to) {
  if (from.empty() || to.empty()) return std::nullopt;
  if (from == to) return UnitChange{1, 0};
  const UnitSystem system;
  for (const Unit& source : system.readings(from)) {
    for (const Unit& target : system.readings(to)) {
      if (const auto change = linear_change(source, target, system.parse("1"))) return change;
    }
  }
  return std::nullopt;
}

std::optional<UnitChange> height_change(const std::string& from) {
  if (const auto change = unit_change(from, "m")) return change;
  const auto change = unit_change(from, "m2 s-2");
  if (!change) return std::nullopt;
  return UnitChange{change->factor / standard_gravity, change->offset / standard_gravity};
}

bool is_time_since_date(const std::string& units) {
  if (units.empty()) return false;
  const UnitSystem system;
  return counts_from_date(system.parse(units));
}

std::optional<Date> loose_date(const std::string& text) {
  const UnitSystem system;
  const std::optional<double> time =
      converted(0, system.parse("s since " + text), system.parse("s since 2001-01-01"));
  if (!time || !(std::abs(*time) < 1e12)) return std::nullopt;
  const double milliseconds = std::round(1000 * *time), minutes = std::floor(milliseconds / 60000);
  Date date;
  double resolution = 0;
  // In the middle of the minute, where its rounding cannot matter.
  ut_decode_time(60 * minutes + 30, &date.year, &date.month, &date.day, &date.hour, &date.minute,
                 &date.second, &resolution);
  date.second = (milliseconds - 60000 * minutes) / 1000;
  return date;
}

bool is_scaled_unit(const std::string& units) {
  const std::optional<UnitChange> angle = unit_change(units, "degree");
  if (angle && std::abs(angle->factor - 1) < 1e-12) return false;
  // The third kind of unit has a factor or an offset.
  const ut_visitor visitor = {verdict_of<UT_VISIT_ERROR>, verdict_of<UT_VISIT_ERROR>,
                              verdict_of<UT_SUCCESS>, verdict_of<UT_VISIT_ERROR>,
                              verdict_of<UT_VISIT_ERROR>};
  const UnitSystem system;
  for (const Unit& unit : system.readings(units)) {
    if (unit) return ut_accept_visitor(unit.get(), &visitor, nullptr) == UT_SUCCESS;
  }
  return false;
}

}  // namespace gnomon::detail
