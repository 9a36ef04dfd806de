// The small tools of the host: exact sums, division, suggested names, memory and launches.
#include <algorithm>
#include <gnomon/core/detail/exact_sum.hpp>
#include <gnomon/core/launch.hpp>
#include <gnomon/core/memory.hpp>
#include <gnomon/core/names.hpp>
#include <gnomon/core/runtime.hpp>
#include <random>

#include "support/errors.hpp"

namespace gnomon::test {
namespace {

double exact_sum(const std::vector<double>& terms) {
  detail::ExactSum sum;
  for (const double term : terms) sum.add(term);
  return sum.value();
}

TEST(ExactSum, SurvivesCancellationAtAnyScaleInAnyOrder) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 50; ++trial) {
    const auto any_double = [&] {
      return std::ldexp(std::uniform_real_distribution<>(-1, 1)(random),
                        std::uniform_int_distribution<>(-1070, 1023)(random));
    };
    const double survivor = any_double();
    std::vector<double> terms = {survivor};
    for (int k = 0; k < 100; ++k) {
      terms.push_back(any_double());
      terms.push_back(-terms.back());
    }
    std::shuffle(terms.begin(), terms.end(), random);
    EXPECT_EQ(exact_sum(terms), survivor);
  }
}

TEST(ExactSum, RoundsOnceToNearest) {
  EXPECT_EQ(exact_sum({}), 0);
  EXPECT_EQ(exact_sum({1, 0x1p-53}), 1);
  EXPECT_EQ(exact_sum({1, 0x1p-53, 0x1p-900}), 1 + 0x1p-52);
  EXPECT_EQ(exact_sum({-1, -0x1p-53, -0x1p-900}), -1 - 0x1p-52);
  EXPECT_EQ(exact_sum({0x1p-1074, 0x1p-1074}), 0x1p-1073);
}

TEST(ExactSum, CarriesInfinitiesAndNaN) {
  const double infinity = std::numeric_limits<double>::infinity();
  EXPECT_EQ(exact_sum({1, -infinity}), -infinity);
  EXPECT_EQ(exact_sum({1.5e308, 1.5e308}), infinity);
  EXPECT_TRUE(std::isnan(exact_sum({infinity, -infinity, 1})));
}

TEST(Divisor, IsExactOnBothSidesOfEveryKindOfMultiple) {
  std::mt19937_64 random(2);
  for (int trial = 0; trial < 2000; ++trial) {
    const int count = trial < 200 ? trial + 1 : static_cast<int>(random() % (1 << 24)) + 1;
    const auto multiple = static_cast<Index>(random() >> (25 + trial % 39)) / count * count;
    for (const Index item : {multiple, multiple + count - 1}) {
      const auto [quotient, remainder] = detail::divide(item, detail::Divisor(count));
      EXPECT_EQ(quotient, item / count) << item << " / " << count;
      EXPECT_EQ(remainder, item % count) << item << " / " << count;
    }
  }
}

TEST(Names, TheNearestIsFoundForSlipsAndAbbreviations) {
  const std::vector<std::string> flags = {"--toml", "--time-step", "--time-end", "--panel-size"};
  const std::string all = "The choices are: --toml, --time-step, --time-end, --panel-size.";
  EXPECT_EQ(suggest_name("--timestep", flags), "Did you mean --time-step? " + all);
  EXPECT_EQ(suggest_name("--TIME_END", flags), "Did you mean --time-end? " + all);
  EXPECT_EQ(suggest_name("--pan", flags), "Did you mean --panel-size? " + all);
  EXPECT_EQ(suggest_name("--viscosity", flags), all);
  EXPECT_EQ(suggest_name("x", {}), "There is no choice.");
}

TEST(Memory, TooMuchIsRefusedWithItsSize) {
  EXPECT_GT(available_memory(), 0);
  EXPECT_ERROR(require_memory(0x1p51, "The ocean"), "The ocean needs 2.0 PiB", "available");
}

TEST(Runtime, AdoptsAKokkosThatIsRunning) {
  { const Runtime nested; }
  EXPECT_TRUE(Kokkos::is_initialized());
}

TEST(LaunchOnHost, RethrowsTheFirstItemsError) {
  const auto work = [](Index item) {
    if (item % 40 == 17) fail("item ", item);
  };
  EXPECT_ERROR(detail::launch_on_host({"test"}, 100, work), "item 17");
}

}  // namespace
}  // namespace gnomon::test
