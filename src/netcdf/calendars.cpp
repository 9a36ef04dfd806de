#include "calendars.hpp"

#include <cmath>
#include <cstdlib>
#include <gnomon/core/error.hpp>
#include <gnomon/core/names.hpp>
#include <regex>

#include "../core/units.hpp"

namespace gnomon::detail {
namespace {

constexpr double day = 86400;

enum class Calendar { mixed, gregorian, julian, no_leap, all_leap, even };

Calendar calendar_named(const std::string& name, const std::string& subject) {
  if (is_among(name, {"", "standard", "gregorian"})) return Calendar::mixed;
  if (is_among(name, {"proleptic_gregorian"})) return Calendar::gregorian;
  if (is_among(name, {"julian"})) return Calendar::julian;
  if (is_among(name, {"noleap", "365_day"})) return Calendar::no_leap;
  if (is_among(name, {"all_leap", "366_day"})) return Calendar::all_leap;
  if (is_among(name, {"360_day"})) return Calendar::even;
  fail(subject, " has the calendar \"", name, "\". Give it standard, proleptic_gregorian, julian, ",
       "noleap, all_leap or 360_day.");
}

int days_in(Calendar calendar, int year, int month) {
  if (calendar == Calendar::even) return 30;
  if (month != 2) return 30 + (month + month / 8) % 2;
  const bool skips = calendar == Calendar::gregorian && year % 100 == 0 && year % 400 != 0;
  return calendar == Calendar::all_leap ||
                 (calendar != Calendar::no_leap && year % 4 == 0 && !skips)
             ? 29
             : 28;
}

// From the start of the year 0 to the start of that one.
double days_before(Calendar calendar, double year) {
  if (calendar == Calendar::even) return 360 * year;
  if (calendar == Calendar::no_leap) return 365 * year;
  if (calendar == Calendar::all_leap) return 366 * year;
  const double skipped =
      calendar == Calendar::gregorian ? std::ceil(year / 100) - std::ceil(year / 400) : 0;
  return 365 * year + std::ceil(year / 4) - skipped;
}

// So many seconds after the first of that month.
MonthTime moved_on(Calendar calendar, int origin, int month, double seconds) {
  for (; month > 1; --month) seconds += day * days_in(calendar, origin, month - 1);
  const auto start_of = [&](int one) {
    return day * (days_before(calendar, one) - days_before(calendar, origin));
  };
  // Every calendar repeats after 400 years, whose mean gives the year to within one.
  int year =
      origin + 1 + static_cast<int>(std::floor(seconds / day * 400 / days_before(calendar, 400)));
  while (start_of(year) > seconds) --year;
  seconds -= start_of(year);
  for (; month < 12 && seconds >= day * days_in(calendar, year, month); ++month)
    seconds -= day * days_in(calendar, year, month);
  return {year, month, seconds, days_in(calendar, year, month), calendar == Calendar::even};
}

// UDUNITS knows the mixed calendar alone, which has no year 0 and no 30 February.
Date origin_in(const std::string& text, Calendar calendar, const std::string& subject) {
  std::optional<Date> origin = loose_date(text);
  if (!origin ||
      (calendar != Calendar::mixed && std::regex_search(text, std::regex("-0?2-(29|30)"))))
    fail(subject, " counts from \"", text, "\". Count from a date such as 2000-01-01 instead.");
  if (calendar != Calendar::mixed && std::strtol(text.c_str(), nullptr, 10) == 0) --origin->year;
  return *origin;
}

}  // namespace

double MonthTime::since_j2000(int later) const {
  const int own = days_in(Calendar::gregorian, year + later, month);
  const double scale = is_stretched || days > own ? static_cast<double>(own) / days : 1;
  return seconds_since_j2000({year + later, month, 1}) + scale * seconds;
}

std::vector<MonthTime> times_in_calendar(const std::vector<double>& values,
                                         const std::string& units, const std::string& calendar_name,
                                         const std::string& subject) {
  const Calendar calendar = calendar_named(calendar_name, subject);
  std::smatch parts;
  if (units.size() > 256 ||
      !std::regex_match(units, parts, std::regex("(\\S+) +since +(.*)", std::regex::icase))) {
    fail(subject, " is in \"", units.substr(0, 256),
         "\", which names no date. Give it units such as ",
         "\"days since 2000-01-01\", as `cdo settaxis` does.");
  }
  const Date origin = origin_in(parts[2], calendar, subject);
  const double into_month =
      day * (origin.day - 1) + 3600.0 * origin.hour + 60.0 * origin.minute + origin.second;
  const int months = is_among(parts[1], {"month", "months"}) ? 1
                     : is_among(parts[1], {"year", "years"}) ? 12
                                                             : 0;
  const std::optional<UnitChange> step = unit_change(parts[1], "s"),
                                  to_2000 = calendar == Calendar::mixed
                                                ? unit_change("s since " + parts[2].str(),
                                                              "s since 2000-01-01")
                                                : std::optional(UnitChange{1, 0});
  if (!step || !to_2000)
    fail(subject, " is in \"", units, "\", which is no time. Correct its units.");

  std::vector<MonthTime> times;
  const Calendar own = calendar == Calendar::mixed ? Calendar::gregorian : calendar;
  for (const double value : values) {
    if (!(std::abs((*step)(value)) < 1e13))
      fail(subject, " holds ", value, ", which is no time. Correct it.");
    if (months > 0) {
      // Data sets mean the calendar's months by these, and not UDUNITS's twelfths of a year.
      const double whole = std::floor(value * months), number = origin.month - 1 + whole,
                   years = std::floor(number / 12);
      const int year = origin.year + static_cast<int>(years),
                month = static_cast<int>(number - 12 * years) + 1;
      times.push_back(
          moved_on(own, year, month,
                   into_month + (value * months - whole) * day * days_in(own, year, month)));
    } else if (calendar == Calendar::mixed && (origin.year > 1 || (*step)(value) > 2 * 366 * day)) {
      times.push_back(moved_on(own, 2000, 1, (*to_2000)((*step)(value))));
    } else {
      // A climatology of the year 0 or 1 means its own dates, which are 2 days off the Gregorian.
      times.push_back(moved_on(own, origin.year, origin.month, into_month + (*step)(value)));
    }
  }
  return times;
}

}  // namespace gnomon::detail
