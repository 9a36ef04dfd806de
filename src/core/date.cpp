#include <algorithm>
#include <cmath>
#include <cstdio>
#include <gnomon/core/date.hpp>
#include <gnomon/core/error.hpp>
#include <regex>

#include "units.hpp"

namespace gnomon {
namespace {

// The days since a fixed one. Years start in March, so that a leap day comes last.
double day_number(int year, int month, int day) {
  const double years = year - (month < 3 ? 1 : 0), months = (month + 9) % 12;
  return 365 * years + std::floor(years / 4) - std::floor(years / 100) + std::floor(years / 400) +
         std::floor(30.6 * months + 0.5) + day;
}

void check_date(const Date& date) {
  if (is_valid(date)) return;
  fail("There is no date ", date.year, "-", date.month, "-", date.day, " ", date.hour, ":",
       date.minute, ":", date.second,
       ". Give the year, month, day, hour, minute and second, in that order.");
}

// One spelling for each date: a T before the time, and no Z or zero that changes nothing.
std::string plain_date(const std::string& text) {
  std::string plain = std::regex_replace(text, std::regex(R"((^|[-T :])0+(?=\d))"), "$1");
  plain = std::regex_replace(plain, std::regex(R"((\.\d*[1-9])0*Z?$|\.0*Z?$|Z$)"), "$1");
  std::replace(plain.begin(), plain.end(), ' ', 'T');
  return plain;
}

}  // namespace

bool is_valid(const Date& date) {
  return date.year > -1000000 && date.year < 1000000 && date.month >= 1 && date.month <= 12 &&
         date.day >= 1 &&
         day_number(date.year, date.month, date.day) <
             day_number(date.year + date.month / 12, date.month % 12 + 1, 1) &&
         date.hour >= 0 && date.hour <= 23 && date.minute >= 0 && date.minute <= 59 &&
         date.second >= 0 && date.second < 61;
}

std::optional<Date> parse_date(const std::string& text) {
  const std::optional<Date> date = detail::loose_date(text);
  if (!date || !is_valid(*date)) return std::nullopt;
  const std::string typed = plain_date(text),
                    read = concatenate(date->year, '-', date->month, '-', date->day, 'T',
                                       date->hour, ':', date->minute, ':', date->second);
  return read == typed || read == typed + ":0" || read == typed + "T0:0:0" ? date : std::nullopt;
}

double seconds_since_j2000(const Date& date) {
  check_date(date);
  return (day_number(date.year, date.month, date.day) - day_number(2000, 1, 1)) * 86400 +
         (date.hour - 12) * 3600 + date.minute * 60 + date.second;
}

std::string time_units_since(const Date& date) {
  check_date(date);
  // Readers' calendars have no leap second, and keep microseconds.
  constexpr double last_second = 59.999999;
  char digits[96];
  std::snprintf(digits, sizeof digits, "%.4d-%02d-%02d %02d:%02d:%09.6f", date.year, date.month,
                date.day, date.hour, date.minute, std::min(date.second, last_second));
  std::string text = digits;
  text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return "seconds since " + text;
}

}  // namespace gnomon
