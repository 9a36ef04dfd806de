// Users' functions of indices, on every kind of space.
#include "support/cells.hpp"
#include "support/tools.hpp"

namespace gnomon::test {
namespace {

struct Slope {
  template <class Grid, class C>
  GNOMON_INLINE auto operator()(int i, int j, int k, const Grid& grid, const C& c) const {
    return (c(i, j, k) - c(i - 1, j, k)) / grid.dx(i);
  }
};

struct PackedSlope {
  static constexpr int reach = 1;
  static constexpr bool accepts_packs = true;

  template <class K, class Grid, class C>
  GNOMON_INLINE auto operator()(int i, int j, K k, const Grid& grid, const C& c) const {
    return (c(i, j, k) - c(i, j, k - 1)) / grid.dz(k);
  }
};

TEST(UserKernel, IsAnOperandAtItsLocation) {
  const Cells grid = uneven(false);
  const auto c = noise<double>(grid, 1);
  const auto along_x = kernel(grid.at(loc::fcc), Slope{}, 2 * c);
  const auto along_z = kernel(grid.at(loc::ccf), PackedSlope{}, c);
  EXPECT_LE(relative_error(evaluate(along_x), evaluate(2 * ddx(c))), 1e-15);
  EXPECT_LE(relative_error(evaluate(ddx(along_x) + ddz(along_z)),
                           evaluate(2 * ddx(ddx(c)) + ddz(ddz(c)))),
            1e-14);
  const auto inside = kernel(grid.at(loc::fcf), Slope{}, along_z);
  EXPECT_LE(relative_error(evaluate(inside), evaluate(ddx(ddz(c)))), 1e-14);
  c *= 2;
  EXPECT_LE(relative_error(evaluate(inside), evaluate(ddx(ddz(c)))), 1e-14);
}

template <class F>
struct Forcing {
  F field;
  int power;
  std::string host_only_note;

  struct View {
    DeviceView<F> field;
    int power;
  };
  View device_view() const { return {gnomon::device_view(field), power}; }
};

struct Gather {
  template <class Grid, class Number, class Nested>
  GNOMON_INLINE auto operator()(int i, int j, int k, const Grid& grid, Number number,
                                const Nested& nested) const {
    static_assert(std::is_same_v<Number, float>, "Reals take the kernel's precision.");
    const auto& forcing = get<0>(get<1>(nested));
    return number * grid.x(i) + get<0>(nested)(i, j, k) +
           forcing.power * forcing.field(i + 1, j, k) + get<1>(get<1>(nested));
  }
};

TEST(UserKernel, AdaptsNumbersStructsAndNestedTuples) {
  const auto grid = cube<float>();
  const auto a = make_field(grid, 1, "a"), b = make_field(grid, 10, "b"), result = similar(a);
  const Forcing<std::decay_t<decltype(b)>> forcing{b, 3, "a string that stays on the host"};
  const auto total = kernel(grid, Gather{}, 0.5, std::tuple(a + a, tuple_of(forcing, 100.0)));
  EXPECT_LE(error_against(evaluate(total), [](auto p) { return p.x / 2 + 132; }), epsilon<float>);
  const Activity activity = activity_of([&] { assign(result, total); });
  EXPECT_EQ(activity.kernels.size(), 1U);
  EXPECT_TRUE(activity.allocations.empty());
  assign(b, 20);
  EXPECT_LE(error_against(evaluate(total), [](auto p) { return p.x / 2 + 162; }), epsilon<float>);
  EXPECT_ERROR(assign(b, total), "\"b\"", "is also read at other points");
  EXPECT_ERROR(kernel(cube<float>(5), Slope{}, a), "\"a\"");
  EXPECT_ERROR(kernel(cube<double>(), Slope{}, a), "Float32", "change_precision");
}

struct ColumnIntegral {
  static constexpr int reach = 0;

  template <class Grid, class F>
  GNOMON_INLINE double operator()(int i, int j, const Grid& grid, const F& f) const {
    double total = 0;
    for (int k = 0; k < grid.nz; ++k) total += f(i, j, k) * grid.dz(k);
    return total;
  }

