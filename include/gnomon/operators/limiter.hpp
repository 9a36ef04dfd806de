// The quasi-monotone limiter of Guba, Taylor and St-Cyr (2014), for horizontal transport.
#pragma once

#include <gnomon/field/field_list.hpp>
#include <gnomon/space/detail/layer.hpp>

namespace gnomon {
namespace detail {

template <class T>
class ElementLimiter {
 public:
  ElementLimiter(const Grid<T>& grid, int levels, int components);

  int components() const { return m_components; }
  void compute_bounds(const Runs<T>& tracers, const Runs<T>& density);
  void apply(const Runs<T>& tracers, const Runs<T>& density, const Grid<T>& grid,
             const ColumnGeometry<T>& geometry, const Site& site) const;

 private:
  /// For each element, those that share a vertex with it. Other ranks' follow this one's own.
  Buffer<std::int32_t> m_neighbours;
  /// The elements whose bounds go to each neighbouring rank in turn.
  Buffer<std::int32_t> m_sent;
  std::optional<Exchange<T>> m_exchange;
  /// The least mixing ratio and minus the greatest, indexed (level, which, component, element).
  Buffer<T> m_own_bounds, m_bounds;
  int m_components;
  bool m_has_bounds = false;
};

extern template class ElementLimiter<float>;
extern template class ElementLimiter<double>;

}  // namespace detail

/// A QuasiMonotoneLimiter keeps mixing ratios within the range that they had in each element and
/// its neighbours, on each level, by the least change that keeps the element's mass of each tracer.
template <class V, class Space>
class QuasiMonotoneLimiter {
  static_assert(!detail::is_level<Space>, "The limiter takes horizontal or extruded fields.");

 public:
  /// The limiter computes in this precision, which is the space's.
  using Real = typename Space::Real;
  /// A field of this type holds the tracers' densities, one in each component.
  using Tracers = Field<V, Space>;
  /// A field of this type holds the density of the fluid that carries the tracers.
  using Density = Field<Real, Space>;

  /// Collective: makes a limiter for fields of the type and space of `like`. Each component is a
  /// tracer's density.
  explicit QuasiMonotoneLimiter(const Field<V, Space>& like)
      : QuasiMonotoneLimiter(like, like.component_count) {}
  /// Collective: makes a limiter for lists of the type, space and length of `like`.
  explicit QuasiMonotoneLimiter(const FieldList<V, Space>& like)
      : QuasiMonotoneLimiter(like, detail::FieldInternals::part(like).count) {}

  /// Gives the space of the fields that the limiter takes.
  const Space& space() const { return m_space; }
  /// Gives the words by which error messages name the limiter.
  std::string name() const { return "the limiter"; }

  /// Collective: records the range of `tracers / density` in each element and its neighbours. Call
  /// it on the state before a step.
  template <class Given>
  void compute_bounds(const Given& tracers, const Density& density) {
    check("compute_bounds", tracers, density);
    m_limiter.compute_bounds(detail::runs_of(tracers), detail::runs_of(density));
  }

  /// Brings `tracers / density` within the recorded bounds, in place. Call it after the step and
  /// before its DSS. Where an element's mean is out of bounds, the bounds widen to that mean.
  template <class Given>
  void apply(const Given& tracers, const Density& density) const {
    check("limit", tracers, density);
    m_limiter.apply(detail::runs_of(tracers), detail::runs_of(density), m_space.grid(),
                    detail::column_geometry_of(m_space), m_space.site());
    detail::after_write({"limit"}, detail::FieldInternals::part(tracers));
  }

 private:
  template <class Given>
  QuasiMonotoneLimiter(const Given& like, int components)
      : m_space(like.space()), m_limiter(m_space.grid(), m_space.site().level_count(), components) {
    detail::check_has_neighbours("QuasiMonotoneLimiter", detail::operand_of(like));
  }

  template <class Given>
  void check(const char* operation, const Given& tracers, const Density& density) const {
    static_assert(std::is_same_v<Given, Tracers> || std::is_same_v<Given, FieldList<V, Space>>,
                  "The limiter takes a field or a FieldList of the type that it was made for.");
    if (const int count = detail::FieldInternals::part(tracers).count;
        count != m_limiter.components()) {
      fail(operation, ": the limiter was made for ", m_limiter.components(), " tracers, and \"",
           tracers.name(), "\" has ", count, ". Give it a limiter of its own.");
    }
    detail::check_same_space(operation, *this, tracers);
    detail::check_same_space(operation, tracers, density);
    detail::check_has_neighbours(operation, detail::operand_of(tracers));
    detail::check_has_neighbours(operation, detail::operand_of(density));
    if (overlap(detail::footprint(tracers), detail::footprint(density)) != detail::Overlap::none) {
      fail(operation, ": the density \"", density.name(), "\" is among the tracers \"",
           tracers.name(), "\". Give only their member that holds tracers.");
    }
    detail::check_written({operation}, detail::FieldInternals::part(tracers));
    detail::check_written({operation}, detail::FieldInternals::part(density));
  }

  Space m_space;
  detail::ElementLimiter<Real> m_limiter;
};

}  // namespace gnomon
