// Calendar dates, which place a run in the year and the day.
#pragma once

#include <optional>
#include <string>

namespace gnomon {

/// A moment of universal time, in the Gregorian calendar.
struct Date {
  ///@{
  /// The year, the month from 1 to 12, the day from 1, the hour from 0 to 23, and the minute.
  int year = 2000, month = 1, day = 1, hour = 0, minute = 0;
  ///@}
  /// The seconds past the minute, with any fraction.
  double second = 0;
};

/// Whether the calendar has this day, and the clock this time.
bool is_valid(const Date& date);

/// Reads "2000-03-20", "2000-03-20T07:35" or "2000-03-20 07:35:01.5Z", in the years 1 to 9999 and
/// to the millisecond. Any other text gives nothing.
std::optional<Date> parse_date(const std::string& text);

/// The seconds from noon on 1 January 2000 to a date. It throws if there is no such date.
double seconds_since_j2000(const Date& date);

/// The units of a time that counts from a date, as CF writes them: "seconds since 2000-03-20
/// 00:00:00". It throws if there is no such date.
std::string time_units_since(const Date& date);

}  // namespace gnomon
