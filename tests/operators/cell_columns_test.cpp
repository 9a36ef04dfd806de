// What a rectilinear grid shares with the other spaces: solves, scans, levels, vector calculus and
// staging.
#include "support/cells.hpp"
#include "support/tools.hpp"

namespace gnomon::test {
namespace {

using Scalars = Field<double, Cells>;

/// Their columns fill no pack, and their rows no tile. Some have flat directions.
template <class T = double>
std::vector<RectilinearGrid<T>> awkward_grids() {
  const GridAxis flat = GridAxis::flat(), ring = GridAxis::periodic(0, 1, 3);
  return {uneven<T>(true),
          uneven<T>(false),
          {ring, flat, GridAxis::bounded(0, 1, 150)},
          {flat, GridAxis::bounded(0, 1, 5), GridAxis::bounded(0, 1, 2)},
          {GridAxis::bounded(0, 1, 37), GridAxis::periodic(0, 1, 35), flat},
          line_along<T>(dir::x)};
}

template <class T>
void check_band_solve(const RectilinearGrid<T>& grid) {
  const auto matrix = noise<Tridiagonal<T>>(grid, 1);
  matrix.component(1) += 3;
  const auto wanted = noise<T>(grid, 2), rhs = similar(wanted);
  const auto rows = host_mirror(matrix);
  const auto values = host_mirror(wanted);
  const HostMirror<T, RectilinearGrid<T>> product(grid);
  const int levels = grid.count(dir::z);
  for (int n = 0; n < grid.node_count(); ++n) {
    const int k = n % levels, i = n / levels % grid.count(dir::x),
              j = n / levels / grid.count(dir::x);
    const Tridiagonal<T> row = rows(i, j, k);
    T total = 0;
    for (int m = std::max(k - 1, 0); m < std::min(k + 2, levels); ++m)
      total += row[m - k] * values(i, j, m);
    product.view().data()[n] = total;
  }
  product.copy_to(rhs);
  const auto found = on_both_schedules([&] {
    auto x = copy(rhs);
    solve(x, matrix, x);
    return x;
  });
  EXPECT_LE(relative_error(found, wanted), 8 * epsilon<T>) << grid;
}

TEST(CellColumns, SolveABandSystem) {
  for (const Cells& grid : awkward_grids()) {
    if (grid.axis(dir::z).is_bounded()) check_band_solve(grid);
  }
  check_band_solve(uneven<float>(true));
  const Scalars x = make_field(line_along(dir::z), [](auto p) { return p.z; }), y = similar(x);
  // The rows of this matrix sum to 2 z plus 0.5, -0.5 and -1.
  fill(y, [](auto p) { return 3 * (2 * p.z + (p.z < 1 ? 0.5 : (p.z < 3 ? -0.5 : -1))); });
  solve(y, tridiagonal(-1, 2 * x, 0.5), y);
  EXPECT_TRUE(holds(y, {3, 3, 3}));
  const auto ring = make_field(uneven(false), 1);
  EXPECT_ERROR(solve(ring, make_field(ring.space(), Tridiagonal<double>{{1, 4, 1}}), ring),
               "periodic");
}

// The midpoint rule is exact for what is linear.
TEST(CellColumns, IntegrateFromEitherEnd) {
  for (const Cells& grid : awkward_grids()) {
    if (!grid.axis(dir::z).is_bounded()) continue;
    const double top = grid.axis(dir::z).cells().top();
    const Scalars f = make_field(grid, [](auto p) { return 2 * p.z + p.x - p.y; });
    const auto primitive = [](auto p, double z) { return z * (z + p.x - p.y); };
    const auto from = [&](ScanDirection direction) {
      return on_both_schedules([&] {
        auto result = make_field(grid.at(loc::ccf), 0);
        indefinite_integral(result, f, 1, direction);
        return result;
      });
    };
    EXPECT_LE(error_against(on_both_schedules([&] { return column_integral(f); }),
                            [&](auto p) { return primitive(p, top); }),
              1e-14);
    EXPECT_LE(error_against(from(ScanDirection::up), [&](auto p) { return 1 + primitive(p, p.z); }),
              1e-14);
    EXPECT_LE(error_against(from(ScanDirection::down),
                            [&](auto p) { return 1 + primitive(p, top) - primitive(p, p.z); }),
              1e-14);
  }
}

struct AppendDigit {
  GNOMON_INLINE float operator()(float number, float digit) const { return 10 * number + digit; }
};

TEST(CellColumns, ScanAndReduceAStencil) {
  const auto grid = line_along<float>(dir::z);
  const auto w = make_field(grid.at(loc::ccf), [](auto p) { return p.z; });
  const auto digits = difference<dir::z>(w);
  const auto scanned = make_field(grid, 0);
  column_scan(scanned, AppendDigit{}, 0, digits, ScanDirection::down);
  EXPECT_TRUE(holds(scanned, {421, 42, 4}));
  const auto last = make_field(grid.reduced<dir::z>(), 0);
  column_reduce(last, AppendDigit{}, 9, digits);
  EXPECT_TRUE(holds(last, {9124}));
}

TEST(CellColumns, ALevelSpreadsUpEachColumn) {
  const Cells grid = uneven(true);
  const auto w = make_field(grid.at(loc::ccf), [](auto p) { return p.x * p.z + p.y; });
  EXPECT_LE(inner_error(
                w - level(w, 19), [](auto p) { return p.x * (p.z - 3); }, 0),
            1e-15);
  EXPECT_LE(error_against(evaluate(level(ddz(w), 18)), [](auto p) { return p.x; }), 1e-14);
  EXPECT_ERROR(level(w, 20), "levels 0 to 19, not 20");
  EXPECT_ERROR(assign(w, w - level(w, 0)), "also read on other levels");
}

TEST(CellCalculus, IsExactForLowPowers) {
  const Cells grid = cube(6);
  const Scalars f =
      make_field(grid, [](auto p) { return p.x * p.x + 2 * p.y * p.y + 3 * p.z * p.z; });
  EXPECT_LE(inner_error(laplacian(f), everywhere(12)), 1e-13);
  const auto velocity = make_velocity(grid), slope = make_velocity(grid);
  assign(slope, grad(f));
  EXPECT_LE(inner_error(get<0>(slope), [](auto p) { return 2 * p.x; }), 1e-14);
  EXPECT_LE(inner_error(get<1>(slope), [](auto p) { return 4 * p.y; }), 1e-14);
  EXPECT_LE(inner_error(get<2>(slope), [](auto p) { return 6 * p.z; }), 1e-14);
  fill(get<0>(velocity), [](auto p) { return p.x + 2 * p.y + 3 * p.z; });
  fill(get<1>(velocity), [](auto p) { return 7 * p.x + 3 * p.y + 5 * p.z; });
  fill(get<2>(velocity), [](auto p) { return -p.x + 6 * p.y + 2 * p.z; });
  EXPECT_LE(inner_error(div(velocity), everywhere(6)), 1e-14);
  EXPECT_LE(inner_error(get<0>(curl(velocity)), everywhere(1)), 1e-13);
  EXPECT_LE(inner_error(get<1>(curl(velocity)), everywhere(4)), 1e-14);
  EXPECT_LE(inner_error(get<2>(curl(velocity)), everywhere(5)), 1e-14);
}

TEST(CellReductions, FindExtremaAlongAnyAxes) {
  const auto f = make_field(uneven(true).at(loc::fff), [](auto p) { return p.x - p.y + 2 * p.z; });
  const auto error = [](const auto& make, const auto& exact) {
    return error_against(on_both_schedules(make, 0), exact);
  };
  EXPECT_LE(error([&] { return max<dir::x>(f); }, [](auto p) { return 1 - p.y + 2 * p.z; }), 1e-15);
  EXPECT_LE(error([&] { return min<dir::y>(f); }, [](auto p) { return p.x - 2 + 2 * p.z; }), 1e-15);
  EXPECT_LE(error([&] { return max<dir::y, dir::z>(f); }, [](auto p) { return p.x + 6; }), 1e-15);
  fill(f, [](auto p) { return p.x == 0 && p.z == 0 ? NAN : -1; });
  const auto greatest = host_mirror(max<dir::y, dir::z>(f));
  EXPECT_TRUE(std::isnan(greatest(0, 0, 0)));
  EXPECT_EQ(greatest(1, 0, 0), -1);
}

TEST(CellReductions, LazyOnesFollowTheirField) {
  const Scalars c = make_field(line_along(dir::x), [](auto p) { return 2 * p.x - 1; });
  const auto once = average<dir::x>(c);
  const auto eddies = c - lazy_average<dir::x>(c);
  const auto total = lazy_integral<dir::x>(c * c);
  EXPECT_TRUE(holds(eddies, {-6, -3, 3}));
  c *= 2;
  EXPECT_TRUE(holds(once, {6}));
  EXPECT_TRUE(holds(eddies, {-12, -6, 6}));
  EXPECT_TRUE(holds(total, {2 * 36 + 4 * 324}));
  assign(c, eddies);
  EXPECT_TRUE(holds(c, {-12, -6, 6}));
  EXPECT_EQ(sum(total), 144 + 2 * 36 + 4 * 36);
}

using CallersView = Kokkos::View<double****, Kokkos::LayoutLeft, MemorySpace>;

TEST(CellFields, WrapACallersMemory) {
  const Cells grid = uneven(false);
  const Scalars own = make_field(grid, scramble(1));
  const CallersView padded("padded", 25, 1, 13, 11), bare("bare", 19, 1, 7, 5);
  const Scalars with_halo(grid, padded), without(grid, bare);
  assign(tie(with_halo, without), own, own);
  const double corner = scramble(1)(grid.point(6, 4, 18));
  EXPECT_EQ(Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace{}, padded)(21, 0, 9, 7), corner);
  EXPECT_EQ(Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace{}, bare)(18, 0, 6, 4), corner);
  EXPECT_EQ(scalars(evaluate(laplacian(with_halo))), scalars(evaluate(laplacian(own))));
  EXPECT_EQ(sum(without), sum(own));

