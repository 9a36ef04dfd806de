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
  /// The integer type of a lane, which is as wide as a `T`.
  using Bits = std::conditional_t<sizeof(T) == 8, std::int64_t, std::int32_t>;
  /// The compiler's vector type that holds the lanes.
  // NOLINTNEXTLINE(modernize-use-using): an alias would drop the attribute
  typedef Bits Native __attribute__((vector_size(sizeof(T) * W)));
  /// The truth values: all of a lane's bits are set for true, and none for false.
  Native lanes;

  /// The truth value in one lane.
  GNOMON_INLINE bool operator[](int lane) const { return lanes[lane] != 0; }
  /// Sets the truth value in one lane.
  GNOMON_INLINE void set(int lane, bool value) { lanes[lane] = value ? -1 : 0; }

  /// Whether any lane is true.
  GNOMON_INLINE bool any() const {
#if GNOMON_DETAIL_AVX512
    if constexpr (sizeof(Native) == 64) return detail::avx::any_of_64(lanes);
#endif
#if GNOMON_DETAIL_AVX
    if constexpr (sizeof(Native) == 32) return detail::avx::any_of_32(lanes);
#endif
    Bits all = 0;
    for (int lane = 0; lane < W; ++lane) all |= lanes[lane];
    return all != 0;
  }

  ///@{
  /// Logic works lane by lane, and always evaluates both sides.
  friend GNOMON_INLINE PackMask operator&&(PackMask a, PackMask b) { return {a.lanes & b.lanes}; }
  friend GNOMON_INLINE PackMask operator||(PackMask a, PackMask b) { return {a.lanes | b.lanes}; }
  friend GNOMON_INLINE PackMask operator!(PackMask a) { return {~a.lanes}; }
  ///@}
};

/// A SIMD vector of `W` values of `T`, used like one number. A plain number converts to a pack that
/// holds it, as a `T`, in every lane.
template <class T, int W>
struct Pack {
  /// The compiler's vector type that holds the lanes.
  // NOLINTNEXTLINE(modernize-use-using): an alias would drop the attribute
  typedef T Native __attribute__((vector_size(sizeof(T) * W)));
  /// The type of a comparison of two packs.
  using Truth = PackMask<T, W>;
  /// The pack's values.
  Native lanes;

  /// Leaves the lanes uninitialised, as for a plain number.
  Pack() = default;
  /// Puts one number in every lane.
  template <class Number, detail::Requires<std::is_arithmetic_v<Number>> = 0>
  GNOMON_INLINE Pack(Number x) : lanes(static_cast<T>(x) - Native{}) {}

  /// Wraps the compiler's vector as a pack.
  static GNOMON_INLINE Pack of(const Native& lanes) {
    Pack pack;
    pack.lanes = lanes;
    return pack;
  }

  /// Reads `W` adjacent values, which need no alignment.
  static GNOMON_INLINE Pack load(const T* source) {
    Native lanes;
    __builtin_memcpy(&lanes, source, sizeof lanes);
    return of(lanes);
  }

  /// Reads `count` values. Later lanes repeat the last, so that they cannot raise a floating-point
  /// exception, or hand a user's function a value, that a real node would not.
  static GNOMON_INLINE Pack load(const T* source, int count) {
    Pack pack(source[count - 1]);
#if GNOMON_DETAIL_AVX512
    if constexpr (sizeof(Native) == 64)
      return of(
          detail::avx::load_lanes(source, Gather::of(lane_numbers(), count).there, pack.lanes));
#endif
#if GNOMON_DETAIL_AVX
    if constexpr (sizeof(Native) == 32) {
      const auto real = first_lanes(count).lanes;
      return of(real ? detail::avx::masked_load(source, real) : pack.lanes);
    }
#endif
    for (int lane = 0; lane < count - 1; ++lane) pack.set(lane, source[lane]);
    return pack;
  }

