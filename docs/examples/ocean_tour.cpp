// The code of the pages on rectilinear grids, kernels, closures and failures.
#include <gnomon/gnomon.hpp>
#include <iostream>

using namespace gnomon;

struct Sinking {
  static constexpr int reach = 1;

  template <class Grid, class C, class T>
  GNOMON_INLINE T operator()(int i, int j, int k, const Grid& grid, const C& c, T speed) const {
    const T from_above = k + 1 < grid.nz ? c(i, j, k + 1) : 0, to_below = k > 0 ? c(i, j, k) : 0;
    return speed * (from_above - to_below) / grid.dz(k);
  }
};

struct Settling {
  static constexpr int reach = 1;
  float speed;

  template <int D, int N, class Grid, class C>
  GNOMON_INLINE auto tracer_flux(Along<D>, Tracer<N>, GridIndex<int> p, const Grid& grid,
                                 const C& c) const {
    if constexpr (D == dir::z) {
      return p.k > 0 && p.k < grid.nz ? -speed * c(p) : 0;
    } else {
      return Zero{};
    }
  }
};

struct Profile {
  template <class Grid, class Policy>
  GNOMON_INLINE auto operator()(int i, int j, int k, const Grid& grid, const Policy& policy) const {
    return policy(lambert_w0(math::square(grid.y(j) / grid.x(i))), i, j, k);
  }
};

struct CubeRoot {
  template <class T>
  GNOMON_INLINE Solution<T> operator()(T a) const {
    return find_root([a](T x) { return ValueAndSlope<T>{x * x * x - a, 3 * x * x}; }, T(0), T(10));
  }
};

int main() {  // NOLINT(bugprone-exception-escape)
  const Runtime runtime;
  const RectilinearGrid<double> grid(GridAxis::periodic(0, 800, 8), GridAxis::bounded(0, 400, 4),
                                     GridAxis::bounded({-100, -50, -20, -5, 0}), runtime.comm());
  const auto u = make_field(
      grid.at(loc::fcc), [](auto p) { return 0.001 * p.z; }, "u");

  const auto cooling = make_field(grid.reduced<dir::z>(), 1e-5, "cooling");
  const auto t = make_field(grid, 20, "T", top(SetFlux(cooling)), bottom(SetGradient(0.01)),
                            north(SetValue([](auto p) { return 20 + 0.01 * p.z; })));

  const auto rate = similar(t);
  assign(rate, -ddx(u * t) + 1e-3 * ddz(ddz(t)) + boundary_flux(t));

  const auto shear = derivative<dir::z>(u);  // at loc::fcf
  const auto jump = difference<dir::x>(t);   // at loc::fcc
  const auto on_centres = at(loc::ccc, shear) + interp<dir::x>(jump);
  const auto nothing = laplacian(t) - div(grad(t)) + get<2>(curl(grad(t)));
  const auto lowest = level(on_centres + position<dir::z>(grid), 0);
  const double identities = norm_linf(nothing + lowest + 75 - 0.0005);

  const auto eddies = u - average<dir::x, dir::y>(u);
  const auto transport = integral<dir::y, dir::z>(u);
  const auto fastest = max<dir::z>(u);
  const double reduced = std::abs(mean(transport) + 2000) + std::abs(max(fastest) + 0.0025);

  const auto sinking = kernel(grid, Sinking{}, t, 0.01);
  const double mismatch =
      norm_linf(sinking - tracer_tendency(Settling{0.01F}, t) + boundary_flux(t));

  const failure::Warn warn(grid, "the profile");
  assign(rate, kernel(grid, Profile{}, warn));

  const auto roots = on_failure(failure::Mark{}, pointwise(CubeRoot{}, t + 7));

  const double error = identities + norm_linf(eddies) + reduced + mismatch + norm_linf(roots - 3);
  std::cout << "error: " << error << '\n';
  return error < 1e-8 ? 0 : 1;
}
