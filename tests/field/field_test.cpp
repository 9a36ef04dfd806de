// A field's storage, and the handles, views and mirrors that reach it.
#include "support/columns.hpp"

namespace gnomon::test {
namespace {

using Block = Kokkos::View<double****, Kokkos::LayoutLeft, MemorySpace>;

TEST(Field, IsAHandleAndCopyIsNot) {
  const auto a = make_field(Sphere(CubedSphere(1, 1)), 1);
  const auto handle = a;  // NOLINT(performance-unnecessary-copy-initialization)
  const auto separate = copy(a);
  a += 2;
  EXPECT_EQ(min(handle), 3);
  EXPECT_EQ(max(separate), 1);
}

TEST(Field, IsStoredAsIJFH) {
  const Sphere sphere(CubedSphere(1, 1));
  const auto flow = make_field(sphere, [](auto p) { return Flow<double>{7, {{p.lon, p.lat}}}; });
  const auto view = flow.view();
  EXPECT_EQ((std::array{view.extent(0), view.extent(1), view.extent(2), view.extent(3)}),
            (std::array<std::size_t, 4>{4, 4, 3, 6}));
  EXPECT_EQ((std::array{view.stride(0), view.stride(1), view.stride(2), view.stride(3)}),
            (std::array<std::size_t, 4>{1, 4, 16, 48}));
  EXPECT_EQ(scalars(flow)[5 * 48 + 2 * 16 + 3 * 4 + 1], sphere.point(1, 3, 5).lat);
}

TEST(Field, MembersAndComponentsShareItsMemory) {
  const auto flow = make_field(Sphere(CubedSphere(1, 1)), Flow<double>{1, {{2, 3}}}, "flow");
  const auto u = flow.member<1>();
  EXPECT_EQ(u.name(), "flow.u");
  EXPECT_EQ(u.component(1).name(), "flow.u.v");
  EXPECT_EQ(u.view().data(), flow.view().data() + 16);
  assign(u.component(1), 10 * flow.member<0>() + u.component(0));
  EXPECT_EQ(error_against(flow, Flow<double>{1, {{2, 12}}}), 0);
  fill(u, [](auto) { return UVVector<double>{{5, 6}}; });
  EXPECT_EQ(error_against(flow, Flow<double>{1, {{5, 6}}}), 0);
  EXPECT_EQ(error_against(u.component(0), 5), 0);
  EXPECT_ERROR(u.component(2), "\"flow.u\"", "0 to 1", "not 2");
}

TEST(Field, WrapsAViewWithoutACopy) {
  const Sphere sphere(CubedSphere(1, 1));
  const Block mine("mine", 4, 4, 3, 6);
  const auto middle =
      Kokkos::subview(mine, Kokkos::ALL, Kokkos::ALL, std::make_pair(1, 2), Kokkos::ALL);
  const Field<double, Sphere> field(sphere, middle);
  EXPECT_EQ(field.name(), "mine");
  field += 4;
  const auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), mine);
  EXPECT_EQ(host(3, 2, 1, 5), 4);
  EXPECT_EQ(host(3, 2, 2, 5), 0);
}

TEST(Field, RefusesAViewOfAnotherShape) {
  const Sphere sphere(CubedSphere(1, 1));
  using Scalars = Field<double, Sphere>;
  using RowMajor = Kokkos::View<double****, Kokkos::LayoutRight, MemorySpace>;
  EXPECT_ERROR(Scalars(sphere, Block("v", 4, 4, 2, 6)), "\"v\"", "(4, 4, 2, 6)", "(4, 4, 1, 6)");
  EXPECT_ERROR(Scalars(sphere, RowMajor("v", 4, 4, 1, 6)), "stride", "LayoutLeft");
}

TEST(Field, AnOutputMayNotOverlapOtherNodes) {
  const Sphere sphere(CubedSphere(1, 1));
  const Block memory("memory", 4, 4, 1, 7);
  const auto from = [&](int first, const char* name) {
    return Field<double, Sphere>(sphere,
                                 Kokkos::subview(memory, Kokkos::ALL, Kokkos::ALL, Kokkos::ALL,
                                                 std::make_pair(first, first + 6)),
                                 name);
  };
  EXPECT_ERROR(assign(from(0, "low"), from(1, "high")), "\"low\"", "\"high\"", "other nodes");
  const auto flow = make_field(sphere, Flow<double>{}, "flow");
  EXPECT_ERROR(assign(tie(flow.member<1>(), flow.component(2)), 0, 1), "\"flow.u\"", "\"flow.u.v\"",
               "share memory");
}