  Kokkos::deep_copy(padded, 2.0);
  EXPECT_EQ(inner_error(laplacian(with_halo), everywhere(0), 0), 0);
  EXPECT_ERROR(materialize(laplacian(without)), "\"bare\"", "no room for a halo");
  EXPECT_ERROR(Scalars(grid, CallersView("short", 18, 1, 7, 5)), "\"short\"", "with its halo");
}

// Whole numbers leave no rounding, so no contraction of a product and a sum can change a bit.
template <class T>
void check_staging(const RectilinearGrid<T>& grid) {
  const auto c = make_field(grid, [](auto p) { return std::round(4 * scramble(1)(p)); });
  const auto twice = [](const auto& x) {
    return difference<dir::x>(difference<dir::x>(x)) - difference<dir::y>(difference<dir::y>(x)) +
           interp<dir::z>(interp<dir::z>(x));
  };
  const auto inner = shared(c * c);
  const auto outer = shared(twice(inner));
  const auto stored = materialize(c * c), expected = materialize(twice(stored));
  const auto expected_again = materialize(twice(expected) + stored);
  for (const Schedule schedule : {Schedule::cpu, Schedule::gpu}) {
    const ScheduleScope scope(schedule);
    const auto found = similar(c), found_again = similar(c);
    const auto work = [&] { assign(tie(found, found_again), outer, twice(outer) + inner); };
    work();
    EXPECT_EQ(scalars(found), scalars(expected)) << grid;
    EXPECT_EQ(scalars(found_again), scalars(expected_again)) << grid;
    EXPECT_EQ(activity_of(work).kernels.size(), 1U);
  }
}

