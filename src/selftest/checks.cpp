// The checks for the precision SELFTEST_REAL. Each uses values that its elements hold exactly, so
// all that is left is rounding. The tuned element runs in float, and a run-time one in double.
#include <gnomon/gnomon.hpp>

#include "error_of.hpp"
#include "selftest.hpp"

namespace gnomon::selftest {

template <class T>
struct Parcel {
  T mass;
  UVVector<T> wind;
  GNOMON_MEMBERS(mass, wind)
};

struct Ramp {
  template <class T>
  KOKKOS_FUNCTION Parcel<T> operator()(T x, int steps) const {
    return {x > 1 ? x * static_cast<T>(steps) : T(0), {{x, -x}}};
  }
};

struct MeanFlux {
  template <class T>
  KOKKOS_FUNCTION T operator()(const UVVector<T>& normal, const UVVector<T>& a,
                               const UVVector<T>& b) const {
    return dot(normal, a + b) / 2;
  }
};

template <class T>
struct NumberNodes {
  Accessor<T> field;
  KOKKOS_FUNCTION void operator()(int i, int j, Index element) const {
    field.set(i, j, element, static_cast<T>(element + i + j));
  }
};

namespace {

template <class T>
using Box = SpectralSpace<T, sizeof(T) == 4 ? 4 : dynamic, Rectangle>;

// The area is 2. 35 elements leave the last team and the last block part-filled.
template <class T>
Box<T> box() {
  return {Rectangle(Interval(0, 2, 5), Interval(0, 1, 7)),
          Quadrature::gauss_lobatto(sizeof(T) == 4 ? 4 : 5)};
}

template <class T>
T cubic(const XYPoint<double>& p) {
  return static_cast<T>(p.x * p.x * p.y + p.y * p.y * p.y);
}

template <class T>
UVVector<T> cubic_slope(const XYPoint<double>& p) {
  return {{static_cast<T>(2 * p.x * p.y), static_cast<T>(p.x * p.x + 3 * p.y * p.y)}};
}

template <class T>
double pointwise_error() {
  const auto x = make_field(box<T>(), [](auto p) { return p.x; });
  const auto f = similar(x);
  const Field<Parcel<T>, Box<T>> parcel(x.space());
  assign(tie(f, parcel), where(x >= 0, exp(log(1 + sqrt(x * x))), 0), pointwise(Ramp{}, x, 3));
  return math::max(error_of(f, [](auto p) { return static_cast<T>(1 + p.x); }),
                   error_of(parcel, [](auto p) { return Ramp{}(static_cast<T>(p.x), 3); }));
}

template <class T>
double derivative_error() {
  const auto f = make_field(box<T>(), cubic<T>);
  const auto u = materialize(grad(f));
  const auto turned = cross(u, WVector<T>{{1}});
  return math::max(error_of(u, cubic_slope<T>),
                   error_of(materialize(div(u) - member<0>(curl(turned))),
                            [](auto p) { return static_cast<T>(16 * p.y); }));
}

// div(u psi) for u = (1, 0) and psi = x, which is 1. The flux through the east side is 2.
template <class T>
double weak_error() {
  const auto x = make_field(box<T>(), [](auto p) { return p.x; });
  const auto u = make_field(x.space(), UVVector<T>{{1, 0}});
  const auto f = similar(x);
  assign_dss(f, split_div(u, x) + weak_div(0 * u, side("east", SetFlux(2))));
  return error_of(f, [](auto) { return T(1); });
}

// With no jumps, the faces restore what the weak form drops, if every other rank's traces arrive.
// Nothing flows through the sides.
template <class T>
double galerkin_error() {
  const Box<T> own = box<T>(), shared(own.mesh(), own.quadrature(), Communicator::world());
  const auto u = make_field(shared, [](auto p) {
    return UVVector<T>{{static_cast<T>(p.x * (2 - p.x)), static_cast<T>(p.y * (1 - p.y))}};
  });
  const auto f = materialize(4 + flux_differencing(MeanFlux{}, u, central()));
  const double error = error_of(f, [](auto p) { return static_cast<T>(7 - 2 * (p.x + p.y)); });
  // The mean of each element is positive, but the corner's node is not.
  f -= 1.25;
  const double before = sum(f);
  limit_positivity(f);
  return error + std::abs(sum(f) / before - 1) + std::abs(static_cast<double>(min(f)));
}

// The integral of the restriction is that of the cubic, 11/6.
template <class T>
double resampling_error() {
  const auto f = make_field(box<T>(), cubic<T>);
  const Box<T> gauss(f.space().mesh(), Quadrature::gauss(4));
  const auto moved = materialize(interpolate(f, gauss));
  return math::max(error_of(moved, cubic<T>),
                   std::abs(sum(materialize(restrict_to(moved, f.space()))) * 6 / 11 - 1));
}

// Each element holds its own number, which averaging must change without changing the integral.
// A smooth vector must stay as it is, in any frame and at the poles.
template <class T>
double dss_error() {
  const SpectralSpace<T, 4> sphere(CubedSphere(1, 4));
  const auto wind = [](auto p) {
    const auto axes = local_axes(p);
    return UVVector<T>{{static_cast<T>(axes[0][0]), static_cast<T>(axes[1][0])}};
  };
  const Field<T, SpectralSpace<T, 4>> f(sphere);
  for_each_node("number_nodes", sphere, NumberNodes<T>{device_view(f)});
  const auto u = materialize(to_covariant(make_field(sphere, wind)));
  const double before = sum(f);
  dss(f, u);
  const double changed = min(f) > 0 ? 0 : 1;
  return changed + std::abs(sum(f) / before - 1) + error_of(materialize(to_local(u)), wind);
}

// DSS leaves a continuous field as it is only if every other rank's copies arrive.
template <class T>
double message_error() {
  const Communicator world = Communicator::world();
  const auto side = static_cast<Index>(std::sqrt(world.size())) + 3;
  const SpectralSpace<T, 4> sphere(CubedSphere(1, side), world);
  const auto smooth = [](auto p) { return static_cast<T>(2 + local_axes(p)[2][0]); };
  const auto f = make_field(sphere, smooth), summed = make_field(sphere, 0);
  assign_dss(summed, f);
  return error_of(summed, smooth);
}

template <class T>
double reduction_error() {
  const auto f = make_field(box<T>(), cubic<T>);
  const auto highest = locate_max(f);
  return std::abs(sum(f) * 6 / 11 - 1) + std::abs(static_cast<double>(highest.value) / 5 - 1) +
         norm(highest.point - XYPoint<double>{2, 1});
}

// More teams, and more blocks, than the second and third axes of a GPU's grid hold.
template <class T>
double large_grid_error() {
  const SpectralSpace<T, 4, Interval> line(Interval(0, 1 << 22, 1 << 22));
  const auto f = make_field(line, 0);
  f += 1;
  f += 1 + 0 * member<0>(grad(f));
  return static_cast<double>(math::abs(min(f) - 2) + math::abs(max(f) - 2));
}

}  // namespace

template <class T>
std::vector<Check> checks() {
  // Each derivative can magnify rounding by the largest row sum of its matrix over half an
  // element's width, which is about 200 here.
  constexpr double rounding = rounding_of<T>;
  return {
      {"pointwise functions, functors and fused outputs", rounding, pointwise_error<T>},
      {"strong derivatives, nested", 200 * 200 * rounding / 16, derivative_error<T>},
      {"weak and split derivatives, boundary flux", 200 * rounding, weak_error<T>},
      {"fluxes between elements, and the positivity limiter", 200 * rounding, galerkin_error<T>},
      {"interpolation and restriction", rounding, resampling_error<T>},
      {"DSS, frames and a user's kernel", rounding, dss_error<T>},
      {"DSS across ranks", rounding, message_error<T>},
      {"sums and extrema", rounding, reduction_error<T>},
      {"four million elements", 0, large_grid_error<T>}};
}

template std::vector<Check> checks<SELFTEST_REAL>();

}  // namespace gnomon::selftest
