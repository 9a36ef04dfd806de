// Which of an element's points a thread takes. This is all that differs between the schedules.
#pragma once

#include <gnomon/core/launch.hpp>
#include <gnomon/space/detail/column_shape.hpp>

namespace gnomon::detail {

struct EveryNode {
  GNOMON_INLINE bool operator()(int) const { return true; }
};

/// The CPU's way: one thread does the whole element, in packs.
struct Solo {
  template <class Shape, class Wanted, class F>
  GNOMON_INLINE void for_each(const Shape& shape, const Wanted& wanted, const F& f) const {
    shape.for_each_pack(wanted, f);
  }
  template <class Shape, class F>
  GNOMON_INLINE void for_each_column(const Shape& shape, const F& f) const {
    for (int node = 0; node < shape.nodes(); ++node) f(node);
  }
  GNOMON_INLINE void barrier() const {}
  GNOMON_INLINE bool leads() const { return true; }
};

/// The GPU's way: this thread does every `step`th point from the `first`. One with no element to
/// work on starts past the last point, so that it does nothing but meet the barriers.
struct Teammate {
  static constexpr int idle = 1 << 30;
  const Team& team;
  int first, step;

  template <class Shape, class Wanted, class F>
  GNOMON_INLINE void for_each(const Shape& shape, const Wanted& wanted, const F& f) const {
    for (int n = first; n < shape.places(); n += step) {
      shape.at_place(n, [&](auto at) GNOMON_DETAIL_INLINED {
        if (wanted(shape.node(at))) f(at);
      });
    }
  }
  template <class Shape, class F>
  GNOMON_INLINE void for_each_column(const Shape& shape, const F& f) const {
    for (int node = first; node < shape.nodes(); node += step) f(node);
  }
  GNOMON_INLINE void barrier() const { team.team_barrier(); }
  GNOMON_INLINE bool leads() const { return first == 0; }
};

/// One point on its own, with no scratch: the GPU's way where nothing is staged.
struct OnePoint {
  int node, level;

  template <class Shape, class Wanted, class F>
  GNOMON_INLINE void for_each([[maybe_unused]] const Shape& shape,
                              [[maybe_unused]] const Wanted& wanted, const F& f) const {
    if constexpr (Shape::has_levels) {
      if (wanted(node)) f(LevelCursor<1>{node, 0, level, shape.levels.on_faces});
    } else {
      f(Cursor{node, 0});
    }
  }
  GNOMON_INLINE void barrier() const {}
};

}  // namespace gnomon::detail
