// Spectral operators and DSS on extruded fields, alone and nested with vertical ones.
#include "support/columns.hpp"
#include "support/tools.hpp"

namespace gnomon::test {
namespace {

using Slice = ExtrudedSpace<Line, Sloped>;
using Mountains = ExtrudedSpace<Sphere, Sloped>;

TEST(Extruded, OnFlatLevelsEachOperatorIsTheHorizontalOneOverTheScale) {
  const Sphere sphere(CubedSphere(2, 1));
  const auto f = make_field(sphere, smooth_scalar);
  const auto u = make_field(sphere, smooth_vector);
  const auto operators = [](const auto& scalar, const auto& vector) {
    return grad(scalar) * (div(vector) + split_div(vector, scalar)) +
           curl(vector + upward(scalar)) * weak_div(vector);
  };
  const auto surface = materialize(operators(f, u));
  for (const int cells : {3, 70}) {
    const Air air(sphere, Levels(0, 1, cells), Depth::deep);
    const auto one = make_field(air, 1);
    EXPECT_LE(relative_error(evaluate(operators(materialize(f * one), materialize(u * one))),
                             materialize(surface / pow(1 + height(air) / 2, 2))),
              1e-13);
  }
}

TEST(Extruded, SpectralAndVerticalOperatorsNestEitherWayInOneKernel) {
  const Box box(periodic_plane(1, 2, 2, 1, 3), Levels(0, 1, 70, Stretching::exponential(2)));
  const auto f = noise<double>(box.faces(), 1);
  const auto inside = interp_f2c(laplacian(f));
  const auto outside = laplacian(interp_f2c(f));
  const auto in_steps = materialize(interp_f2c(materialize(laplacian(f))));
  EXPECT_LE(relative_error(evaluate(inside), in_steps), 1e-15);
  EXPECT_LE(relative_error(evaluate(outside), in_steps), 1e-14);
  EXPECT_EQ(activity_of([&] { assign(in_steps, inside + outside); }).kernels.size(), 1);

  const auto x = member<0>(coordinates(box.faces()));
  EXPECT_LE(error_against(evaluate(member<0>(grad_f2c(height(box.faces()) * x))),
                          [](auto p) { return p.x; }),
            1e-13);
}

TEST(Extruded, ResamplingAndSidesWorkOnEveryLevel) {
  const Rectangle mesh(Interval(0, 2, 2), Interval(0, 1, 1));
  const Levels levels(0, 1, 9);
  const Box box(Plane(mesh, Quadrature::gauss_lobatto(3)), levels),
      fine(Plane(mesh, Quadrature::gauss(4)), levels);
  const auto polynomial = [](auto p) { return p.x * p.x * p.y + p.z; };
  const auto f = make_field(box.faces(), polynomial);
  const auto moved = evaluate(interp_f2c(interpolate(f, fine.faces())));
  EXPECT_LE(error_against(moved, polynomial), 1e-15);
  EXPECT_NEAR(sum(evaluate(restrict_to(moved, box))), 4.0 / 3 + 1, 1e-14);
  EXPECT_ERROR(interpolate(f, fine), "same levels and staggering");

  const auto outflow = weak_div(grad(f), side("east", SetFlux(f)));
  EXPECT_NEAR(sum(evaluate(with_boundary(outflow, side("west", SetValue(outflow))))), 2.5, 1e-13);
}

// With seven nodes, the error that is left is the vertical one.
Slice ridge(int n, bool sleve) {
  const Line line(Interval::periodic(0, 2 * math::pi, n), Quadrature::gauss_lobatto(7));
  const auto surface = make_field(line, [](auto p) { return 0.3 + 0.25 * std::cos(p.x); });
  return {line, Levels(0, 2, 2 * n, Stretching::exponential(3)),
          sleve ? sleve_terrain(surface, 1, 0.6) : linear_terrain(surface)};
}

TEST(OverAHill, DerivativesAreSecondOrderAndHeightAloneHasNoHorizontalGradient) {
  const auto wind = [](auto p) {
    return UWVector<double>{{std::sin(p.x) * p.z * p.z, std::cos(p.x) * std::sin(p.z)}};
  };
  for (const bool sleve : {false, true}) {
    const auto order = [&](const auto& error_of) {
      return order_from(16,
                        [&](int n) { return norm_l2(evaluate(error_of(ridge(n, sleve)), 1e9)); });
    };
    EXPECT_NEAR(order([](const Slice& s) {
                  const auto f = [](auto p) { return std::exp(-p.z); };
                  return member<0>(grad(make_field(s, f)) + grad_f2c(make_field(s.faces(), f)));
                }),
                2, 0.1);
    EXPECT_NEAR(order([&](const Slice& s) {
                  return div(make_field(s, wind)) + div_f2c(make_field(s.faces(), wind)) -
                         make_field(
                             s, [](auto p) { return std::cos(p.x) * (p.z * p.z + std::cos(p.z)); });
                }),
                2, 0.1);
    EXPECT_NEAR(order([&](const Slice& s) {
                  return curl(make_field(s, wind)) + curl_f2c(make_field(s.faces(), wind)) -
                         make_field(s, [](auto p) {
                           return VVector<double>{{std::sin(p.x) * (2 * p.z + std::sin(p.z))}};
                         });
                }),
                2, 0.1);
  }
}

Mountains mountains(int panel_size, int cells) {
  const Sphere sphere(CubedSphere(1, panel_size));
  return {sphere, Levels(0, 1, cells), Depth::deep,
          linear_terrain(0.05 * make_field(sphere, smooth_scalar))};
}

// u = (z, x, y) + (x, y, z) in Cartesian axes has the divergence 3 and the curl (1, 1, 1).
TEST(OverAHill, TheWholeDivergenceAndCurlConvergeInADeepAtmosphere) {
  const auto local = [](const LonLatZ<double>& p, const XYZVector<double>& v) {
    const auto axes = local_axes(p);
    return UVWVector<double>{{dot(axes[0], v), dot(axes[1], v), dot(axes[2], v)}};
  };
  const auto wind = [&](auto p) {
    const auto [x, y, z] = (local_axes(p)[2] * (1 + p.z)).components;
    return local(p, {{z + x, x + y, y + z}});
  };
  const auto errors = [&](int n) {
    const Mountains space = mountains(n, n);
    const auto c = make_field(space, wind), f = make_field(space.faces(), wind);
    return std::pair{norm_l2(div(c) + div_f2c(f) - 3),
                     norm_l2(curl(c) + curl_f2c(f) - make_field(space, [&](auto p) {
                               return local(p, {{1, 1, 1}});
                             }))};
  };
  const auto coarse = errors(6), fine = errors(12);
  EXPECT_GT(std::log2(coarse.first / fine.first), 1.9);
  EXPECT_GT(std::log2(coarse.second / fine.second), 1.9);
}

TEST(OverAHill, TheOperatorsKeepTheirIdentities) {
  const Mountains space = mountains(2, 5);
  const auto f = noise<double>(space, 1);
  const auto u = noise<UVWVector<double>>(space, 2),
             flux = noise<UVWVector<double>>(space.faces(), 3);
  EXPECT_NEAR(sum(f * weak_div(u)), -sum(dot(u, grad(f))), 1e-12);
  EXPECT_NEAR(sum(div_f2c(flux, closed_bottom, closed_top)), 0, 1e-13);
  const auto inner = grad_c2f(f, bottom(SetGradient(0)), top(SetGradient(0)));
  EXPECT_NEAR(sum(f * div_f2c(flux, closed_bottom, closed_top)), -sum(dot(flux, inner)), 1e-12);
  EXPECT_LE(norm_linf(curl(grad(f))), 1e-11);
}

TEST(Extruded, DssLeavesASmoothVectorInAnyFrameAsItIs) {
  const Mountains space = mountains(2, 9);
  const auto u = make_field(space, [](auto p) {
    return smooth_vector({p.lon, p.lat}) + WVector<double>{{p.z}};
  });
  const auto unchanged = [](const auto& x) {
    const auto field = materialize(x);
    EXPECT_LE(relative_error(assemble(field), field), 1e-14);
  };
  unchanged(u);
  unchanged(to_covariant(u));
  unchanged(to_contravariant(u));
  unchanged(to_cartesian(u));
  unchanged(to_covariant(project<basis::UV>(u)));
  EXPECT_LE(relative_error(evaluate(to_local(to_contravariant(to_covariant(u)))), u), 1e-14);
}

TEST(Extruded, DssAveragesEveryLevelOfCentresAndFacesAtOnce) {
  for (const int elements : {1, 7}) {
    const Box box(periodic_plane(1, 1, elements, elements, 3), Levels(1, 2, 13));
    const auto rough = noise<double>(box.horizontal(), 1), smooth = copy(rough);
    dss(smooth);
    for (const Schedule chosen : {Schedule::cpu, Schedule::gpu}) {
      const ScheduleScope scope(chosen);
      const auto c = materialize(rough * height(box)), f = materialize(rough * height(box.faces()));
      const auto one = copy(c);
      dss(c, f);
      dss(level(one, 3));
      EXPECT_LE(relative_error(c, materialize(smooth * height(box))), 1e-15);
      EXPECT_LE(relative_error(f, materialize(smooth * height(box.faces()))), 1e-15);
      EXPECT_EQ(relative_error(level(one, 3), level(c, 3)), 0);
    }
  }
}

}  // namespace
}  // namespace gnomon::test
