// Whole lines of a field along one direction of a rectilinear grid. Where ranks split that
// direction, they trade their pieces, so that each has some of the lines whole.
#pragma once

#include <gnomon/core/exchange.hpp>
#include <gnomon/field/cell_accessor.hpp>
#include <optional>

namespace gnomon::detail {

/// Lines are taken in groups of so many lanes.
template <class T>
constexpr int group_lanes = 128 / sizeof(T);

/// Lines of `length` values that are `stride` apart. Their lanes count through rows, and some are
/// only padding.
template <class T>
struct LineSet {
  T* data;
  Index stride, lanes;
  int length;
  Divisor lanes_in_row;
  int rows, lines_in_row;
  /// 1 if a lane of padding follows each line, else 0.
  int gap;
  Index line_stride, row_stride;

  /// Lines that lie side by side, with no padding.
  static LineSet side_by_side(T* data, int length, Index lanes) {
    const auto count = static_cast<int>(lanes);
    return {data, lanes, lanes, length, count, 1, count, 0, 1, 0};
  }

  /// Null for padding.
  GNOMON_INLINE T* start(Index lane) const {
    const auto [row, place] = divide(lane, lanes_in_row);
    const int line = place >> gap;
    const bool is_real = row < rows && line < lines_in_row && line << gap == place;
    return is_real ? data + row * row_stride + line * line_stride : nullptr;
  }

  /// The starts of a group. Returns whether they all lie side by side.
  GNOMON_INLINE bool starts(Index first, T* (&all)[std::size_t{group_lanes<T>}]) const {
    bool are_adjacent = true;
    for (int lane = 0; lane < group_lanes<T>; ++lane) {
      all[lane] = start(first + lane);
      are_adjacent = are_adjacent && all[lane] != nullptr && all[lane] == all[0] + lane;
    }
    return are_adjacent;
  }
};

template <class T>
class Pencils {
 public:
  /// Collective. With `in_pairs`, the lines that share an even lane and the next are the same on
  /// any ranks.
  Pencils(const CellBlock& block, int direction, bool in_pairs);

  /// Of this rank's whole lines: a multiple of `group_lanes`.
  Index lanes() const { return m_share.count() * group_lanes<T>; }
  /// The point at which one of those starts, unless it is padding.
  std::optional<GridIndex<int>> origin(Index lane) const;

  /// Collective: `work(given, result)` gets the whole lines of one component. They are those of
  /// `from` and `to` themselves if no other rank has a part of them.
  template <class F>
  void through(const CellMemory<T>& from, const CellMemory<T>& to, const F& work) const {
    if (!m_there) return work(pieces(from), pieces(to));
    const LineSet<T> given = gather(from);
    work(given, LineSet<T>::side_by_side(m_back->outgoing(1), given.length, lanes()));
    scatter(to);
  }

 private:
  /// This rank's own parts of lines.
  LineSet<T> pieces(const CellMemory<T>& memory) const;
  LineSet<T> gather(const CellMemory<T>& from) const;
  void scatter(const CellMemory<T>& to) const;

  const CellBlock& m_block;
  /// The direction of the lines, that along which lanes count, and that of their rows.
  int m_along, m_inner, m_outer;
  int m_lanes_in_row, m_gap;
  /// How the groups are dealt to the ranks along the direction.
  Partition m_share;
  std::optional<Exchange<T>> m_there, m_back;
};

extern template class Pencils<float>;
extern template class Pencils<double>;

}  // namespace gnomon::detail
