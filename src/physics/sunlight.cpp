#include <cmath>
#include <gnomon/physics/sunlight.hpp>

namespace gnomon {
namespace {

// From a fixed day. Years start in March, so that a leap day comes last.
double day_number(int year, int month, int day) {
  const double years = year - (month < 3 ? 1 : 0), months = (month + 9) % 12;
  return 365 * years + std::floor(years / 4) - std::floor(years / 100) + std::floor(years / 400) +
         std::floor(30.6 * months + 0.5) + day;
}

}  // namespace

double seconds_since_j2000(const Date& date) {
  const bool has_month = date.month >= 1 && date.month <= 12 && std::abs(date.year) < 1000000;
  const double day = has_month ? day_number(date.year, date.month, date.day) : 0;
  if (!has_month || date.day < 1 ||
      day >= day_number(date.year + date.month / 12, date.month % 12 + 1, 1) || date.hour < 0 ||
      date.hour > 23 || date.minute < 0 || date.minute > 59 ||
      !(date.second >= 0 && date.second < 61)) {
    fail("There is no date ", date.year, "-", date.month, "-", date.day, " ", date.hour, ":",
         date.minute, ":", date.second,
         ". Give the year, month, day, hour, minute and second, in that order.");
  }
  return (day - day_number(2000, 1, 1)) * 86400 + (date.hour - 12) * 3600 + date.minute * 60 +
         date.second;
}

Sun<double> sun_at(double seconds_since_j2000) {
  using math::degrees;
  using math::radians;
  const double days = seconds_since_j2000 / 86400;
  const double mean_longitude = 280.460 + 0.9856474 * days,
               anomaly = radians(357.528 + 0.9856003 * days);
  const double longitude =
      radians(mean_longitude + 1.915 * std::sin(anomaly) + 0.020 * std::sin(2 * anomaly));
  const double obliquity = radians(23.439 - 4e-7 * days);
  const double ascension =
      degrees(std::atan2(std::cos(obliquity) * std::sin(longitude), std::cos(longitude)));
  // Greenwich faces the mean sun at noon.
  const double sidereal = mean_longitude + 360 * (days - std::floor(days));
  return {{std::remainder(ascension - sidereal, 360),
           degrees(std::asin(std::sin(obliquity) * std::sin(longitude)))},
          1.00014 - 0.01671 * std::cos(anomaly) - 0.00014 * std::cos(2 * anomaly)};
}

}  // namespace gnomon
