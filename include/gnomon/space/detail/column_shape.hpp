// How a kernel walks a chunk of an element's levels, and how it reads memory and scratch there.
// It has the interface of Shape, so that one evaluator serves both layouts.
#pragma once

#include <gnomon/core/math.hpp>
#include <gnomon/space/detail/shape.hpp>

namespace gnomon::detail {

/// `W` levels of one column. A pack lies clear of the column's ends, so only a single level ever
/// meets a boundary condition or wraps round a periodic column.
template <int W>
struct LevelCursor {
  static constexpr int lanes = W;
  int i, j, level;
  bool on_faces;
  /// A run's last pack overlaps the one before it by this many lanes, which are not stored again.
  int repeats = 0;
};

template <class At>
constexpr bool is_level_cursor = false;
template <int W>
inline constexpr bool is_level_cursor<LevelCursor<W>> = true;

/// The room in a slab below level 0: the reach, and then enough to align the first pack.
constexpr int places_below(int lanes, int reach, int margin) {
  return (reach + margin + lanes - 1) / lanes * lanes - margin;
}

/// What a kernel's shapes have in common. A slab holds `Pitch` levels of each column: a chunk, and
/// the `Reach` levels on each side that its stencils read. Packs keep `Margin` levels from the
/// ends. Only the first `Span` places of a column are used.
template <int Lanes, int Pitch, int Reach, int Margin, int Span = Pitch>
struct Chunking {
  static constexpr int lanes = Lanes, pitch = Pitch, reach = Reach, margin = Margin;
  static constexpr int lead = places_below(Lanes, Reach, Margin);
  static constexpr int most_levels = Span - lead - Reach;
};

GNOMON_INLINE constexpr unsigned power_of_two_from(int least) {
  unsigned power = 1;
  while (power < static_cast<unsigned>(least)) power *= 2;
  return power;
}

/// The levels that a step of a kernel works on.
struct LevelRange {
  int cells;
  bool periodic;
  bool on_faces;
  int first, last;
  /// The level at the start of each column of a slab.
  int origin;

  GNOMON_INLINE constexpr int count(bool faces) const { return cells + int{faces && !periodic}; }

  /// A level within `Reach` of the column, brought into it if it is periodic. It may be shorter
  /// than the reach, so this takes off halving multiples of its length, unless one would wrap below
  /// 0.
  template <int Reach>
  GNOMON_INLINE int wrapped(int level) const {
    constexpr unsigned turns = power_of_two_from(Reach);
    const auto period = static_cast<unsigned>(periodic ? cells : 0);
    unsigned place = static_cast<unsigned>(level) + turns * period;
    for (unsigned k = 2 * turns; k > 0; k /= 2) {
      const unsigned lower = place - k * period;
      place = lower < place ? lower : place;
    }
    return static_cast<int>(place);
  }
};

template <class T, int Ni, int Nj, class Chunks>
struct ColumnShape {
  static constexpr int static_ni = Ni, static_nj = Nj, pitch = Chunks::pitch, lanes = Chunks::lanes;
  static constexpr bool has_levels = true;
  using Real = T;
  template <class At>
  using ScalarAt = Lanes<T, At::lanes>;

  int runtime_ni, runtime_nj;
  LevelRange levels;

  GNOMON_INLINE constexpr int ni() const { return Ni > 0 ? Ni : runtime_ni; }
  GNOMON_INLINE constexpr int nj() const { return Nj > 0 ? Nj : runtime_nj; }
  GNOMON_INLINE constexpr int nodes() const { return ni() * nj(); }
  GNOMON_INLINE constexpr int slab_size() const { return nodes() * pitch; }
  template <class At>
  GNOMON_INLINE constexpr int node(At at) const {
    return at.j * ni() + at.i;
  }

  template <int OtherNi, int OtherNj>
  GNOMON_INLINE ColumnShape<T, OtherNi, OtherNj, Chunks> with_nodes(int i, int j) const {
    return {i, j, levels};
  }

  GNOMON_INLINE constexpr int largest_slab() const { return slab_size(); }

  GNOMON_INLINE ColumnShape chunk(int first, int last) const {
    ColumnShape part = *this;
    part.levels.first = first;
    part.levels.last = last;
    part.levels.origin = first - (first == 0 ? Chunks::lead : Chunks::reach);
    return part;
  }

  /// The levels of a staggering that lie within `reach` of these.
  GNOMON_INLINE ColumnShape reaching(bool faces, int reach) const {
    ColumnShape wider = *this;
    wider.levels.on_faces = faces;
    wider.levels.first -= reach;
    wider.levels.last += reach;
    if (!levels.periodic) {
      wider.levels.first = math::max(wider.levels.first, 0);
      wider.levels.last = math::min(wider.levels.last, levels.count(faces));
    }
    return wider;
  }

