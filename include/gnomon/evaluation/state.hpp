// A state: a field, a FieldList, a bundle of those, or a std::tuple or std::vector of states. A
// struct of states is one too, if its `fields()` gives a std::tie of all its members in order.
#pragma once

#include <gnomon/evaluation/assign.hpp>
#include <tuple>
#include <vector>

namespace gnomon {
namespace detail {

template <class X, class = void>
constexpr bool lists_fields = false;
template <class X>
inline constexpr bool lists_fields<X, std::void_t<decltype(std::declval<const X&>().fields())>> =
    true;

// NOLINTBEGIN(misc-redundant-expression): the members of a pack may repeat
template <class X>
constexpr bool is_state = is_stored<X> || lists_fields<X>;
template <class... Xs>
inline constexpr bool is_state<Bundle<Xs...>> = (is_stored<Xs> && ...);
template <class... Xs>
inline constexpr bool is_state<std::tuple<Xs...>> = (is_state<Xs> && ...);
template <class X>
inline constexpr bool is_state<std::vector<X>> = is_state<X>;
// NOLINTEND(misc-redundant-expression)

template <class X>
constexpr bool is_list = false;
template <class X>
inline constexpr bool is_list<std::vector<X>> = true;

template <class List, class... Others>
void check_same_count([[maybe_unused]] const List& list, const Others&... others) {
  if (((others.size() != list.size()) || ...)) {
    fail(
        "These states differ in their number of fields. Make one from the other with "
        "zeros_like.");
  }
}

/// It hands a FieldList to `f` whole.
template <std::size_t First = 0, class F, class State, class... Others>
void visit_fields([[maybe_unused]] const F& f, [[maybe_unused]] const State& state,
                  [[maybe_unused]] const Others&... others) {
  if constexpr (is_stored<State>) {
    if constexpr (is_field_list<State>) check_same_count(state, others...);
    f(state, others...);
  } else if constexpr (lists_fields<State>) {
    visit_fields(f, state.fields(), others.fields()...);
  } else if constexpr (is_list<State>) {
    check_same_count(state, others...);
    for (std::size_t k = 0; k < state.size(); ++k) visit_fields(f, state[k], others[k]...);
  } else if constexpr (First < std::tuple_size_v<State>) {
    using gnomon::get;
    using std::get;
    visit_fields(f, get<First>(state), get<First>(others)...);
    visit_fields<First + 1>(f, state, others...);
  }
}

}  // namespace detail

/// Calls `f` for each field of a state in order, with the matching field of each of the `others`.
template <class F, class State, class... Others>
void for_each_field(const F& f, const State& state, const Others&... others) {
  static_assert(
      detail::is_state<State>,
      "A state is a field, a bundle of fields, a std::tuple or std::vector of states, or a struct "
      "with fields().");
  static_assert((std::is_same_v<State, Others> && ...), "These states are of different types.");
  detail::visit_fields(
      [&](const auto& part, const auto&... same) {
        if constexpr (detail::is_field_list<detail::Plain<decltype(part)>>) {
          for (std::size_t k = 0; k < part.size(); ++k) f(part[k], same[k]...);
        } else {
          f(part, same...);
        }
      },
      state, others...);
}

/// A new state of zeros, with the same spaces, and the same conditions on its walls. Each field's
/// name is `name`, a dot, and the name of the field that it is modelled on.
template <class State>
State zeros_like(const State& state, const std::string& name) {
  if constexpr (detail::is_field<State>) {
    State zeros(state.space(), name + "." + state.name());
    detail::copy_walls(detail::FieldInternals::part(zeros), detail::FieldInternals::part(state));
    assign(zeros, 0);
    return zeros;
  } else if constexpr (detail::is_field_list<State>) {
    State zeros = detail::list_like<typename State::value_type>(state, name, true);
    assign(zeros, 0);
    return zeros;
  } else if constexpr (detail::is_bundle<State>) {
    return detail::over_bundles([&](const auto& field) { return zeros_like(field, name); }, state);
  } else if constexpr (detail::is_list<State>) {
    State zeros;
    zeros.reserve(state.size());
    for (const auto& part : state) zeros.push_back(zeros_like(part, name));
    return zeros;
  } else if constexpr (detail::lists_fields<State>) {
    return std::apply([&](const auto&... parts) { return State{zeros_like(parts, name)...}; },
                      state.fields());
  } else {
    return std::apply([&](const auto&... parts) { return State(zeros_like(parts, name)...); },
                      state);
  }
}

}  // namespace gnomon
