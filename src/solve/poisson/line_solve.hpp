// The tridiagonal systems that are left along one direction, of any cells, once the others have
// been transformed. On a periodic direction they are cyclic.
#pragma once

#include "line_buffers.hpp"

namespace gnomon::detail {

/// Row k is (x[k+1] - x[k]) c[k] - (x[k] - x[k-1]) c[k-1] - w[k] e x[k] = w[k] f[k], for the
/// couplings c, the widths w and the line's eigenvalue e. The last coupling joins the ends.
///
/// Each pivot is a sum of couplings and of what its row exceeds them by, so nothing cancels,
/// however small e is. The last point is eliminated last, and if e is 0 the mean of x is.
template <class T>
struct SolveLines {
  const T *couplings, *widths, *eigenvalues;
  int length;
  bool is_cyclic;

  /// For `Count` packs of lanes from the `first`. `values` has f, and gets x. It is followed by two
  /// more buffers, and each has `pitch` lanes.
  template <class S, int Count>
  GNOMON_INLINE void operator()(Index first, T* values, Index pitch) const {
    is_cyclic ? solve<S, Count, true>(first, values, pitch)
              : solve<S, Count, false>(first, values, pitch);
  }

 private:
  template <class S, int Count, bool IsCyclic>
  GNOMON_INLINE void solve(Index first, T* __restrict values, Index pitch) const {
    constexpr int width = LaneTraits<S>::count;
    const int last = length - 1;
    T* __restrict const to_next = values + length * pitch, * __restrict const to_last =
                                                               to_next + length * pitch;
    struct Line {
      S eigenvalue, excess, side, corner, last_excess, last_side, x, end, integral;
    } lines[std::size_t{Count}];
    const auto at_point = [&](int k, const auto& f) GNOMON_DETAIL_INLINED {
      static_for<Count>(
          [&](auto n) GNOMON_DETAIL_INLINED { f(lines[n.value], k * pitch + n.value * width); });
    };
    at_point(0, [&](Line& line, Index at) GNOMON_DETAIL_INLINED {
      line = {load_lanes<S>(eigenvalues + first + at), 0, 0, couplings[last], 0, 0, 0, 0, 0};
    });
    for (int k = 0; k < last; ++k) {
      const T coupling = couplings[k], size = widths[k];
      at_point(k, [&](Line& line, Index at) GNOMON_DETAIL_INLINED {
        const S excess = size * line.eigenvalue + line.excess,
                side = line.side - size * load_lanes<S>(values + at);
        const S inverse = T(1) / (IsCyclic ? coupling + line.corner + excess : coupling + excess),
                next = coupling * inverse;
        store_lanes(values + at, side * inverse);
        store_lanes(to_next + at, next);
        line.excess = next * excess;
        line.side = next * side;
        if constexpr (IsCyclic) {
          const S share = line.corner * inverse;
          store_lanes(to_last + at, share);
          line.last_excess += share * excess;
          line.last_side += share * side;
          // It dies away, and numbers near underflow are slow.
          line.corner =
              math::select(share > math::square(math::epsilon<T>()), coupling * share, S(0));
        }
      });
    }
    bool is_singular = false;
    at_point(last, [&](Line& line, Index at) GNOMON_DETAIL_INLINED {
      const S pivot = widths[last] * line.eigenvalue + line.excess + line.last_excess,
              side = line.side + line.last_side - widths[last] * load_lanes<S>(values + at);
      line.x = line.end =
          math::select(pivot == T(0), S(0), side) / math::select(pivot == T(0), S(1), pivot);
      is_singular = is_singular || math::any_lane(line.eigenvalue == T(0));
      store_lanes(values + at, line.x);
    });
    for (int k = last - 1; k >= 0; --k) {
      at_point(k, [&](Line& line, Index at) GNOMON_DETAIL_INLINED {
        S own = load_lanes<S>(values + at);
        if constexpr (IsCyclic) own += load_lanes<S>(to_last + at) * line.end;
        line.x = own + load_lanes<S>(to_next + at) * line.x;
        store_lanes(values + at, line.x);
      });
    }
    if (!is_singular) return;
    T extent = 0;
    for (int k = 0; k < length; ++k) {
      extent += widths[k];
      at_point(k, [&](Line& line, Index at) GNOMON_DETAIL_INLINED {
        line.integral += widths[k] * load_lanes<S>(values + at);
      });
    }
    for (int k = 0; k < length; ++k) {
      at_point(k, [&](Line& line, Index at) GNOMON_DETAIL_INLINED {
        const S mean = math::select(line.eigenvalue == T(0), line.integral / extent, S(0));
        store_lanes(values + at, load_lanes<S>(values + at) - mean);
      });
    }
  }
};

template <class T>
struct SolveAllLines {
  SolveLines<T> solve;
  T* values;
  Index lanes;

