#include <algorithm>
#include <gnomon/core/names.hpp>
#include <gnomon/field/detail/inputs.hpp>

namespace gnomon::detail {

// Each visitor captures at most two pointers, so that its std::function does not allocate.

template <class T>
std::string Inputs<T>::under(const std::string& operation) const {
  std::vector<std::string> names;
  m_visit(m_expr, [&](const FieldPart<T>& input, const char*) {
    if (std::find(names.begin(), names.end(), input.name()) == names.end()) {
      names.push_back(input.name());
    }
  });
  return operation + '(' + join_names(names) + ')';
}

template <class T>
void Inputs<T>::check_overlap(const char* operation, const FieldPart<T>& output) const {
  m_visit(m_expr, [&](const FieldPart<T>& input, const char* across) {
    Footprint read = input.footprint(), written = output.footprint();
    // A kernel that writes one level reads all of a column before it writes there.
    const bool one_level = !output.site.has_levels();
    if (one_level) read.level = written.level = -1;
    const Overlap found = overlap(read, written);
    if (found != Overlap::none && across != nullptr && !one_level) {
      fail(operation, ": the output \"", output.name(), "\" is also read on other levels, as \"",
           input.name(), "\" in ", across, ". Write to another field, or copy the input first.");
    }
    if (found == Overlap::other_nodes) {
      fail(operation, ": the output \"", output.name(), "\" shares memory with other nodes of ",
           "the input \"", input.name(), "\". Copy the input first.");
    }
  });
}

template <class T>
void Inputs<T>::check_apart(const char* operation, const char* role,
                            const FieldPart<T>& field) const {
  bool shared = false;
  m_visit(m_expr, [&](const FieldPart<T>& input, const char*) {
    shared = shared || overlap(input.footprint(), field.footprint()) != Overlap::none;
  });
  if (shared) {
    fail(operation, ": ", role, " reads \"", field.name(), "\", which changes. Store it first.");
  }
}

template <class T>
void Inputs<T>::check_written(const Label& reader) const {
  m_visit(m_expr,
          [&](const FieldPart<T>& input, const char*) { detail::check_written(reader, input); });
}

template <class T>
void check_outputs(const char* operation, const FieldPart<T>& first, const FieldPart<T>& second) {
  if (!share_grid(first.site, second.site)) {
    fail_on_spaces(operation, first.name(), first.site, second.name(), second.site);
  }
  if (overlap(first.footprint(), second.footprint()) != Overlap::none) {
    fail(operation, ": the outputs \"", first.name(), "\" and \"", second.name(),
         "\" share memory. Give each result its own field.");
  }
}

template class Inputs<float>;
template class Inputs<double>;
template void check_outputs(const char*, const FieldPart<float>&, const FieldPart<float>&);
template void check_outputs(const char*, const FieldPart<double>&, const FieldPart<double>&);

}  // namespace gnomon::detail
