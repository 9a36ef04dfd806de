// The ocean's states as NetCDF.
#include "support/editor.hpp"
#include "support/program.hpp"

namespace gnomon::test {
namespace {

using OceanMaps = InFolder<testing::Test>;

TEST_F(OceanMaps, ASolidIsMissingFromTheMapOfAState) {
  m_model = "ocean";
  succeed("Headland --cells 12,7,5 --time-end 0");
  ASSERT_EQ(run_gnomon(m_folder, "convert output/state_000000.hdf5 b.nc --field b").status, 0);
  Editor map(m_folder / "b.nc");
  const std::vector<double> b = map.values("b");
  EXPECT_GT(std::count(b.begin(), b.end(), map.number("b", "_FillValue")), 0);
  // That of the lowest cells, 5 m above the bottom.
  EXPECT_NEAR(*std::min_element(b.begin(), b.end()), 5e-5, 1e-12);
}

}  // namespace
}  // namespace gnomon::test
