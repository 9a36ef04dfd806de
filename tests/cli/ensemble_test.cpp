// The members of an ensemble, which start from perturbed states.
#include "support/program.hpp"

namespace gnomon::test {
namespace {

class Ensemble : public InFolder<testing::Test> {
 protected:
  // The greatest, as a share of the first.
  double gap(const std::string& a, const std::string& b, const std::string& field) const {
    const std::vector<double> x = StateFile(m_folder / a).values(field),
                              y = StateFile(m_folder / b).values(field);
    double most = 0;
    for (std::size_t k = 0; k < x.size(); ++k) most = std::max(most, std::abs(y[k] / x[k] - 1));
    return most;
  }
};

TEST_F(Ensemble, MembersDifferByTheAmplitudeAndRepeatOnAnyRanks) {
  for (const auto& [model, flags, field] : std::vector<std::array<const char*, 3>>{
           {"shallow-water", "--panel-size 3 --time-end 720 ", "h"},
           {"atmosphere", "MoistAquaplanet --panel-size 2 --levels 19 --time-end 900 ", "rho"}}) {
    m_model = model;
    for (const int member : {0, 1, 2})
      succeed(concatenate(flags, "--ensemble-member ", member, " --output-dir m", member));
    EXPECT_NEAR(gap("m0/state_000000.hdf5", "m1/state_000000.hdf5", field), 0.95e-5, 0.05e-5);
    EXPECT_NEAR(gap("m1/state_000000.hdf5", "m2/state_000000.hdf5", field), 1.8e-5, 0.2e-5);
    succeed("--toml m1/parameters_used.toml --output-dir again");
    succeed("--restart m1/state_000000.hdf5 --output-dir rest");
    for (const char* folder : {"again", "rest"})
      EXPECT_TRUE(same_bytes(latest_state(folder), latest_state("m1"))) << folder;
#ifdef GNOMON_HAS_MPI
    succeed(concatenate(flags, "--ensemble-member 1 --output-dir spread"), on_ranks(3));
    EXPECT_TRUE(same_bytes(latest_state("spread"), latest_state("m1")));
#endif
  }
}

TEST_F(Ensemble, AMemberBranchesFromAStateOnce) {
  succeed("--panel-size 2 --time-end 1440 --output-nsteps 2");
  const Outcome branch = succeed(
      "--restart output/state_000001.hdf5 --ensemble-member 7 --ensemble-amplitude 1e-3 "
      "--output-dir branch");
  EXPECT_NEAR(gap("output/state_000001.hdf5", "branch/state_000001.hdf5", "h"), 0.95e-3, 0.05e-3);
  EXPECT_LT(std::abs(branch.number("mass drift")), 1e-14);
  succeed("--restart branch/state_000001.hdf5 --ensemble-member 7 --output-dir rest");
  succeed("--toml branch/parameters_used.toml --output-dir again");
  for (const char* folder : {"rest", "again"})
    EXPECT_EQ(difference(latest_state(folder), latest_state("branch")), "") << folder;
  expect_refusal("--float-type Float32 --ensemble-member 1 --ensemble-amplitude 1e-9",
                 {"1e-6 or more"});
}

}  // namespace
}  // namespace gnomon::test
