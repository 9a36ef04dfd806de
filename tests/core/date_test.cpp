// Reading and writing dates.
#include <gtest/gtest.h>

#include <gnomon/core/date.hpp>
#include <random>

namespace gnomon::test {
namespace {

auto date_parts(const Date& d) {
  return std::tuple(d.year, d.month, d.day, d.hour, d.minute, d.second);
}

void expect_parsed(const std::string& text, const Date& expected) {
  const std::optional<Date> found = parse_date(text);
  ASSERT_TRUE(found) << text;
  EXPECT_EQ(date_parts(*found), date_parts(expected)) << text;
}

TEST(Date, IsReadInTheSpellingsOfIsoAndCf) {
  expect_parsed("2024-02-29", {2024, 2, 29});
  expect_parsed("2000-3-2", {2000, 3, 2});
  expect_parsed("2000-03-20T07:35", {2000, 3, 20, 7, 35});
  expect_parsed("2000-03-20 07:30:10", {2000, 3, 20, 7, 30, 10});
  expect_parsed("2000-03-20T00:00:00.000Z", {2000, 3, 20});
  expect_parsed("0001-01-01T00:00:00.010", {1, 1, 1, 0, 0, 0.01});
  expect_parsed("9999-12-31T23:59:59.999Z", {9999, 12, 31, 23, 59, 59.999});
}

TEST(Date, ThatIsWrittenIsReadBack) {
  std::mt19937 engine(1);
  const auto from = [&](int low, int high) {
    return std::uniform_int_distribution(low, high)(engine);
  };
  for (int k = 0; k < 300; ++k) {
    const Date date{from(1, 9999), from(1, 12), from(1, 28),
                    from(0, 23),   from(0, 59), from(0, 59999) / 1000.0};
    expect_parsed(time_units_since(date).substr(std::string("seconds since ").size()), date);
  }
}

TEST(Date, ThatTheCalendarLacksIsNotTakenForAnother) {
  for (const char* text :
       {"2000-13-01", "2000-02-30", "1900-02-29", "1500-02-29", "2000-01-01T07:61", "2000",
        "2000-01", "20000101", "2000-01-01T07", "2000-01-01T24:00", "2000-01-01T07:00+02:00",
        "2000-01-01T07:00:1e1", "2000-01-01T00:00:00.0001", "12000-01-01", "01/02/2000", "now", ""})
    EXPECT_FALSE(parse_date(text)) << text;
}

}  // namespace
}  // namespace gnomon::test
