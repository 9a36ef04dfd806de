// The horizontal operators against ClimaCore's values on a sphere.
#include "support/reference.hpp"

namespace gnomon::test {
namespace {

using ReferenceOperators = ReferenceTest;

TEST_F(ReferenceOperators, AgreeWithClimaCore) {
  const Sphere sphere(CubedSphere(6.37122e6, 3));
  const Reference reference("sphere_operators.csv", sphere);
  const auto f = make_field(sphere, smooth_scalar);
  const auto u = make_field(sphere, smooth_vector);
  const auto upward = materialize(as_vector<basis::W>(f));
  const auto expect = [&](const auto& field, const std::string& column) {
    const double error = reference.error(field, column);
    RecordProperty(column, concatenate(error));
    EXPECT_LT(error, 1e-11) << column;
  };
  expect(evaluate(node_area(sphere)), "WJ");
  expect(f, "f");
  expect(u, "u");
  expect(evaluate(grad(f)), "grad");
  expect(evaluate(weak_grad(f)), "wgrad");
  expect(evaluate(div(u)), "div");
  expect(evaluate(weak_div(u)), "wdiv");
  expect(evaluate(curl(u)), "curl_up");
  expect(evaluate(weak_curl(u)), "wcurl_up");
  expect(evaluate(curl(upward)), "curlk");
  expect(evaluate(weak_curl(upward)), "wcurlk");
  expect(assemble(laplacian(f)), "lap_dss");
  expect(assemble(laplacian(u)), "veclap_dss");
  expect(assemble(grad(f)), "grad_dss");
  expect(assemble(div(u)), "div_dss");
}

}  // namespace
}  // namespace gnomon::test
