// Direct stiffness summation, which averages the copies of each shared point.
#include "support/fields.hpp"

namespace gnomon::test {
namespace {

// The definition, with the copies of a point found by their position alone.
std::vector<double> averaged_by_position(const Field<double, AnySphere>& field) {
  const AnySphere& sphere = field.space();
  const std::vector<double> values = scalars(field), j = scalars(materialize(jacobian(sphere)));
  std::vector<XYZVector<double>> positions;
  for (Index e = 0; e < sphere.element_count(); ++e) {
    for (int n = 0; n < sphere.nodes_per_element(); ++n) {
      positions.push_back(unit_vector(sphere.point(n % sphere.ni(), n / sphere.ni(), e)));
    }
  }
  std::vector<double> averages;
  for (const XYZVector<double>& position : positions) {
    double total = 0, weight = 0;
    for (std::size_t k = 0; k < values.size(); ++k) {
      if (norm_sqr(positions[k] - position) > 1e-20) continue;
      total += j[k] * values[k];
      weight += j[k];
    }
    averages.push_back(total / weight);
  }
  return averages;
}

TEST(Dss, AveragesTheCopiesOfEachPoint) {
  for (const Index size : {1, 2, 3, 5}) {
    for (const int nq : {2, 3, 4, 5}) {
      const auto f =
          noise<double>(AnySphere(CubedSphere(1, size), Quadrature::gauss_lobatto(nq)), 1);
      EXPECT_LT(relative_error(scalars(assemble(f)), averaged_by_position(f)), 1e-15)
          << size << " " << nq;
    }
  }
}

TEST(Dss, AnElementMayBeItsOwnNeighbour) {
  const auto periodic = Interval::periodic(0, 2, 1), bounded = Interval(0, 2, 1);
  const auto averaged = [](const Rectangle& mesh) {
    return scalars(assemble(make_field(Plane(mesh, Quadrature::gauss_lobatto(3)),
                                       [](auto p) { return (p.x + 3 * p.y) * (p.x + 3 * p.y); })));
  };
  EXPECT_EQ(averaged({periodic, periodic}), (Values{26, 25, 26, 17, 16, 17, 26, 25, 26}));
  EXPECT_EQ(averaged({periodic, bounded}), (Values{2, 1, 2, 17, 16, 17, 50, 49, 50}));
  EXPECT_EQ(averaged({bounded, bounded}), (Values{0, 1, 4, 9, 16, 25, 36, 49, 64}));
}

TEST(Dss, JoinsTheEndsOfALineAndLeavesGaussNodesAlone) {
  const auto position = [](auto p) { return p.x; };
  const auto mesh = Interval::periodic(0, 4, 2);
  EXPECT_EQ(scalars(assemble(make_field(Line(mesh, Quadrature::gauss_lobatto(3)), position))),
            (std::vector<double>{2, 1, 2, 2, 3, 2}));
  for (const int nq : {1, 3}) {
    const auto f = noise<double>(Line(mesh, Quadrature::gauss(nq)), 1);
    EXPECT_EQ(scalars(assemble(f)), scalars(f));
  }
}

TEST(Dss, KeepsAConstantToTheBit) {
  const auto ones = make_field(SpectralSpace<float, 4>(CubedSphere(1, 7)), 1);
  EXPECT_EQ(error_against(assemble(ones), 1), 0);
}

template <class T>
struct Mixed {
  Vector<T, basis::Covariant123> wind;
  T scalar;
  Tensor<T, basis::Contravariant12, basis::Covariant12> stress;
  GNOMON_MEMBERS(wind, scalar, stress)
};

TEST(Dss, LeavesSmoothVectorsAndTensorsUnchangedInAnyFramePolesIncluded) {
  const Sphere sphere(CubedSphere(5, 2));
  const auto f = make_field(sphere, smooth_scalar);
  const auto u = make_field(sphere, smooth_vector);
  const auto expect_unchanged = [](const auto& field) {
    EXPECT_LT(relative_error(assemble(field), field), 1e-14);
  };
  expect_unchanged(u);
  expect_unchanged(materialize(to_contravariant(u)));
  expect_unchanged(materialize(to_cartesian(u)));

  const Field<Mixed<double>, Sphere> mixed(sphere);
  assign(tie(mixed.member<0>(), mixed.member<1>(), mixed.member<2>()),
         to_covariant(u + as_vector<basis::W>(f)), f,
         outer(to_contravariant(u), to_covariant(f * u)));
  expect_unchanged(mixed);
}

TEST(Dss, OfSeveralFieldsAtOnceIsThatOfEach) {
  const Sphere sphere(CubedSphere(1, 3));
  const auto flow = noise<Flow<double>>(sphere, 1);
  const auto f = noise<double>(sphere, 2);
  const auto expected_u = assemble(flow.member<1>());
  const auto expected_f = assemble(f), h = copy(flow.member<0>());
  dss(f, flow.member<1>());
  EXPECT_EQ(scalars(f), scalars(expected_f));
  EXPECT_EQ(scalars(flow.member<1>()), scalars(expected_u));
  EXPECT_EQ(scalars(flow.member<0>()), scalars(h));
}

}  // namespace
}  // namespace gnomon::test
