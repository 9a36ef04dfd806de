// The type of a field's values, known only at run time.
#pragma once

#include <gnomon/io/detail/field_to_write.hpp>

namespace gnomon::detail {

/// A Basis.
struct AxisSet {
  Frame frame;
  unsigned axes;

  std::size_t size() const { return (axes & 1U) + (axes >> 1U & 1U) + (axes >> 2U & 1U); }
  bool operator==(const AxisSet& other) const { return frame == other.frame && axes == other.axes; }
};

/// A scalar, a vector or a tensor within a value.
struct Leaf {
  /// Such as "flow.u". Empty if it is the whole value.
  std::string path;
  std::vector<AxisSet> indices = {};

  std::size_t size() const;
  bool operator==(const Leaf& other) const {
    return path == other.path && indices == other.indices;
  }
};

struct ValueType {
  std::vector<Leaf> leaves;
  /// ClimaCore stores a tensor column by column, and its tangents have no area correction.
  bool is_climacores = false;

  /// Nothing if they are not those of any type. A vector of dual numbers counts as scalars.
  static std::optional<ValueType> of(const std::vector<Component>& components);
  /// For an operation that turns vectors. Throws for one of dual numbers.
  static ValueType with_frames(const char* operation, const std::string& field,
                               const std::vector<Component>& components);
  std::vector<Component> components() const;
  std::vector<std::string> names() const;
  std::size_t size() const;

  bool operator==(const ValueType& other) const {
    return leaves == other.leaves && is_climacores == other.is_climacores;
  }
};

/// A component as a variable of its own, such as "flow_u_east".
std::string flat_name(const std::string& field, const Component& component, bool on_sphere);

std::vector<std::string> split(const std::string& text, char separator);
/// "a.b", or whichever of them is not empty.
std::string joined(const std::string& outer, const std::string& inner);

}  // namespace gnomon::detail
