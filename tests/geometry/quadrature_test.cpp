// The nodes, weights and matrices of each quadrature.
#include <KokkosBatched_LU_Decl.hpp>
#include <KokkosBatched_LU_Serial_Impl.hpp>
#include <KokkosBatched_Trsv_Decl.hpp>
#include <KokkosBatched_Trsv_Serial_Impl.hpp>
#include <cmath>
#include <gnomon/core/kokkos.hpp>
#include <gnomon/geometry/quadrature.hpp>

#include "support/errors.hpp"

namespace gnomon::test {
namespace {

std::vector<Quadrature> all_rules() {
  std::vector<Quadrature> rules = {Quadrature::gauss(1)};
  for (int nq = 2; nq <= Quadrature::max_nodes; ++nq) {
    rules.push_back(Quadrature::gauss(nq));
    rules.push_back(Quadrature::gauss_lobatto(nq));
  }
  return rules;
}

double weighted_powers(const std::vector<double>& weights, const Quadrature& rule, int degree) {
  double total = 0;
  for (int k = 0; k < rule.size(); ++k) total += weights[k] * std::pow(rule.nodes()[k], degree);
  return total;
}

TEST(Quadrature, FourLobattoNodesAreThePublishedOnes) {
  const Quadrature rule = Quadrature::gauss_lobatto(4);
  EXPECT_EQ(rule.nodes().front(), -1);
  EXPECT_DOUBLE_EQ(rule.nodes()[2], std::sqrt(0.2));
  EXPECT_DOUBLE_EQ(rule.weights()[0], 1.0 / 6);
  EXPECT_DOUBLE_EQ(rule.weights()[1], 5.0 / 6);
}

TEST(Quadrature, IntegratesPolynomialsUpToItsDegree) {
  for (const Quadrature& rule : all_rules()) {
    const int exact_to = 2 * rule.size() - (rule.kind() == Quadrature::Kind::gauss ? 1 : 3);
    for (int degree = 0; degree <= exact_to; ++degree) {
      EXPECT_NEAR(weighted_powers(rule.weights(), rule, degree),
                  degree % 2 == 0 ? 2.0 / (degree + 1) : 0, 2e-15)
          << rule.description() << ", degree " << degree;
    }
  }
}

TEST(Quadrature, DifferentiatesAndInterpolatesItsPolynomials) {
  for (const Quadrature& rule : all_rules()) {
    const Quadrature::Matrix d = rule.differentiation(), at = rule.interpolation({-1, 0.3});
    for (int degree = 0; degree < rule.size(); ++degree) {
      for (int i = 0; i < rule.size(); ++i) {
        EXPECT_NEAR(weighted_powers(d[i], rule, degree),
                    degree == 0 ? 0 : degree * std::pow(rule.nodes()[i], degree - 1), 1e-12);
      }
      EXPECT_NEAR(weighted_powers(at[0], rule, degree), std::pow(-1, degree), 1e-14);
      EXPECT_NEAR(weighted_powers(at[1], rule, degree), std::pow(0.3, degree), 1e-14);
    }
  }
}

// The weights are the solution of the moment equations, found here with no Legendre polynomial.
TEST(Quadrature, WeightsSolveTheVandermondeSystem) {
  namespace kb = KokkosBatched;
  const Quadrature rule = Quadrature::gauss_lobatto(7);
  const Kokkos::View<double**, Kokkos::HostSpace> powers("powers", 7, 7);
  const Kokkos::View<double*, Kokkos::HostSpace> moments("moments", 7);
  for (int degree = 0; degree < 7; ++degree) {
    moments(degree) = degree % 2 == 0 ? 2.0 / (degree + 1) : 0;
    for (int k = 0; k < 7; ++k) powers(degree, k) = std::pow(rule.nodes()[k], degree);
  }
  using Plain = kb::Algo::Trsv::Unblocked;
  kb::SerialLU<kb::Algo::LU::Unblocked>::invoke(powers);
  kb::SerialTrsv<kb::Uplo::Lower, kb::Trans::NoTranspose, kb::Diag::Unit, Plain>::invoke(
      1.0, powers, moments);
  kb::SerialTrsv<kb::Uplo::Upper, kb::Trans::NoTranspose, kb::Diag::NonUnit, Plain>::invoke(
      1.0, powers, moments);
  for (int k = 0; k < 7; ++k) EXPECT_NEAR(rule.weights()[k], moments(k), 1e-13);
}

TEST(Quadrature, UniformRulesAreTheMidpointAndTheTrapezoidalOne) {
  EXPECT_EQ(Quadrature::uniform(4).nodes(), (Values{-0.75, -0.25, 0.25, 0.75}));
  EXPECT_EQ(Quadrature::uniform(4).weights(), Values(4, 0.5));
  EXPECT_EQ(Quadrature::uniform(1).weights(), Values{2});
  EXPECT_EQ(Quadrature::closed_uniform(5).nodes(), (Values{-1, -0.5, 0, 0.5, 1}));
  EXPECT_EQ(Quadrature::closed_uniform(5).weights(), (Values{0.25, 0.5, 0.5, 0.5, 0.25}));
  // The five-point central difference.
  EXPECT_DOUBLE_EQ(Quadrature::closed_uniform(5).differentiation()[2][3], 8 / (12 * 0.5));
}

TEST(Quadrature, RefusesCountsThatItLacks) {
  EXPECT_ERROR(Quadrature::gauss_lobatto(1), "2 to 32", "gauss(1)");
  EXPECT_ERROR(Quadrature::gauss(0), "1 to 32", "not 0");
  EXPECT_ERROR(Quadrature::closed_uniform(1), "closed uniform", "2 to 32");
  EXPECT_ERROR(Quadrature::gauss(33), "not 33");
}

}  // namespace
}  // namespace gnomon::test
