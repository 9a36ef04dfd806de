// A stored field as maps, tables and grids show it.
#pragma once

#include "catalog.hpp"

namespace gnomon::detail {

struct ShownField {
  /// Vectors and tensors are in the local frame, where they can be.
  ValueType type;
  std::vector<double> values;
};

/// `space` is the field's own, on one process. A wind that is stored along sloping levels comes as
/// the horizontal wind.
ShownField shown_field(const StateFile& file, const std::string& name, const StoredSpace& space);

}  // namespace gnomon::detail
