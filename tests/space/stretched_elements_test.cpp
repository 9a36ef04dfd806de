// Horizontal elements of unequal sizes: their metric, their files and their remaps.
#include <gnomon/remap/space_remapper.hpp>
#include <gnomon/remap/state_mapper.hpp>

#include "support/editor.hpp"
#include "support/fields.hpp"
#include "support/files.hpp"

namespace gnomon::test {
namespace {

Rectangle uneven_mesh() {
  return {Interval::periodic({0, 1, 3, 7}), Interval::from_edges({-2, 1, 1.5, 2}, "low", "high")};
}

// Its integral over that mesh is 7^3 / 3 * 4.
double bowl(const XYPoint<double>& p) { return p.x * p.x * (1 + p.y); }
constexpr double bowl_integral = 343.0 / 3 * 4;

Field<double, Plane> filled(const Plane& space, double (*function)(const XYPoint<double>&)) {
  return make_field(space, function, "f");
}

TEST(StretchedElements, HaveTheirEdgesAndAreOtherMeshes) {
  const Stretching rule = Stretching::tanh(0.5);
  const Interval line(0, 10, 5, rule), even(0, 10, 5), mirrored(0, 10, 5, rule.from_top());
  EXPECT_EQ(line.edges(), Levels(0, 10, 5, rule).faces());
  EXPECT_NEAR(point_in(line, 0, 0).x, 0.25, 1e-14);
  EXPECT_EQ(line, Interval::from_edges(line.edges()));
  EXPECT_EQ(Interval::periodic(0, 10, 5, rule), Interval::periodic(line.edges()));
  EXPECT_EQ(even, Interval(0, 10, 5, Stretching::uniform()));
  EXPECT_FALSE(Interval::from_edges({0, 0.1, 0.2, 0.3}).is_stretched());
  for (const Interval& other : {even, mirrored}) {
    EXPECT_FALSE(line == other);
    EXPECT_FALSE(Rectangle(even, line) == Rectangle(even, other));
    EXPECT_NE(line.description(), other.description());
  }
  EXPECT_ERROR(Interval::from_edges({0, 2, 2}), "rising", "edge 2 at 2");
  EXPECT_ERROR(Interval::from_edges({0, std::nan(""), 2}), "finite");
  EXPECT_ERROR(Interval::periodic(Values{}), "elements, not 0");
  EXPECT_ERROR(Interval(0, 1, Index{1} << 30, rule), "1 to 1000000");
  EXPECT_ERROR(Interval(1, 0, 3, rule), "Interval: the ends");
  EXPECT_ERROR(line.edge(6), "no edge 6");
}

TEST(StretchedElements, IntegrateAndDifferentiateAPolynomialExactly) {
  const auto f = filled({uneven_mesh(), Quadrature::gauss_lobatto(3)}, bowl);
  EXPECT_NEAR(sum(f), bowl_integral, 1e-12);
  const auto slope = materialize(grad(f));
  EXPECT_LT(error_against(slope,
                          [](auto p) {
                            return UVVector<double>{{2 * p.x * (1 + p.y), p.x * p.x}};
                          }),
            1e-14);
  // The bowl jumps where x wraps round, between elements of widths 4 and 1.
  dss(f);
  EXPECT_NEAR(sum(f), bowl_integral, 1e-12);
}

TEST(StretchedElements, ComeBackFromBothFormatsAndFitNoOtherMesh) {
  const Folder folder;
  const std::string path = folder / "s.hdf5";
  const Quadrature nodes = Quadrature::gauss_lobatto(3);
  const Rectangle both = uneven_mesh(), even(Interval::periodic(0, 7, 3), Interval(-2, 2, 3));
  for (const FileFormat format : {FileFormat::climacore, FileFormat::gnomon}) {
    for (const Rectangle& mesh :
         {both, Rectangle(both.x(), even.y()), Rectangle(even.x(), both.y())}) {
      const auto f = filled({mesh, nodes}, bowl);
      write_state(path, f, {}, {format});
      const StateFile file(path);
      EXPECT_TRUE(file.mesh("f") == AnyMesh(mesh));
      const Field<double, Plane> found(f.space(), "f");
      file.read(found);
      EXPECT_EQ(scalars(found), scalars(f));
      EXPECT_THROW(file.read(filled({even, nodes}, bowl)), SpaceMismatch);
    }
  }
  {
    // A reader that knows only equal elements does not know this word.
    Editor file(path);
    EXPECT_EQ(file.text("space", "mesh"), "stretched_rectangle");
    EXPECT_EQ(file.values("space/y_edges"), both.y().edges());
    file.set("space", "y_elements", 4);
  }
  EXPECT_ERROR(StateFile(path), "y_edges");
}

TEST(StretchedElements, AreRemappedToMapsByEveryMethod) {
  const auto ramp = [](const XYPoint<double>& p) { return p.x * (3 + p.y); };
  // These lie between the outermost Gauss nodes, and some between those of two elements.
  const MapGrid inner = MapGrid::plane(MapAxis::even(0.3, 6, 41), MapAxis::even(-1.3, 1.85, 29));
  for (const Quadrature& nodes : {Quadrature::gauss_lobatto(3), Quadrature::gauss(2)}) {
    const auto f = filled({uneven_mesh(), nodes}, ramp);
    Values expected(inner.size());
    for (std::size_t k = 0; k < inner.size(); ++k) expected[k] = ramp(inner.point(k));
    for (const RemapMethod method :
         {RemapMethod::spectral, RemapMethod::bilinear, RemapMethod::conservative})
      EXPECT_LT(relative_error(Remapper(f, inner, method)(f)[0].values, expected), 1e-14);
  }
  EXPECT_EQ(grid_over(uneven_mesh(), Quadrature::gauss(2)).x().edges,
            (Values{0, 0.5, 1, 2, 3, 5, 7}));
}

TEST(StretchedElements, AreRemappedToOtherSpaces) {
  const Quadrature nodes = Quadrature::gauss_lobatto(3);
  const Plane planes[] = {
      {uneven_mesh(), nodes},
      {Rectangle(Interval::periodic(0, 7, 4), Interval(-2, 2, 2)), nodes},
      {Rectangle(Interval(0, 7, 9, Stretching::tanh(0.01)), Interval::from_edges({-2, -1.9, 2})),
       Quadrature::gauss(3)}};
  const Plane shifted(Rectangle(Interval::periodic({-9, -8.5, -4, -2}), Interval(-2, 2, 1)), nodes);
  for (const Plane& from : planes) {
    const auto source = filled(from, bowl);
    for (const Plane& to : planes) {
      const Field<double, Plane> target(to);
      SpaceRemapper(to, from)(target, source);
      EXPECT_LT(relative_error(target, filled(to, bowl)), 1e-13) << to << from;
    }
    for (const bool monotone : {false, true}) {
      const Field<double, Plane> target(shifted);
      SpaceRemapper(shifted, from, {monotone})(target, source);
      EXPECT_NEAR(sum(target) / bowl_integral, 1, 1e-14) << from;
    }
  }
}

TEST(LengthScales, AreThoseOfTheMeanElement) {
  EXPECT_DOUBLE_EQ(element_length_scale(uneven_mesh().x()), 7.0 / 3);
  EXPECT_DOUBLE_EQ(element_length_scale(CubedSphere(2, 5)), std::sqrt(16 * math::pi / 150));
  const double element = std::sqrt(28.0 / 9);
  const Plane shared(uneven_mesh(), Quadrature::gauss_lobatto(4));
  EXPECT_DOUBLE_EQ(node_length_scale(shared), element / 3);
  EXPECT_DOUBLE_EQ(node_length_scale(Plane(uneven_mesh(), Quadrature::gauss(4))), element / 4);
  EXPECT_ERROR(element_length_scale(Interval::points(3)), "no spectral elements");
}

}  // namespace
}  // namespace gnomon::test
