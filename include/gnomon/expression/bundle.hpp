// Bundle: several fields or expressions that are treated as one, such as a model's state.
#pragma once

#include <gnomon/expression/detail/relocate.hpp>

namespace gnomon {

/// Several fields or expressions that are treated as one, such as a model's state. Arithmetic,
/// functions and operators apply to each member, and one `assign` writes them all in one kernel.
/// Make one with `tie`, and read it with `get<I>` or with `const auto& [h, u] = state`.
template <class... Members>
struct Bundle {
  static_assert(sizeof...(Members) > 0 && (detail::is_spatial<Members> && ...),
                "A bundle holds one or more fields or expressions.");
  /// The number of members.
  static constexpr std::size_t size = sizeof...(Members);
  /// The fields or expressions, in order.
  Tuple<Members...> members;

  /// What a kernel gets for the bundle: a Tuple of its members' device views.
  auto device_view() const { return gnomon::device_view(members); }

  /// @cond
  template <class X>
  // NOLINTNEXTLINE(misc-unconventional-assign-operator)
  const Bundle& operator=(const X&) const {
    static_assert(
        detail::never<X>,
        "A bundle holds handles, so = does not write values. Use assign(bundle, values).");
    return *this;
  }
  /// @endcond
};

/// Bundles its arguments. Fields are handles, so the bundle shares their data.
template <class... Members>
Bundle<Members...> tie(const Members&... members) {
  return {{{{members}...}}};
}

/// Member number `I` of a bundle, counted from 0.
template <std::size_t I, class... Members>
const auto& get(const Bundle<Members...>& bundle) {
  return get<I>(bundle.members);
}

namespace detail {

template <class X>
constexpr std::size_t bundle_size = 0;
template <class... Members>
inline constexpr std::size_t bundle_size<Bundle<Members...>> = sizeof...(Members);

template <class X>
constexpr bool is_bundle = bundle_size<X> > 0;

/// Whether a function of these is a lazy one.
template <class... Xs>
constexpr bool any_lazy = (0 + ... + int{is_spatial<Xs> || is_bundle<Xs>}) > 0;

/// Whether it is a field, an expression or a bundle on a rectilinear grid.
template <class X>
constexpr bool lies_on_cells = is_rectilinear<typename SpaceOfOperand<X>::type>;
template <class First, class... Rest>
inline constexpr bool lies_on_cells<Bundle<First, Rest...>> = lies_on_cells<First>;

template <std::size_t I, class X>
const auto& member_or_whole(const X& x) {
  if constexpr (is_bundle<X>) {
    return get<I>(x);
  } else {
    return x;
  }
}

template <std::size_t I, class F, class... Xs>
auto apply_to_member(const F& f, const Xs&... xs) {
  return f(member_or_whole<I>(xs)...);
}

template <std::size_t... I, class F, class... Xs>
auto apply_to_members(std::index_sequence<I...>, const F& f, const Xs&... xs) {
  return Bundle<decltype(apply_to_member<I>(f, xs...))...>{{{{apply_to_member<I>(f, xs...)}...}}};
}

/// `f(xs...)`, or if any of them are bundles, the bundle of `f` applied member by member.
template <class F, class... Xs>
auto over_bundles(const F& f, const Xs&... xs) {
  constexpr std::size_t size = (bundle_size<Xs> | ...);
  if constexpr (size == 0) {
    return f(xs...);
  } else {
    static_assert(((!is_bundle<Xs> || bundle_size<Xs> == size) && ...),
                  "These bundles have different numbers of members.");
    return apply_to_members(std::make_index_sequence<size>{}, f, xs...);
  }
}

template <class X>
auto as_bundle(const X& x) {
  if constexpr (is_bundle<X>) {
    return x;
  } else {
    return gnomon::tie(x);
  }
}

}  // namespace detail
}  // namespace gnomon

/// @cond
template <class... Members>
struct std::tuple_size<gnomon::Bundle<Members...>>
    : std::integral_constant<std::size_t, sizeof...(Members)> {};

template <std::size_t I, class... Members>
struct std::tuple_element<I, gnomon::Bundle<Members...>> {
  using type = const std::tuple_element_t<I, std::tuple<Members...>>;
};
/// @endcond
