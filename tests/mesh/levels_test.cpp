// Levels and their stretchings.
#include <cmath>
#include <gnomon/mesh/levels.hpp>

#include "support/errors.hpp"

namespace gnomon::test {
namespace {

TEST(Levels, EachStretchingFollowsItsDefinitionFromAnyHeight) {
  const double bottom = -250, depth = 30000;
  const int cells = 40;
  const auto faces_of = [&](const Stretching& rule) {
    std::vector<double> faces = Levels(bottom, bottom + depth, cells, rule).faces();
    EXPECT_EQ(faces.front(), bottom);
    EXPECT_EQ(faces.back(), bottom + depth);
    const std::vector<double> mirrored =
        Levels(bottom, bottom + depth, cells, rule.from_top()).faces();
    for (int k = 0; k <= cells; ++k) {
      EXPECT_NEAR(bottom + depth - mirrored[cells - k], faces[k] - bottom, 1e-10);
    }
    return faces;
  };
  const auto even = faces_of(Stretching::uniform()),
             exponential = faces_of(Stretching::exponential(7500));
  const auto general = faces_of(Stretching::generalized_exponential(30, 3000));
  const auto tanh = faces_of(Stretching::tanh(30));
  EXPECT_NEAR(general[1] - general[0], 30, 1e-10);
  EXPECT_NEAR(general[cells] - general[cells - 1], 3000, 1e-8);
  EXPECT_NEAR(tanh[1] - tanh[0], 30, 1e-10);
  // With t = tanh(g / 2), the middle face has 1 - eta = (1 + t^2) / 2.
  const double g = 2 * std::atanh(std::sqrt(1 - 2 * (tanh[cells / 2] - bottom) / depth));
  for (int k = 0; k <= cells; ++k) {
    const double zeta = 1.0 * k / cells;
    EXPECT_NEAR(even[k], bottom + 750 * k, 1e-10);
    EXPECT_NEAR((1 - std::exp((bottom - exponential[k]) / 7500)) / (1 - std::exp(-4.0)), zeta,
                1e-14);
    EXPECT_NEAR((tanh[k] - bottom) / depth, 1 - std::tanh(g * (1 - zeta)) / std::tanh(g), 1e-12);
  }
}

TEST(Levels, CellsOfTheMeanSizeAreUniform) {
  for (const auto& rule : {Stretching::tanh(2), Stretching::generalized_exponential(2, 2)}) {
    EXPECT_NEAR(Levels(0, 10, 5, rule).faces()[2], 4, 1e-12);
  }
}

TEST(Levels, BadInputNamesTheCause) {
  EXPECT_ERROR(Levels(0, 1, 0), "1 to 1000000 cells, not 0");
  EXPECT_ERROR(Levels(0, -2, 4), "rising", "from_top");
  EXPECT_ERROR(Levels(0, NAN, 4), "finite");
  EXPECT_ERROR(Levels::from_faces({0, 2, 2}), "face 1 is at 2 and face 2 at 2");
  EXPECT_ERROR(Levels::from_faces({}), "not 0");
  EXPECT_ERROR(Stretching::exponential(-1), "scale height must be positive");
  EXPECT_ERROR(Levels(0, 10, 5, Stretching::tanh(3)), "thicker than the mean of 2");
  EXPECT_ERROR(Levels(0, 10, 5, Stretching::generalized_exponential(1, 1.5)), "coarsest cell, 1.5");
  EXPECT_ERROR(Levels(0, 10, 2, Stretching::generalized_exponential(1, 9)), "at least 3 cells");
}

TEST(Levels, ATruncatedColumnKeepsItsCountAndItsEndCells) {
  const std::vector<double> found =
      Levels::from_faces({5, 6, 8, 12, 20, 36, 68}).truncated(33).faces();
  ASSERT_EQ(found.size(), 6U);
  EXPECT_EQ(found[0], 5);
  EXPECT_NEAR(found[1], 6, 1e-12);
  EXPECT_NEAR(found[4], 33 - 16, 1e-12);
  EXPECT_EQ(found[5], 33);

  // No stretching fits the end cells of these four under that top.
  const Levels steep(0, 45000, 10, Stretching::tanh(30));
  EXPECT_NEAR(steep.truncated(400).faces()[1], 30 * 400 / steep.faces()[4], 1e-10);

  const Levels even(0, 10, 10);
  EXPECT_EQ(even.truncated(10), even);
  EXPECT_EQ(even.truncated(3.5), Levels(0, 3.5, 4));
  EXPECT_EQ(even.periodic().truncated(0.5), Levels(0, 0.5, 1).periodic());
  EXPECT_EQ(Levels::from_faces({0, 4, 6, 8, 9}).truncated(7),
            Levels::from_faces({0, 3.5, 5.25, 7}));
  for (const double top : {0.0, 11.0, std::nan("")}) EXPECT_ERROR(even.truncated(top), "new top");
}

}  // namespace
}  // namespace gnomon::test
