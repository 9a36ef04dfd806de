// Fields for tests: evaluation on both schedules, comparison on the host, and seeded noise.
#pragma once

#include <gnomon/gnomon.hpp>
#include <random>

#include "errors.hpp"

namespace gnomon::test {

using Sphere = SpectralSpace<double, 4>;
using AnySphere = SpectralSpace<double>;
using Plane = SpectralSpace<double, dynamic, Rectangle>;
using Line = SpectralSpace<double, dynamic, Interval>;

/// A struct as the value of a field: a depth and a velocity.
template <class T>
struct Flow {
  T h;
  UVVector<T> u;
  GNOMON_MEMBERS(h, u)
};

template <class T>
constexpr double epsilon = std::numeric_limits<T>::epsilon();

/// The largest difference over the largest expected size, which is taken as 1 if it is 0.
/// Infinite if the sizes differ or anything is NaN.
double relative_error(const std::vector<double>& found, const std::vector<double>& expected);

/// All of a field's scalars, in its layout.
template <class V, class Space>
std::vector<double> scalars(const Field<V, Space>& field) {
  const auto mirror = host_mirror(field);
  return {mirror.view().data(), mirror.view().data() + mirror.view().size()};
}

template <class A, class B>
double relative_error(const A& found, const B& expected) {
  return relative_error(scalars(found), scalars(expected));
}

/// The error against a function of position.
template <class V, class Space, class F>
double error_against(const Field<V, Space>& found, const F& exact) {
  return relative_error(found, make_field(found.space(), exact));
}

/// `make()`, which returns a field, after checking that the GPU's schedule gives the same. They
/// may differ by the rounding of `terms`, the size of what is summed for the largest result.
template <class F>
auto on_both_schedules(const F& make, double terms = 1000) {
  auto on_cpu = make();
  const ScheduleScope scope(Schedule::gpu);
  EXPECT_LE(relative_error(make(), on_cpu), terms * epsilon<typename decltype(on_cpu)::Real>)
      << "The two schedules disagree.";
  return on_cpu;
}

/// `materialize(x)`, after checking that both schedules give the same.
template <class X>
auto evaluate(const X& x, double terms = 1000) {
  return on_both_schedules([&] { return materialize(x); }, terms);
}

/// `x` after DSS.
template <class X>
auto assemble(const X& x, double terms = 1000) {
  return on_both_schedules(
      [&] {
        auto result = similar(x);
        assign_dss(result, x);
        return result;
      },
      terms);
}

/// Independent values in [-1, 1], so not continuous.
template <class V, class Space>
Field<V, Space> noise(const Space& space, unsigned seed, const std::string& name = "noise") {
  std::mt19937 random(seed);
  std::uniform_real_distribution<typename Space::Real> uniform(-1, 1);
  const HostMirror<V, Space> mirror(space);
  for (std::size_t k = 0; k < mirror.view().size(); ++k) mirror.view().data()[k] = uniform(random);
  Field<V, Space> field(space, name);
  mirror.copy_to(field);
  return field;
}

/// The Cartesian position of a point on the unit sphere.
inline XYZVector<double> unit_vector(const LonLat<double>& point) { return local_axes(point)[2]; }

/// The eastward and northward components of a Cartesian vector.
inline UVVector<double> tangential(const LonLat<double>& point, const XYZVector<double>& vector) {
  const auto axes = local_axes(point);
  return {{dot(axes[0], vector), dot(axes[1], vector)}};
}

/// The smooth scalar and vector that ClimaCore's operator values are for.
double smooth_scalar(const LonLat<double>& point);
UVVector<double> smooth_vector(const LonLat<double>& point);

}  // namespace gnomon::test
