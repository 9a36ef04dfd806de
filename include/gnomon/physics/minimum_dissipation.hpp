// Anisotropic minimum dissipation (Rozema, Bae, Moin and Verstappen, 2015; Verstappen, 2018): the
// least eddy viscosity that stops the scales below the cells' from gaining energy.
#pragma once

#include <gnomon/physics/diffusivity.hpp>
#include <gnomon/physics/velocity_gradient.hpp>

namespace gnomon {

/// The constant C of anisotropic minimum dissipation, for advection of second order. A spectral
/// method would take 1/12.
constexpr double default_amd_constant = 1.0 / 3;

namespace physics_detail {

/// The means over a cell of A_ij = (size_j / size_i) du_i/dx_j, of its square, and of A_ij A_ji.
template <class S>
struct ScaledGradient {
  S sizes[3], mean[3][3], square[3][3], product[3][3];

  template <class K, class Grid, class Velocity, class Solid>
  GNOMON_INLINE ScaledGradient(GridIndex<K> p, const Grid& grid, const Velocity& velocity,
                               const Solid& solid) {
    // A flat direction has no size of its own.
    const S x = grid.spacing(Along<dir::x>{}, Place::centre, p),
            y = grid.spacing(Along<dir::y>{}, Place::centre, p),
            z = grid.spacing(Along<dir::z>{}, Place::centre, p);
    const S any = !grid.is_flat[dir::x] ? x : (!grid.is_flat[dir::y] ? y : z);
    sizes[dir::x] = any;
    sizes[dir::y] = grid.is_flat[dir::y] ? any : y;
    sizes[dir::z] = grid.is_flat[dir::z] ? any : z;
    set<dir::x, dir::y>(p, grid, velocity, solid);
    set<dir::y, dir::z>(p, grid, velocity, solid);
    set<dir::z, dir::x>(p, grid, velocity, solid);
  }

  /// C delta^2 times minus `production` over `size`, or 0 if that is not positive. Here
  /// delta^2 = 3 / sum((2 size_j)^-2).
  GNOMON_INLINE S coefficient(S constant, S production, S size) const {
    const S x = sizes[0] * sizes[0], y = sizes[1] * sizes[1], z = sizes[2] * sizes[2];
    const S filter_sqr = 12 * x / (1 + x / y + x / z);
    const auto is_idle = production >= 0 || size == 0;
    return math::select(is_idle, S(0), -constant * filter_sqr * production) /
           math::select(is_idle, S(1), size);
  }

 private:
  /// The diagonal of row `I`, and the pair across `I` and `J`.
  template <int I, int J, class K, class Grid, class Velocity, class Solid>
  GNOMON_INLINE void set(GridIndex<K> p, const Grid& grid, const Velocity& velocity,
                         const Solid& solid) {
    mean[I][I] = derivative_at<I>(get<std::size_t{I}>(velocity), p, grid);
    square[I][I] = product[I][I] = mean[I][I] * mean[I][I];
    S ones = 0, others = 0, one_squares = 0, other_squares = 0, products = 0;
    for_each_edge<I, J>(p, grid, velocity, solid, [&](S one, S other) GNOMON_INLINE_LAMBDA {
      ones += one;
      others += other;
      one_squares += one * one;
      other_squares += other * other;
      products += one * other;
    });
    const S quarter(0.25F), ratio = sizes[J] / sizes[I], inverse = sizes[I] / sizes[J];
    mean[I][J] = quarter * ratio * ones;
    mean[J][I] = quarter * inverse * others;
    square[I][J] = quarter * ratio * ratio * one_squares;
    square[J][I] = quarter * inverse * inverse * other_squares;
    product[I][J] = product[J][I] = quarter * products;
  }
};

struct AmdViscosity {
  static constexpr int reach = 1;
  static constexpr bool accepts_packs = true, keeps_within_reach = true;

  template <class K, class Grid, class Velocity, class Solid, class Real>
  GNOMON_INLINE auto operator()(int i, int j, K k, const Grid& grid, const Velocity& velocity,
                                const Solid& solid, Real constant) const {
    using S = typename Grid::template Scalar<K>;
    const ScaledGradient<S> a(GridIndex<K>{i, j, k}, grid, velocity, solid);
    return a.coefficient(constant, production<0>(a) + production<1>(a) + production<2>(a),
                         size<0>(a) + size<1>(a) + size<2>(a));
  }

