// How a kernel walks an element's nodes, and how it reads fields, scratch and matrices there.
#pragma once

#include <gnomon/core/detail/address.hpp>
#include <gnomon/core/pack.hpp>
#include <gnomon/space/detail/node_matrix.hpp>

namespace gnomon::detail {

/// The first node of a pack.
struct Cursor {
  int i, j;
  /// Only where rows stack: the pack's start in a slab, and how many of its lanes are nodes.
  int place = 0, count = 0;
};

/// Calls `f(k)` for k from 0 to `count - 1`; unrolled if `Count` gives the same small number.
template <int Count, class F>
GNOMON_INLINE void repeat([[maybe_unused]] int count, const F& f) {
  if constexpr (Count > 0 && Count <= 8) {
    GNOMON_DETAIL_UNROLL
    for (int k = 0; k < Count; ++k) f(k);
  } else {
    // Left to itself, nvcc unrolls this until a kernel has too few threads for its registers.
    GNOMON_DETAIL_GPU_UNROLL(2)
    for (int k = 0; k < count; ++k) f(k);
  }
}

/// The sum of `term(k)` over the same k, in order.
template <int Count, class F>
GNOMON_INLINE auto sum_over(int count, const F& term) {
  auto total = term(0);
  repeat<Count - 1>(count - 1, [&](int k) GNOMON_DETAIL_INLINED { total += term(k + 1); });
  return total;
}

/// The lanes that a row of `nodes` can use, out of `available`. 0 nodes stands for any number.
constexpr int lanes_for_row(int nodes, int available) {
  int lanes = available;
  while (lanes > 1 && nodes > 0 && lanes >= 2 * nodes) lanes /= 2;
  return lanes;
}

/// `Ni` x `Nj` nodes, where 0 is an extent given at run time, in packs of at most `MaxLanes`.
///
/// A pack is a piece of a row, except that one holds several whole rows of a 4 x 4 element. The
/// lanes past a row's end repeat its last node. Scratch holds them, so its rows are whole packs;
/// a field does not. A slab is one scalar of scratch for every node.
template <class T, int Ni, int Nj, int MaxLanes>
struct Shape {
  static constexpr int columns = lanes_for_row(Ni, MaxLanes);
  static constexpr int rows = Ni == 4 && Nj == 4 ? MaxLanes / columns : 1;
  static constexpr int lanes = columns * rows;
  static constexpr int static_ni = Ni, static_nj = Nj;
  static constexpr bool has_levels = false;
  using Real = T;
  using Scalar = Lanes<T, lanes>;
  template <class At>
  using ScalarAt = Scalar;

  int runtime_ni, runtime_nj;

  GNOMON_INLINE constexpr int ni() const { return Ni > 0 ? Ni : runtime_ni; }
  GNOMON_INLINE constexpr int nj() const { return Nj > 0 ? Nj : runtime_nj; }
  GNOMON_INLINE constexpr int nodes() const { return ni() * nj(); }
  GNOMON_INLINE constexpr int pitch() const { return (ni() + columns - 1) / columns * columns; }
  GNOMON_INLINE constexpr int slab_size() const { return pitch() * nj(); }
  /// Of any shape with no more nodes and lanes.
  GNOMON_INLINE constexpr int largest_slab() const {
    return (ni() + MaxLanes - 1) / MaxLanes * MaxLanes * nj();
  }
  GNOMON_INLINE constexpr int node(Cursor at) const { return at.j * ni() + at.i; }

  /// Of a node in a slab.
  GNOMON_INLINE constexpr int place(int i, int j) const { return j * pitch() + i; }

  template <int OtherNi, int OtherNj>
  GNOMON_INLINE Shape<T, OtherNi, OtherNj, MaxLanes> with_nodes(int i, int j) const {
    return {i, j};
  }

  /// A pack runs across columns, so it takes those that are not wanted too.
  template <class Wanted, class F>
  GNOMON_INLINE void for_each_pack(const Wanted&, const F& f) const {
    constexpr int across = (Ni + columns - 1) / columns, down = Nj / rows;
    constexpr bool unrolled = across * down <= 8;
    repeat<unrolled ? down : 0>(nj() / rows, [&](int j) GNOMON_DETAIL_INLINED {
      repeat<across>(pitch() / columns, [&](int i) GNOMON_DETAIL_INLINED {
        f(Cursor{i * columns, j * rows});
      });
    });
  }

  /// A node has one place in a slab, where a column has one for each level.
  GNOMON_INLINE constexpr bool has_place(int) const { return true; }
  GNOMON_INLINE Cursor cursor(int number, int = 0) const {
    if constexpr (Nj == 1) return {number, 0};
    const auto j = static_cast<int>(static_cast<unsigned>(number) / static_cast<unsigned>(ni()));
    return {number - j * ni(), j};
  }

  /// How many of a pack's lanes are nodes.
  GNOMON_INLINE int nodes_in(Cursor at) const {
    return may_overhang && at.i + columns > ni() ? ni() - at.i : lanes;
  }

