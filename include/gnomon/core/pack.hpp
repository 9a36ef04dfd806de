// Pack: several numbers in one vector register, used like a single number. CPU kernels only.
#pragma once

#include <gnomon/core/detail/avx.hpp>
#include <gnomon/core/tuple.hpp>

/// The width of a pack in bytes. It follows the compiler's target unless it is defined.
#ifndef GNOMON_PACK_BYTES
#if defined(__AVX512F__)
#define GNOMON_PACK_BYTES 64
#elif defined(__AVX__)
#define GNOMON_PACK_BYTES 32
#else
#define GNOMON_PACK_BYTES 16
#endif
#endif

namespace gnomon {

/// The most lanes that a kernel's packs have. On a GPU, a thread takes one value.
template <class T>
constexpr int pack_width = detail::device_is_host ? GNOMON_PACK_BYTES / int{sizeof(T)} : 1;

#if GNOMON_DETAIL_GPU_COMPILER

// Device code cannot even mention a vector type.
template <class T, int W>
struct PackMask;
template <class T, int W>
struct Pack;

#else

/// One truth value for each lane of a `Pack<T, W>`: the result of comparing packs.
template <class T, int W>
struct PackMask {
  using Bits = std::conditional_t<sizeof(T) == 8, std::int64_t, std::int32_t>;
  // NOLINTNEXTLINE(modernize-use-using): an alias would drop the attribute
  typedef Bits Native __attribute__((vector_size(sizeof(T) * W)));
  Native lanes;

  GNOMON_INLINE bool operator[](int lane) const { return lanes[lane] != 0; }
  GNOMON_INLINE void set(int lane, bool value) { lanes[lane] = value ? -1 : 0; }

  friend GNOMON_INLINE PackMask operator&&(PackMask a, PackMask b) { return {a.lanes & b.lanes}; }
  friend GNOMON_INLINE PackMask operator||(PackMask a, PackMask b) { return {a.lanes | b.lanes}; }
  friend GNOMON_INLINE PackMask operator!(PackMask a) { return {~a.lanes}; }
};

/// `W` values of `T`. A plain number converts to a pack that holds it, as a `T`, in every lane.
template <class T, int W>
struct Pack {
  // NOLINTNEXTLINE(modernize-use-using): an alias would drop the attribute
  typedef T Native __attribute__((vector_size(sizeof(T) * W)));
  using Truth = PackMask<T, W>;
  Native lanes;

  Pack() = default;
  template <class Number, detail::Requires<std::is_arithmetic_v<Number>> = 0>
  GNOMON_INLINE Pack(Number x) : lanes(static_cast<T>(x) - Native{}) {}

  static GNOMON_INLINE Pack of(const Native& lanes) {
    Pack pack;
    pack.lanes = lanes;
    return pack;
  }

  static GNOMON_INLINE Pack load(const T* source) {
    Native lanes;
    __builtin_memcpy(&lanes, source, sizeof lanes);
    return of(lanes);
  }

  /// Reads `count` values. Later lanes repeat the last, so that they cannot raise a floating-point
  /// exception, or hand a user's function a value, that a real node would not.
  static GNOMON_INLINE Pack load(const T* source, int count) {
    Pack pack(source[count - 1]);
#if GNOMON_DETAIL_AVX
    if constexpr (sizeof(Native) == 32) {
      const auto real = lane_numbers(std::make_integer_sequence<int, W>{}) < count;
      return of(real ? detail::avx::masked_load(source, real) : pack.lanes);
    }
#endif
    for (int lane = 0; lane < count - 1; ++lane) pack.set(lane, source[lane]);
    return pack;
  }

  GNOMON_INLINE void store(T* target) const {
    const Native copy = lanes;
    __builtin_memcpy(target, &copy, sizeof copy);
  }

  GNOMON_INLINE void store(T* target, int count) const {
    detail::static_for<W>([&](auto lane) GNOMON_DETAIL_INLINED {
      if (lane.value < count) target[lane.value] = lanes[lane.value];
    });
  }

  /// Leaves the values before the `first` as they are.
  GNOMON_INLINE void store_from(T* target, int first) const {
    const auto kept = lane_numbers(std::make_integer_sequence<int, W>{}) < first;
    of(kept ? load(target).lanes : lanes).store(target);
  }

  GNOMON_INLINE T operator[](int lane) const { return lanes[lane]; }
  GNOMON_INLINE void set(int lane, T value) { lanes[lane] = value; }

  /// Lane l of the result is lane l ^ `Bits` of this.
  template <int Bits>
  GNOMON_INLINE Pack swapped() const {
    return swap<Bits>(std::make_integer_sequence<int, W>{});
  }

