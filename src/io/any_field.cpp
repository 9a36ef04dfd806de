#include <gnomon/core/names.hpp>
#include <gnomon/field/checks.hpp>
#include <gnomon/io/any_field.hpp>

namespace gnomon {

AnyField::AnyField(detail::ErasedField field)
    : m_field(std::make_shared<const detail::ErasedField>(std::move(field))) {}

std::string AnyField::name() const {
  return m_field->visit([](const auto& part) { return part.name(); });
}

std::vector<std::string> AnyField::components() const {
  std::vector<std::string> names;
  names.reserve(m_field->components.size());
  for (const detail::Component& component : m_field->components) names.push_back(component.name);
  return names;
}

bool AnyField::is_single_precision() const { return m_field->storage.index() == 0; }

Index AnyField::total_node_count() const {
  return detail::element_count(mesh()) * m_field->site.horizontal->nodes() * level_count();
}

std::vector<double> AnyField::values() const {
  return m_field->visit([](const auto& part) {
    const auto runs = part.runs();
    std::vector<std::remove_pointer_t<decltype(runs.data)>> own(
        static_cast<std::size_t>(runs.size()));
    detail::download(runs, own.data());
    return std::vector<double>(own.begin(), own.end());
  });
}

void AnyField::set_values(const std::vector<double>& values) const {
  m_field->visit([&](const auto& part) {
    const auto runs = part.runs();
    if (static_cast<Index>(values.size()) != runs.size()) {
      fail("set_values: \"", name(), "\" has ", runs.size(), " values on this rank, not ",
           values.size(), ". Start from its values().");
    }
    const std::vector<std::remove_pointer_t<decltype(runs.data)>> own(values.begin(), values.end());
    detail::upload(own.data(), runs);
    detail::after_write({"set_values"}, part);
  });
}

void AnyField::check_type(bool is_single, const std::vector<std::string>& names,
                          bool space_fits) const {
  if (is_single != is_single_precision()) {
    fail('"', name(), "\" is in ", is_single ? "Float64" : "Float32", ". Ask for a field of ",
         is_single ? "double." : "float.");
  }
  if (!space_fits)
    fail('"', name(), "\" is on ", m_field->site.description(), ". Ask for that kind of space.");
  if (names != components()) {
    fail('"', name(), "\" has the components (", join_names(components()), "), not (",
         join_names(names), "). Ask for its own type of value.");
  }
}

}  // namespace gnomon
