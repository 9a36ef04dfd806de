// Gaussian elimination of a band, one row at a time and without pivoting, on a pack of columns.
#pragma once

#include <gnomon/solve/band.hpp>

namespace gnomon::detail {

/// For `Below` and `Above` diagonals beside the main one, and `Count` right-hand sides.
template <int Below, int Above, int Count>
struct Elimination {
  static constexpr int width = Below + 1 + Above, sides = Count;
  /// A row that is done: its entries above the diagonal and its right-hand sides, over its pivot.
  static constexpr int factors = Above + Count;
  /// The last rows, or on the way back the last solutions; then the first bad level, or -1.
  static constexpr int history = std::max(Below * factors, Above* Count), states = history + 1;

  /// `row` has the entries and then the right-hand sides, and ends with the factors.
  template <class S, class Real>
  static GNOMON_INLINE void forward(S (&state)[std::size_t{states}],
                                    S (&row)[std::size_t{width + Count}], int level, int levels,
                                    Real tolerance) {
    if (level < Below || level >= levels - Above) {
      static_for<width>([&](auto k) GNOMON_DETAIL_INLINED {
        const int column = level - Below + k.value;
        if (column < 0 || column >= levels) row[k.value] = S(0);
      });
    }
    const S least = tolerance * math::abs(row[Below]);
    static_for<Below>([&](auto j) GNOMON_DETAIL_INLINED {
      static_for<factors>([&](auto m) GNOMON_DETAIL_INLINED {
        const int place = m.value < Above ? j.value + 1 + m.value : Below + 1 + m.value;
        row[place] -= row[j.value] * state[j.value * factors + m.value];
      });
    });
    S& bad = state[history];
    bad = math::select(math::abs(row[Below]) > least || bad >= S(0), bad,
                       S(static_cast<Real>(level)));
    const S inverse = Real(1) / row[Below];
    static_for<factors>([&](auto m) GNOMON_DETAIL_INLINED { row[Below + 1 + m.value] *= inverse; });
    remember<Below, factors>(state, row + Below + 1);
  }

  /// Replaces the right-hand sides among a row's factors with its solutions.
  template <class S>
  static GNOMON_INLINE void back(S (&state)[std::size_t{states}], S (&row)[std::size_t{factors}]) {
    static_for<Above>([&](auto j) GNOMON_DETAIL_INLINED {
      static_for<Count>([&](auto c) GNOMON_DETAIL_INLINED {
        row[Above + c.value] -= row[Above - 1 - j.value] * state[j.value * Count + c.value];
      });
    });
    remember<Above, Count>(state, row + Above);
  }

 private:
  /// Drops the oldest of `Rows` rows of `Size`.
  template <int Rows, int Size, class S>
  static GNOMON_INLINE void remember([[maybe_unused]] S* state, [[maybe_unused]] const S* newest) {
    static_for<Rows * Size>([&](auto k) GNOMON_DETAIL_INLINED {
      constexpr int next = decltype(k)::value + Size;
      state[k.value] = next < Rows * Size ? state[next] : newest[next % Size];
    });
  }
};

}  // namespace gnomon::detail