  /// The node that a lane of a pack holds.
  GNOMON_INLINE int node_in_lane(Cursor at, int lane) const {
    return node(at) + (may_overhang && at.i + lane >= ni() ? ni() - 1 - at.i : lane);
  }

  /// From one component of a field, which starts at `nodes`.
  GNOMON_INLINE Scalar load(const T* nodes, Cursor at) const {
    const T* const source = nodes + node(at);
    if constexpr (may_overhang) {
      if (at.i + columns > ni()) return Scalar::load(source, ni() - at.i);
    }
    return load_whole(source);
  }

  GNOMON_INLINE void store(T* nodes, Cursor at, const Scalar& value) const {
    T* const target = nodes + node(at);
    if constexpr (may_overhang) {
      if (at.i + columns > ni()) return value.store(target, ni() - at.i);
    }
    store_lanes(target, value);
  }

  /// Asks for these nodes of `Components` components, some elements on from `nodes`. A long kernel
  /// touches memory in bursts, which the processor's own reading ahead does not keep up with.
  template <int Components>
  GNOMON_INLINE void prefetch([[maybe_unused]] const T* nodes, [[maybe_unused]] int element_stride,
                              [[maybe_unused]] Cursor at) const {
    if constexpr (lanes > 1) {
      constexpr int cache_line = 64 / int{sizeof(T)};
      // Two small elements take less time than memory does to answer.
      constexpr int ahead = Ni * Nj > 0 && Ni * Nj <= 16 ? 8 : 2;
      if (node(at) % cache_line >= lanes) return;
      static_for<Components>([&](auto k) GNOMON_DETAIL_INLINED {
        __builtin_prefetch(nodes + ahead * element_stride + k.value * this->nodes() + node(at));
      });
    }
  }

  GNOMON_INLINE Scalar read(const T* slab, Cursor at) const {
    return load_whole(slab + at.j * pitch() + at.i);
  }

  GNOMON_INLINE void write(T* slab, Cursor at, const Scalar& value) const {
    store_lanes(slab + at.j * pitch() + at.i, value);
  }

  /// The sum over k of matrix(i, k) slab(k, j), for a slab of the shape `from`.
  template <class From>
  GNOMON_INLINE Scalar along_i(const T* matrix, const T* slab, const From& from, Cursor at) const {
    const int step = matrix_pitch(ni());
    const T* const row = slab + at.j * from.pitch();
    if constexpr (holds_rows_of_four) {
      // Term k is from node i ^ k. That takes three shuffles, and only one crosses a 16-byte half.
      const Scalar own = load_whole(row), far = own.template swapped<2>();
      const T* const by_swap = matrix + 8 * step;
      return load_whole(by_swap) * own + load_whole(by_swap + step) * own.template swapped<1>() +
             load_whole(by_swap + 2 * step) * far +
             load_whole(by_swap + 3 * step) * far.template swapped<1>();
    } else {
      return sum_over<From::static_ni>(from.ni(), [&](int k) GNOMON_DETAIL_INLINED {
        return load_whole(matrix + k * step + at.i) * Scalar(row[k]);
      });
    }
  }

  /// The sum over k of matrix(j, k) slab(i, k), for a slab of the shape `from`.
  template <class From>
  GNOMON_INLINE Scalar along_j(const T* matrix, const T* slab, const From& from, Cursor at) const {
    const int step = matrix_pitch(nj());
    if constexpr (holds_rows_of_four && From::static_nj == 4) {
      // Term k is from row j ^ k. Packs are read as they were written, so they stay in registers.
      return sum_of_four([&](auto index) GNOMON_DETAIL_INLINED {
        constexpr int k = decltype(index)::value;
        return load_whole(matrix + (12 + k) * step + 4 * at.j) *
               load_whole(slab + 4 * (at.j ^ (k / rows * rows))).template swapped<k % rows * 4>();
      });
    } else {
      return sum_over<From::static_nj>(from.nj(), [&](int k) GNOMON_DETAIL_INLINED {
        if constexpr (rows > 1) {
          Scalar row{};
          for (int lane = 0; lane < lanes; ++lane) row.set(lane, slab[4 * k + lane % 4]);
          return load_whole(matrix + (from.nj() + k) * step + 4 * at.j) * row;
        } else {
          return Scalar(matrix[k * step + at.j]) * load_whole(slab + k * pitch() + at.i);
        }
      });
    }
  }

 private:
  static constexpr bool holds_rows_of_four = Ni == 4 && Nj == 4 && columns == 4;
  static constexpr bool may_overhang = columns > 1 && (Ni == 0 || Ni % columns != 0);

  static GNOMON_INLINE Scalar load_whole(const T* source) { return load_lanes<Scalar>(source); }

  template <class F>
  static GNOMON_INLINE Scalar sum_of_four(const F& term) {
    return term(Int<0>{}) + term(Int<1>{}) + term(Int<2>{}) + term(Int<3>{});
  }
};

}  // namespace gnomon::detail