  /// A plan for a load in which lane l takes the value `from[l]`, and no memory past a given count
  /// of values is touched.
  struct Gather {
    /// The index of the value that each lane takes.
    typename Truth::Native from;
#if GNOMON_DETAIL_AVX512
    /// Whether `there` is a bit mask, as with AVX-512, and not a PackMask.
    static constexpr bool has_bits = sizeof(Native) == 64;
#else
    /// Whether `there` is a bit mask, as with AVX-512, and not a PackMask.
    static constexpr bool has_bits = false;
#endif
    /// The type of a bit mask with one bit for each lane.
    using Bits = std::conditional_t<sizeof(T) == 8, std::uint8_t, std::uint16_t>;
    /// Which values may be read, in the form that the processor's masked load takes.
    std::conditional_t<has_bits, Bits, Truth> there;

    /// Plans a load of these indices, from among `count` adjacent values.
    static GNOMON_INLINE Gather of(const typename Truth::Native& from, int count) {
      if constexpr (has_bits) {
        return {from, static_cast<Bits>((1U << count) - 1)};
      } else {
        return {from, first_lanes(count)};
      }
    }
  };

  /// Reads into each lane the value that the plan names for it.
  static GNOMON_INLINE Pack load(const T* source, const Gather& gather) {
#if GNOMON_DETAIL_AVX512
    if constexpr (sizeof(Native) == 64)
      return of(detail::avx::load_lanes(source, gather.there, Native{})).permuted(gather.from);
#endif
#if GNOMON_DETAIL_AVX
    if constexpr (sizeof(Native) == 32)
      return of(detail::avx::masked_load(source, gather.there.lanes)).permuted(gather.from);
#endif
    if constexpr (!Gather::has_bits) {
      if (gather.there[W - 1]) return load(source);
    }
    Pack pack(0);
    for (int lane = 0; lane < W; ++lane) pack.set(lane, source[gather.from[lane]]);
    return pack;
  }

  /// Writes all `W` values to adjacent places, which need no alignment.
  GNOMON_INLINE void store(T* target) const {
    const Native copy = lanes;
    __builtin_memcpy(target, &copy, sizeof copy);
  }

  /// Writes the first `count` values, of which there is at least one.
  GNOMON_INLINE void store(T* target, int count) const {
#if GNOMON_DETAIL_AVX512
    if constexpr (sizeof(Native) == 64) return detail::avx::store_first(target, count, lanes);
#endif
    if (count == W) return store(target);
    // AVX's masked store takes dozens of cycles on some processors.
    T values[std::size_t{W}];
    store(values);
    copy_ends<W / 2>(values, target, count);
  }

  /// Writes the lanes from number `first` on, and leaves the values before those as they are.
  GNOMON_INLINE void store_from(T* target, int first) const {
    of(first_lanes(first).lanes ? load(target).lanes : lanes).store(target);
  }

  /// The integers from 0 to `W - 1`, one in each lane.
  static GNOMON_INLINE typename Truth::Native lane_numbers() {
    return numbered(std::make_integer_sequence<int, W>{});
  }

  /// The mask that is true in the first `count` lanes.
  static GNOMON_INLINE Truth first_lanes(int count) { return {lane_numbers() < count}; }

  /// The value in one lane.
  GNOMON_INLINE T operator[](int lane) const { return lanes[lane]; }
  /// Sets the value in one lane.
  GNOMON_INLINE void set(int lane, T value) { lanes[lane] = value; }

  /// Swaps lanes in pairs: lane l of the result is lane `l ^ Bits` of this pack.
  template <int Bits>
  GNOMON_INLINE Pack swapped() const {
    return swap<Bits>(std::make_integer_sequence<int, W>{});
  }

  /// Reorders the lanes: lane l of the result is lane `from[l]` of this pack.
  GNOMON_INLINE Pack permuted(const typename Truth::Native& from) const {
#if defined(__clang__) || defined(__EDG__)
    Pack result;
    for (int lane = 0; lane < W; ++lane) result.lanes[lane] = lanes[from[lane] & (W - 1)];
    return result;
#else
    return of(__builtin_shuffle(lanes, from));
#endif
  }

  /// Converts `Count` lanes, from number `First` on, to a pack of doubles.
  template <int First, int Count>
  GNOMON_INLINE Pack<double, Count> in_double() const {
    return widen<First>(std::make_integer_sequence<int, Count>{});
  }