  template <class Space, class F>
  GNOMON_INLINE double operator()(int i, int j, Index element, const Space& space,
                                  const F& f) const {
    double total = 0;
    for (int level = 0; level < space.levels; ++level) total += f(level, i, j, element);
    return total;
  }
};

TEST(UserKernel, RunsByColumnOnAGrid) {
  const Cells grid = uneven(true);
  const auto f = make_field(grid, [](auto p) { return p.x * p.z; });
  const auto total = column_kernel(grid, ColumnIntegral{}, 2 * f);
  EXPECT_LE(error_against(evaluate(total), [](auto p) { return 9 * p.x; }), 1e-15);
  EXPECT_LE(error_against(evaluate(f + total), [](auto p) { return p.x * (p.z + 9); }), 1e-15);
  EXPECT_ERROR(assign(f, f - total), "is also read on other levels");
}

struct AtNode {
  template <class Space, class F>
  GNOMON_INLINE double operator()(int i, int j, Index element, const Space& space,
                                  const F& f) const {
    return f(i, j, element) * space.point(i, j, element).x;
  }

  template <class Space, class F, class Surface>
  GNOMON_INLINE double operator()(int level, int i, int j, Index element, const Space& space,
                                  const F& f, const Surface& surface) const {
    return f(space.levels - 1 - level, i, j, element) + surface(i, j, element);
  }
};

using Box = SpectralSpace<double, 4, Rectangle>;

Box box() { return Box(Rectangle(Interval(0, 3, 3), Interval(0, 2, 2))); }

TEST(UserKernel, RunsByPointOnASpectralSpace) {
  const auto f = make_field(
      box(), [](auto p) { return p.x * p.y; }, "f");
  EXPECT_LE(error_against(evaluate(kernel(box(), AtNode{}, f + 1)),
                          [](auto p) { return (p.x * p.y + 1) * p.x; }),
            1e-15);
  // The Laplacian of x^2 y is 2 y.
  const auto curvature = div(grad(kernel(box(), AtNode{}, f)));
  EXPECT_LE(error_against(evaluate(curvature), [](auto p) { return 2 * p.y; }), 1e-12);
  const auto outer = kernel(box(), AtNode{}, curvature);
  EXPECT_LE(error_against(evaluate(outer), [](auto p) { return 2 * p.x * p.y; }), 1e-12);
  f *= 2;
  EXPECT_LE(error_against(evaluate(outer), [](auto p) { return 4 * p.x * p.y; }), 1e-12);
  EXPECT_ERROR(assign(f, kernel(box(), AtNode{}, f)), "\"f\"", "is also read at other points");
}

TEST(UserKernel, RunsByPointAndByColumnOnAnExtrudedSpace) {
  const ExtrudedSpace air(box(), Levels(0, 70, 70));
  const auto x = make_field(box(), [](auto p) { return p.x; });
  const auto f = make_field(air.faces(), [](auto p) { return p.z * p.z / 2; });
  const auto flipped = kernel(air, AtNode{}, interp_f2c(height(air.faces())), x);
  EXPECT_LE(error_against(evaluate(flipped), [](auto p) { return 70 - p.z + p.x; }), 1e-15);
  EXPECT_LE(
      error_against(evaluate(interp_f2c(kernel(air.faces(), AtNode{}, height(air.faces()), x))),
                    [](auto p) { return 70 - p.z + p.x; }),
      1e-15);
  EXPECT_ERROR(column_kernel(ExtrudedSpace(box(), Levels(0, 1, 90)), ColumnIntegral{}, f),
               "different spaces");
  // The sum of n^2 / 2 up to 70.
  const auto total = column_kernel(air.faces(), ColumnIntegral{}, f);
  EXPECT_LE(error_against(evaluate(total + x), [](auto p) { return 70.0 * 71 * 141 / 12 + p.x; }),
            1e-15);
}

}  // namespace
}  // namespace gnomon::test
