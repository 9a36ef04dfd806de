// What the storage of fields on elements shares with that on a rectilinear grid.
#pragma once

#include <gnomon/core/kokkos.hpp>
#include <limits>
#include <string>
#include <vector>

namespace gnomon::detail {

/// In values.
constexpr Index widest_element = std::numeric_limits<int>::max();

Index next_storage_number();
/// Such as "(4, 4, 1)".
std::string listed(const std::vector<Index>& numbers);

}  // namespace gnomon::detail
