// Evaluating expressions into fields. Each call is one kernel.
#pragma once

#include <gnomon/evaluation/detail/store.hpp>
#include <gnomon/expression/functions.hpp>

namespace gnomon {
namespace detail {

template <class X>
constexpr bool is_writable = is_stored<X> || is_bundle<X>;

template <class X>
std::string name_like([[maybe_unused]] const X& x, std::string_view given, bool is_in_bundle) {
  if constexpr (is_stored<X>) {
    return similar_name(given, x.name(), is_in_bundle);
  } else {
    return similar_name(given, "field", is_in_bundle);
  }
}

/// A list's fields keep their names, unless another is given for it.
template <class V, class X>
FieldList<V, typename X::space_type> list_like(const X& x, std::string_view given,
                                               bool is_in_bundle) {
  const std::string name = name_like(x, given, is_in_bundle);
  if constexpr (is_field_list<X>) {
    std::vector<std::string> names;
    for (const auto& field : x) names.push_back(name_like(field, given, true));
    return {x.space(), names, name};
  } else {
    return {x.space(), inputs_of(x).items(), name};
  }
}

}  // namespace detail

/// Evaluates `sources` into `outputs` in one kernel: `assign(h, a + b)`, `assign(tie(h, u), a, b)`
/// or `assign(state, state + dt * rate)`. Every source is read as it was before the call, so an
/// output may appear in any of them. The exception is one that a stencil or a `kernel` reads, which
/// is refused. The outputs are on one space, or on any of its centres and faces.
template <class Outputs, class... Sources>
void assign(const Outputs& outputs, const Sources&... sources) {
  static_assert(detail::is_writable<Outputs>, "assign writes to a field or a bundle of fields.");
  const auto bundle = detail::as_bundle(outputs);
  detail::store("assign", bundle, detail::values_for("assign", bundle, sources...));
}

///@{
/// Updates a field, a list or a bundle in one kernel: `output += x` is
/// `assign(output, output + x)`, and so on.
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
///@}

/// A new field with the space and value type of a field or expression, or a bundle of them, to be
/// written before it is read. It takes the given name, or else the field's own. On a rectilinear
/// grid it takes the conditions on its walls from each value that is assigned to it.
template <class X, detail::Requires<detail::any_lazy<X>> = 0>
auto similar(const X& x, std::string_view name = "") {
  return detail::over_bundles(
      [&](const auto& one) {
        using One = detail::Plain<decltype(one)>;
        using Result =
            Field<typename decltype(detail::as_number(one))::value_type, typename One::space_type>;
        if constexpr (detail::is_surface<typename One::space_type> && !detail::is_stored<One>)
          one.outline().check_one_mask("similar");
        if constexpr (decltype(detail::as_number(one))::has_items) {
          return detail::list_like<typename Result::value_type>(one, name, detail::is_bundle<X>);
        } else if constexpr (!detail::is_rectilinear<typename One::space_type>) {
          return Result(one.space(), detail::name_like(one, name, detail::is_bundle<X>));
        } else {
          Result result(one.space(), detail::name_like(one, name, detail::is_bundle<X>));
          const auto part = detail::FieldInternals::part(result);
          if constexpr (detail::is_field<One>) {
            detail::derive_like(part, detail::FieldInternals::part(one));
          } else {
            detail::derive_like(part, one.outline());
          }
          return result;
        }
      },
      x);
}

/// A new field, or bundle, that holds the values of an expression. A condition gives 0 and 1.
template <class X, detail::Requires<detail::any_lazy<X>> = 0>
auto materialize(const X& x, std::string_view name = "") {
  auto result = similar(x, name);
  assign(result, x);
  return result;
}

/// A field, or bundle, with the same values, and the same conditions on its walls, in memory of its
/// own.
template <class X, detail::Requires<detail::is_writable<X>> = 0>
X copy(const X& x, std::string_view name = "") {
  X result = similar(x, name);
  detail::over_bundles(
      [](const auto& to, const auto& from) {
        detail::keep_walls(detail::FieldInternals::part(to), detail::FieldInternals::part(from));
        return to;
      },
      result, x);
  assign(result, x);
  return result;
}

}  // namespace gnomon
