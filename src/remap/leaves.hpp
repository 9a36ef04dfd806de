// What the components of a vector or a tensor mean at a place other than their own node.
#pragma once

#include "../io/value_type.hpp"

namespace gnomon::detail {

/// Whether they mean something else in each element, and so cannot be remapped.
inline bool follows_elements(const Leaf& leaf) {
  return std::any_of(leaf.indices.begin(), leaf.indices.end(), [](const AxisSet& index) {
    return index.frame == Frame::covariant || index.frame == Frame::contravariant;
  });
}

/// Whether its first two components are eastward and northward, which turn over a sphere.
inline bool has_east_and_north(const AxisSet& index) {
  return index.frame == Frame::local && (index.axes & 3U) == 3;
}

}  // namespace gnomon::detail
