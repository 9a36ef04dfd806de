// The frame in which a flux gets its normal. A mesh's normals are local, and a flux of Cartesian
// vectors needs them turned.
#pragma once

#include <gnomon/expression/frames.hpp>

namespace gnomon::detail {

template <class B>
using IsCartesian = std::bool_constant<B::frame == Frame::cartesian>;
template <class B>
using TurnsOnASphere = std::bool_constant<!IsCartesian<B>::value && B::axes != basis::W::axes>;

/// Whether a value has a vector whose axes differ from node to node of a sphere.
template <class V>
constexpr bool turns_on_a_sphere = any_basis<TurnsOnASphere, V>(MemberIndices<V>{});

/// Whether the components of a value mean the same at every node, so that they can be averaged.
template <class V, class Space>
constexpr bool has_one_frame = !depends_on_metric<V> && (is_plane<Space> || !turns_on_a_sphere<V>);

/// That of a value's horizontal vectors: local, unless all are Cartesian.
template <class V>
constexpr Frame frame_of =
    any_basis<IsCartesian, V>(MemberIndices<V>{}) && !turns_on_a_sphere<V> ? Frame::cartesian
                                                                           : Frame::local;

/// What `turned` needs at each node to give a normal in the frame `F`.
template <Frame F, class Space>
auto place_for([[maybe_unused]] const Space& space) {
  if constexpr (F == Frame::local || is_plane<Space>) {
    return typename Space::Real(0);
  } else {
    static_assert(is_sphere<Space>,
                  "The Cartesian frame depends on the mesh. Give the space its mesh's type with "
                  "space_cast.");
    return coordinates(space.horizontal());
  }
}

template <Frame F, class Normal, class Place>
GNOMON_INLINE auto turned(const Normal& normal, [[maybe_unused]] const Place& place) {
  if constexpr (F == Frame::local) {
    return normal;
  } else if constexpr (is_scalar<Place>) {
    return widen<basis::XYZ>(ByRotation<F>{}(normal));
  } else {
    return ByRotation<F>{}(normal, place);
  }
}

/// What a trace holds of that normal: nothing, if the kernel that reads it has the same.
template <Frame F, class Normal, class Place>
GNOMON_INLINE auto carried_normal([[maybe_unused]] const Normal& normal,
                                  [[maybe_unused]] const Place& place) {
  if constexpr (F == Frame::local) {
    return Zero{};
  } else {
    return turned<F>(normal, place);
  }
}

/// The normal for a flux, from the kernel's own and what the two sides' traces carry.
template <class Normal, class Carried>
GNOMON_INLINE auto normal_between([[maybe_unused]] const Normal& normal,
                                  [[maybe_unused]] const Carried& own,
                                  [[maybe_unused]] const Carried& other) {
  if constexpr (is_zero<Carried>) {
    return normal;
  } else {
    return (own - other) * ScalarOf<Carried>(0.5);
  }
}

}  // namespace gnomon::detail
