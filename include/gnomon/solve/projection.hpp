// Making a velocity on a rectilinear grid free of divergence.
#pragma once

#include <gnomon/operators/rectilinear/immersed_boundary.hpp>
#include <gnomon/solve/courant.hpp>
#include <gnomon/solve/detail/box_poisson.hpp>

namespace gnomon {

/// ProjectionOptions say when the conjugate gradients of a PressureProjection stop.
struct ProjectionOptions {
  /// The most that the rms divergence may be, over what it was. With 0, it is 1e-10 in double and
  /// 1e-5 in float. No solve goes below the rounding of the velocity.
  double tolerance = 0;
  /// The number of iterations after which a projection throws.
  int most_iterations = 1000;
};

namespace detail {

/// In proportion to a cell's volume over that which the direct solver takes it to have.
struct VolumeOverEqual {
  static constexpr int reach = 0;
  static constexpr bool accepts_packs = true, keeps_within_reach = true, is_costly = false;
  /// Each direction's cells for a unit of length, or 0 where the solver has the true sizes.
  float per_length[3];

  template <class K, class Grid>
  GNOMON_INLINE auto operator()(int i, int j, K k, const Grid& grid) const {
    const GridIndex<K> p{i, j, k};
    return along<dir::x>(p, grid) * along<dir::y>(p, grid) * along<dir::z>(p, grid);
  }

  template <int D, class K, class Grid>
  GNOMON_INLINE auto along(GridIndex<K> p, const Grid& grid) const {
    using S = typename Grid::template Scalar<K>;
    return per_length[D] == 0 ? S(1)
                              : S(per_length[D]) * grid.spacing(Along<D>{}, Place::centre, p);
  }
};

/// Whether anything but 0 may cross a wall, for the component of a velocity along `D`.
template <int D, class X>
bool may_cross_walls(const X& component) {
  if (!component.space().axis(D).is_bounded()) return false;
  const auto& walls = walls_of(FieldInternals::part(component), 0).now;
  return !walls[wall_number(D, 0)].gives_zero() || !walls[wall_number(D, 1)].gives_zero();
}

}  // namespace detail

/// A PressureProjection takes from a velocity the gradient of the potential whose Laplacian is its
/// divergence. With no solid and at most one stretched axis it solves directly, by transforms.
/// Otherwise that solver preconditions conjugate gradients. All of it is collective, and copies
/// share their fields.
template <class T>
class PressureProjection {
 public:
  /// The type of the potential, which is a field at the centres of the cells.
  using Scalars = Field<T, RectilinearGrid<T>>;

  /// Makes a projection for a grid with no solid.
  explicit PressureProjection(const RectilinearGrid<T>& grid, const ProjectionOptions& options = {})
      : PressureProjection(ImmersedBoundary<T>(grid), options) {}

  /// Makes a projection for the fluid round a solid.
  explicit PressureProjection(const ImmersedBoundary<T>& solid,
                              const ProjectionOptions& options = {})
      : m_solid(solid),
        m_options(options),
        m_box(solid.space().grid()),
        m_potential(make_field(solid.space(), 0, "potential")) {
    if (!(options.tolerance >= 0 && options.tolerance < 1 && options.most_iterations > 0)) {
      fail("PressureProjection: give a tolerance from 0 up to 1, and one or more iterations, not ",
           options.tolerance, " and ", options.most_iterations, ".");
    }
    if (options.tolerance == 0) m_options.tolerance = sizeof(T) == 4 ? 1e-5 : 1e-10;
    if (!solid.exists() && m_box.is_exact()) return;
    const auto room = [&](const char* name) { return Scalars(solid.space(), name); };
    m_search =
        std::make_shared<Search>(Search{room("solution"), room("residual"), room("direction")});
  }

  /// Projects `tie(u, v, w)`, in place. It is 0 wherever it touches the solid. Throws if more flows
  /// in through the walls than flows out.
  template <class Velocity>
  void operator()(const Velocity& velocity) const {
    const ProfilingRegion region("projection");
    assign(velocity, velocity - in_fluid(grad(potential_of(velocity))));
  }

