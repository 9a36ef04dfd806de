#include "value_type.hpp"

#include <algorithm>
#include <map>

namespace gnomon::detail {
namespace {

std::optional<AxisSet> axis_named(const std::string& name) {
  for (const Frame frame :
       {Frame::local, Frame::covariant, Frame::contravariant, Frame::cartesian}) {
    for (const unsigned axis : {1U, 2U, 4U}) {
      if (axis_name(frame, axis, 0) == name) return AxisSet{frame, axis};
    }
  }
  return std::nullopt;
}

// Its name goes on past the axes, as in "u.value". A file has only that to tell it by.
bool is_of_dual_vector(const Component& component) {
  const std::vector<std::string> parts = split(component.name, '.');
  const auto is_axis = [](const std::string& part) { return axis_named(part).has_value(); };
  return component.indices > 0 && !is_axis(parts.back()) &&
         std::count_if(parts.begin(), parts.end(), is_axis) >= component.indices;
}

// A leaf with only this component.
std::optional<Leaf> leaf_of(const Component& component) {
  Leaf leaf{component.name};
  if (is_of_dual_vector(component)) return leaf;
  for (int index = 0; index < component.indices; ++index) {
    const std::size_t dot = leaf.path.rfind('.');
    const auto axis = axis_named(leaf.path.substr(dot + 1));
    if (!axis) return std::nullopt;
    leaf.indices.insert(leaf.indices.begin(), *axis);
    leaf.path.erase(dot == std::string::npos ? 0 : dot);
  }
  return leaf;
}

}  // namespace

std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts(1);
  for (const char letter : text) {
    if (letter == separator) {
      parts.emplace_back();
    } else if (letter != ' ' || !parts.back().empty()) {
      parts.back() += letter;
    }
  }
  return parts;
}

std::string joined(const std::string& outer, const std::string& inner) {
  return outer.empty() || inner.empty() ? outer + inner : outer + '.' + inner;
}

std::size_t Leaf::size() const {
  std::size_t count = 1;
  for (const AxisSet& index : indices) count *= index.size();
  return count;
}

std::optional<ValueType> ValueType::of(const std::vector<Component>& components) {
  ValueType type;
  std::vector<std::string> names;
  for (const Component& component : components) {
    const std::optional<Leaf> leaf = leaf_of(component);
    if (!leaf) return std::nullopt;
    names.push_back(component.name);
    if (type.leaves.empty() || type.leaves.back().path != leaf->path ||
        type.leaves.back().indices.size() != leaf->indices.size()) {
      type.leaves.push_back(*leaf);
    }
    for (std::size_t k = 0; k < leaf->indices.size(); ++k) {
      type.leaves.back().indices[k].axes |= leaf->indices[k].axes;
    }
  }
  return type.names() == names ? std::optional(type) : std::nullopt;
}

ValueType ValueType::with_frames(const char* operation, const std::string& field,
                                 const std::vector<Component>& components) {
  if (std::any_of(components.begin(), components.end(), is_of_dual_vector)) {
    fail(operation, ": \"", field,
         "\" holds vectors of dual numbers, whose frame it cannot follow. ",
         "Store their values, and each derivative, as vectors of their own.");
  }
  return of(components).value();
}

std::vector<Component> ValueType::components() const {
  std::vector<Component> all;
  for (const Leaf& leaf : leaves) {
    for (std::size_t k = 0; k < leaf.size(); ++k) {
      std::string name = leaf.path;
      std::size_t stride = is_climacores ? 1 : leaf.size();
      for (const AxisSet& index : leaf.indices) {
        if (!is_climacores) stride /= index.size();
        name = joined(
            name, axis_name(index.frame, index.axes, static_cast<int>(k / stride % index.size())));
        if (is_climacores) stride *= index.size();
      }
      all.push_back({name, static_cast<int>(leaf.indices.size())});
    }
  }
  return all;
}

std::vector<std::string> ValueType::names() const {
  std::vector<std::string> all;
  for (const Component& component : components()) all.push_back(component.name);
  return all;
}

std::size_t ValueType::size() const {
  std::size_t count = 0;
  for (const Leaf& leaf : leaves) count += leaf.size();
  return count;
}

std::string flat_name(const std::string& field, const Component& component, bool on_sphere) {
  std::vector<std::string> parts = split(component.name, '.');
  const std::map<std::string, std::string> compass = {{"u", "east"}, {"v", "north"}, {"w", "up"}};
  std::string name = field;
  for (std::size_t k = 0; k < parts.size() && !component.name.empty(); ++k) {
    const bool is_axis = parts.size() - k <= static_cast<std::size_t>(component.indices);
    name += '_' +
            (on_sphere && is_axis && compass.count(parts[k]) > 0 ? compass.at(parts[k]) : parts[k]);
  }
  return name;
}

}  // namespace gnomon::detail
