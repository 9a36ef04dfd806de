// How a CPU walks a square element whose count of nodes is known only at run time.
//
// A loop over so few nodes would cost more than its arithmetic. So a kernel only stages values, and
// the library contracts whole slabs, with code that it has compiled for each count.
#pragma once

#include <gnomon/space/detail/stacked_shape.hpp>

namespace gnomon::detail {

/// Each pack of a staged value is followed by room for these four contractions of it: along i and
/// along j, each by the strong and by the weak matrix.
constexpr int packs_in_slot = 5;
GNOMON_INLINE constexpr int contraction_number(int axis, bool is_weak) {
  return 2 * axis + int{is_weak};
}

template <class T>
struct Contractions {
  static constexpr int most_slots = 16;

  const T *strong, *weak;
  int nq, pack_stride;

  /// Bit 4 s + n of `wanted` asks for contraction n of the slot that lies s after `first`.
  void operator()(T* first, std::uint64_t wanted) const noexcept;
};

/// All of a kernel's `Slots` lie together for each pack, at distances that are known as it
/// compiles.
template <class T, int W, int Slots>
struct DynamicShape : StackedRows<T, 0, W> {
  static constexpr int slot_stride = packs_in_slot * W, pack_stride = Slots * slot_stride;
  int rows = this->runtime_nq < W ? W / this->runtime_nq : 1;

  /// The scratch that each slot takes in all.
  GNOMON_INLINE int slab_size() const {
    const int nq = this->ni();
    return (nq + W - 1) / W * ((nq + rows - 1) / rows) * slot_stride;
  }

  GNOMON_INLINE int place(int i, int j) const {
    const int nq = this->ni();
    return (j / rows * ((nq + W - 1) / W) + i / W) * pack_stride + j % rows * nq + i % W;
  }

  template <class Wanted, class F>
  GNOMON_INLINE void for_each_pack(const Wanted&, const F& f) const {
    const int nq = this->ni(), nodes = this->nodes(), run = rows * nq;
    // The element is taken as one long row, in which no pack crosses the end of a run.
    Cursor at{0, 0};
    int end = math::min(run, nodes);
    do {
      at.count = math::min(W, end - at.i);
      f(at);
      at.place += pack_stride;
      at.i += at.count;
      end = at.i < end ? end : math::min(end + run, nodes);
    } while (at.i < nodes);
  }
};

template <class Shape>
constexpr bool is_dynamic_shape = false;
template <class T, int W, int Slots>
inline constexpr bool is_dynamic_shape<DynamicShape<T, W, Slots>> = true;

}  // namespace gnomon::detail