  /// The potential that a projection would use, in a field that the next call overwrites. For the
  /// fields of an acceleration, that is the kinematic pressure. It clears them in the solid.
  template <class Velocity>
  const Scalars& potential_of(const Velocity& velocity) const {
    m_solid.clear(velocity);
    const bool is_open = detail::may_cross_walls<dir::x>(get<0>(velocity)) ||
                         detail::may_cross_walls<dir::y>(get<1>(velocity)) ||
                         detail::may_cross_walls<dir::z>(get<2>(velocity));
    double rounding = 0;
    if (is_open || m_search) {
      assign(m_potential, courant_rate(velocity));
      rounding = 2 * double{math::epsilon<T>()} * std::sqrt(inner(m_potential, m_potential));
    }
    assign(m_potential, div(velocity) * m_solid.fluid());
    if (is_open) check_no_inflow(rounding);
    m_search ? iterate(rounding) : m_box.solve(detail::FieldInternals::part(m_potential));
    return m_potential;
  }

  /// The potential of the last call. It may be written to, as a spare field, between calls.
  const Scalars& potential() const { return m_potential; }
  /// Whether transforms alone solve for the potential, with no iteration.
  bool is_direct() const { return m_search == nullptr; }
  /// The number of iterations of conjugate gradients in the last call.
  int iterations() const { return m_search ? m_search->iterations : 0; }

 private:
  struct Search {
    Scalars solution, residual, direction;
    int iterations = 0;
  };

  template <class Vector>
  auto in_fluid(const Vector& vector) const {
    return vector * tie(m_solid.fluid(loc::fcc), m_solid.fluid(loc::cfc), m_solid.fluid(loc::ccf));
  }

  static double inner(const Scalars& a, const Scalars& b) { return sum(a * b); }

  /// `rounding` is the norm of the divergence that the velocity's own rounding gives.
  void check_no_inflow(double rounding) const {
    const double outflow = sum(m_potential);
    double volume = 1;
    for (int d = 0; d < 3; ++d) volume *= length(d);
    if (!(std::abs(outflow) > 16 * rounding * std::sqrt(volume))) return;
    fail(
        "PressureProjection: a net volume of ", -outflow, " flows in through the walls in a unit ",
        "of time, which no pressure can balance. Let as much out as comes in, or close the walls, ",
        "as make_velocity does.");
  }

  double length(int direction) const {
    const Levels& cells = m_solid.space().axis(direction).cells();
    return cells.top() - cells.bottom();
  }

  /// The potential's field comes in with the divergence, and serves for each product on the way.
  void iterate(double rounding) const {
    const Scalars &x = m_search->solution, &r = m_search->residual, &d = m_search->direction,
                  &z = m_potential;
    detail::VolumeOverEqual weight{};
    for (int k = 0; k < 3; ++k)
      weight.per_length[k] =
          k == m_box.direction() ? 0 : static_cast<float>(z.space().count(k) / length(k));
    assign(tie(x, r, d), 0, z, 0);
    const double first = std::sqrt(inner(r, r)),
                 wanted = std::max(m_options.tolerance * first, rounding);
    m_search->iterations = 0;
    // A state that is not finite is for its model to find.
    if (!std::isfinite(first)) return;
    double size = first, before = HUGE_VAL;
    while (size > wanted) {
      if (m_search->iterations++ == m_options.most_iterations) {
        fail("PressureProjection: after ", m_options.most_iterations,
             " iterations the divergence is ", size / first, " of what it was, and not ",
             m_options.tolerance, ". Allow more, or a ",
             "larger tolerance; or stretch fewer axes.");
      }
      assign(z, r * kernel(z.space(), weight));
      m_box.solve(detail::FieldInternals::part(z));
      const double product = inner(r, z);
      assign(d, z + product / std::exchange(before, product) * d);
      assign(z, div(in_fluid(grad(d))));
      const double step = product / inner(d, z);
      assign(tie(x, r), x + step * d, r - step * z);
      size = std::sqrt(inner(r, r));
    }
    assign(z, x * m_solid.fluid());
  }

  ImmersedBoundary<T> m_solid;
  ProjectionOptions m_options;
  detail::BoxPoisson<T> m_box;
  Scalars m_potential;
  std::shared_ptr<Search> m_search;
};

}  // namespace gnomon
