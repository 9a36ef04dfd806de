// The kernels that fill the cells past the ends of a direction.
#pragma once

#include <gnomon/core/launch.hpp>
#include <gnomon/field/cell_accessor.hpp>
#include <gnomon/field/detail/halo.hpp>

namespace gnomon::detail {

/// A wall's condition, which gives `scale` times its surface, plus `offset`.
template <class T>
struct LineEnd {
  WallRule rule;
  CellMemory<T> surface;
  T scale, offset;
};

/// A direction along a wall, whose own walls' halos are filled first. Past one where the field has
/// a slope, the surface goes on in a straight line. Elsewhere its own halo serves.
template <class T>
struct WallSide {
  AxisTable<T> table;
  int count;
  bool has_slope[2];

  /// The value at an index is that at `near`, plus `weight` times the step to it from `far`.
  struct Source {
    int near, far;
    T weight;
  };
  GNOMON_INLINE Source source(int index) const {
    const bool is_below = index < 0 && has_slope[0], is_above = index >= count && has_slope[1];
    if (!is_below && !is_above) return {index, index, 0};
    if (count == 1) return {0, 0, 0};
    T distance = 0;
    for (int face = is_below ? index + 1 : count; face <= (is_below ? 0 : index); ++face)
      distance += spacing(face);
    if (is_below) return {0, 1, distance / spacing(1)};
    return {count - 1, count - 2, distance / spacing(count - 1)};
  }

  GNOMON_INLINE T spacing(int face) const {
    return table.template read<dir::x>(AxisRow::spacing, Place::face, GridIndex<int>{face, 0, 0});
  }
};

/// The lines of a field along the direction `D`. An item is one line of one component.
template <class T, int D>
struct Lines {
  CellMemory<T> memory;
  /// The indices that take part, in each direction.
  IndexRange ranges[3];
  int components;
  /// Of the points along `D`, over all ranks.
  int count;
  LineEnd<T> ends[2];
  /// Along x and y.
  WallSide<T> sides[2];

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
    const LineEnd<T>& wall = ends[end];
    const GridIndex<int> p = line.origin;
    const auto x = sides[dir::x].source(p.i), y = sides[dir::y].source(p.j);
    if (x.near == p.i && y.near == p.j) return on_wall(wall, p, line.component);

    const auto along_x = [&](int j) GNOMON_DETAIL_INLINED {
      const T near = on_wall(wall, {x.near, j, p.k}, line.component);
      return near + x.weight * (near - on_wall(wall, {x.far, j, p.k}, line.component));
    };
    const T near = along_x(y.near), straight = near + y.weight * (near - along_x(y.far));
    if (wall.rule != WallRule::value) return straight;
    // One cell gives a surface no slope, so it takes that of the field beside the wall.
    const Line inside{{x.near == x.far ? x.near : p.i, y.near == y.far ? y.near : p.j, p.k},
                      line.component};
    return straight + (at(line, end * (count - 1)) - at(inside, end * (count - 1)));
  }

 private:
  static GNOMON_INLINE T on_wall(const LineEnd<T>& wall, GridIndex<int> p, int component) {
    return wall.scale == 0 ? wall.offset : wall.scale * wall.surface(p, component) + wall.offset;
  }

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
      if (lines.ends[end].rule == WallRule::value && lines.ranges[D].holds(index)) {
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
  /// The columns whose lines along z have been filled already.
  IndexRange done[2];

  GNOMON_INLINE void operator()(Index item) const {
    const auto line = lines.line(item);
    if (D == dir::z && done[0].holds(line.origin.i) && done[1].holds(line.origin.j)) return;
    if constexpr (D == dir::z && device_is_host) {
      // A CPU would otherwise wait for the memory at each column's ends.
      const T* const later = &lines.at(line, 0) + Index{8} * lines.memory.i_stride;
      for (const int level : {-1, 0, lines.count - 1, lines.count})
        __builtin_prefetch(later + level, 1);
    }
    if (D == dir::z && is_periodic) {
      T* const first = &lines.at(line, 0);
      T* const last = first + lines.count - 1;
      for (int n = 1; n <= -lines.ranges[D].first; ++n) {
        first[-n] = last[1 - n];
        last[n] = first[n - 1];
      }
      return;
    }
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
    if (on_faces) {
      target = 2 * lines.at(line, last) - lines.at(line, last - outward * n);
    } else {
      const T inside = lines.at(line, last - outward * (n - 1));
      target = inside;
      if (lines.ends[End].rule == WallRule::value) target = 2 * lines.given(line, End) - inside;
      if (lines.ends[End].rule == WallRule::gradient) {
        const auto face = moved<D>(GridIndex<int>{}, End == 0 ? n - 1 : lines.count - (n - 1));
        gap += T(n == 1 ? 1 : 2) * table.template read<D>(AxisRow::spacing, Place::face, face);
        target = inside + T(outward) * gap * lines.given(line, End);
      }
    }
  }
};

}  // namespace gnomon::detail