  /// The sum over i and j of A_ik A_jk E_ij, where E is the symmetric part of A.
  template <int K, class S>
  static GNOMON_INLINE S production(const ScaledGradient<S>& a) {
    constexpr int i = (K + 1) % 3, j = (K + 2) % 3;
    return a.mean[i][i] * a.square[i][K] + a.mean[j][j] * a.square[j][K] +
           a.mean[K][K] * (size<K>(a) + a.product[i][K] + a.product[j][K]) +
           a.mean[i][K] * a.mean[j][K] * (a.mean[i][j] + a.mean[j][i]);
  }

  template <int K, class S>
  static GNOMON_INLINE S size(const ScaledGradient<S>& a) {
    return a.square[0][K] + a.square[1][K] + a.square[2][K];
  }
};

struct AmdDiffusivity {
  static constexpr int reach = 1;
  static constexpr bool accepts_packs = true, keeps_within_reach = true;

  template <class K, class Grid, class Velocity, class C, class Solid, class Real>
  GNOMON_INLINE auto operator()(int i, int j, K k, const Grid& grid, const Velocity& velocity,
                                const C& c, const Solid& solid, Real constant) const {
    using S = typename Grid::template Scalar<K>;
    const GridIndex<K> p{i, j, k};
    const ScaledGradient<S> a(p, grid, velocity, solid);
    const Slope<S> x = slope<dir::x>(a, c, p, grid, solid), y = slope<dir::y>(a, c, p, grid, solid),
                   z = slope<dir::z>(a, c, p, grid, solid);
    const S production = a.mean[0][0] * x.square + a.mean[1][1] * y.square +
                         a.mean[2][2] * z.square + (a.mean[0][1] + a.mean[1][0]) * x.mean * y.mean +
                         (a.mean[0][2] + a.mean[2][0]) * x.mean * z.mean +
                         (a.mean[1][2] + a.mean[2][1]) * y.mean * z.mean;
    return a.coefficient(constant, production, x.square + y.square + z.square);
  }

  /// The means over a cell of its size times a derivative, and of the square of that.
  template <class S>
  struct Slope {
    S mean, square;
  };

  template <int D, class S, class C, class K, class Grid, class Solid>
  static GNOMON_INLINE Slope<S> slope(const ScaledGradient<S>& a, const C& c, GridIndex<K> p,
                                      const Grid& grid, const Solid& solid) {
    const S lower = a.sizes[D] * fluid_derivative<D>(c, p, grid, solid),
            upper = a.sizes[D] * fluid_derivative<D>(c, moved<D>(p, 1), grid, solid);
    return {S(0.5F) * (lower + upper), S(0.5F) * (lower * lower + upper * upper)};
  }
};

}  // namespace physics_detail

/// The lazy eddy viscosity of anisotropic minimum dissipation, at centres.
/// docs/reference/closures.md has its formula. It is 0 in a laminar shear.
template <class Velocity, class Solid = NoSolid>
auto amd_viscosity(const Velocity& velocity, double constant = default_amd_constant,
                   const Solid& solid = {}) {
  physics_detail::check_coefficient("Anisotropic minimum dissipation", "C", constant);
  return kernel(physics_detail::centres_of(velocity), physics_detail::AmdViscosity{}, velocity,
                solid, constant);
}

/// The lazy eddy diffusivity of anisotropic minimum dissipation for one tracer, at centres.
/// docs/reference/closures.md has its formula.
template <class Velocity, class C, class Solid = NoSolid>
auto amd_diffusivity(const Velocity& velocity, const C& c, double constant = default_amd_constant,
                     const Solid& solid = {}) {
  physics_detail::check_coefficient("Anisotropic minimum dissipation", "C", constant);
  return kernel(physics_detail::centres_of(velocity), physics_detail::AmdDiffusivity{}, velocity, c,
                solid, constant);
}

namespace physics_detail {

template <class Velocity, class Tracers, class Solid, std::size_t... N>
auto amd_diffusivities(const Velocity& velocity, const Tracers& tracers, double constant,
                       const Solid& solid, std::index_sequence<N...>) {
  return per_tracer(amd_diffusivity(velocity, get<N>(tracers), constant, solid)...);
}

}  // namespace physics_detail

/// The closure with the `amd_viscosity`, and with the `amd_diffusivity` of each of a bundle of
/// tracers.
template <class Velocity, class... Cs, class Solid = NoSolid>
auto anisotropic_minimum_dissipation(const Velocity& velocity, const Bundle<Cs...>& tracers,
                                     double constant = default_amd_constant,
                                     const Solid& solid = {}) {
  return scalar_diffusivity(amd_viscosity(velocity, constant, solid),
                            physics_detail::amd_diffusivities(velocity, tracers, constant, solid,
                                                              std::index_sequence_for<Cs...>{}));
}

}  // namespace gnomon