  friend GNOMON_INLINE Pack operator-(Pack a) { return of(-a.lanes); }
  friend GNOMON_INLINE Pack operator+(Pack a, Pack b) { return of(a.lanes + b.lanes); }
  friend GNOMON_INLINE Pack operator-(Pack a, Pack b) { return of(a.lanes - b.lanes); }
  friend GNOMON_INLINE Pack operator*(Pack a, Pack b) { return of(a.lanes * b.lanes); }
  friend GNOMON_INLINE Pack operator/(Pack a, Pack b) { return of(a.lanes / b.lanes); }
  GNOMON_INLINE Pack& operator+=(Pack b) { return *this = *this + b; }
  GNOMON_INLINE Pack& operator-=(Pack b) { return *this = *this - b; }
  GNOMON_INLINE Pack& operator*=(Pack b) { return *this = *this * b; }
  GNOMON_INLINE Pack& operator/=(Pack b) { return *this = *this / b; }

  friend GNOMON_INLINE Truth operator<(Pack a, Pack b) { return {a.lanes < b.lanes}; }
  friend GNOMON_INLINE Truth operator<=(Pack a, Pack b) { return {a.lanes <= b.lanes}; }
  friend GNOMON_INLINE Truth operator>(Pack a, Pack b) { return {a.lanes > b.lanes}; }
  friend GNOMON_INLINE Truth operator>=(Pack a, Pack b) { return {a.lanes >= b.lanes}; }
  friend GNOMON_INLINE Truth operator==(Pack a, Pack b) { return {a.lanes == b.lanes}; }
  friend GNOMON_INLINE Truth operator!=(Pack a, Pack b) { return {a.lanes != b.lanes}; }

 private:
  template <int... L>
  static GNOMON_INLINE auto lane_numbers(std::integer_sequence<int, L...>) {
    return typename Truth::Native{L...};
  }
  template <int Bits, int... L>
  GNOMON_INLINE Pack swap(std::integer_sequence<int, L...>) const {
    return of(Native{lanes[L ^ Bits]...});
  }
};

#endif

namespace detail {

/// What a type is when seen as lanes of numbers. A plain number is one lane.
template <class S>
struct LaneTraits {
  using Real = S;
  using Truth = bool;
  static constexpr int count = 1;
};
template <class T, int W>
struct LaneTraits<Pack<T, W>> {
  using Real = T;
  using Truth = PackMask<T, W>;
  static constexpr int count = W;
};

template <class T, int W>
using Lanes = std::conditional_t<W == 1, T, Pack<T, W>>;

template <class S>
constexpr bool is_pack = LaneTraits<S>::count > 1;

template <class S, class T>
GNOMON_INLINE S load_lanes(const T* source) {
  if constexpr (is_pack<S>) {
    return S::load(source);
  } else {
    return *source;
  }
}

template <class S, class T>
GNOMON_INLINE void store_lanes(T* target, const S& value) {
  if constexpr (is_pack<S>) {
    value.store(target);
  } else {
    *target = value;
  }
}

template <int Step, int Half, class S, int... L>
GNOMON_INLINE S swap_blocks(const S& a, const S& b, std::integer_sequence<int, L...>) {
  return S::of(typename S::Native{((L & Step) == 0 ? a : b).lanes[(L & ~Step) + Half * Step]...});
}

/// Makes lane j of row i lane i of row j, by swapping blocks of 1, 2, 4 and so on.
template <int Step = 1, class S, std::size_t W>
GNOMON_INLINE void transpose_lanes([[maybe_unused]] S (&rows)[W]) {
  if constexpr (Step < int{W}) {
    static_for<int{W}>([&](auto i) GNOMON_DETAIL_INLINED {
      if constexpr ((decltype(i)::value & Step) == 0) {
        const S a = rows[i.value], b = rows[i.value + Step];
        rows[i.value] = swap_blocks<Step, 0>(a, b, std::make_integer_sequence<int, int{W}>{});
        rows[i.value + Step] =
            swap_blocks<Step, 1>(a, b, std::make_integer_sequence<int, int{W}>{});
      }
    });
    transpose_lanes<2 * Step>(rows);
  }
}

template <class S>
constexpr bool is_scalar = std::is_arithmetic_v<S> || is_pack<S>;

template <class S>
constexpr bool is_mask = false;
template <class T, int W>
inline constexpr bool is_mask<PackMask<T, W>> = true;

template <class S>
constexpr bool is_truth = std::is_same_v<S, bool> || is_mask<S>;

/// The type in which two scalars combine: a pack, else the narrower real, else the wider integer.
template <class A, class B>
constexpr bool combines_in_first() {
  if (is_pack<A> || is_pack<B>) return is_pack<A>;
  if (std::is_integral_v<A> != std::is_integral_v<B>) return std::is_integral_v<B>;
  return std::is_integral_v<A> ? sizeof(A) >= sizeof(B) : sizeof(A) <= sizeof(B);
}
template <class A, class B>
constexpr bool first_is_common = combines_in_first<A, B>();
template <class A, class B>
using CommonScalar = std::conditional_t<first_is_common<A, B>, A, B>;

}  // namespace detail
}  // namespace gnomon
