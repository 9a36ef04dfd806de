// The memory behind a field, whatever its value type, and the checks made on it.
#pragma once

#include <gnomon/space/detail/grid.hpp>

namespace gnomon {

/// Indexed (i, j, component, element), first index fastest. Elements need not lie end to end.
template <class T>
using FieldView = Kokkos::View<T****, Kokkos::LayoutStride, MemorySpace>;

namespace detail {

/// Shared by a field, its copies, and the fields that are its members and components.
template <class T>
struct Storage {
  /// Allocates.
  Storage(const Grid<T>& grid, std::string name, std::vector<std::string> components);
  /// Adopts a View, and throws unless it is laid out as a field on this grid.
  Storage(const Grid<T>& grid, std::string name, std::vector<std::string> components,
          FieldView<T> view);

  /// The name of the member that is `count` components from the `first`, such as "flow.u".
  std::string name_of(int first, int count) const;
  FieldView<T> view_of(int first, int count) const;

  std::string name;
  std::vector<std::string> components;
  FieldView<T> view;
};

extern template struct Storage<float>;
extern template struct Storage<double>;

/// Where a field lies in memory, in bytes.
struct Footprint {
  std::uintptr_t start;
  Index component_size, components, element_stride, elements;
};

enum class Overlap {
  none,
  same_nodes,   ///< a byte in both belongs to the same node of each
  other_nodes,  ///< one thread could write what another reads
};

Overlap overlap(const Footprint& a, const Footprint& b);

/// Throws the error for operands that are on different spaces.
[[noreturn]] void fail_on_spaces(const char* operation, const std::string& first_name,
                                 const Recipe& first, const std::string& second_name,
                                 const Recipe& second);

}  // namespace detail
}  // namespace gnomon
