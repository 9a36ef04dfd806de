// Fluxes between elements give each rank the bits that one process alone gets.
#include "spread.hpp"

namespace gnomon::test {
namespace {

template <class Space>
void check_fluxes(const Space& whole, const Space& space) {
  SCOPED_TRACE(concatenate(whole));
  // Two fluxes and one within another, into their own input; then into a DSS, and into a sum.
  const auto advance = [](const auto& q, const auto& u) {
    assign(q, weak_div(q * u, rusanov(q, 2)) + weak_div(grad(q, central()), central()));
    assign_dss(u, grad(q, central()));
    return norm_l2(grad(q, central()));
  };
  for (const Schedule schedule : {Schedule::cpu, Schedule::gpu}) {
    if (schedule == Schedule::cpu && (backend() == "CUDA" || backend() == "HIP")) continue;
    const ScheduleScope scope(schedule);
    const auto all_q = noise<double>(whole, 1), q = spread_over(space, all_q);
    const auto all_u = noise<Vector<double, typename Space::Axes>>(whole, 2),
               u = spread_over(space, all_u);
    EXPECT_EQ(advance(q, u), advance(all_q, all_u));
    EXPECT_TRUE(same_bits(q, all_q));
    EXPECT_TRUE(same_bits(u, all_u));
  }
}

TEST(Ranks, FluxesBetweenElementsOnASphere) {
  for (const auto& [size, nq] : {std::pair(1, 2), std::pair(5, 4), std::pair(2, 9)}) {
    const Quadrature nodes = Quadrature::gauss_lobatto(nq);
    const CubedSphere mesh(1, size);
    check_fluxes(AnySphere(mesh, nodes), AnySphere(mesh, nodes, world()));
  }
}

// Some ranks have no elements, and two may share both of their faces.
TEST(Ranks, FluxesBetweenElementsOverTerrain) {
  const auto slice = [](const Interval& mesh, const Communicator& comm) {
    const Line line(mesh, Quadrature::gauss_lobatto(3), comm);
    const auto ground = make_field(line, [](auto p) { return p.x * (1 - p.x); });
    return ExtrudedSpace(line, Levels(0, 1, 11), linear_terrain(ground));
  };
  for (const Interval& mesh : {Interval::periodic(0, 1, 2),
                               Interval::from_edges({0, 0.1, 0.2, 0.4, 0.5, 0.6, 0.75, 0.9, 1})})
    check_fluxes(slice(mesh, {}), slice(mesh, world()));
}

struct Jump {
  template <class Normal>
  GNOMON_INLINE double operator()(const Normal&, double inside, double outside) const {
    return inside - outside;
  }
};

struct OfFirstElement {
  template <class Grid, class Values>
  GNOMON_INLINE double operator()(int i, int j, Index, const Grid&, const Values& values) const {
    return values(i, j, 0);
  }
};

TEST(Ranks, AUsersFunctionReadsTheFluxOfAnyElement) {
  const Line line(Interval::periodic(0, 1, 28), Quadrature::gauss_lobatto(3), world());
  const auto q = noise<double>(line, static_cast<unsigned>(world().rank()));
  const auto jumps = lift(numerical_flux(Jump{}, q));
  const auto found = materialize(kernel(line, OfFirstElement{}, jumps));
  EXPECT_EQ(scalars(found),
            scalars(materialize(kernel(line, OfFirstElement{}, materialize(jumps)))));
}

TEST(Ranks, TheFluxesOfAKernelShareOneMessageToEachNeighbour) {
  const Line line(Interval(0, 1, 14), Quadrature::gauss_lobatto(3), world());
  const auto q = make_field(line, 1);
  const auto u = make_field(line, UVector<double>{});
  EXPECT_EQ(destinations_of(
                [&] { assign(tie(q, u), weak_div(q * u, rusanov(q, 2)), grad(q, central())); }),
            ranks_on_each_side());
}

}  // namespace
}  // namespace gnomon::test
