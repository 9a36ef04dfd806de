// A field as files see it, without its type.
#pragma once

#include <gnomon/field/field.hpp>

namespace gnomon::detail {

struct Component {
  std::string name;
  /// 1 if it belongs to a vector, 2 if to a tensor, else 0.
  int indices;
};

template <class V, int... I>
void append_indices(std::vector<int>& indices, std::integer_sequence<int, I...>) {
  if constexpr (is_vector<V> || is_tensor<V> || !is_composite<V>) {
    indices.insert(indices.end(), component_count<V>, is_tensor<V> ? 2 : int{is_vector<V>});
  } else {
    (append_indices<MemberType<I, V>>(indices, MemberIndices<MemberType<I, V>>{}), ...);
  }
}

template <class V>
std::vector<Component> components_of() {
  std::vector<int> indices;
  append_indices<V>(indices, MemberIndices<V>{});
  std::vector<Component> components;
  for (const std::string& name : component_names<V>()) {
    components.push_back({name, indices[components.size()]});
  }
  return components;
}

/// Host memory, which `owner` keeps alive if it is a copy.
struct HostBytes {
  const char* data;
  std::shared_ptr<const void> owner = {};
};

/// The condition on a wall, whose `values` are null unless it has a value, a gradient or a flux.
template <class Values>
struct WallInFile {
  WallRule rule = WallRule::none;
  std::shared_ptr<const Values> values = {};
};

/// In the order of a WallSet. Nothing off a rectilinear grid, or if they were not kept.
template <class Values>
using WallsInFile = std::optional<std::array<WallInFile<Values>, 6>>;

/// It points into its field.
struct FieldToWrite {
  std::string name;
  Site site;
  std::vector<Component> components;
  bool is_single;  ///< in precision
  /// Each gives this rank's part, laid out as a field without gaps.
  std::function<HostBytes()> values, coordinates;
  /// If it comes from a file of ClimaCore's and goes to another, it keeps this and its frames.
  std::string climacore_path = {};
  bool is_for_restart = false;
  WallsInFile<FieldToWrite> walls = {};
};

}  // namespace gnomon::detail
