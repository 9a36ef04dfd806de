// Elimination with exchanges of rows, in one column. It is slow, and takes over from `Elimination`
// in the columns where that is unsound.
#pragma once

#include <gnomon/solve/detail/elimination.hpp>

namespace gnomon::detail {

/// Each row is scaled to a largest entry of 1, and then meets the rows before it in turn. Of each
/// pair, the one with the greater leading entry stays.
template <class Steps, class Real>
struct PivotedColumn {
  static constexpr int width = Steps::width, size = width + Steps::sides;
  /// A row that is done has its pivot, `width - 1` entries after that, and its right-hand sides.
  /// These many have no place among the factors of `Steps`.
  static constexpr int extra = size - Steps::factors;

  /// Indexed (number, level), with numbers `stride` apart.
  Real *factors, *extras;
  int stride, levels;

  /// The rows of the levels from `first` up to `last` lie in `staged`, with their entries `step`
  /// apart. `note` carries on from one chunk to the next: at first the size of the last sound row's
  /// doubt, then minus the least pivot, and at the end the first singular level, or -1.
  GNOMON_DETAIL_CALLED void take(const Real* staged, int step, int first, int last,
                                 Real& note) const {
    if (note >= 0) {
      adopt(first);
      note = -note - static_cast<Real>(levels) * math::epsilon<Real>();
    }
    GNOMON_DETAIL_ROLLED
    for (int level = first; level < last; ++level) add_row(staged + (level - first), step, level);
    if (last == levels) note = static_cast<Real>(finish(-note));
  }

 private:
  GNOMON_INLINE Real& at(int level, int k) const {
    if (k < extra) return extras[(level * extra + k) * stride];
    return factors[(level * Steps::factors + k - extra) * stride];
  }

  /// Puts the rows that were done without pivoting in this form.
  GNOMON_INLINE void adopt(int count) const {
    GNOMON_DETAIL_ROLLED
    for (int level = 0; level < count; ++level) {
      at(level, 0) = 1;
      for (int k = 1; k < width; ++k)
        at(level, k) = k <= Steps::above ? at(level, k + Steps::below) : 0;
    }
  }

  GNOMON_INLINE void add_row(const Real* staged, int step, int level) const {
    Real row[std::size_t{size}], largest = 0;
    static_for<size>([&](auto k) GNOMON_DETAIL_INLINED {
      const int column = level - Steps::below + k.value;
      const bool is_entry = k.value < width;
      row[k.value] = is_entry && (column < 0 || column >= levels) ? 0 : staged[k.value * step];
      if (is_entry) largest = math::max(largest, math::abs(row[k.value]));
    });
    static_for<size>([&](auto k) GNOMON_DETAIL_INLINED {
      if (largest > 0) row[k.value] /= largest;
    });
    GNOMON_DETAIL_ROLLED
    for (int other = level - Steps::below; other < level; ++other) {
      if (other >= 0 && row[0] != 0) {
        const Real own = row[0], theirs = at(other, 0);
        const bool stays = math::abs(own) > math::abs(theirs);
        const Real ratio = stays ? theirs / own : own / theirs;
        static_for<size>([&](auto k) GNOMON_DETAIL_INLINED {
          const Real mine = row[k.value], found = at(other, k.value);
          at(other, k.value) = stays ? mine : found;
          row[k.value] = stays ? found - ratio * mine : mine - ratio * found;
        });
      }
      static_for<width - 1>([&](auto k) GNOMON_DETAIL_INLINED { row[k.value] = row[k.value + 1]; });
      row[width - 1] = 0;
    }
    static_for<size>([&](auto k) GNOMON_DETAIL_INLINED { at(level, k.value) = row[k.value]; });
  }

  /// Leaves the factors of the identity matrix, with the solutions as its right-hand sides. Returns
  /// the first level with a pivot that vanishes, or else one whose solution is not finite, or -1.
  GNOMON_INLINE int finish(Real least_pivot) const {
    int vanishes = -1, overflows = -1;
    GNOMON_DETAIL_ROLLED
    for (int level = levels - 1; level >= 0; --level) {
      if (!(math::abs(at(level, 0)) > least_pivot)) vanishes = level;
      GNOMON_DETAIL_ROLLED
      for (int side = width; side < size; ++side) {
        Real rest = at(level, side);
        for (int k = 1; k < width && level + k < levels; ++k)
          rest -= at(level, k) * at(level + k, side);
        at(level, side) = rest / at(level, 0);
        if (overflows < 0 && !math::isfinite(at(level, side))) overflows = level;
      }
      for (int k = extra; k < width; ++k) at(level, k) = 0;
    }
    return vanishes >= 0 ? vanishes : overflows;
  }
};

}  // namespace gnomon::detail
