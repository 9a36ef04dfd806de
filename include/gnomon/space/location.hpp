// Directions, locations and indices on a rectilinear grid.
#pragma once

#include <gnomon/core/pack.hpp>
#include <gnomon/mesh/grid_axis.hpp>

namespace gnomon {

/// The directions of a rectilinear grid.
namespace dir {
///@{
/// The number of a direction, for template arguments and indices.
constexpr int x = 0, y = 1, z = 2;
///@}
}  // namespace dir

/// The direction `D`, as a function's argument.
template <int D>
struct Along {
  static_assert(D >= dir::x && D <= dir::z, "A direction is dir::x, dir::y or dir::z.");
};

/// Where values lie in the cells of a rectilinear grid.
template <Place X, Place Y, Place Z>
struct Location {
  ///@{
  /// Where values lie along x, y or z.
  static constexpr Place x = X, y = Y, z = Z;
  ///@}
};

/// Where `L` lies along the direction `D`.
template <class L, int D>
constexpr Place place_of = D == dir::x ? L::x : (D == dir::y ? L::y : L::z);

namespace detail {

template <class L, int D, Place P>
using WithPlace = Location<D == dir::x ? P : L::x, D == dir::y ? P : L::y, D == dir::z ? P : L::z>;

}  // namespace detail

/// Where a difference along `D` of values at `L` lies. A reduced direction stays so.
template <class L, int D>
using Across =
    detail::WithPlace<L, D,
                      place_of<L, D> == Place::centre
                          ? Place::face
                          : (place_of<L, D> == Place::face ? Place::centre : Place::reduced)>;

/// The location `L`, with these directions reduced.
template <class L, int... D>
using Reduced = Location<((D == dir::x) || ...) ? Place::reduced : L::x,
                         ((D == dir::y) || ...) ? Place::reduced : L::y,
                         ((D == dir::z) || ...) ? Place::reduced : L::z>;

/// The usual locations. Each has a letter for x, y and z: C for centre and F for face.
namespace loc {
///@{
/// The type of a location, with C for centre or F for face along each of x, y and z.
using CCC = Location<Place::centre, Place::centre, Place::centre>;
using FCC = Across<CCC, dir::x>;
using CFC = Across<CCC, dir::y>;
using CCF = Across<CCC, dir::z>;
using FFC = Across<FCC, dir::y>;
using FCF = Across<FCC, dir::z>;
using CFF = Across<CFC, dir::z>;
using FFF = Across<FFC, dir::z>;
///@}
///@{
/// A location as a function's argument, with c for centre or f for face along each of x, y and z.
constexpr CCC ccc{};
constexpr FCC fcc{};
constexpr CFC cfc{};
constexpr CCF ccf{};
constexpr FFC ffc{};
constexpr FCF fcf{};
constexpr CFF cff{};
constexpr FFF fff{};
///@}
}  // namespace loc

/// A run of `W` adjacent values of k, which a function that accepts packs gets in place of one.
template <int W>
struct LevelPack {
  /// The lowest k of the run.
  int first;

  /// The run that lies so many levels higher.
  GNOMON_INLINE LevelPack operator+(int steps) const { return {first + steps}; }
  /// The run that lies so many levels lower.
  GNOMON_INLINE LevelPack operator-(int steps) const { return {first - steps}; }
};

/// The indices of a point, counted over the whole grid on every rank. `K` is an integer or a
/// LevelPack.
template <class K>
struct GridIndex {
  ///@{
  /// The index along x, y or z.
  int i, j;
  K k;
  ///@}
};

/// The point that lies so many steps further along the direction `D`.
template <int D, class K>
GNOMON_INLINE GridIndex<K> moved(GridIndex<K> p, int steps) {
  return {p.i + (D == dir::x ? steps : 0), p.j + (D == dir::y ? steps : 0),
          p.k + (D == dir::z ? steps : 0)};
}

namespace detail {

template <class K>
constexpr int lanes_of = 1;
template <int W>
inline constexpr int lanes_of<LevelPack<W>> = W;

template <int W>
using LevelIndex = std::conditional_t<W == 1, int, LevelPack<W>>;

template <class K>
GNOMON_INLINE int first_level(K k) {
  if constexpr (std::is_integral_v<K>) {
    return static_cast<int>(k);
  } else {
    return k.first;
  }
}

template <class L, int D>
constexpr bool is_reduced = place_of<L, D> == Place::reduced;

/// `A`, with the places of `B` in the directions that it has reduced.
template <class A, class B>
using FilledFrom = Location<is_reduced<A, 0> ? B::x : A::x, is_reduced<A, 1> ? B::y : A::y,
                            is_reduced<A, 2> ? B::z : A::z>;

}  // namespace detail
}  // namespace gnomon
