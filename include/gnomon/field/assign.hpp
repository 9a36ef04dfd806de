// Evaluating expressions into fields. Each call is one kernel.
#pragma once

#include <gnomon/field/detail/sweep.hpp>
#include <gnomon/field/functions.hpp>

namespace gnomon {
namespace detail {

/// Stores each member of a Tuple of values in its own field.
template <class Source, class... Vs>
struct StoreBody {
  static constexpr Needs needs = Source::needs;
  Source source;
  Tuple<Stored<Vs>...> outputs;

  template <class Element>
  GNOMON_INLINE void operator()(const Element& element, int slot) const {
    source.stage(element, slot);
    // Other nodes are read only while staging, and all values are known before any is stored.
    // So an output may also be an input.
    element.worker.for_each(element.shape, [&](Cursor at) GNOMON_DETAIL_INLINED {
      const auto values = source.at(element, at, slot);
      static_for<sizeof...(Vs)>([&](auto k) GNOMON_DETAIL_INLINED {
        constexpr auto index = static_cast<std::size_t>(decltype(k)::value);
        get<index>(outputs).store(element, at, get<index>(values));
      });
    });
  }
};

template <class V, class Space>
Stored<V> stored(const Field<V, Space>& field) {
  return ReadField<V, Space>{field}.evaluator();
}

template <class Op, class Output>
void check_overlap(const char*, const Op&, const Output&) {}

template <class V, class Space, class Output>
void check_overlap(const char* operation, const ReadField<V, Space>& input, const Output& output) {
  if (overlap(footprint(input.field), footprint(output)) == Overlap::other_nodes) {
    fail(operation, ": the output \"", output.name(), "\" shares memory with other nodes of the ",
         "input \"", input.name(), "\". Copy the input first.");
  }
}

template <class First, class... Rest>
void check_distinct([[maybe_unused]] const char* operation, [[maybe_unused]] const First& first,
                    const Rest&... rest) {
  if constexpr (sizeof...(Rest) > 0) {
    const auto check = [&](const auto& other) {
      if (overlap(footprint(first), footprint(other)) != Overlap::none) {
        fail(operation, ": the outputs \"", first.name(), "\" and \"", other.name(),
             "\" share memory. Give each result its own field.");
      }
    };
    (check(rest), ...);
    check_distinct(operation, rest...);
  }
}

/// Evaluates an expression of Tuples into the outputs. Returns what `sweep` does.
template <class Values, class AfterBlock, class... Outputs>
Schedule store(const char* operation, const Values& values, const AfterBlock& after_block,
               const Outputs&... outputs) {
  (check_same_space(operation, outputs, values.anchor()), ...);
  check_distinct(operation, outputs...);
  values.for_each_anchor([&](const auto& op) { (check_overlap(operation, op, outputs), ...); });
  const char* const names[] = {FieldInternals::part(outputs).storage.name.c_str()...};
  using Body = StoreBody<DeviceView<Values>, typename Outputs::value_type...>;
  const Label label{operation, names[0]};
  const Schedule ran =
      sweep(label, values, Body{values.device_view(), tuple_of(stored(outputs)...)}, after_block);
  (check_finite(label, FieldInternals::part(outputs)), ...);
  return ran;
}

/// Gives an expression of constants a space to be evaluated on.
template <class V, class Space>
struct OnSpaceOf : ReadField<V, Space> {
  using value_type = int;
  Uniform<int> evaluator() const { return {{}, 0}; }
};

struct MakeTupleOfRest : OnPacks {
  template <class... Vs>
  GNOMON_INLINE Tuple<Vs...> operator()(int, const Vs&... values) const {
    return tuple_of(values...);
  }
};

template <std::size_t... I, class... Outputs, class... Sources>
auto values_for(const char* operation, std::index_sequence<I...> indices,
                const Bundle<Outputs...>& outputs, const Sources&... sources) {
  static_assert((is_field<Outputs> && ...), "Only fields can be assigned to, not expressions.");
  if constexpr (sizeof...(Sources) == 1 &&
                (sizeof...(Outputs) > 1 || (is_bundle<Sources> && ...))) {
    static_assert(((!is_bundle<Sources> || bundle_size<Sources> == sizeof...(Outputs)) && ...),
                  "These bundles have different numbers of members.");
    return values_for(operation, indices, outputs, member_or_whole<I>(sources...)...);
  } else {
    static_assert(sizeof...(Sources) == sizeof...(Outputs),
                  "Give one expression for each output, or one bundle for all.");
    using First = Plain<decltype(get<0>(outputs))>;
    using Anchor = OnSpaceOf<typename First::value_type, typename First::space_type>;
    return detail::apply(operation, MakeTupleOfRest{}, Expr<Anchor>(Anchor{{get<0>(outputs)}}),
                         as_values_of<typename Outputs::value_type>(sources)...);
  }
}

/// One expression of Tuples: the value for each output, converted to its type.
template <class... Outputs, class... Sources>
auto values_for(const char* operation, const Bundle<Outputs...>& outputs,
                const Sources&... sources) {
  return values_for(operation, std::index_sequence_for<Outputs...>{}, outputs, sources...);
}

template <class X>
constexpr bool is_writable = is_field<X> || is_bundle<X>;

}  // namespace detail

/// Evaluates `sources` into `outputs` in one kernel: `assign(h, a + b)`, `assign(tie(h, u), a, b)`
/// or `assign(state, state + dt * rate)`. Every source is read as it was before the call, so an
/// output may appear in any of them. All must be on one space.
template <class Outputs, class... Sources>
void assign(const Outputs& outputs, const Sources&... sources) {
  static_assert(detail::is_writable<Outputs>, "assign writes to a field or a bundle of fields.");
  const auto bundle = detail::as_bundle(outputs);
  detail::unpack(
      [&](const auto&... fields) {
        detail::store("assign", detail::values_for("assign", bundle, sources...),
                      detail::NothingAfterBlock{}, fields...);
      },
      bundle.members);
}

template <class Output, class X, detail::Requires<detail::is_writable<Output>> = 0>
const Output& operator+=(const Output& output, const X& x) {
  assign(output, output + x);
  return output;
}

template <class Output, class X, detail::Requires<detail::is_writable<Output>> = 0>
const Output& operator-=(const Output& output, const X& x) {
  assign(output, output - x);
  return output;
}

template <class Output, class X, detail::Requires<detail::is_writable<Output>> = 0>
const Output& operator*=(const Output& output, const X& x) {
  assign(output, output * x);
  return output;
}

template <class Output, class X, detail::Requires<detail::is_writable<Output>> = 0>
const Output& operator/=(const Output& output, const X& x) {
  assign(output, output / x);
  return output;
}

/// A new field with the space and value type of a field or expression, or a bundle of them, to be
/// written before it is read. It takes the given name, or else the field's own.
template <class X, detail::Requires<detail::any_lazy<X>> = 0>
auto similar(const X& x, const std::string& name = "") {
  return detail::over_bundles(
      [&](const auto& one) {
        using One = detail::Plain<decltype(one)>;
        std::string own = "field";
        if constexpr (detail::is_field<One>) own = one.name();
        if (!name.empty()) own = detail::is_bundle<X> ? name + "." + own : name;
        using V = typename decltype(detail::as_number(one))::value_type;
        return Field<V, typename One::space_type>(one.space(), own);
      },
      x);
}

/// A new field, or bundle, that holds the values of an expression. A condition gives 0 and 1.
template <class X, detail::Requires<detail::any_lazy<X>> = 0>
auto materialize(const X& x, const std::string& name = "") {
  auto result = similar(x, name);
  assign(result, x);
  return result;
}

/// A field, or bundle, with the same values in memory of its own.
template <class X, detail::Requires<detail::is_writable<X>> = 0>
X copy(const X& x, const std::string& name = "") {
  return materialize(x, name);
}

}  // namespace gnomon
