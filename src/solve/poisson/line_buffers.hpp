// Moving lines between a field and a buffer in which they lie side by side. A CPU's buffer is one
// group of lanes in a thread's scratch, and a GPU's holds them all.
#pragma once

#include <gnomon/core/math.hpp>
#include <gnomon/core/runtime.hpp>
#include <gnomon/evaluation/schedule.hpp>
#include <gnomon/operators/detail/pencils.hpp>

namespace gnomon::detail {

/// Lines, and where their points go in the buffer.
template <class T>
struct BufferedLines {
  LineSet<T> lines;
  /// Then the even points come first, and the odd ones follow backward (Makhoul, 1980).
  bool is_folded = false;

  GNOMON_INLINE Index place(int point) const {
    return !is_folded ? point : (point % 2 == 0 ? point / 2 : lines.length - 1 - point / 2);
  }
};

template <bool Loads, class T>
GNOMON_INLINE void move_value(T* line, Index offset, T& buffered) {
  if constexpr (Loads) {
    buffered = line != nullptr ? line[offset] : T(0);
  } else if (line != nullptr) {
    line[offset] = buffered;
  }
}

/// For the group that starts at the lane `first`.
template <bool Loads, class T>
void move_group(const BufferedLines<T>& set, Index first, T* buffer) {
  constexpr int group = group_lanes<T>, width = pack_width<T>;
  using S = Lanes<T, width>;
  const int length = set.lines.length;
  const Index stride = set.lines.stride;
  T* starts[std::size_t{group}];
  if (set.lines.starts(first, starts)) {
    for (int point = 0; point < length; ++point) {
      T *const own = starts[0] + point * stride, *const row = buffer + set.place(point) * group;
      std::memcpy(Loads ? row : own, Loads ? own : row, sizeof(T) * group);
      // The next group lies just past this one, but on too many pages for a processor to foresee.
      if constexpr (!Loads) {
        __builtin_prefetch(own + group, 1, 2);
        __builtin_prefetch(own + group + group / 2, 1, 2);
      }
    }
    return;
  }
  const bool is_full = std::find(starts, starts + group, nullptr) == starts + group;
  const int tiled = stride == 1 && is_full ? length / width * width : 0;
  for (int lane = 0; lane < group; lane += width) {
    for (int point = 0; point < tiled; point += width) {
      S tile[std::size_t{width}];
      const auto in_line = [&](int k) GNOMON_DETAIL_INLINED { return starts[lane + k] + point; };
      const auto in_row = [&](int k) GNOMON_DETAIL_INLINED {
        return buffer + set.place(point + k) * group + lane;
      };
      static_for<width>([&](auto k) GNOMON_DETAIL_INLINED {
        tile[k.value] = load_lanes<S>(Loads ? in_line(k.value) : in_row(k.value));
      });
      transpose_lanes(tile);
      static_for<width>([&](auto k) GNOMON_DETAIL_INLINED {
        store_lanes(Loads ? in_row(k.value) : in_line(k.value), tile[k.value]);
      });
    }
  }
  for (int lane = 0; lane < group; ++lane) {
    for (int point = tiled; point < length; ++point)
      move_value<Loads>(starts[lane], point * stride, buffer[set.place(point) * group + lane]);
  }
}

/// A CPU's kernel: each thread calls `work(first lane, scratch)` for a run of groups.
template <class T, class Work>
struct OverGroups {
  Work work;
  Partition share;

  void operator()(const Team& team, void* scratch) const {
    for (Index group = share.first_of(team.league_rank());
         group < share.first_of(team.league_rank() + 1); ++group)
      work(group * group_lanes<T>, static_cast<T*>(scratch));
  }
};

/// Its scratch holds so many buffers of a group.
template <class T, class Work>
void for_each_group(const Label& label, const LineSet<T>& lines, int buffers, const Work& work) {
  const Partition share{lines.lanes / group_lanes<T>, concurrency(), 0};
  launch(label,
         Teams{share.ranks, 1,
               sizeof(T) * group_lanes<T> * static_cast<std::size_t>(buffers * lines.length)},
         OverGroups<T, Work>{work, share});
}

template <bool Loads, class T>
struct MoveValues {
  BufferedLines<T> set;
  T* buffer;
  Divisor lanes;

  GNOMON_INLINE void operator()(Index item) const {
    const auto [point, lane] = divide(item, lanes);
    move_value<Loads>(set.lines.start(lane), point * set.lines.stride,
                      buffer[set.place(static_cast<int>(point)) * lanes.count + lane]);
  }
};

/// For lines whose own points are adjacent. A team turns a square tile in its scratch, so that
/// adjacent threads touch adjacent memory on both sides.
template <bool Loads, class T>
struct TurnTiles {
  static constexpr int side = 32, pitch = side + 1, most_threads = 256;
  static constexpr bool fits_shared_memory = true;
  BufferedLines<T> set;
  T* buffer;
  Divisor tiles_in_line;

  GNOMON_INLINE void operator()(const Team& team, void* scratch) const {
    Loads ? with_lines(team, static_cast<T*>(scratch))
          : with_buffer(team, static_cast<T*>(scratch));
    team.team_barrier();
    Loads ? with_buffer(team, static_cast<T*>(scratch))
          : with_lines(team, static_cast<T*>(scratch));
  }

 private:
  template <class F>
  GNOMON_INLINE void for_each(const Team& team, bool points_first, T* tile, const F& f) const {
    const auto [row, place] = divide(team.league_rank(), tiles_in_line);
    for (int n = team.team_rank(); n < side * side; n += most_threads) {
      const int lane = points_first ? n / side : n % side,
                point = points_first ? n % side : n / side;
      if (row * side + lane < set.lines.lanes && place * side + point < set.lines.length)
        f(row * side + lane, place * side + point, tile[lane * pitch + point]);
    }
  }
  GNOMON_INLINE void with_lines(const Team& team, T* tile) const {
    for_each(team, true, tile, [&](Index lane, int point, T& value) {
      move_value<Loads>(set.lines.start(lane), point, value);
    });
  }
  GNOMON_INLINE void with_buffer(const Team& team, T* tile) const {
    for_each(team, false, tile, [&](Index lane, int point, T& value) {
      move_value<!Loads>(buffer, set.place(point) * set.lines.lanes + lane, value);
    });
  }
};

template <bool Loads, class T>
void move_all(const BufferedLines<T>& set, T* buffer) {
  const LineSet<T>& lines = set.lines;
  const Label label{"poisson", Loads ? "load" : "store"};
  if (lines.stride != 1) {
    return launch(label, Items{lines.lanes * lines.length},
                  MoveValues<Loads, T>{set, buffer, static_cast<int>(lines.lanes)});
  }
  using Kernel = TurnTiles<Loads, T>;
  const int tiles = (lines.length + Kernel::side - 1) / Kernel::side;
  launch(label,
         Teams{(lines.lanes + Kernel::side - 1) / Kernel::side * tiles, Kernel::most_threads,
               sizeof(T) * Kernel::side * Kernel::pitch},
         Kernel{set, buffer, tiles});
}

}  // namespace gnomon::detail
