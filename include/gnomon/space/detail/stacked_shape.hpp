// How a CPU walks a square element whose rows may be much shorter than a pack.
#pragma once

#include <gnomon/core/math.hpp>
#include <gnomon/space/detail/shape.hpp>

namespace gnomon::detail {

/// What is the same for any count of nodes. A pack holds as many whole rows as fit in its `W`
/// lanes, or else a piece of one. The lanes past those repeat its last node.
template <class T, int Nq, int W>
struct StackedRows {
  static constexpr int lanes = W, static_ni = Nq, static_nj = Nq;
  static constexpr bool has_levels = false;
  using Real = T;
  using Scalar = Lanes<T, W>;
  template <class At>
  using ScalarAt = Scalar;

  int runtime_nq;

  GNOMON_INLINE constexpr int ni() const { return Nq > 0 ? Nq : runtime_nq; }
  GNOMON_INLINE constexpr int nj() const { return ni(); }
  GNOMON_INLINE constexpr int nodes() const { return ni() * ni(); }
  GNOMON_INLINE constexpr int node(Cursor at) const { return at.j * ni() + at.i; }

  GNOMON_INLINE int nodes_in(Cursor at) const { return at.count; }
  GNOMON_INLINE int node_in_lane(Cursor at, int lane) const {
    return node(at) + math::min(lane, at.count - 1);
  }

  GNOMON_INLINE Scalar load(const T* nodes, Cursor at) const {
    return Scalar::load(nodes + node(at), at.count);
  }
  GNOMON_INLINE void store(T* nodes, Cursor at, const Scalar& value) const {
    value.store(nodes + node(at), at.count);
  }

  template <int Components>
  GNOMON_INLINE void prefetch(const T* nodes, int element_stride, Cursor at) const {
    const int ahead = ni() <= 4 ? 8 : 2;
    static_for<Components>([&](auto k) GNOMON_DETAIL_INLINED {
      __builtin_prefetch(nodes + ahead * element_stride + k.value * this->nodes() + node(at));
    });
  }

  GNOMON_INLINE Scalar read(const T* slab, Cursor at) const {
    return Scalar::load(slab + at.place);
  }
  GNOMON_INLINE void write(T* slab, Cursor at, const Scalar& value) const {
    value.store(slab + at.place);
  }
};

/// `Nq` x `Nq` nodes, whose rows stack. It has the interface of Shape, but for resampling.
template <class T, int Nq, int W>
struct StackedShape : StackedRows<T, Nq, W> {
  using Scalar = Lanes<T, W>;
  static constexpr int rows = W / Nq, packs = (Nq + rows - 1) / rows;
  /// From one of a slab's packs to the next.
  int pack_stride = W;

  GNOMON_INLINE constexpr int slab_size() const { return packs * W; }
  GNOMON_INLINE constexpr int place(int i, int j) const {
    return j / rows * pack_stride + j % rows * Nq + i;
  }

  template <class Wanted, class F>
  GNOMON_INLINE void for_each_pack(const Wanted&, const F& f) const {
    repeat<packs>(packs, [&](int k) GNOMON_DETAIL_INLINED {
      f(Cursor{0, k * rows, k * pack_stride, math::min(rows, Nq - k * rows) * Nq});
    });
  }

  /// The sum over k of matrix(i, k) slab(k, j).
  GNOMON_INLINE Scalar along_i(const T* matrix, const T* slab, const StackedShape&,
                               Cursor at) const {
    return sum_over<Nq>(Nq, [&](int k) GNOMON_DETAIL_INLINED {
      return entries(matrix, at, k) * this->read(slab, at).permuted(nodes_of(at) / Nq * Nq + k);
    });
  }

  /// The sum over k of matrix(j, k) slab(i, k).
  GNOMON_INLINE Scalar along_j(const T* matrix, const T* slab, const StackedShape&,
                               Cursor at) const {
    return sum_over<Nq>(Nq, [&](int k) GNOMON_DETAIL_INLINED {
      return entries(matrix, at, Nq + k) * Scalar::load(slab + k / rows * pack_stride)
                                               .permuted(nodes_of(at) % Nq + k % rows * Nq);
    });
  }

 private:
  /// Each lane's, counted from the pack's first.
  static GNOMON_INLINE auto nodes_of(Cursor at) {
    const auto numbers = Scalar::lane_numbers();
    return numbers < at.count ? numbers : numbers * 0 + (at.count - 1);
  }

  static GNOMON_INLINE Scalar entries(const T* matrix, Cursor at, int number) {
    return Scalar::load(matrix + stacked_tables + (at.j / rows * 2 * Nq + number) * W);
  }
};

}  // namespace gnomon::detail