  /// The columns for which `wanted(node)` holds.
  template <class Wanted, class F>
  GNOMON_INLINE void for_each_pack(const Wanted& wanted, const F& f) const {
    constexpr int width = Chunks::lanes;
    const bool faces = levels.on_faces;
    const int first = levels.first, last = levels.last;
    const int low = math::max(first, Chunks::margin);
    const int high = math::min(last, levels.count(faces) - Chunks::margin);
    const int packed = width > 1 && high - low >= width ? low : last;
    for (int j = 0; j < nj(); ++j) {
      for (int i = 0; i < ni(); ++i) {
        if (!wanted(j * ni() + i)) continue;
        for (int level = first; level < last; ++level) {
          if constexpr (width > 1) {
            if (level == packed) {
              // The last pack is a second round of the same loop, whose addresses then just count
              // up.
              for (int repeats = 0; repeats < width; level = high - width) {
                for (; level <= high - width; level += width) {
                  f(LevelCursor<width>{i, j, level, faces, repeats});
                }
                repeats = level + width - high;
              }
              level = high;
              if (level == last) break;
            }
          }
          f(LevelCursor<1>{i, j, level, faces});
        }
      }
    }
  }

  /// Whether a place in a slab's column holds one of these levels.
  GNOMON_INLINE bool has_place(int place) const {
    return levels.origin + place >= levels.first && levels.origin + place < levels.last;
  }
  GNOMON_INLINE LevelCursor<1> cursor(int number, int place) const {
    const Cursor at = Shape<T, Ni, Nj, 1>{runtime_ni, runtime_nj}.cursor(number);
    return {at.i, at.j, levels.origin + place, levels.on_faces};
  }

  /// From one component of a horizontal field, which is the same on every level.
  template <class At>
  GNOMON_INLINE ScalarAt<At> load(const T* nodes, At at) const {
    return ScalarAt<At>(nodes[node(at)]);
  }

  /// From a column, or a table of levels, that starts `column` values after `start`.
  template <class At>
  GNOMON_INLINE ScalarAt<At> load_levels(const T* start, int column, At at) const {
    int level = at.level;
    if constexpr (At::lanes == 1 && Chunks::reach > 0) {
      // A branch would keep a GPU from starting the next load while it waits for this one.
      if (!device_is_host || levels.periodic) level = levels.wrapped<Chunks::reach>(level);
    }
    return load_lanes<ScalarAt<At>>(within(start, column, level));
  }

  template <class At>
  GNOMON_INLINE void store_levels(T* start, int column, At at, const ScalarAt<At>& value) const {
    T* const target = within(start, column, at.level);
    if constexpr (At::lanes > 1) {
      if (at.repeats > 0) return value.store_from(target, at.repeats);
    }
    store_lanes(target, value);
  }

  template <class At>
  GNOMON_INLINE ScalarAt<At> read(const T* slab, At at) const {
    strict::check_index(nullptr, "a stencil's place in scratch", at.level - levels.origin, pitch);
    return load_lanes<ScalarAt<At>>(slab + node(at) * pitch + (at.level - levels.origin));
  }

  template <class At>
  GNOMON_INLINE void write(T* slab, At at, const ScalarAt<At>& value) const {
    store_lanes(slab + node(at) * pitch + (at.level - levels.origin), value);
  }

  /// The sum over k of matrix(i, k) slab(k, j), for a slab of the shape `from`.
  template <class From, class At>
  GNOMON_INLINE ScalarAt<At> along_i(const T* matrix, const T* slab, const From& from,
                                     At at) const {
    const T* const row = slab + at.j * from.ni() * pitch + (at.level - levels.origin);
    return sum_over<From::static_ni>(from.ni(), [&](int k) GNOMON_DETAIL_INLINED {
      return ScalarAt<At>(matrix[k * matrix_pitch(ni()) + at.i]) *
             load_lanes<ScalarAt<At>>(row + k * pitch);
    });
  }

  /// The sum over k of matrix(j, k) slab(i, k), for a slab of the shape `from`.
  template <class From, class At>
  GNOMON_INLINE ScalarAt<At> along_j(const T* matrix, const T* slab, const From& from,
                                     At at) const {
    const T* const first = slab + at.i * pitch + (at.level - levels.origin);
    return sum_over<From::static_nj>(from.nj(), [&](int k) GNOMON_DETAIL_INLINED {
      return ScalarAt<At>(matrix[k * matrix_pitch(nj()) + at.j]) *
             load_lanes<ScalarAt<At>>(first + k * ni() * pitch);
    });
  }
};

}  // namespace gnomon::detail
