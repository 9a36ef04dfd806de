// A user's function on a rectilinear grid reads what is up to date, or the kernel throws.
#include "support/cells.hpp"

namespace gnomon::test {
namespace {

template <int Reach>
struct Shifted {
  static constexpr int reach = Reach;
  int di, dk;

  template <class Grid, class C>
  GNOMON_INLINE double operator()(int i, int j, int k, const Grid&, const C& c) const {
    return c(i + di, j, k + dk);
  }
};
using Undeclared = Shifted<unknown_reach>;

// Its sum is 8 times the mean of x, times a height of 20.
Field<double, Cells> sawtooth() {
  const Cells grid(GridAxis::periodic(0, 8, 8), GridAxis::flat(), GridAxis::bounded(0, 20, 20));
  return make_field(
      grid, [](auto p) { return p.x; }, "c");
}
constexpr double total = 640;

class StrayReads : public testing::Test {
 protected:
  void SetUp() override {
    if (!detail::device_is_host) GTEST_SKIP() << "A GPU stops the program where a CPU throws.";
  }
};

TEST_F(StrayReads, AFunctionKeepsToItsReachAndTheHalo) {
  for (const Schedule schedule : {Schedule::cpu, Schedule::gpu}) {
    const ScheduleScope scope(schedule);
    const auto c = sawtooth();
    const Cells& grid = c.space();
    EXPECT_EQ(sum(kernel(grid, Shifted<1>{1, -1}, c)), total);
    EXPECT_ERROR(sum(kernel(grid, Shifted<1>{2, 0}, c)), "\"c\" at i = 9", "-1 to 8", "reach");
    EXPECT_ERROR(sum(kernel(grid, Shifted<1>{0, -2}, c)), "\"c\" at k = -2");
    EXPECT_EQ(sum(kernel(grid, Undeclared{-3, 3}, c)), total);
    EXPECT_ERROR(sum(kernel(grid, Undeclared{4, 0}, c)), "\"c\" at i = 11", "halo");
    EXPECT_ERROR(sum(kernel(grid, Undeclared{0, 1000000}, c)), "\"c\" at k = ");
  }
}

TEST_F(StrayReads, StencilsAboveAndBelowAFunctionUseUpItsHalo) {
  const auto c = sawtooth();
  const Cells& grid = c.space();
  const auto smooth = interp<dir::x>(interp<dir::x>(c));
  EXPECT_EQ(sum(kernel(grid, Undeclared{2, 0}, smooth)), total);
  EXPECT_ERROR(sum(kernel(grid, Undeclared{3, 0}, smooth)), "\"c\" at i = 10");
  EXPECT_EQ(sum(interp<dir::x>(kernel(grid, Undeclared{-2, 0}, c))), total);
  EXPECT_ERROR(sum(interp<dir::x>(kernel(grid, Undeclared{-3, 0}, c))), "\"c\" at i = -4");
  EXPECT_EQ(sum(kernel(grid, Undeclared{2, 0}, kernel(grid, Shifted<1>{1, 0}, c))), total);
  EXPECT_ERROR(sum(kernel(grid, Undeclared{3, 0}, kernel(grid, Shifted<1>{1, 0}, c))), "\"c\"");
}

struct Holder {
  Field<double, Cells> field;

  struct View {
    DeviceView<Field<double, Cells>> field;
    GNOMON_INLINE double operator()(int i, int j, int k) const { return field(i, j, k); }
  };
  View device_view() const { return {gnomon::device_view(field)}; }
};

TEST_F(StrayReads, FieldsInAStructAreGuardedToo) {
  const Holder holder{sawtooth()};
  const Cells& grid = holder.field.space();
  EXPECT_EQ(sum(kernel(grid, Shifted<1>{1, 0}, holder)), total);
  EXPECT_ERROR(sum(kernel(grid, Shifted<1>{2, 0}, holder)), "\"c\" at i = 9");
}

TEST_F(StrayReads, AnOutputIsReadOnlyAtItsOwnPoint) {
  const auto c = sawtooth();
  assign(c, kernel(c.space(), Shifted<0>{0, 0}, c));
  EXPECT_EQ(sum(c), total);
  EXPECT_ERROR(assign(c, kernel(c.space(), Shifted<0>{0, 1}, c)), "the output \"c\"", "reach is 0");
}

TEST_F(StrayReads, OnlyAReadPastAnUnknownWallIsRefused) {
  const auto plain = sawtooth();
  const auto t = make_field(plain.space(), 1, "T", top(SetValue(1)));
  const auto c = materialize(plain * t, "c");
  EXPECT_EQ(sum(kernel(c.space(), Undeclared{1, -1}, c)), total);
  EXPECT_ERROR(sum(kernel(c.space(), Undeclared{0, 1}, c)), "\"c\" at the top", "make_field");
  EXPECT_ERROR(sum(kernel(c.space(), Shifted<1>{0, 1}, c)), "\"c\" at the top");
  EXPECT_ERROR(sum(kernel(c.space(), Shifted<0>{0, 0}, interp<dir::z>(interp<dir::z>(c)))),
               "\"c\" at the top");
}

struct CopyShifted {
  CellAccessor<double, loc::CCC> from, to;
  int read, written;

  GNOMON_INLINE void operator()(int i, int j, int k) const {
    to(i, j, k + written, 0) = from(i + read, j, k);
  }
};

TEST_F(StrayReads, ForEachNodeHasNoHalo) {
  const auto c = sawtooth(), out = similar(c, "out");
  const auto shift = [&](int read, int written) {
    for_each_node("shift", c.space(), CopyShifted{device_view(c), device_view(out), read, written});
  };
  EXPECT_ERROR(shift(1, 0), "shift: ", "\"c\" at i = 8", "pass the field to kernel");
  EXPECT_ERROR(shift(0, 1), "\"out\" at k = 20");
  shift(0, 0);
  EXPECT_EQ(sum(out), total);
}

}  // namespace
}  // namespace gnomon::test