  GNOMON_INLINE void operator()(Index lane) const {
    solve.template operator()<T, 1>(lane, values + lane, lanes);
  }
};

template <class T>
class LineSolve {
 public:
  static constexpr int buffers = 3;

  /// `eigenvalue(point)` is for the line that starts there.
  template <class F>
  LineSolve(const CellBlock& block, int direction, const F& eigenvalue)
      : m_pencils(block, direction, false),
        m_length(block.lattice().count(direction)),
        m_is_cyclic(!block.lattice().axis(direction).is_bounded()) {
    const GridAxis& axis = block.lattice().axis(direction);
    std::vector<T> couplings, widths, eigenvalues;
    for (int k = 0; k < m_length; ++k) {
      const bool is_joined = m_is_cyclic || k + 1 < m_length;
      couplings.push_back(is_joined ? static_cast<T>(1 / axis.spacing(Place::face, k + 1)) : 0);
      widths.push_back(static_cast<T>(axis.spacing(Place::centre, k)));
    }
    for (Index lane = 0; lane < m_pencils.lanes(); ++lane) {
      const std::optional<GridIndex<int>> start = m_pencils.origin(lane);
      eigenvalues.push_back(start ? static_cast<T>(eigenvalue(*start)) : 1);
    }
    m_couplings = to_device("gnomon::couplings", couplings);
    m_widths = to_device("gnomon::widths", widths);
    m_eigenvalues = to_device("gnomon::eigenvalues", eigenvalues);
  }

  Index size() const { return m_pencils.lanes() * m_length; }

  /// In place. `room` is a GPU's buffers.
  void apply(const CellMemory<T>& field, T* room) const {
    const SolveLines<T> solve{m_couplings.data(), m_widths.data(), m_eigenvalues.data(), m_length,
                              m_is_cyclic};
    m_pencils.through(field, field, [&](const LineSet<T>& from, const LineSet<T>& to) {
      if constexpr (has_cpu_schedule) {
        if (schedule() == Schedule::cpu) return by_groups(solve, from, to);
      }
      move_all<true, T>({from}, room);
      launch({"poisson", "lines"}, Items{from.lanes}, SolveAllLines<T>{solve, room, from.lanes});
      move_all<false, T>({to}, room);
    });
  }

 private:
  // A group's packs go together, so that one's divisions hide another's.
  static void by_groups(const SolveLines<T>& solve, const LineSet<T>& from, const LineSet<T>& to) {
    for_each_group({"poisson", "lines"}, from, buffers, [&](Index lane, T* values) {
      constexpr int group = group_lanes<T>, width = pack_width<T>;
      move_group<true, T>({from}, lane, values);
      solve.template operator()<Lanes<T, width>, group / width>(lane, values, group);
      move_group<false, T>({to}, lane, values);
    });
  }

  Pencils<T> m_pencils;
  int m_length;
  bool m_is_cyclic;
  Buffer<T> m_couplings, m_widths, m_eigenvalues;
};

}  // namespace gnomon::detail