TEST(CellStages, GiveTheBitsOfStoredValues) {
  for (const Cells& grid : awkward_grids()) check_staging(grid);
  for (const auto& grid : awkward_grids<float>()) check_staging(grid);
}

/// That of Fick's law.
template <bool IsCostly>
struct DownGradient {
  static constexpr int reach = 1;
  static constexpr bool accepts_packs = true, keeps_within_reach = true, is_costly = IsCostly;

  template <int D, class K, class Grid, class C>
  GNOMON_INLINE auto operator()(Along<D>, GridIndex<K> p, const Grid& grid, const C& c) const {
    return -derivative_at<D>(c, p, grid);
  }
};

TEST(CellStages, TheConvergenceOfFicksFluxIsTheLaplacian) {
  for (const Cells& grid : {uneven(true), uneven(false), line_along(dir::x), line_along(dir::z)}) {
    const auto c = make_field(grid, scramble(1));
    const auto expected = evaluate(laplacian(c));
    const auto staged = flux_convergence(grid, DownGradient<true>{}, c);
    EXPECT_LE(relative_error(evaluate(staged), expected), 1e-14);
    EXPECT_LE(relative_error(evaluate(staged + staged * 0), expected), 1e-14);
    EXPECT_LE(relative_error(evaluate(flux_convergence(grid, DownGradient<false>{}, c)), expected),
              1e-14);
  }
  const auto c = make_field(uneven(false), scramble(1));
  EXPECT_LE(relative_error(evaluate(ddx(flux_convergence(c.space(), DownGradient<true>{}, c))),
                           evaluate(ddx(evaluate(laplacian(c))))),
            1e-14);
}

TEST(CellStages, ServeSumsAndScans) {
  for (const Cells& grid : awkward_grids()) {
    const Scalars c = make_field(grid, scramble(1));
    const auto staged = at(loc::ccc, ddx(shared(c * c)));
    const Scalars stored = materialize(at(loc::ccc, ddx(materialize(c * c))));
    for (const Schedule schedule : {Schedule::cpu, Schedule::gpu}) {
      const ScheduleScope scope(schedule);
      EXPECT_NEAR(norm_l2(staged), norm_l2(stored), 1e-14 * norm_l2(stored));
      EXPECT_LE(relative_error(column_integral(staged), column_integral(stored)), 1e-13);
    }
  }
}

}  // namespace
}  // namespace gnomon::test
