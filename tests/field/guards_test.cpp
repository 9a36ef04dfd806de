// The guards catch faults, and pass correct code. tests/gallery has whole programs with faults.
#include <gtest/gtest-spi.h>

#include "support/fields.hpp"

namespace gnomon::test {
namespace {

#if !GNOMON_DETAIL_GPU_COMPILER

template <class F>
void expect_each_barrier_is_missed(int barriers, const F& compare_schedules) {
  detail::HostTeamOptions& options = detail::host_team_options();
  for (options.seed = 1; options.seed <= 20; ++options.seed) {
    for (options.skipped_barrier = 0; options.skipped_barrier < barriers;
         ++options.skipped_barrier) {
      EXPECT_NONFATAL_FAILURE(compare_schedules(), "The two schedules disagree");
    }
    compare_schedules();  // There is no such barrier, so none is skipped.
  }
  options = {};
}

#if __has_builtin(__builtin_clear_padding)
struct HoldsALargeArray {
  const void* pointer;
  Array<Array<double, 3>, 3> matrix;
  alignas(16) double before_padding;
};

TEST(CaptureCheck, TellsAPointerFromPaddingBesideALargeArray) {
  const struct {
    static std::string text() { return "large"; }
  } name;
  HoldsALargeArray kernel{};
  const void* const stale = &kernel;
  std::memcpy(reinterpret_cast<char*>(&kernel) + sizeof kernel - sizeof stale, &stale,
              sizeof stale);
  EXPECT_NO_THROW(detail::strict::check_captures(name, kernel));
  kernel.pointer = stale;
  EXPECT_ERROR(detail::strict::check_captures(name, kernel), "on the host's stack");
}
#endif

TEST(ScheduleComparison, FailsEveryTimeThatABarrierIsRemoved) {
  const CubedSphere mesh(1, 1);
  const auto f = make_field(Sphere(mesh), smooth_scalar);
  const Sphere gauss(mesh, Quadrature::gauss(4));
  expect_each_barrier_is_missed(2, [&] { evaluate(laplacian(f)); });
  expect_each_barrier_is_missed(2, [&] { evaluate(interpolate(f, gauss)); });
  expect_each_barrier_is_missed(
      1, [&] { on_both_schedules([&] { return make_field(gauss, norm_l2(f)); }); });
}

TEST(ScheduleComparison, FailsEveryTimeThatABarrierBetweenLevelsIsRemoved) {
  const ExtrudedSpace air(Sphere(CubedSphere(1, 1)), Levels(0, 1, 3));
  const auto f = noise<double>(air.faces(), 1);
  expect_each_barrier_is_missed(2, [&] { evaluate(interp_f2c(member<0>(grad(f)))); });
  expect_each_barrier_is_missed(1, [&] { evaluate(interp_f2c(exp(f))); });
  expect_each_barrier_is_missed(2, [&] {
    on_both_schedules([&] {
      auto integral = similar(f);
      indefinite_integral(integral, interp_f2c(f));
      return integral;
    });
  });
}

struct Padded {
  bool flag;
  double value;
  double operator()(double) const { return value; }
};

TEST(StrictMode, IgnoresAStaleAddressInPaddingAndTrustsDeclaredMemory) {
  const Sphere sphere(CubedSphere(1, 1));
  Padded functor{};
  const void* const address = &functor;
  std::memcpy(&functor, &address, sizeof address);
  functor.flag = true;
  functor.value = 3;
  EXPECT_EQ(max(pointwise(functor, make_field(sphere, 0))), 3);

  static double pool[96];
  declare_device_memory(pool, sizeof pool);
  assign(Field<double, Sphere>(
             sphere, Kokkos::View<double****, Kokkos::LayoutLeft, MemorySpace>(pool, 4, 4, 1, 6)),
         7);
  EXPECT_EQ(pool[95], 7);
}

#endif

struct Reverse {
  ViewAccessor<int, 2> out;

  KOKKOS_FUNCTION void operator()(const Team& team, void* scratch) const {
    auto* const shared = static_cast<int*>(scratch);
    shared[team.team_rank()] = 1000 * team.league_rank() + team.team_rank();
    team.team_barrier();
    out(team.league_rank(), team.team_rank()) = shared[team.team_size() - 1 - team.team_rank()];
  }
};

TEST(Launch, TeamsOfAnyLegalSizeShareScratch) {
  const Kokkos::View<int**, MemorySpace> out("out", 3, 1024);
  for (const std::size_t bytes : {4096, 32705, 32768, 40920, 40928, 40929, 100000}) {
    Kokkos::deep_copy(out, 0);
    launch({"reverse"}, Teams{3, 1024, bytes}, Reverse{device_view(out)});
    EXPECT_EQ(Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), out)(2, 23), 3000);
  }
  EXPECT_ERROR(launch({"big"}, Teams{1, 1025}, Reverse{}), "\"gnomon::big\"", "1 to 1024");
  EXPECT_ERROR(launch({"big"}, Teams{Index{1} << 31, 1}, Reverse{}), "2147483648 teams");
  EXPECT_ERROR(launch({"big"}, Teams{1 << 22, 1024}, Reverse{}), "4294967296 threads in all");
  EXPECT_ERROR(launch({"big"}, Teams{1, 1, 1 << 30}, Reverse{}), "bytes of scratch");
}

struct DivideByElement {
  Accessor<double> out;
  KOKKOS_FUNCTION void operator()(int i, int j, Index element) const {
    out.set(i, j, element, 1.0 / (element - 3));
  }
};

TEST(FiniteCheck, CoversTheListedOutputsOfAUsersKernel) {
  const Field<double, Sphere> f(Sphere(CubedSphere(1, 1)), "f");
  set_finite_check(true);
  EXPECT_ERROR(for_each_node("mine", f.space(), DivideByElement{device_view(f)}, f),
               "\"gnomon::mine\" wrote inf", "element 3");
  set_finite_check(false);
}

TEST(FiniteCheck, NamesTheKernelAndThePlaceOfTheFirstBadValue) {
  const Sphere sphere(CubedSphere(1, 1));
  const auto flow = make_field(sphere, Flow<double>{}, "flow");
  const auto lat = make_field(sphere, [](auto p) { return p.lat; });
  // The first element's last row is the first to lie north of 35 degrees.
  const auto spoil = [&] { assign(flow.member<1>(), as_vector<basis::UV>(1, 1 / (lat < 35))); };
  spoil();
  set_finite_check(true);
  assign(flow, 0);
  EXPECT_ERROR(spoil(), "\"gnomon::assign::flow\" wrote inf", "field \"flow.u\", component 1 (u.v)",
               "element 0, node (0, 3), level 0", "longitude -45, latitude 35.264", "height 0");
  set_finite_check(false);
}

}  // namespace
}  // namespace gnomon::test
