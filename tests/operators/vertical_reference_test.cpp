// ClimaCore's values for the vertical operators, in a column and over terrain.
#include "support/columns.hpp"
#include "support/files.hpp"

namespace gnomon::test {
namespace {

class ReferenceColumn : public ReferenceTest {
 protected:
  static Levels levels() {
    Values faces;
    for (int k = 0; k <= 8; ++k) faces.push_back(1.5 + 0.25 * k + 0.05 * k * k);
    return Levels::from_faces(faces);
  }

  /// The values in the rows that start with `key`.
  static Values series(const std::string& key) {
    std::istringstream lines(read_file(reference_file("column_operators.csv")));
    Values values;
    for (std::string line; std::getline(lines, line);) {
      if (line.rfind(key + ',', 0) == 0)
        values.push_back(std::stod(line.substr(line.rfind(',') + 1)));
    }
    return values;
  }

  template <class X>
  static void expect(const std::string& key, const X& x) {
    EXPECT_LE(relative_error(values_of(x), series(key)), 1e-12) << key;
  }

  template <class X>
  static void expect_inside(const std::string& key, const X& x) {
    const Values found = values_of(set_boundary(x, closed_bottom, closed_top));
    EXPECT_LE(relative_error(Values(found.begin() + 1, found.end() - 1), series(key)), 1e-12)
        << key;
  }

