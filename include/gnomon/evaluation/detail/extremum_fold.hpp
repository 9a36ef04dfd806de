// The fold that finds the least or the greatest value of an element. fold.hpp says what one is.
#pragma once

#include <gnomon/evaluation/detail/partials.hpp>
#include <gnomon/geometry/value.hpp>
#include <limits>

namespace gnomon::detail {

/// Folds values into (value, node, level) for the first greatest of `Sign` times them, or the first
/// NaN. The node is -1 until there is one.
template <int Sign>
struct ExtremumFold {
  static constexpr bool is_sum = false;
  static constexpr float first_bar = std::numeric_limits<float>::quiet_NaN();

  /// A NaN stands for no bar. To compare with it would stop a program that traps invalid
  /// operations.
  template <class S, class T>
  static GNOMON_INLINE bool may_beat(const S& values, T bar) {
    return math::isnan(bar) || math::any_lane(!(Sign > 0 ? values <= S(bar) : values >= S(bar)));
  }

  template <class T>
  static GNOMON_INLINE void raise(T& bar, const Array<T, 3>& best) {
    if (best[1] >= 0 && may_beat(best[0], bar)) bar = best[0];
  }

  template <class T>
  static GNOMON_INLINE Array<T, 3> start() {
    return {{0, -1, 0}};
  }

  template <class T>
  static GNOMON_INLINE Array<T, 3> term(T value, int node, int level) {
    return {{value, static_cast<T>(node), static_cast<T>(level)}};
  }

  /// A later chunk of levels may hold an earlier node.
  template <class T>
  static GNOMON_INLINE void add(Array<T, 3>& best, const Array<T, 3>& other) {
    if (best[1] < 0 || beats(Sign, other[0], best[0]) ||
        (other[1] < best[1] && !beats(Sign, best[0], other[0]))) {
      best = other;
    }
  }

  template <class T>
  static GNOMON_INLINE void join(Array<T, 3>& best, const Array<T, 3>& other) {
    if (other[1] < 0) return;
    const bool is_lower = other[1] == best[1] && other[2] < best[2];
    if (is_lower && !beats(Sign, best[0], other[0])) best = other;
    add(best, other);
  }
};

}  // namespace gnomon::detail
