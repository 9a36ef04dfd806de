// What the discrete operators satisfy exactly, for any values and on every kind of element.
#include "support/fields.hpp"

namespace gnomon::test {
namespace {

template <class Space>
void check_identities(const Space& space) {
  SCOPED_TRACE(concatenate(space));
  using T = typename Space::Real;
  const double tolerance = 10 * epsilon<T>;
  const auto f = noise<T>(space, 1);
  const auto w = noise<WVector<T>>(space, 2);
  const auto u = noise<UVVector<T>>(space, 3);
  const auto grad_f = evaluate(grad(f)), curl_w = evaluate(curl(w));
  const auto weak_div_u = evaluate(weak_div(u)), div_u = evaluate(div(u));

  const double second_derivative = norm_linf(evaluate(div(grad_f)));
  EXPECT_LE(norm_linf(materialize(curl(grad_f))), tolerance * second_derivative);
  EXPECT_LE(norm_linf(materialize(div(curl_w))), tolerance * second_derivative);

  const auto inner = [](const auto& a, const auto& b) { return sum(materialize(dot(a, b))); };
  const double size = sum(materialize(norm(grad_f)));
  EXPECT_NEAR(sum(materialize(f * weak_div_u)), -inner(grad_f, u), tolerance * size);
  EXPECT_NEAR(sum(materialize(f * div_u)), -inner(evaluate(weak_grad(f)), u), tolerance * size);
  EXPECT_NEAR(inner(w, evaluate(weak_curl(u))), inner(curl_w, u), tolerance * size);
  EXPECT_NEAR(sum(assemble(weak_div(u))), 0, tolerance * size);
}

TEST(Identities, HoldForEveryNodeCountOnTheSphere) {
  for (int nq = 1; nq <= 17; ++nq) {
    check_identities(AnySphere(CubedSphere(2, 2), Quadrature::gauss(nq)));
    check_identities(AnySphere(CubedSphere(2, 2), Quadrature::gauss_lobatto(nq + 1)));
  }
  check_identities(AnySphere(CubedSphere(2, 1), Quadrature::gauss_lobatto(32)));
  check_identities(AnySphere(CubedSphere(2, 3, ElementMap::equiangular),
                             Quadrature::gauss_lobatto(4), AreaCorrection::bubble));
}

TEST(Identities, HoldInFloatOnTheTunedElement) {
  check_identities(SpectralSpace<float, 4>(CubedSphere(2, 3)));
}

TEST(Identities, HoldInFloatOnARectangleWithPartFilledPacks) {
  check_identities(SpectralSpace<float, 3, Rectangle>(
      Rectangle(Interval(0, 1, 3), Interval::periodic(0, 2, 5))));
}

}  // namespace
}  // namespace gnomon::test