  ///@{
  /// Arithmetic on packs works lane by lane.
  friend GNOMON_INLINE Pack operator-(Pack a) { return of(-a.lanes); }
  friend GNOMON_INLINE Pack operator+(Pack a, Pack b) { return of(a.lanes + b.lanes); }
  friend GNOMON_INLINE Pack operator-(Pack a, Pack b) { return of(a.lanes - b.lanes); }
  friend GNOMON_INLINE Pack operator*(Pack a, Pack b) { return of(a.lanes * b.lanes); }
  friend GNOMON_INLINE Pack operator/(Pack a, Pack b) { return of(a.lanes / b.lanes); }
  ///@}
  ///@{
  /// Compound assignment to a pack works lane by lane.
  GNOMON_INLINE Pack& operator+=(Pack b) { return *this = *this + b; }
  GNOMON_INLINE Pack& operator-=(Pack b) { return *this = *this - b; }
  GNOMON_INLINE Pack& operator*=(Pack b) { return *this = *this * b; }
  GNOMON_INLINE Pack& operator/=(Pack b) { return *this = *this / b; }
  ///@}

  ///@{
  /// Comparing packs gives a PackMask, with a truth value for each lane.
  friend GNOMON_INLINE Truth operator<(Pack a, Pack b) { return {a.lanes < b.lanes}; }
  friend GNOMON_INLINE Truth operator<=(Pack a, Pack b) { return {a.lanes <= b.lanes}; }
  friend GNOMON_INLINE Truth operator>(Pack a, Pack b) { return {a.lanes > b.lanes}; }
  friend GNOMON_INLINE Truth operator>=(Pack a, Pack b) { return {a.lanes >= b.lanes}; }
  friend GNOMON_INLINE Truth operator==(Pack a, Pack b) { return {a.lanes == b.lanes}; }
  friend GNOMON_INLINE Truth operator!=(Pack a, Pack b) { return {a.lanes != b.lanes}; }
  ///@}

 private:
  template <int... L>
  static GNOMON_INLINE typename Truth::Native numbered(std::integer_sequence<int, L...>) {
    return typename Truth::Native{L...};
  }
  template <int Bits, int... L>
  GNOMON_INLINE Pack swap(std::integer_sequence<int, L...>) const {
    return of(Native{lanes[L ^ Bits]...});
  }
  template <int First, int... L>
  GNOMON_INLINE auto widen(std::integer_sequence<int, L...>) const {
    using Wide = Pack<double, sizeof...(L)>;
    return Wide::of(typename Wide::Native{static_cast<double>(lanes[First + L])...});
  }

  /// Up to twice `Piece` values, as two pieces that may overlap.
  template <int Piece>
  static GNOMON_INLINE void copy_ends(const T* from, T* to, int count) {
    if constexpr (Piece > 1) {
      if (count < Piece) return copy_ends<Piece / 2>(from, to, count);
    }
    __builtin_memcpy(to, from, Piece * sizeof(T));
    __builtin_memcpy(to + count - Piece, from + count - Piece, Piece * sizeof(T));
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

template <class S>
constexpr bool is_pack = LaneTraits<S>::count > 1;

template <class S>
using LaneValues = typename LaneTraits<S>::Real[std::size_t{LaneTraits<S>::count}];

/// The sum of a pack's lanes, by pairs.
template <int Step = 1, class S>
GNOMON_INLINE auto sum_of_lanes(const S& x) {
  if constexpr (Step < LaneTraits<S>::count) {
    return sum_of_lanes<2 * Step>(x + x.template swapped<Step>());
  } else {
    return x[0];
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

/// A pack of `W` values, or with one lane a plain number.
template <class T, int W>
using Lanes = std::conditional_t<W == 1, T, Pack<T, W>>;

/// Reads a pack of the type `S` from adjacent values, or one number if `S` is no pack.
template <class S, class T>
GNOMON_INLINE S load_lanes(const T* source) {
  if constexpr (detail::is_pack<S>) {
    return S::load(source);
  } else {
    return *source;
  }
}

/// Writes a pack to adjacent values, or a number to one.
template <class S, class T>
GNOMON_INLINE void store_lanes(T* target, const S& value) {
  if constexpr (detail::is_pack<S>) {
    value.store(target);
  } else {
    *target = value;
  }
}

}  // namespace gnomon
