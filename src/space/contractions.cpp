#include <gnomon/space/detail/dynamic_shape.hpp>

#if !GNOMON_DETAIL_GPU_COMPILER

namespace gnomon::detail {
namespace {

// Rows that do not stack. `Nq` is 0 if the count is given at run time.
template <class T, int Nq, int Axis>
GNOMON_INLINE void contract_rows(const T* matrix, const T* __restrict slab, T* __restrict result,
                                 int runtime_nq, Index stride) {
  constexpr int lanes = pack_width<T>;
  // Rows go together, so that each one's sum hides the wait for the others'.
  constexpr int together = Nq > 0 ? Nq : 8;
  using S = Pack<T, lanes>;
  const int nq = Nq > 0 ? Nq : runtime_nq, pieces = (nq + lanes - 1) / lanes;
  for (int piece = 0; piece < pieces; ++piece) {
    for (int next = 0; next < nq; next += together) {
      const int first = math::min(next, nq - together);
      S sums[std::size_t{together}] = {};
      repeat<Nq>(nq, [&](int k) GNOMON_DETAIL_INLINED {
        const T* const entries = matrix + k * matrix_pitch(nq);
        const S shared =
            S::load(Axis == 0 ? entries + piece * lanes : slab + (k * pieces + piece) * stride);
        static_for<together>([&](auto row) GNOMON_DETAIL_INLINED {
          const int j = first + row.value;
          sums[row.value] +=
              shared *
              (Axis == 0 ? slab[(j * pieces + k / lanes) * stride + k % lanes] : entries[j]);
        });
      });
      static_for<together>([&](auto row) GNOMON_DETAIL_INLINED {
        sums[row.value].store(result + ((first + row.value) * pieces + piece) * stride);
      });
    }
  }
}

template <class T, int Nq, int Axis>
GNOMON_INLINE void contract_slab(const T* __restrict matrix, const T* __restrict slab,
                                 T* __restrict result, int nq, int stride) {
  if constexpr (Nq > 0 && stacks_rows(Nq, pack_width<T>)) {
    const StackedShape<T, Nq, pack_width<T>> shape{{Nq}, stride};
    shape.for_each_pack(0, [&](Cursor at) GNOMON_DETAIL_INLINED {
      shape.write(result, at,
                  Axis == 0 ? shape.along_i(matrix, slab, shape, at)
                            : shape.along_j(matrix, slab, shape, at));
    });
  } else {
    contract_rows<T, Nq, Axis>(matrix, slab, result, nq, stride);
  }
}

template <class T, int Nq>
void contract_wanted(const Contractions<T>& given, T* first, std::uint64_t wanted) {
  const Contractions<T> by = given;
  static_for<2>([&](auto axis) GNOMON_DETAIL_INLINED {
    for (std::uint64_t rest = wanted & 0x3333333333333333ULL << 2 * axis.value; rest != 0;
         rest &= rest - 1) {
      const auto bit = static_cast<std::size_t>(__builtin_ctzll(rest));
      T* const slab = first + bit / 4 * packs_in_slot * pack_width<T>;
      contract_slab<T, Nq, decltype(axis)::value>(bit % 2 == 0 ? by.strong : by.weak, slab,
                                                  slab + (1 + bit % 4) * pack_width<T>, by.nq,
                                                  by.pack_stride);
    }
  });
}

}  // namespace

template <class T>
void Contractions<T>::operator()(T* first, std::uint64_t wanted) const noexcept {
  static constexpr void (*by_count[])(const Contractions&, T*, std::uint64_t) = {
      contract_wanted<T, 0>, contract_wanted<T, 1>, contract_wanted<T, 2>,
      contract_wanted<T, 3>, contract_wanted<T, 4>, contract_wanted<T, 5>,
      contract_wanted<T, 6>, contract_wanted<T, 7>, contract_wanted<T, 8>};
  by_count[nq <= 8 ? nq : 0](*this, first, wanted);
}

template struct Contractions<float>;
template struct Contractions<double>;

}  // namespace gnomon::detail

#endif
