// The same space, or the same field, under a type that says more or less about it. A kernel is
// compiled for each type of space, so a type that says less serves more spaces with one kernel.
#pragma once

#include <gnomon/field/field.hpp>

namespace gnomon {
namespace detail {

/// Throws unless a space of this recipe may have a type with this Nq and mesh.
void check_cast(const Recipe& recipe, int nq, MeshKind mesh);

/// A number below 0, and so no level's, for each type that one space can be cast to.
template <class To>
constexpr int cast_number =
    -1 - (To::static_nq * 8 + static_cast<int>(mesh_kind<typename To::Mesh>)) * 4 -
    int{is_sloped<To>} - int{is_gal_chen<To>};

}  // namespace detail

/// Views a SpectralSpace or an ExtrudedSpace as a type with another Nq, mesh or ground. It throws
/// if the space is not of that kind.
template <class To, class From, detail::Requires<detail::is_space<From>> = 0>
To space_cast(const From& space) {
  static_assert(detail::kind_of<To> == detail::kind_of<From> &&
                    (detail::is_horizontal<To> || detail::is_extruded<To>),
                "space_cast goes between two SpectralSpaces, or two ExtrudedSpaces.");
  static_assert(std::is_same_v<typename To::Real, typename From::Real>,
                "space_cast keeps the precision. Use change_precision for another.");
  detail::check_cast(space.grid().recipe, To::static_nq, detail::mesh_kind<typename To::Mesh>);
  To cast(detail::Retyped{}, space);
  if constexpr (detail::is_extruded<To>) cast.prepare_ground("space_cast");
  return cast;
}

/// Calls `f` with the space, cast to a fixed Nq if its count of nodes is one of `Counts`. So code
/// for any count gets the speed of a fixed one where that matters. `f` is compiled for each.
template <int... Counts, class T, int Nq, class Mesh, class F>
void with_fixed_nq(const SpectralSpace<T, Nq, Mesh>& space, const F& f) {
  if constexpr (Nq == dynamic) {
    if (((space.ni() == Counts && (f(space_cast<SpectralSpace<T, Counts, Mesh>>(space)), true)) ||
         ...))
      return;
  }
  f(space);
}

/// Views a field on its space cast to the type `To`. The result shares the field's memory. Only a
/// field's first cast to a type allocates.
template <class To, class V, class From>
Field<V, To> space_cast(const Field<V, From>& field) {
  if constexpr (std::is_same_v<To, From>) {
    return field;
  } else {
    return detail::FieldInternals::cast<To>(field, detail::cast_number<To>,
                                            [&] { return space_cast<To>(field.space()); });
  }
}

}  // namespace gnomon
