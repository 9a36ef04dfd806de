// The checks and the kernel body that put expressions into fields.
#pragma once

#include <gnomon/evaluation/detail/masked_values.hpp>
#include <gnomon/evaluation/detail/sink_body.hpp>
#include <gnomon/expression/detail/derived_walls.hpp>
#include <gnomon/expression/shared.hpp>
#include <gnomon/expression/slices.hpp>

namespace gnomon::detail {

/// Gives an expression the space that a kernel runs over: its own, or one that it spreads over.
template <class V, class Space>
struct EvaluateOn {
  using value_type = V;
  using space_type = Space;
  static constexpr Role role = Role::same_values;
  Space owner;

  const Space& space() const { return owner; }
  const char* name() const { return ""; }
  void widen([[maybe_unused]] Reach& reach) const {
    if constexpr (is_rectilinear<Space>) reach.result = &owner.grid();
  }

  template <class Source>
  auto evaluator(const Source& source) const {
    if constexpr (is_extruded<Space>) {
      return Staggered<EvaluatorOf<Source>>{source.evaluator(),
                                            owner.staggering() == Staggering::faces};
    } else if constexpr (is_rectilinear<Space>) {
      return OnCells<typename Space::location_type, EvaluatorOf<Source>>{source.evaluator(),
                                                                         own_points(owner)};
    } else {
      return source.evaluator();
    }
  }
};

template <class Space, class Source>
auto staggered_as(const Space& space, const Source& source) {
  return Expr<EvaluateOn<typename Source::value_type, Space>, Source>({space}, source);
}

/// The same, but it throws unless `source` has a value on every level.
template <class Space, class Source>
auto evaluated_on([[maybe_unused]] const char* operation, const Space& space,
                  const Source& source) {
  if constexpr (is_extruded<Space>) source.check_defined_on(operation, space.level_count());
  return staggered_as(space, source);
}

template <class Output, class Arg>
void check_operand(const char* operation, [[maybe_unused]] const Output& output,
                   [[maybe_unused]] const Arg& arg) {
  if constexpr (is_placed<Arg>) check_same_space(operation, output, arg);
}

/// Values on a rectilinear grid, spread over one of its locations, that of the `output`.
template <class T, class L, class Source>
auto placed_on(const char* operation, const Operand& output, const RectilinearGrid<T, L>& grid,
               const Source& source) {
  static_assert(std::is_same_v<FilledFrom<LocationOf<Source>, L>, L>,
                "These values are at another location than their destination. Move them with "
                "at(location, values), or reduce them with average or integral.");
  const auto spread = interpolated<L, Step::mean>(source);
  static_assert(SpacesCombine<RectilinearGrid<T, L>, typename decltype(spread)::space_type>::value);
  check_combine(operation, output, operand_of(spread));
  return staggered_as(grid, spread);
}

/// `x` as the values of an output.
template <class Output, class X>
auto values_of(const char* operation, const Output& output, const X& x) {
  using Space = typename Output::space_type;
  const auto& source = as_values_of<typename Output::value_type>(x);
  using From = typename Plain<decltype(source)>::space_type;
  if constexpr (is_level<From> && is_horizontal<Space>) {
    return values_of(operation, output, on_horizontal(source));
  } else if constexpr (is_rectilinear<From> && is_rectilinear<Space>) {
    return placed_on(operation, operand_of(output), output.space(), source);
  } else {
    static_assert(kind_of<From> <= kind_of<Space>,
                  "These values have levels, and their destination has none. Take one with level, "
                  "or reduce them with column_integral.");
    check_operand(operation, output, source);
    return evaluated_on(operation, output.space(), source);
  }
}

template <std::size_t... I, class... Outputs, class... Sources>
auto values_for(const char* operation, std::index_sequence<I...> indices,
                const Bundle<Outputs...>& outputs, const Sources&... sources) {
  static_assert((is_stored<Outputs> && ...), "Only fields can be assigned to, not expressions.");
  if constexpr (sizeof...(Sources) == 1 &&
                (sizeof...(Outputs) > 1 || (is_bundle<Sources> && ...))) {
    static_assert(((!is_bundle<Sources> || bundle_size<Sources> == sizeof...(Outputs)) && ...),
                  "These bundles have different numbers of members.");
    return values_for(operation, indices, outputs, member_or_whole<I>(sources...)...);
  } else {
    static_assert(sizeof...(Sources) == sizeof...(Outputs),
                  "Give one expression for each output, or one bundle for all.");
    return gnomon::tie(values_of(operation, get<I>(outputs), sources)...);
  }
}

/// The bundle of each output's values, converted to its type.
template <class... Outputs, class... Sources>
auto values_for(const char* operation, const Bundle<Outputs...>& outputs,
                const Sources&... sources) {
  return values_for(operation, std::index_sequence_for<Outputs...>{}, outputs, sources...);
}

template <class V, class Space>
auto stored(const Field<V, Space>& field) {
  if constexpr (is_rectilinear<Space>) {
    return CellTarget<V, typename Space::location_type>{
        cell_memory(field.space().grid(), runs_of(field)), own_points(field.space())};
  } else {
    return ReadField<V, Space>{field}.evaluator();
  }
}

template <class V, class Space>
auto stored(const FieldList<V, Space>& list) {
  return ReadList<V, Space>{list}.evaluator();
}

/// The location that has the points of all these: on faces wherever one of them is.
template <class... Ls>
using Covering = Location<std::max({Ls::x...}), std::max({Ls::y...}), std::max({Ls::z...})>;

/// `values`, on the space that a kernel with these outputs runs over.
template <class Values, class First, class... Rest>
decltype(auto) over_outputs(const Values& values, [[maybe_unused]] const First& first,
                            const Rest&...) {
  using Space = typename First::space_type;
  if constexpr (is_rectilinear<Space> && (is_rectilinear<typename Rest::space_type> && ...)) {
    using L = Covering<LocationOf<First>, LocationOf<Rest>...>;
    static_assert(std::is_same_v<FilledFrom<L, LocationOf<First>>, L> &&
                      (std::is_same_v<FilledFrom<L, LocationOf<Rest>>, L> && ...) &&
                      (std::is_same_v<typename First::Real, typename Rest::Real> && ...),
                  "These outputs differ in precision or in the directions that are reduced. Give "
                  "each kind its own assign.");
    return staggered_as(first.space().at(L{}), values);
  } else {
    static_assert((std::is_same_v<Space, typename Rest::space_type> && ...),
                  "These outputs are on different kinds of space. Give each kind its own assign.");
    return (values);
  }
}

template <class Target>
constexpr bool writes_items = false;
template <class Item>
inline constexpr bool writes_items<StoredItems<Item>> = true;

/// Stores each member of a Tuple of values in its own field.
template <class... Targets>
struct FieldSink {
  static constexpr Needs needs(Needs source) {
    return source.with(&Needs::has_items, (writes_items<Targets> || ...));
  }
  Tuple<Targets...> outputs;
  int level_counts[sizeof...(Targets)];

