// Each operator on a sphere of panel size 128 with 4 x 4 nodes.
#include "cases.hpp"
#include "operation_counts.hpp"

namespace gnomon::perf {
namespace {

template <class T>
struct Fields {
  using Space = SpectralSpace<T, 4>;
  Space space{CubedSphere(6.37122e6, scaled(128)), Communicator::world()};
  Field<T, Space> f = make_field(space, [](auto p) { return 100 + p.lat; });
  Field<T, Space> g = copy(f);
  Field<UVVector<T>, Space> u = materialize(as_vector<basis::UV>(f, 2 * f));
};

// The metric is four scalars.
template <class T, class Prepare>
void add(const std::string& name, Needs needs, const Prepare& prepare) {
  add_case<Fields<T>>("elements/" + name, needs, prepare);
}

template <class T>
bool add_all() {
  using In = const Fields<T>&;
  using Space = typename Fields<T>::Space;
  namespace count = operations;
  const auto gauss = [](In in) {
    return Space(in.space.mesh(), Quadrature::gauss(4), in.space.comm());
  };
  add<T>("pointwise", {3, 2}, [](In in) { return assigning(in.f + 3 * in.g); });
  add<T>("grad", {7, count::grad}, [](In in) { return assigning(grad(in.f)); });
  add<T>("weak_grad", {7, count::grad}, [](In in) { return assigning(weak_grad(in.f)); });
  add<T>("div", {7, count::div}, [](In in) { return assigning(div(in.u)); });
  add<T>("weak_div", {7, count::div}, [](In in) { return assigning(weak_div(in.u)); });
  add<T>("curl", {7, count::div}, [](In in) { return assigning(curl(in.u)); });
  add<T>("weak_curl", {7, count::div}, [](In in) { return assigning(weak_curl(in.u)); });
  add<T>("split_div", {8, count::split_div},
         [](In in) { return assigning(split_div(in.u, in.f)); });
  add<T>("laplacian", {6, count::laplacian}, [](In in) { return assigning(laplacian(in.f)); });
  add<T>("vector_laplacian", {8, count::vector_laplacian},
         [](In in) { return assigning(laplacian(in.u)); });
  add<T>("interpolate", {2, 2 * count::along_axis},
         [=](In in) { return assigning(interpolate(in.f, gauss(in))); });
  add<T>("restrict_to", {10, 2 * count::along_axis + 2},
         [=](In in) { return assigning(restrict_to(in.f, gauss(in))); });
  add<T>("dss", {3, count::dss}, [](In in) { return [=] { dss(in.f); }; });
  add<T>("dss_of_three", {7, 3 * count::dss}, [](In in) { return [=] { dss(in.f, in.u); }; });
  add<T>("sum", {5, 2}, [](In in) { return [=] { benchmark::DoNotOptimize(sum(in.f)); }; });
  add<T>("max", {1, 1}, [](In in) { return [=] { benchmark::DoNotOptimize(max(in.f)); }; });
  return true;
}

[[maybe_unused]] const bool added = add_all<double>() && add_all<float>();

}  // namespace
}  // namespace gnomon::perf
