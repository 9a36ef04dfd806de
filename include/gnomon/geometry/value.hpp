// What a field can hold at a node: a scalar, or anything made of members that are values.
// A value is stored as its scalars, one after another, and kernels rebuild it on packs.
#pragma once

#include <gnomon/core/device_view.hpp>
#include <gnomon/core/error.hpp>
#include <gnomon/core/pack.hpp>
#include <string>
#include <vector>

/// Makes a struct a field value. The struct is a template on its scalar, and lists every member:
///
///     template <class T> struct Flow { T h; UVVector<T> u; GNOMON_MEMBERS(h, u) };
#define GNOMON_MEMBERS(...)                                                                     \
  GNOMON_INLINE auto gnomon_members() { return ::gnomon::detail::refer_to(__VA_ARGS__); }       \
  GNOMON_INLINE auto gnomon_members() const { return ::gnomon::detail::refer_to(__VA_ARGS__); } \
  static const char* gnomon_member_names() { return #__VA_ARGS__; }

namespace gnomon {

/// A field value of `N` items of one type, such as a set of tracers.
template <class V, int N>
struct Array {
  /// The items, in order.
  V items[std::size_t{N}];

  ///@{
  /// Item number `k`, counted from 0. Strict mode checks the bounds.
  GNOMON_INLINE constexpr V& operator[](int k) {
    detail::strict::check_index(nullptr, "the index", k, N);
    return items[k];
  }
  GNOMON_INLINE constexpr const V& operator[](int k) const {
    detail::strict::check_index(nullptr, "the index", k, N);
    return items[k];
  }
  ///@}
};

namespace detail {

template <class... Ts>
GNOMON_INLINE Tuple<Ts&...> refer_to(Ts&... members) {
  return {{{members}...}};
}

/// The `k`th name in a list such as "h, u".
std::string listed_name(const char* list, int k);

/// A component that is known at compile time to vanish. Arithmetic on it costs nothing, so one
/// formula serves a line and a surface, and vectors with any set of axes.
struct Zero {};

/// Describes a value made of members: `count`, `member<I>(value)`, `name(i)`, and `With<S>`, the
/// same value on the scalar `S`.
template <class V, class = void>
struct Members {
  static constexpr int count = -1;
  static constexpr std::string (*name)(int) = nullptr;
  template <class S>
  using With = S;
};

template <class V>
constexpr bool is_composite = Members<V>::count >= 0;

template <class V>
constexpr bool is_value = is_scalar<V> || is_composite<V>;

/// `V` with every scalar replaced by an `S`.
template <class V, class S>
using Rebind = typename Members<V>::template With<S>;

template <int I, class V>
using MemberType = Plain<decltype(Members<V>::template member<I>(std::declval<V&>()))>;

struct NumberedMembers {
  static std::string name(int i);
};

/// For values whose members are `value[0]` to `value[N - 1]`.
template <int N>
struct IndexedMembers : NumberedMembers {
  static constexpr int count = N;
  template <int I, class V>
  static GNOMON_INLINE auto& member(V& value) {
    return value[I];
  }
};

template <>
struct Members<Zero> : IndexedMembers<0> {
  template <class S>
  using With = Zero;
};

template <class V, int N>
struct Members<Array<V, N>> : IndexedMembers<N> {
  template <class S>
  using With = Array<Rebind<V, S>, N>;
};

template <class... Vs>
struct Members<Tuple<Vs...>, std::enable_if_t<(is_value<Vs> && ...)>>
    : IndexedMembers<sizeof...(Vs)> {
  template <class S>
  using With = Tuple<Rebind<Vs, S>...>;
  template <int I, class V>
  static GNOMON_INLINE auto& member(V& value) {
    return get<I>(value);
  }
};

template <class... Ts>
Int<sizeof...(Ts)> tuple_size(const Tuple<Ts...>&);

template <template <class...> class Struct, class T, class... Tags>
struct Members<Struct<T, Tags...>,
               std::void_t<decltype(Struct<T, Tags...>::gnomon_member_names())>> {
  static constexpr int count =
      decltype(tuple_size(std::declval<Struct<T, Tags...>&>().gnomon_members()))::value;
  template <class S>
  using With = Struct<Rebind<T, S>, Tags...>;
  template <int I, class V>
  static GNOMON_INLINE auto& member(V& value) {
    return get<I>(value.gnomon_members());
  }
  static std::string name(int i) {
    return listed_name(Struct<T, Tags...>::gnomon_member_names(), i);
  }
};

template <class V>
using MemberIndices = std::make_integer_sequence<int, is_composite<V> ? Members<V>::count : 0>;

/// Where a value's members start among its scalars.
template <class V, class = MemberIndices<V>>
struct Components;

template <class V>
constexpr int component_count = Components<V>::count;

template <class V, int... I>
struct Components<V, std::integer_sequence<int, I...>> {
  static constexpr int count =
      is_composite<V> ? (0 + ... + Components<MemberType<I, V>>::count) : 1;
  template <int Member>
  static constexpr int first = (0 + ... + (I < Member ? Components<MemberType<I, V>>::count : 0));
};

template <int I, class V>
GNOMON_INLINE auto& member_of(V& value) {
  return Members<Plain<V>>::template member<I>(value);
}

template <class V, int K, int... I>
Int<(0 + ... + int(Components<V>::template first<I + 1> <= K))> member_holding(
    std::integer_sequence<int, I...>);

/// The `K`th scalar of a value.
template <int K, class V>
GNOMON_INLINE auto& scalar_at(V& value) {
  using P = Plain<V>;
  if constexpr (is_composite<P>) {
    constexpr int member = decltype(member_holding<P, K>(MemberIndices<P>{}))::value;
    return scalar_at<K - Components<P>::template first<member>>(member_of<member>(value));
  } else {
    return value;
  }
}

template <class V>
using ScalarOf = Plain<decltype(scalar_at<0>(std::declval<V&>()))>;

/// Whether `V` is a value made of reals, which take a kernel's precision and are put in packs.
template <class V>
constexpr bool is_made_of_reals() {
  if constexpr (is_value<V>) {
    return !std::is_integral_v<ScalarOf<V>>;
  } else {
    return false;
  }
}
template <class V>
constexpr bool is_real_value = is_made_of_reals<V>();

template <class V, class F, int... K>
GNOMON_INLINE V generate([[maybe_unused]] const F& scalar, std::integer_sequence<int, K...>) {
  V value{};
  (static_cast<void>(scalar_at<K>(value) = scalar(Int<K>{})), ...);
  return value;
}

/// The value whose `K`th scalar is `scalar(Int<K>{})`.
template <class V, class F>
GNOMON_INLINE V generate(const F& scalar) {
  if constexpr (is_composite<V>) {
    return generate<V>(scalar, std::make_integer_sequence<int, component_count<V>>{});
  } else {
    return scalar(Int<0>{});
  }
}

/// The `K`th scalar, for the index that `generate` and `static_for` pass.
template <class V, int K>
GNOMON_INLINE auto& scalar_at(V& value, Int<K>) {
  return scalar_at<K>(value);
}

/// The same value on the scalar `S`: rounded, widened, or spread over a pack.
template <class S, class V>
GNOMON_INLINE Rebind<V, S> with_scalar(const V& value) {
  return generate<Rebind<V, S>>(
      [&](auto k) GNOMON_DETAIL_INLINED { return static_cast<S>(scalar_at(value, k)); });
}

/// The value whose scalars lie `stride` apart in memory.
template <class V>
GNOMON_INLINE V gather(const ScalarOf<V>* first, Index stride) {
  return generate<V>([&](auto k) GNOMON_DETAIL_INLINED { return first[k.value * stride]; });
}

/// The reverse of `gather`.
template <class V>
GNOMON_INLINE void scatter(const V& value, ScalarOf<V>* first, Index stride) {
  static_for<component_count<V>>(
      [&](auto k) GNOMON_DETAIL_INLINED { first[k.value * stride] = scalar_at(value, k); });
}

/// The names of a value's members, and of theirs, without its type. A scalar's `count` is -1.
struct MemberNames {
  int count;
  std::string (*name)(int member);
  const MemberNames* const* members;
};

template <class V, class = MemberIndices<V>>
struct NamesOf;
template <class V, int... I>
struct NamesOf<V, std::integer_sequence<int, I...>> {
  static const MemberNames* const members[sizeof...(I) + 1];
  static const MemberNames table;
};
/// @cond
template <class V, int... I>
const MemberNames* const NamesOf<V, std::integer_sequence<int, I...>>::members[] = {
    &NamesOf<MemberType<I, V>>::table..., nullptr};
template <class V, int... I>
const MemberNames NamesOf<V, std::integer_sequence<int, I...>>::table = {Members<V>::count,
                                                                         Members<V>::name, members};
/// @endcond

/// The path to each scalar of a value, such as "u.east". A scalar's own is empty.
std::vector<std::string> component_names(const MemberNames& value);
template <class V>
std::vector<std::string> component_names() {
  return component_names(NamesOf<V>::table);
}

/// Refuses, in plain words, a type that a field of precision `T` cannot hold.
template <class V, class T>
constexpr bool check_value() {
  static_assert(is_value<V>,
                "A field holds a scalar, Vector, Tensor or Array, or a struct that is a template "
                "on its scalar and lists its members with GNOMON_MEMBERS.");
  static_assert(std::is_same_v<V, Rebind<V, T>>,
                "A field's values must have the precision of its space.");
  if constexpr (is_value<V>) {
    static_assert(sizeof(V) == component_count<V> * sizeof(T),
                  "GNOMON_MEMBERS must list every member, and all must be built on the struct's "
                  "scalar.");
  }
  return true;
}

}  // namespace detail
}  // namespace gnomon
