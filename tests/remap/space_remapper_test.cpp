// Conservative remaps from one spectral space to another.
#include <gnomon/remap/space_remapper.hpp>

#include "support/fields.hpp"
#include "support/tools.hpp"

namespace gnomon::test {
namespace {

constexpr SpaceRemapOptions high_order{}, monotone{true};
constexpr double round_off = 100 * epsilon<double>;

using OnSphere = Field<double, AnySphere>;

AnySphere sphere_of(int panel_size, const Quadrature& nodes = Quadrature::gauss_lobatto(4),
                    AreaCorrection correction = AreaCorrection::bubble) {
  return {CubedSphere(3, panel_size), nodes, correction};
}

template <class Space, class Source>
auto remapped(const Space& space, const Source& source, const SpaceRemapOptions& options = {}) {
  const Field<typename Source::value_type, Space> target(space, "target");
  SpaceRemapper(space, source.space(), options)(target, source);
  return target;
}

// Independent values from 0 to 1.
template <class Space>
Field<double, Space> rough(const Space& space) {
  const Field<double, Space> field = noise<double>(space, 7);
  std::vector<double> values = AnyField(field).values();
  for (double& value : values) value = (value + 1) / 2;
  AnyField(field).set_values(values);
  return field;
}

OnSphere filled(const AnySphere& space, double (*function)(const LonLat<double>&)) {
  return make_field(space, function);
}

double one(const LonLat<double>&) { return 1; }
double wave(const LonLat<double>& point) {
  const XYZVector<double> p = unit_vector(point);
  return 2 + std::sin(2 * p[0] + p[1]) * p[2];
}
double land(const LonLat<double>& point) { return wave(point) > 2.2 ? 1 : 0; }
double sea(const LonLat<double>& point) { return 1 - land(point); }

AnySphere masked(const AnySphere& space, double (*is_active)(const LonLat<double>&)) {
  return space.with_mask(column_mask(filled(space, is_active) > 0));
}

double distance_from(const std::vector<double>& values, double constant) {
  return relative_error(values, std::vector<double>(values.size(), constant));
}

TEST(SpaceRemapper, KeepsTheIntegralOfAnyValuesBetweenAnyTwoSpheres) {
  const AnySphere spheres[] = {
      sphere_of(1),
      sphere_of(3, Quadrature::gauss(2), AreaCorrection::none),
      sphere_of(4, Quadrature::gauss(1), AreaCorrection::none),
      AnySphere(CubedSphere(3, 3, PanelMap::conformal), Quadrature::closed_uniform(3)),
      AnySphere(CubedSphere(3, 2, PanelMap::equidistant), Quadrature::uniform(2)),
      AnySphere(CubedSphere(3, 2, ElementMap::equiangular), Quadrature::gauss_lobatto(3))};
  for (const AnySphere& from : spheres) {
    const OnSphere source = rough(from);
    for (const AnySphere& to : spheres) {
      for (const SpaceRemapOptions& options : {high_order, monotone}) {
        const OnSphere target = remapped(to, source, options);
        EXPECT_NEAR(sum(target) / sum(source), 1, round_off) << to << from;
        if (to == from) {
          EXPECT_LT(relative_error(target, source), 1e-13) << to;
        }
      }
    }
  }
}

TEST(SpaceRemapper, KeepsAConstantAsFarAsTheAreasAllow) {
  const Quadrature lobatto = Quadrature::gauss_lobatto(3), gauss = Quadrature::gauss(2);
  for (SpaceRemapOptions options : {high_order, monotone}) {
    const auto error = [&](AreaCorrection correction) {
      const OnSphere source = filled(sphere_of(3, lobatto, correction), one);
      return distance_from(scalars(remapped(sphere_of(2, gauss, correction), source, options)), 1);
    };
    EXPECT_LT(error(AreaCorrection::bubble), 1e-13);
    EXPECT_GT(error(AreaCorrection::none), 1e-5);
    options.normalization = RemapNormalization::active_area;
    EXPECT_LT(error(AreaCorrection::none), 1e-14);
  }
}

TEST(SpaceRemapper, ConvergesAtOrderNqOrAtFirstOrderIfMonotone) {
  const auto order = [](int nq, const SpaceRemapOptions& options) {
    const auto error = [&](int scale) {
      const Quadrature nodes = Quadrature::gauss_lobatto(nq);
      const AnySphere from = sphere_of(3 * scale, nodes, AreaCorrection::none),
                      to = sphere_of(2 * scale, nodes, AreaCorrection::none);
      return relative_error(remapped(to, filled(from, wave), options), filled(to, wave));
    };
    return std::log2(error(3) / error(6));
  };
  for (const int nq : {2, 3, 4}) EXPECT_NEAR(order(nq, high_order), nq, 0.3);
  EXPECT_NEAR(order(3, monotone), 1, 0.3);
}

TEST(SpaceRemapper, KeepsTheBoundsOfAJumpOnlyIfMonotone) {
  const auto range = [](const SpaceRemapOptions& options, AreaCorrection correction) {
    const Quadrature nodes = Quadrature::gauss_lobatto(3);
    const std::vector<double> values = scalars(remapped(
        sphere_of(4, nodes, correction), filled(sphere_of(3, nodes, correction), land), options));
    return std::pair(*std::min_element(values.begin(), values.end()),
                     *std::max_element(values.begin(), values.end()));
  };
  EXPECT_LT(range(high_order, AreaCorrection::bubble).first, -0.01);
  const auto [least, greatest] = range(monotone, AreaCorrection::bubble);
  EXPECT_EQ(least, 0);
  EXPECT_NEAR(greatest, 1, 1e-13);
  EXPECT_EQ(range({true, RemapNormalization::active_area}, AreaCorrection::none),
            std::pair(0.0, 1.0));
}

TEST(SpaceRemapper, LandAndSeaAddUpToTheWhole) {
  const AnySphere air = sphere_of(2), surface = sphere_of(3, Quadrature::gauss_lobatto(3));
  const OnSphere rain = rough(air);
  for (const SpaceRemapOptions& options : {high_order, monotone}) {
    double fallen = 0;
    std::vector<double> covered(scalars(rain).size());
    for (const AnySphere& part : {masked(surface, land), masked(surface, sea)}) {
      const double received = sum(remapped(part, rain, options));
      fallen += received;

      const OnSphere flux = rough(part), arrived(air), share(air);
      const SpaceRemapper upward(air, part, options);
      upward(arrived, flux);
      EXPECT_NEAR(sum(arrived) / sum(flux), 1, round_off);
      upward.fill_active_share(share);
      const std::vector<double> shares = scalars(share);
      std::vector<double> lost = scalars(rain);
      for (std::size_t k = 0; k < shares.size(); ++k) {
        EXPECT_GE(shares[k], 0);
        covered[k] += shares[k];
        lost[k] *= shares[k];
      }
      AnyField(arrived).set_values(lost);
      if (options.monotone) {
        EXPECT_NEAR(sum(arrived) / received, 1, round_off);
      }
    }
    EXPECT_NEAR(fallen / sum(rain), 1, round_off);
    EXPECT_LT(distance_from(covered, 1), 1e-13);
  }
}

TEST(SpaceRemapper, AMeanOverTheActiveAreaKeepsAConstantAtACoastAndReadsNoMaskedColumn) {
  const AnySphere air = sphere_of(4), ocean = masked(sphere_of(3), sea);
  const OnSphere temperature(ocean), mean(air), share(air);
  std::vector<double> values = scalars(filled(ocean.without_mask(), sea));
  for (double& value : values) value = value > 0 ? 290 : std::nan("");
  AnyField(temperature).set_values(values);
  const SpaceRemapper upward(air, ocean, {false, RemapNormalization::active_area});
  upward(mean, temperature);
  upward.fill_active_share(share);
  std::vector<double> expected = scalars(share);
  EXPECT_GT(std::count(expected.begin(), expected.end(), 0.0), 0);
  for (double& value : expected) value = value > 0 ? 290 : 0;
  EXPECT_LT(relative_error(scalars(mean), expected), round_off);
}

TEST(SpaceRemapper, AWindCrossesThePolesOnEachLevelInEitherPrecisionAndAllocatesOnce) {
  const Levels levels(0, 1, 3);
  const ExtrudedSpace from(sphere_of(6), levels);
  const ExtrudedSpace to(SpectralSpace<float, 3>(CubedSphere(3, 7)), levels);
  const auto flow = [](const LonLatZ<double>& p) {
    return Flow<double>{p.z, tangential({p.lon, p.lat}, {{1, 2, 3 * p.z}})};
  };
  const auto source = make_field(from, flow);
  const auto exact = make_field(to, flow);
  const auto target = similar(exact);
  const SpaceRemapper remap(to, from);
  remap(target, source);
  // Quadratics on elements 0.22 radians wide: the cube of half that is 1.4e-3.
  EXPECT_LT(relative_error(target, exact), 1.4e-3);
  const Activity again = activity_of([&] { remap(target, source); });
  EXPECT_FALSE(again.kernels.empty());
  EXPECT_TRUE(again.allocations.empty());
  EXPECT_EQ(again.copies, 0);
}

TEST(SpaceRemapper, KeepsTheIntegralOverVolumesBetweenTwoTerrains) {
  const auto over = [](const AnySphere& sphere, double (*ground)(const LonLat<double>&)) {
    return ExtrudedSpace(sphere, Levels(0, 9, 4), linear_terrain(filled(sphere, ground)),
                         Depth::deep)
        .faces();
  };
  const auto from = over(sphere_of(2), wave), to = over(sphere_of(1), one);
  const auto source = rough(from);
  EXPECT_NEAR(sum(remapped(to, source)) / sum(source), 1, round_off);
  AnyField(source).set_values(std::vector<double>(scalars(source).size(), 5));
  EXPECT_LT(
      distance_from(scalars(remapped(to, source, {false, RemapNormalization::active_area})), 5),
      round_off);
}

TEST(SpaceRemapper, IsExactForThePolynomialsOfARectangleAndServesAList) {
  const auto plane = [](int across, int down, const Quadrature& nodes) {
    return Plane(Rectangle(Interval(0, 3, across), Interval::periodic(-1, 1, down)), nodes);
  };
  const Plane from = plane(3, 5, Quadrature::gauss(3)),
              to = plane(4, 2, Quadrature::gauss_lobatto(4));
  const auto quadratic = [](const XYPoint<double>& p) { return p.x * p.x * (p.y * p.y + p.y); };
  const FieldList<double, Plane> sources(from, 2), targets(to, 2);
  fill(sources[0], quadratic);
  AnyField(sources[1]).set_values(std::vector<double>(scalars(sources[0]).size(), 1));
  SpaceRemapper(to, from)(targets, sources);
  EXPECT_LT(error_against(targets[0], quadratic), round_off);
  EXPECT_LT(distance_from(scalars(targets[1]), 1), round_off);
}

// With one node, the remap is that of finite volumes.
TEST(SpaceRemapper, LinesMayOverlapInPartOrRoundAPeriod) {
  const auto means = [](const Interval& to, const Interval& from, const SpaceRemapOptions& how) {
    const Field<double, Line> source(Line(from, Quadrature::gauss(1)));
    AnyField(source).set_values({1, 2, 4});
    return scalars(remapped(Line(to, Quadrature::gauss(1)), source, how));
  };
  const Interval bounded(0, 3, 3), periodic = Interval::periodic(0, 3, 3);
  for (SpaceRemapOptions how : {high_order, monotone}) {
    EXPECT_LT(relative_error(means({0.5, 4.5, 4}, bounded, how), Values{1.5, 3, 2, 0}), round_off);
    EXPECT_LT(relative_error(means({-0.5, 1.5, 2}, periodic, how), Values{2.5, 1.5}), round_off);
    EXPECT_LT(
        relative_error(means(Interval::periodic(7.5, 10.5, 1), periodic, how), Values{7. / 3}),
        round_off);
    how.normalization = RemapNormalization::active_area;
    EXPECT_LT(relative_error(means({0.5, 4.5, 4}, bounded, how), Values{1.5, 3, 4, 0}), round_off);
  }
}

TEST(SpaceRemapper, MistakesAreNamed) {
  const AnySphere from = sphere_of(1), to = sphere_of(1, Quadrature::gauss(1));
  const Line line(Interval(0, 1, 1), Quadrature::gauss(1));
  EXPECT_ERROR(SpaceRemapper(to, line), "two spheres of one radius");
  EXPECT_ERROR(SpaceRemapper(to, AnySphere(CubedSphere(2, 1), to.quadrature())), "one radius");
  EXPECT_ERROR(SpaceRemapper(line, Line(Interval(1, 2, 1), to.quadrature())), "does not meet");
  EXPECT_ERROR(SpaceRemapper(line, point_space<double>(2)), "no spectral elements");

  const SpaceRemapper remap(to, from);
  const OnSphere a(to, "a"), b(from, "b");
  EXPECT_ERROR(remap(b, a), "the target \"b\"", "Give the target first");
  EXPECT_ERROR(remap(a, OnSphere(masked(from, land), "c")), "the source \"c\"", "masked");
  const Field<double, ExtrudedSpace<AnySphere>> deep(ExtrudedSpace(to, Levels(0, 1, 2)), "deep");
  EXPECT_ERROR(remap(deep, b), "\"deep\"", "the same levels");
  EXPECT_ERROR(remap.fill_active_share(deep), "without levels");
  using Covariant = Vector<double, basis::Covariant12>;
  const Field<Covariant, AnySphere> u(to, "u");
  EXPECT_ERROR(remap(u, b), "\"u\" has 2 components", "one type of value");
  EXPECT_ERROR(remap(u, noise<Covariant>(from, 1)), "to_local");
  using Slopes = UVVector<Dual<double>>;
  EXPECT_ERROR(remap(Field<Slopes, AnySphere>(to), noise<Slopes>(from, 1, "v")), "\"v\"",
               "dual numbers");
  using Stress = Tensor<double, basis::UV, basis::UV>;
  EXPECT_ERROR(remap(Field<Stress, AnySphere>(to), noise<Stress>(from, 1)), "Cartesian");
}

}  // namespace
}  // namespace gnomon::test
