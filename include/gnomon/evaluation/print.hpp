// Printing a field, an expression or a bundle as a short tree. Printing evaluates it, and
// reduces it, so every rank of its space must print it.
#pragma once

#include <gnomon/evaluation/assign.hpp>
#include <gnomon/evaluation/reduce.hpp>
#include <ostream>

namespace gnomon {
namespace detail {

template <class V, class Space>
Tree value_summary(const Field<V, Space>& field) {
  const std::vector<std::string> names = component_names<V>();
  Tree summary{concatenate("values: ", names.size(), " components")};
  for (const std::string& name : names) {
    const auto scalar = field.component(static_cast<int>(summary.branches.size()));
    std::ostringstream line;
    line << (name.empty() ? "values" : name) << ": min " << gnomon::min(scalar) << ", mean "
         << mean(scalar) << ", max " << gnomon::max(scalar);
    summary.branches.push_back({line.str()});
  }
  return is_scalar<V> ? summary.branches.front() : summary;
}

template <class X>
Tree tree_of(const X& x) {
  if constexpr (is_bundle<X>) {
    return unpack(
        [](const auto&... members) {
          return Tree{concatenate("Bundle of ", X::size), {tree_of(members)...}};
        },
        x.members);
  } else if constexpr (is_field_list<X>) {
    Tree tree{"FieldList \"" + x.name() + '"', {x.space().tree()}};
    for (const auto& field : x)
      tree.branches.push_back({'"' + field.name() + '"', {value_summary(field)}});
    return tree;
  } else if constexpr (is_field<X>) {
    return {"Field \"" + x.name() + '"', {x.space().tree(), value_summary(x)}};
  } else if constexpr (X::has_items) {
    return {"Expression", {x.outline().tree(), tree_of(materialize(x))}};
  } else {
    return {"Expression", {x.outline().tree(), x.space().tree(), value_summary(materialize(x))}};
  }
}

}  // namespace detail

/// Collective: prints a field, an expression or a bundle as a short tree, with its space and each
/// component's least, mean and greatest value.
template <class X, detail::Requires<detail::any_lazy<X>> = 0>
std::ostream& operator<<(std::ostream& out, const X& x) {
  return out << detail::tree_of(x);
}

}  // namespace gnomon
