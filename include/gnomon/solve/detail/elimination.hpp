// Gaussian elimination of a band, one row at a time and without pivoting, on a pack of columns. It
// notes each column for which that is unsound.
#pragma once

#include <gnomon/solve/band.hpp>
#include <gnomon/solve/solution.hpp>

namespace gnomon::detail {

/// For `Below` and `Above` diagonals beside the main one, and `Count` right-hand sides.
template <int Below, int Above, int Count>
struct Elimination {
  static constexpr int below = Below, above = Above, width = Below + 1 + Above, sides = Count;
  /// A row that is done: its entries above the diagonal and its right-hand sides, over its pivot.
  static constexpr int factors = Above + Count;
  /// The last rows, or on the way back the last solutions; then the doubt. That is a bound on the
  /// error of a tridiagonal's last factor, or else 0. From the first unsound row on, it is not
  /// finite.
  static constexpr int history = std::max(Below * factors, Above* Count), states = history + 1;
  /// A factor beyond this would let later rows grow, and lose digits.
  static constexpr int largest_factor = 16;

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
    constexpr bool follows_error = Below == 1 && Above == 1;
    S& doubt = state[history];
    // Of the pivot.
    const S error = follows_error
                        ? math::epsilon<Real>() * math::abs(row[Below]) + math::abs(row[0] * doubt)
                        : tolerance * math::abs(row[Below]) + doubt;
    static_for<Below>([&](auto j) GNOMON_DETAIL_INLINED {
      static_for<factors>([&](auto m) GNOMON_DETAIL_INLINED {
        const int place = m.value < Above ? j.value + 1 + m.value : Below + 1 + m.value;
        row[place] -= row[j.value] * state[j.value * factors + m.value];
      });
    });
    S least = error;
    static_for<(Below > 0 ? Above : 0)>([&](auto m) GNOMON_DETAIL_INLINED {
      least += math::abs(row[Below + 1 + m.value]) * Real(1.0 / largest_factor);
    });
    const S inverse = Real(1) / row[Below];
    static_for<factors>([&](auto m) GNOMON_DETAIL_INLINED { row[Below + 1 + m.value] *= inverse; });
    S next = follows_error ? error * inverse * row[Below + 1] : S(0);
    static_for<Count>([&](auto c) GNOMON_DETAIL_INLINED { next += S(0) * row[width + c.value]; });
    doubt = math::select(math::abs(row[Below]) > least, next, S(Real{not_a_number<Real>}));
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