  template <class Element, class At, class Values>
  GNOMON_INLINE void operator()(const Element& element, At at, const Values& values) const {
    static_for<sizeof...(Targets)>([&](auto k) GNOMON_DETAIL_INLINED {
      constexpr auto index = static_cast<std::size_t>(decltype(k)::value);
      store_below(level_counts[index], get<index>(outputs), element, at, get<index>(values));
    });
  }

 private:
  /// A kernel with outputs on both staggerings has a level more than those on centres.
  template <class Target, class Element, class At, class V>
  static GNOMON_INLINE void store_below([[maybe_unused]] int end, const Target& target,
                                        const Element& element, At at, const V& value) {
    if constexpr (is_level_cursor<At>) {
      if ((At::lanes == 1 || At::has_plan) && at.level >= end) return;
      if constexpr (At::has_plan) at = at.below(end);
    }
    target.store(element, at, value);
  }
};

template <class Source, class... Targets>
bool flatten(SinkBody<Source, FieldSink<Targets...>>& body, FlatLayout layout, int size) {
  FieldSink<Targets...>& sink = body.sink;
  const auto are_flat = [&](const Targets&... all) { return (is_plain_array(all, layout) && ...); };
  const auto is_whole = [&](int count) { return count == std::max(layout.levels, 1); };
  if (!is_plain_array(body.source, layout) || !unpack(are_flat, sink.outputs) ||
      !std::all_of(sink.level_counts, sink.level_counts + sizeof...(Targets), is_whole))
    return false;
  std::fill_n(sink.level_counts, sizeof...(Targets), size);
  return true;
}

template <std::size_t... I, class... Outputs, class... Values, class AfterBlock>
Schedule store(const char* operation, std::index_sequence<I...>, const Bundle<Outputs...>& outputs,
               const Bundle<Values...>& values, const AfterBlock& after_block,
               const std::function<void()>* after_border) {
  using Space = typename Plain<decltype(get<0>(outputs))>::space_type;
  static_assert((is_field_list<Outputs> && ...) || !(is_field_list<Outputs> || ...),
                "Some of these outputs are FieldLists. Give them their own assign.");
  // Not through `apply`, which would refuse centres beside faces.
  using Together = Apply<MakeTuple, Tuple<typename Values::value_type...>>;
  const Expr<Together, Values...> together({{operation}, {}}, get<I>(values)...);
  const FieldPart<typename Space::Real> parts[] = {FieldInternals::part(get<I>(outputs))...};
  check_outputs(operation, inputs_of(together), parts, sizeof...(I));
  const KernelEpilogue epilogue;
  const SinkBody<KernelEvaluatorOf<Plain<decltype(together)>>,
                 FieldSink<decltype(stored(get<I>(outputs)))...>>
      body{kernel_evaluator(together),
           {tuple_of(stored(get<I>(outputs))...), {parts[I].site.level_count()...}}};
  const Label label{operation, parts[0].storage.name().c_str()};
  if constexpr (is_horizontal<Space>) save_masked(parts, sizeof...(I));
  const Schedule ran =
      sweep(label, over_outputs(together, get<I>(outputs)...), body, levels_of(parts, sizeof...(I)),
            {parts, sizeof...(I)}, after_block, after_border);
  if constexpr (is_horizontal<Space>) restore_masked(parts, sizeof...(I));
  if constexpr (is_rectilinear<Space>) settle_walls(together.outline(), parts, sizeof...(I));
  after_write(label, parts, sizeof...(I));
  epilogue.run(label);
  return ran;
}

/// Evaluates what `values_for` gives into the outputs. Returns what `sweep` does.
template <class Outputs, class Values, class AfterBlock = NothingAfterBlock>
Schedule store(const char* operation, const Outputs& outputs, const Values& values,
               const AfterBlock& after_block = {},
               const std::function<void()>* after_border = nullptr) {
  return store(operation, std::make_index_sequence<Outputs::size>{}, outputs, values, after_block,
               after_border);
}

}  // namespace gnomon::detail
