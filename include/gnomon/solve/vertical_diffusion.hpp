// Diffusion along z on a rectilinear grid, stepped implicitly.
#pragma once

#include <gnomon/operators/rectilinear/immersed_boundary.hpp>
#include <gnomon/solve/solve.hpp>

namespace gnomon {
namespace detail {

template <class T, class X>
struct GivenCoefficient {
  X coefficient;

  auto device_view() const {
    if constexpr (std::is_arithmetic_v<X>) {
      return static_cast<T>(coefficient);
    } else {
      return coefficient_view(coefficient);
    }
  }
};

/// Gives a row of the system for the change of a field at `L`, and then its right-hand side.
template <class T, class L>
struct DiffusionRow {
  static constexpr int reach = 1;
  static constexpr bool accepts_packs = true, keeps_within_reach = true;
  static constexpr Place between = Across<L, dir::z>::z;
  static constexpr Staggering on = L::z == Place::face ? Staggering::faces : Staggering::centres;
  T step;
  /// At the bottom and the top: 2 where the condition is a value, so that the cell past the wall
  /// changes against the one inside; else 0.
  T wall_weights[2];

  template <class K, class Grid, class C, class Coefficient, class Solid>
  GNOMON_INLINE auto operator()(int i, int j, K k, const Grid& grid, const C& c,
                                const Coefficient& kappa, const Solid& solid) const {
    using S = typename Grid::template Scalar<K>;
    constexpr Along<dir::z> z;
    const GridIndex<K> p{i, j, k}, lower = moved<dir::z>(p, L::z == Place::face ? -1 : 0),
                                   upper = moved<dir::z>(lower, 1);
    // A face on a wall, and a point that touches the solid, do not change.
    const S scale = math::select(
        grid.room(z, L::z, p) > 0,
        solid.template only_in_fluid<L>(step * grid.inverse_spacing(z, L::z, p), p), S(0));
    const auto coupling = [&](GridIndex<K> q) GNOMON_DETAIL_INLINED {
      using Flux = Across<L, dir::z>;
      return scale * grid.inverse_spacing(z, between, q) *
             solid.template only_in_fluid<Flux>(value_at<Flux>(kappa, q, grid), q);
    };
    const auto weight = [&](GridIndex<K> q, int end) GNOMON_DETAIL_INLINED {
      return math::select(grid.room(z, between, q) > 0, S(1), S(wall_weights[end]));
    };
    const S below = coupling(lower), above = coupling(upper);
    return tuple_of(
        Tridiagonal<S, on>{
            {-below, 1 + below * weight(lower, 0) + above * weight(upper, 1), -above}},
        above * difference_at<dir::z>(c, upper) - below * difference_at<dir::z>(c, lower));
  }
};

}  // namespace detail

/// VerticalDiffusion takes backward Euler steps of dc/dt = d/dz (kappa dc/dz), for fields at the
/// location `L`. Any step is stable. Values and gradients on the bottom and the top count; a flux
/// there is for the tendency.
template <class T, class L>
class VerticalDiffusion {
 public:
  /// Makes a solver that keeps one field, for the change. Nothing diffuses into the solid.
  VerticalDiffusion(const RectilinearGrid<T, L>& grid, const ImmersedBoundary<T>& solid)
      : m_solid(solid), m_change(grid, "diffused") {
    if (!grid.axis(dir::z).is_bounded())
      fail("VerticalDiffusion needs a bottom and a top. Make z bounded, or diffuse explicitly.");
  }
  /// Makes a solver for a grid with no solid.
  explicit VerticalDiffusion(const RectilinearGrid<T, L>& grid)
      : VerticalDiffusion(grid, ImmersedBoundary<T>(grid.at(loc::ccc))) {}

  /// Steps `c` by `dt`. `kappa` is a number, a function of the point, a field or an expression.
  template <class Coefficient>
  void operator()(const Field<T, RectilinearGrid<T, L>>& c, const Coefficient& kappa,
                  double dt) const {
    bool is_valid = dt >= 0;
    if constexpr (std::is_arithmetic_v<Coefficient>) is_valid = is_valid && kappa >= 0;
    if (!is_valid) fail("VerticalDiffusion: the step and the diffusivity must not be negative.");
    const auto weight = [&](int end) -> T {
      const auto& walls = detail::walls_of(detail::FieldInternals::part(c), 0).now;
      return walls[detail::wall_number(dir::z, end)].rule == detail::WallRule::value ? 2 : 0;
    };
    const auto rows =
        kernel(c.space(), detail::DiffusionRow<T, L>{static_cast<T>(dt), {weight(0), weight(1)}}, c,
               detail::GivenCoefficient<T, Coefficient>{kappa}, m_solid);
    solve(m_change, member<0>(rows), member<1>(rows));
    // A change is a tendency, so that a derived field keeps its conditions.
    detail::walls_of(detail::FieldInternals::part(m_change), 0).holds_rate = true;
    c += m_change;
  }

 private:
  ImmersedBoundary<T> m_solid;
  Field<T, RectilinearGrid<T, L>> m_change;
};

}  // namespace gnomon