  const Column centres = column_space<double>(levels()), faces = centres.faces();
  using Scalars = Field<double, Column>;
  const Scalars a = make_field(
      centres, [](auto at) { return 2 + std::sin(1.3 * at.z) + 0.3 * std::cos(3.1 * at.z); });
  const Scalars p = make_field(centres, [](auto at) { return std::exp(-at.z / 4); });
  const Scalars b =
      make_field(faces, [](auto at) { return std::cos(0.9 * at.z) + 0.1 * at.z * at.z; });
  const Scalars q = make_field(faces, [](auto at) { return 1 + 0.5 * std::sin(at.z); });
  const OnWall<dir::z, 0, SetValue<double>> v0 = bottom(SetValue(0.7));
  const OnWall<dir::z, 1, SetValue<double>> v1 = top(SetValue(-0.4));
  const OnWall<dir::z, 0, SetGradient<double>> g0 = bottom(SetGradient(0.3));
  const OnWall<dir::z, 1, SetGradient<double>> g1 = top(SetGradient(-1.1));
};

TEST_F(ReferenceColumn, MetricAndIntegrals) {
  expect("J_centre", thickness(centres));
  expect("J_face", thickness(faces));
  expect("WJ_centre", node_volume(centres));
  expect("WJ_face", node_volume(faces));
  expect("IntegralDefinite", column_integral(a));
  expect("SumFaces", column_integral(b));
  indefinite_integral(q, a);
  expect("IntegralIndefinite,none", q);
  indefinite_integral(q, a, 0.7);
  expect("IntegralIndefinite,SetValue", q);
}

TEST_F(ReferenceColumn, Interpolation) {
  expect("InterpolateF2C", interp_f2c(b));
  expect("WeightedInterpolateF2C", weighted_interp_f2c(q, b));
  const auto both = [&](const std::string& rule, const auto& low, const auto& high) {
    expect("InterpolateC2F," + rule, interp_c2f(a, low, high));
    expect("WeightedInterpolateC2F," + rule, weighted_interp_c2f(p, a, high, low));
  };
  both("SetValue", v0, v1);
  both("SetGradient", g0, g1);
  both("Extrapolate", extrapolated_bottom, extrapolated_top);
  expect("LeftBiasedC2F", bottom_biased_c2f(a, v0));
  expect("RightBiasedC2F", top_biased_c2f(a, v1));
  expect("LeftBiasedF2C,none", bottom_biased_f2c(b));
  expect("RightBiasedF2C,none", top_biased_f2c(b));
  expect("LeftBiasedF2C,SetValue", bottom_biased_f2c(b, v0));
  expect("RightBiasedF2C,SetValue", top_biased_f2c(b, v1));
  expect("SetBoundaryOperator", set_boundary(b, v0, v1));
}

TEST_F(ReferenceColumn, Derivatives) {
  const auto d0 = bottom(SetDivergence(0.3));
  const auto d1 = top(SetDivergence(-1.1));
  expect("GradientF2C,none", grad_f2c(b));
  expect("GradientF2C,SetValue", grad_f2c(b, v0, v1));
  expect("GradientF2C,Extrapolate", grad_f2c(b, extrapolated_bottom, extrapolated_top));
  expect("GradientC2F,SetValue", grad_c2f(a, v0, v1));
  expect("GradientC2F,SetGradient", grad_c2f(a, g0, g1));
  expect("DivergenceF2C,none", div_f2c(upward(b)));
  expect("DivergenceF2C,SetValue", div_f2c(upward(b), v0, v1));
  expect("DivergenceF2C,Extrapolate", div_f2c(upward(b), extrapolated_bottom, extrapolated_top));
  expect("DivergenceF2C,SetDivergence", div_f2c(upward(b), d0, d1));
  expect("DivergenceC2F,SetValue", div_c2f(upward(a), v0, v1));
  expect("DivergenceC2F,SetDivergence", div_c2f(upward(a), d0, d1));
  expect("Diffusion,SetValue", div_f2c(q * grad_c2f(a, v0, v1)));
  expect("Diffusion,SetGradient", div_f2c(q * grad_c2f(a, g0, g1)));

  const auto u = make_field(centres, [](auto at) {
    return UVVector<double>{{std::sin(0.7 * at.z), at.z * at.z / 10 - std::cos(at.z)}};
  });
  const UVVector<double> low = {{0.7, 0.3}}, high = {{-0.4, -1.1}};
  const auto with_value = evaluate(curl_c2f(u, bottom(SetValue(low)), top(SetValue(high))));
  const auto with_curl = evaluate(curl_c2f(u, bottom(SetCurl(low)), top(SetCurl(high))));
  expect("CurlC2F_x,SetValue", with_value.component(0));
  expect("CurlC2F_y,SetValue", with_value.component(1));
  expect("CurlC2F_x,SetCurl", with_curl.component(0));
  expect("CurlC2F_y,SetCurl", with_curl.component(1));
}

// ClimaCore's positive-definite slope is a mistake. advection_test.cpp checks ours.
TEST_F(ReferenceColumn, Advection) {
  for (const std::string way : {"", "_negw"}) {
    const auto w = make_field(faces, [&](auto at) {
      return WVector<double>{{(way.empty() ? 1 : -1) * (0.2 + std::cos(1.1 * at.z))}};
    });
    expect("UpwindBiasedProductC2F" + way + ",SetValue", upwind1(w, a, v0, v1));
    expect("UpwindBiasedProductC2F" + way + ",Extrapolate",
           upwind1(w, a, extrapolated_bottom, extrapolated_top));
    const auto wide = [&](const std::string& rule, const auto& condition) {
      const std::string suffix = concatenate(way, ',', rule);
      expect_inside("Upwind3rdOrderBiasedProductC2F" + suffix,
                    upwind3(w, a, bottom(condition), top(condition)));
      const std::pair<const char*, SlopeConstraint> constraints[] = {
          {"AlgebraicMean", SlopeConstraint::algebraic_mean},
          {"MonotoneHarmonic", SlopeConstraint::monotone_harmonic},
          {"MonotoneLocalExtrema", SlopeConstraint::monotone_local_extrema}};
      for (const auto& [name, constraint] : constraints) {
        expect_inside(concatenate("LinVanLeerC2F_", name, suffix),
                      van_leer(w, a, 0.1, constraint, bottom(condition), top(condition)));
      }
    };
    wide("FirstOrderOneSided", FirstOrderOneSided{});
    wide("ThirdOrderOneSided", ThirdOrderOneSided{});
  }
}

using ReferenceTerrain = ReferenceTest;

TEST_F(ReferenceTerrain, MetricAndOperators) {
  const Plane plane = periodic_plane(12000, 8000, 3, 2);
  const auto surface = make_field(plane, [](auto p) {
    return 600 * std::pow(std::sin(math::pi * p.x / 12000) * std::sin(math::pi * p.y / 8000), 2);
  });
  const HillyBox box(plane, Levels::from_faces({0, 500, 1200, 2100, 3400, 5000}),
                     linear_terrain(surface));
  const auto scalar = [](auto p) {
    return std::exp(-p.z / 4000) *
           (2 + std::sin(math::pi * p.x / 6000) * std::cos(math::pi * p.y / 4000));
  };
  const auto wind = [](auto p) {
    return UVWVector<double>{{10 + p.z / 500 + 3 * std::cos(math::pi * p.x / 6000),
                              4 * std::sin(math::pi * p.y / 4000) * std::cos(p.z / 3000),
                              p.z / 2000 * std::sin(math::pi * p.x / 6000)}};
  };

  const Table table = read_table(reference_file("terrain_box.csv"));
  std::vector<std::size_t> rows;
  for (Index n = 0; n < box.node_count(); ++n) {
    const auto point = box.point(n % 5, n / 5 % 4, n / 20 % 4, n / 80);
    const auto centre = point_in(plane.mesh(), n / 80, 0, 0);
    for (std::size_t row = 0; row < table.at("z").size(); ++row) {
      const auto near = [&](const char* name, double x) {
        return std::abs(table.at(name)[row] - x) < 1e-9;
      };
      if (near("x", point.x) && near("y", point.y) && near("z", point.z) &&
          near("elem_x", centre.x) && near("elem_y", centre.y)) {
        rows.push_back(row);
      }
    }
  }
  const auto expect = [&](const std::string& name, const Field<double, HillyBox>& found) {
    Values expected;
    for (const std::size_t row : rows) expected.push_back(table.at(name)[row]);
    EXPECT_LE(relative_error(scalars(found), expected), 1e-12) << name;
  };

  const auto f = make_field(box, scalar);
  const auto u = make_field(box, wind);
  const auto gradient = evaluate(grad(f) + grad_f2c(make_field(box.faces(), scalar)));
  expect("WJ", evaluate(node_volume(box)));
  expect("grad_x", gradient.component(0));
  expect("grad_y", gradient.component(1));
  expect("grad_z", gradient.component(2));
  expect("div_h", evaluate(div(u)));
  expect("wdiv_h", evaluate(weak_div(u)));
  expect("div_v", evaluate(div_f2c(make_field(box.faces(), wind))));
  const auto once = assemble(laplacian(f));
  expect("lap_dss", once);
  expect("lap2_dss", assemble(laplacian(once)));
}

}  // namespace
}  // namespace gnomon::test
