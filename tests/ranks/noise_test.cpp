// Noise for ensembles is white, and does not depend on the ranks.
#include <gnomon/io/noise.hpp>

#include "spread.hpp"

namespace gnomon::test {
namespace {

template <class Space>
auto noise_on(const Space& space, std::uint64_t seed) {
  const auto field = similar(make_field(space, UVVector<double>{}));
  fill_with_noise(field, seed);
  return field;
}

// Numbers that are even from -1 to 1 have a variance of 1/3. The bounds are 5 standard errors.
TEST(Noise, IsWhiteAndTheSameOnAnyRanks) {
  const auto air = [](const Communicator& comm) {
    return ExtrudedSpace(SpectralSpace<double, 4>(CubedSphere(1, 4), comm), Levels(0, 1, 10));
  };
  const auto whole = noise_on(air({}), 5);
  EXPECT_TRUE(same_bits(noise_on(air(world()), 5), whole));
  const std::vector<double> x = scalars(whole), other = scalars(noise_on(air({}), 6));
  const auto mean_product = [&](const std::vector<double>& y, std::size_t lag) {
    double sum = 0;
    for (std::size_t k = 0; k < x.size(); ++k) sum += x[k] * y[(k + lag) % x.size()];
    return sum / static_cast<double>(x.size());
  };
  const double bound = 5 / (3 * std::sqrt(x.size()));
  EXPECT_NEAR(mean_product(x, 0), 1.0 / 3, bound);
  EXPECT_NEAR(mean_product(other, 0), 0, bound);
  // To the next level, node, component and element.
  for (const std::size_t lag : {1U, 10U, 160U, 320U})
    EXPECT_NEAR(mean_product(x, lag), 0, bound) << lag;
}

TEST(Noise, IsTheSameOnAnyRanksOfARectilinearGrid) {
  const auto moment = [](const Communicator& comm) {
    const RectilinearGrid<double> grid(GridAxis::periodic(0, 1, 24), GridAxis::periodic(0, 1, 21),
                                       GridAxis::bounded(0, 1, 3), comm);
    const auto f = make_field(grid, [](auto p) { return 1 + p.x + 3 * p.y; }), before = copy(f);
    perturb(f, 5, 0.5);
    EXPECT_NEAR(max(f / before), 1.495, 0.005);
    return sum(f * f);
  };
  EXPECT_EQ(moment(world()), moment({}));
}

}  // namespace
}  // namespace gnomon::test