struct SwapWind {
  Accessor<Flow<double>> flow;

  KOKKOS_FUNCTION void operator()(int element) const {
    for (int n = 0; n < 16; ++n) {
      const Flow<double> old = flow(n % 4, n / 4, element);
      flow.set(n % 4, n / 4, element, {old.h, {{old.u[1], old.u[0]}}});
      flow(n % 4, n / 4, 0, element) += 100 * element + n;
    }
  }
};

TEST(Accessor, ServesAUsersOwnKernel) {
  const auto flow = make_field(Sphere(CubedSphere(1, 1)), Flow<double>{1, {{2, 3}}});
  Kokkos::parallel_for("swap", 6, SwapWind{device_view(flow)});
  const Flow<double> found = host_mirror(flow)(1, 2, 4);
  EXPECT_EQ(found.h, 410);
  EXPECT_EQ(found.u[0], 3);
  EXPECT_EQ(found.u[1], 2);
}

TEST(HostMirror, IsASeparateCopyOnEveryBackend) {
  const auto field = make_field(Sphere(CubedSphere(1, 1)), 1);
  const auto mirror = host_mirror(field);
  mirror.set(1, 2, 3, 9);
  EXPECT_EQ(max(field), 1);
  mirror.copy_to(field);
  EXPECT_EQ(max(field), 9);
  EXPECT_ERROR(mirror(4, 0, 0), "no node (4, 0)");
  EXPECT_ERROR(mirror.copy_to(make_field(Sphere(CubedSphere(1, 2)), 0)), "different spaces");
}

TEST(AnyField, SharesAFieldsMemoryAndGivesItsTypeBack) {
  const Box box(periodic_plane(1, 1, 2, 1), Levels(0, 1, 3));
  const auto flow = noise<Flow<double>>(box.faces(), 1, "flow");
  const AnyField wind = flow.member<1>();
  EXPECT_EQ(wind.name(), "flow.u");
  EXPECT_EQ(wind.total_node_count(), 2 * 16 * 4);
  EXPECT_EQ(wind.values(), scalars(flow.member<1>()));
  const Values h = scalars(flow.member<0>()), sevens(wind.values().size(), 7);
  wind.set_values(sevens);
  EXPECT_EQ(scalars(flow.member<1>()), sevens);
  EXPECT_EQ(scalars(flow.member<0>()), h);
  EXPECT_EQ((scalars(wind.as<Field<UVVector<double>, HillyBox>>())), sevens);

  using Single = ExtrudedSpace<SpectralSpace<float, dynamic, Rectangle>>;
  EXPECT_ERROR(wind.set_values({1, 2}), "flow.u", "256 values", "not 2");
  EXPECT_ERROR((wind.as<Field<double, Box>>()), "components");
  EXPECT_ERROR((wind.as<Field<UVVector<double>, Plane>>()), "kind of space");
  EXPECT_ERROR((wind.as<Field<UVVector<double>, Air>>()), "Ask for Rectangle");
  EXPECT_ERROR((wind.as<Field<UVVector<float>, Single>>()), "Float64");
}

TEST(Print, ShowsSpacesFieldsAndExpressionsAsTrees) {
  const SpectralSpace<float, 3, Interval> line(Interval(0, 4, 2));
  const auto x = make_field(
      line, [](auto p) { return p.x; }, "x");
  const auto text = [](const auto& printable) { return concatenate(printable); };
  EXPECT_EQ(text(line), "SpectralSpace, Float32 on " + backend() +
                            "\n├─ mesh: interval [0, 4] of 2 elements"
                            "\n├─ nodes: 6, 3 Gauss-Lobatto along each direction"
                            "\n└─ staggering: none (horizontal)");
  EXPECT_TRUE(
      mentions(text(x), {"Field \"x\"\n├─ SpectralSpace", "└─ values: min 0, mean 2, max 4"}));
  EXPECT_TRUE(mentions(text(grad(3 * x)), {"Expression\n├─ grad\n│  └─ *\n│     ├─ 3\n│     └─ x\n",
                                           "u: min 3, mean 3, max 3"}));
  EXPECT_TRUE(mentions(text(tie(x, x)), {"Bundle of 2\n├─ Field \"x\"", "└─ Field \"x\""}));
}

}  // namespace
}  // namespace gnomon::test
