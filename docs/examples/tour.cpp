// The code of docs/guide/fields.md and docs/guide/gpus.md, and the cloud of docs/guide/columns.md.
// It exits with 1 if a result is not as they say.
#include <gnomon/gnomon.hpp>
#include <iostream>

using namespace gnomon;

template <class T>
struct Air {
  T density;
  UVVector<T> wind;
  GNOMON_MEMBERS(density, wind)
};

struct Drag {
  double threshold;
  KOKKOS_FUNCTION double operator()(double speed) const {
    return speed > threshold ? speed - threshold : 0;
  }
};

struct Table {
  std::string source;
  Kokkos::View<double*, MemorySpace> values;
  auto device_view() const { return gnomon::device_view(values); }
};

struct FirstEntry {
  KOKKOS_FUNCTION double operator()(double x, const ViewAccessor<double, 1>& table) const {
    return x + table(0);
  }
};

bool other_spaces_hold() {
  const SpectralSpace<double, 4> conformal(CubedSphere(1, 8, PanelMap::conformal));
  const SpectralSpace<double, 4> even(conformal.mesh(), Quadrature::uniform(4));
  const auto samples = materialize(interpolate(make_field(conformal, 2), even));

  const PointCloud towers(6.37122e6, {{-72.17, 42.54}, {24.29, 61.85}, {-54.96, -2.86}});
  const auto soil = column_space<double>(Levels(-2, 0, 10), towers);
  const auto warmth = make_field(soil, [](LonLatZ<double> p) { return 300 - p.lat / 2 + p.z; });

  return std::abs(mean(samples) - 2) < 1e-12 && std::abs(mean(warmth) - 282.07833) < 1e-5;
}

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
  const Runtime runtime(argc, argv);
  const SpectralSpace<double, 4> sphere(CubedSphere(6.37122e6, 8));
  const auto h = make_field(
      sphere, [](auto p) { return 3000 + p.lat; }, "h");
  const auto u = make_field(sphere, UVVector<double>{{10, 0}}, "u");

  const auto dh = similar(h, "dh");
  const auto du = similar(u, "du");
  const auto energy = 9.8 * h + 0.5 * norm_sqr(u);       // lazy: nothing is computed yet
  assign(tie(dh, du), -weak_div(h * u), -grad(energy));  // one kernel
  dss(dh, du);
  std::cout << dh << '\n' << "deepest at latitude " << locate_max(h).point.lat << '\n';

  const auto state = tie(h, u);
  state += 60 * tie(dh, du);  // one kernel

  const FieldList<double, SpectralSpace<double, 4>> tracers(sphere, {"smoke", "dust", "salt"});
  assign(tracers, h);
  assign(tracers[1], 0);
  const auto rates = similar(tracers, "rate");
  assign_dss(rates, -weak_div(tracers * u));  // one kernel, and one message to each neighbour

  const Field<Air<double>, SpectralSpace<double, 4>> air(sphere, "air");
  assign(tie(air.member<0>(), air.member<1>()), 1.2, u);

  const auto drag = materialize(pointwise(Drag{5}, norm(u)), "drag");

  const auto depth = device_view(h);
  for_each_node(
      "clip", sphere, KOKKOS_LAMBDA(int i, int j, Index element) {
        depth.set(i, j, element, math::min(depth(i, j, element), 3050));
      });

  const Table table{"zeros", Kokkos::View<double*, MemorySpace>("table", 1)};
  assign(h, pointwise(FirstEntry{}, h, table));

  const bool conserves = std::abs(mean(dh)) < 1e-12 * norm_linf(dh);
  const auto slope = shared(grad(h));
  assign(tie(dh, du), dot(u, slope), -9.8 * slope);
  return other_spaces_hold() && conserves && norm_linf(rates[1]) == 0 && max(h) == 3050 &&
                 std::abs(mean(drag) - 5) < 0.01
             ? 0
             : 1;
}
