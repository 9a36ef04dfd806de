// A CPU lays out an element by its count of nodes, its precision and the width of its packs.
#include "support/fields.hpp"

namespace gnomon::test {
namespace {

const Rectangle rectangle(Interval(-1, 1, 2), Interval(0, 1, 3));

template <class Space>
void check_operators(const Space& space) {
  using T = typename Space::Real;
  const int nq = space.ni(), a = nq - 1, b = std::max(nq - 2, 1);
  SCOPED_TRACE(concatenate(nq, " nodes of ", sizeof(T), " bytes"));
  // A derivative's matrix has entries of the order of the square of the count.
  const double terms = 20.0 * nq * nq;
  const auto f =
      make_field(space, [=](auto p) { return std::pow(p.x, a) * std::pow(p.y, b) + p.y; });
  const auto slope = [=](auto p) {
    return UVVector<double>{{a * std::pow(p.x, a - 1) * std::pow(p.y, b),
                             b * std::pow(p.x, a) * std::pow(p.y, b - 1) + 1}};
  };
  EXPECT_LE(error_against(evaluate(grad(f), terms), slope), terms * epsilon<T>);

  // The weak divergence is minus the adjoint of the gradient, and the split one has its integral.
  const auto g = noise<T>(space, 1);
  const auto u = noise<UVVector<T>>(space, 2);
  EXPECT_NEAR(sum(g * weak_div(u)), -sum(dot(grad(g), u)), terms * epsilon<T>);
  EXPECT_NEAR(sum(evaluate(split_div(u, g), terms)), 0, terms * epsilon<T>);
  EXPECT_EQ(max(member<1>(grad(g))), max(materialize(grad(g)).component(1)));
}

TEST(NodeCounts, ThoseChosenAtRunTimeAreExactForPolynomialsAndSumByParts) {
  for (const int nq : {2, 3, 4, 5, 6, 7, 8, 9, 12, 16, 17}) {
    check_operators(
        SpectralSpace<float, dynamic, Rectangle>(rectangle, Quadrature::gauss_lobatto(nq)));
    check_operators(Plane(rectangle, Quadrature::gauss_lobatto(nq)));
  }
}

TEST(NodeCounts, FixedOnesAreExactForPolynomialsAndSumByParts) {
  check_operators(SpectralSpace<double, 3, Rectangle>(rectangle));
  check_operators(SpectralSpace<float, 7, Rectangle>(rectangle));
}

TEST(NodeCounts, AnArrayMayHaveMoreComponentsThanAreContractedAtOnce) {
  const Plane plane(rectangle, Quadrature::gauss_lobatto(3));
  const auto multiples = [](double x) {
    Array<double, 18> all{};
    for (int k = 0; k < 18; ++k) all[k] = (k + 1) * x;
    return all;
  };
  const auto q = make_field(plane, [&](auto p) { return multiples(p.x * p.x * p.y); });
  EXPECT_LE(error_against(materialize(div(grad(q))), [&](auto p) { return multiples(2 * p.y); }),
            1e-13);
}

}  // namespace
}  // namespace gnomon::test
