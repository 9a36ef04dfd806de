// The kernels that fill the cells past the ends of a direction.
#pragma once

#include <gnomon/core/launch.hpp>
#include <gnomon/field/cell_accessor.hpp>
#include <gnomon/field/detail/halo.hpp>

namespace gnomon::detail {

/// The lines of a field along the direction `D`. An item is one line of one component.
template <class T, int D>
struct Lines {
  CellMemory<T> memory;
  /// The indices that take part, in each direction.
  IndexRange ranges[3];
  int components;
  /// Of the points along `D`, over all ranks.
  int count;
  WallRule rules[2];
  CellMemory<T> surfaces[2];

  Index items() const { return Index{ranges[fast].count()} * ranges[slow].count() * components; }

  struct Line {
    GridIndex<int> origin;
    int component;
  };
  GNOMON_INLINE Line line(Index item) const {
    const auto [rest, first] = divide(item, ranges[fast].count());
    const auto [second, component] = divide(rest, components);
    const auto start = moved<fast>(GridIndex<int>{}, ranges[fast].first + first);
    return {moved<slow>(start, ranges[slow].first + static_cast<int>(second)), component};
  }

  GNOMON_INLINE T& at(const Line& line, int index) const {
    return memory(moved<D>(line.origin, index), line.component);
  }
  GNOMON_INLINE T given(const Line& line, int end) const {
    return surfaces[end](line.origin, line.component);
  }

 private:
  static constexpr int fast = D == dir::z ? dir::x : dir::z, slow = D == dir::y ? dir::x : dir::y;
};

/// Sets the faces on walls to their values.
template <class T, int D>
struct SetWallFaces {
  Lines<T, D> lines;

  GNOMON_INLINE void operator()(Index item) const {
    const auto line = lines.line(item);
    for (int end = 0; end < 2; ++end) {
      const int index = end * (lines.count - 1);
      if (lines.rules[end] == WallRule::value && lines.ranges[D].holds(index)) {
        lines.at(line, index) = lines.given(line, end);
      }
    }
  }
};

/// Goes outward at both ends at once, for a halo may be deeper than the grid is wide.
template <class T, int D>
struct FillGhosts {
  Lines<T, D> lines;
  AxisTable<T> table;
  int depth;
  bool is_periodic, on_faces;

  GNOMON_INLINE void operator()(Index item) const {
    const auto line = lines.line(item);
    T lower_gap = 0, upper_gap = 0;
    for (int n = 1; n <= depth; ++n) {
      fill<0>(line, n, lower_gap);
      fill<1>(line, n, upper_gap);
    }
  }

 private:
  /// `gap` is the distance between a centre and its mirror image.
  template <int End>
  GNOMON_INLINE void fill(const typename Lines<T, D>::Line& line, int n, T& gap) const {
    constexpr int outward = End == 0 ? -1 : 1;
    const int last = End * (lines.count - 1), ghost = last + outward * n;
    if (!lines.ranges[D].holds(ghost)) return;
    T& target = lines.at(line, ghost);
    if (is_periodic) {
      target = lines.at(line, ghost - outward * lines.count);
    } else if (on_faces) {
      target = 2 * lines.at(line, last) - lines.at(line, last - outward * n);
    } else {
      const T inside = lines.at(line, last - outward * (n - 1));
      target = inside;
      if (lines.rules[End] == WallRule::value) target = 2 * lines.given(line, End) - inside;
      if (lines.rules[End] == WallRule::gradient) {
        const auto face = moved<D>(GridIndex<int>{}, End == 0 ? n - 1 : lines.count - (n - 1));
        gap += T(n == 1 ? 1 : 2) * table.template read<D>(AxisRow::spacing, Place::face, face);
        target = inside + T(outward) * gap * lines.given(line, End);
      }
    }
  }
};

}  // namespace gnomon::detail
