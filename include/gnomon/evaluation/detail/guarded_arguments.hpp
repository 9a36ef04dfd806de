// The arguments of a function of indices on a rectilinear grid, with their guards or without.
#pragma once

#include <gnomon/expression/expression.hpp>

namespace gnomon::detail {

/// Whether a view is a field's or an expression's, or a Tuple with one among its items.
template <class View>
constexpr bool is_guarded = false;
template <class V, class L>
inline constexpr bool is_guarded<CellAccessor<V, L>> = true;
template <class Reader>
inline constexpr bool is_guarded<GuardedReader<Reader>> = true;
template <class... Views>
inline constexpr bool is_guarded<Tuple<Views...>> = (0 + ... + int{is_guarded<Views>}) > 0;

template <class View>
auto unguarded(const View& view) {
  if constexpr (!is_guarded<View>) {
    return view;
  } else if constexpr (is_tuple<View>) {
    return unpack([](const auto&... items) { return tuple_of(detail::unguarded(items)...); }, view);
  } else {
    return view.values;
  }
}

/// Keeps an argument that is also an output to the kernel's own point. Lowers `margin` to the
/// least of its guards'.
template <class View>
View narrowed(View view, [[maybe_unused]] int& margin) {
  if constexpr (is_guarded<View> && is_tuple<View>) {
    return unpack([&](const auto&... items) { return tuple_of(narrowed(items, margin)...); }, view);
  } else {
    if constexpr (is_guarded<View>) {
      margin = std::min(margin, view.guard.margin);
      for (IndexRange& range : view.guard.readable.ranges) {
        if (view.guard.readable.is_output && range.end != Readable::far) range = {0, 0};
      }
    }
    return view;
  }
}

/// As a radius: each guard's own margin.
constexpr int own_margin = -1;

template <int Radius>
GNOMON_INLINE ReadGuard guard_about(ReadGuard guard, GridIndex<int> centre) {
  guard.centre = centre;
  guard.radius = Radius == own_margin ? guard.margin : Radius;
  return guard;
}

// These give a view whose guard accepts all within `Radius` of `centre`.

template <int Radius, class View, Requires<!is_guarded<View>> = 0>
GNOMON_INLINE const View& centred(const View& view, GridIndex<int>) {
  return view;
}

template <int Radius, class V, class L>
GNOMON_INLINE CellAccessor<V, L> centred(const CellAccessor<V, L>& view, GridIndex<int> centre) {
  return {view.values, guard_about<Radius>(view.guard, centre)};
}

template <int Radius, class Reader>
GNOMON_INLINE GuardedReader<const Reader&> centred(const GuardedReader<Reader>& view,
                                                   GridIndex<int> centre) {
  return {view.values, guard_about<Radius>(view.guard, centre)};
}

template <int Radius, class... Views, Requires<is_guarded<Tuple<Views...>>> = 0>
GNOMON_INLINE auto centred(const Tuple<Views...>& views, GridIndex<int> centre);

template <int Radius, class Views, std::size_t... I>
GNOMON_INLINE auto each_centred(const Views& views, GridIndex<int> centre,
                                std::index_sequence<I...>) {
  return tuple_of(detail::centred<Radius>(get<I>(views), centre)...);
}

template <int Radius, class... Views, Requires<is_guarded<Tuple<Views...>>>>
GNOMON_INLINE auto centred(const Tuple<Views...>& views, GridIndex<int> centre) {
  return each_centred<Radius>(views, centre, std::index_sequence_for<Views...>{});
}

}  // namespace gnomon::detail
