// The limiter of Zhang and Shu (2010), which keeps a depth or a density from going negative.
#pragma once

#include <gnomon/operators/detail/normal_frame.hpp>

namespace gnomon {
namespace detail {

constexpr int most_limited_fields = 8;

/// The depth is the first of the `count` fields.
template <class T>
void limit_positivity(const Grid<T>& grid, const ColumnGeometry<T>& geometry,
                      const FieldPart<T>* fields, int count, double thin);

}  // namespace detail

/// Changes `state`, which is a depth h or a bundle that starts with one, so that h is nowhere
/// negative, and keeps the integral of every field over each element and level. Where h has a
/// negative node, it becomes mean + t (h - mean) for the greatest t that leaves none. There, and in
/// elements with a node that is less deep than `thin`, each other field q becomes
/// h mean(q) / mean(h), so that a velocity stays bounded. An element whose mean is negative takes
/// its means.
template <class State>
void limit_positivity(const State& state, double thin = 0) {
  static_assert(detail::is_stored<State> || detail::is_bundle<State>,
                "limit_positivity changes a field or a bundle of fields.");
  detail::unpack(
      [&](const auto& depth, const auto&... rest) {
        using Space = typename detail::Plain<decltype(depth)>::space_type;
        using Real = typename Space::Real;
        static_assert(
            std::is_same_v<detail::Plain<decltype(depth)>, Field<Real, Space>> &&
                (detail::is_stored<detail::Plain<decltype(rest)>> && ...),
            "limit_positivity takes a scalar field, and then the fields that it carries.");
        static_assert(detail::is_horizontal<Space> || detail::is_extruded<Space>,
                      "limit_positivity takes horizontal or extruded fields.");
        static_assert(sizeof...(rest) < detail::most_limited_fields,
                      "limit_positivity takes up to 8 fields. Put tracers in a FieldList.");
        static_assert(
            (detail::has_one_frame<typename detail::Plain<decltype(rest)>::value_type, Space> &&
             ...),
            "The axes of this vector turn from node to node, so its components have no mean. "
            "Store it in the Cartesian frame.");
        const detail::FieldPart<Real> parts[] = {detail::FieldInternals::part(depth),
                                                 detail::FieldInternals::part(rest)...};
        detail::limit_positivity<Real>(depth.space().grid(),
                                       detail::column_geometry_of(depth.space()), parts,
                                       1 + int{sizeof...(rest)}, thin);
      },
      detail::as_bundle(state).members);
}

}  // namespace gnomon
