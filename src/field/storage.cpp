#include <algorithm>
#include <gnomon/core/error.hpp>
#include <gnomon/core/strict.hpp>
#include <gnomon/field/detail/storage.hpp>
#include <limits>

namespace gnomon::detail {
namespace {

template <class T>
using Contiguous = Kokkos::View<T****, Kokkos::LayoutLeft, MemorySpace>;

template <class T>
FieldView<T> allocate_field(const std::string& name, const Grid<T>& grid, Index components) {
  if (!strict::is_enabled()) {
    return allocate<Contiguous<T>>(name, grid.ni, grid.nj, components, grid.elements);
  }
  // Spare elements at both ends give the field pages of its own.
  const std::size_t element_bytes =
      static_cast<std::size_t>(components * grid.ni * grid.nj) * sizeof(T);
  const auto spare = static_cast<Index>(strict::guard_margin() / element_bytes + 1);
  const auto whole =
      allocate<Contiguous<T>>(name, grid.ni, grid.nj, components, grid.elements + 2 * spare);
  std::fill_n(whole.data(), whole.size(), strict::unwritten<T>());
  FieldView<T> view = Kokkos::subview(FieldView<T>(whole), Kokkos::ALL, Kokkos::ALL, Kokkos::ALL,
                                      std::make_pair(spare, spare + grid.elements));
  strict::guard(view.data(), view.size() * sizeof(T), name);
  return view;
}

template <class T>
void check_layout(const FieldView<T>& view, const Grid<T>& grid, std::size_t components,
                  const std::string& name) {
  const std::array<std::size_t, 4> extents = {static_cast<std::size_t>(grid.ni),
                                              static_cast<std::size_t>(grid.nj), components,
                                              static_cast<std::size_t>(grid.elements)};
  std::size_t stride = 1;
  for (unsigned axis = 0; axis < 4; ++axis) {
    if (view.extent(axis) != extents[axis]) {
      fail("Field: the View \"", name, "\" has the extents (", view.extent(0), ", ", view.extent(1),
           ", ", view.extent(2), ", ", view.extent(3), "), but this field needs (", extents[0],
           ", ", extents[1], ", ", extents[2], ", ", extents[3], "): i, j, component and element.");
    }
  }
  for (unsigned axis = 0; axis < 4; ++axis) {
    const std::size_t found = view.stride(axis);
    const bool fits = axis < 3 ? extents[axis] == 1 || found == stride
                               : (extents[axis] == 1 || found >= stride) &&
                                     found <= std::size_t{std::numeric_limits<int>::max()};
    if (!fits) {
      fail("Field: the View \"", name, "\" has the stride ", found, " along index ", axis,
           ", where a field has ", stride, ". Allocate it with Kokkos::LayoutLeft.");
    }
    stride *= extents[axis];
  }
}

}  // namespace

template <class T>
Storage<T>::Storage(const Grid<T>& grid, std::string field_name,
                    std::vector<std::string> component_names)
    : name(std::move(field_name)),
      components(std::move(component_names)),
      view(allocate_field(name, grid, static_cast<Index>(components.size()))) {}

template <class T>
Storage<T>::Storage(const Grid<T>& grid, std::string field_name,
                    std::vector<std::string> component_names, FieldView<T> adopted)
    : name(field_name.empty() ? "field" : std::move(field_name)),
      components(std::move(component_names)),
      view(std::move(adopted)) {
  check_layout(view, grid, components.size(), name);
  const char* const region = strict::is_enabled() ? strict::host_region(view.data()) : nullptr;
  if (region != nullptr) {
    fail("Gnomon strict mode: the field \"", name, "\" wraps data ", region,
         ", which a GPU cannot ",
         "read. Let a Kokkos::View own it, or call gnomon::declare_device_memory.");
  }
}

template <class T>
std::string Storage<T>::name_of(int first, int count) const {
  if (static_cast<std::size_t>(count) == components.size()) return name;
  const auto begin = components.begin() + first;
  const std::string a = *begin + '.', b = begin[count - 1] + '.';
  const std::string shared(a.begin(), std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first);
  return name + '.' + shared.substr(0, shared.rfind('.'));
}

template <class T>
FieldView<T> Storage<T>::view_of(int first, int count) const {
  return Kokkos::subview(view, Kokkos::ALL, Kokkos::ALL, std::make_pair(first, first + count),
                         Kokkos::ALL);
}

template struct Storage<float>;
template struct Storage<double>;

Overlap overlap(const Footprint& a, const Footprint& b) {
  if (b.start < a.start) return overlap(b, a);
  const auto gap = static_cast<Index>(b.start - a.start);
  const Index a_size = a.components * a.component_size, b_size = b.components * b.component_size;
  if (gap >= (a.elements - 1) * a.element_stride + a_size) return Overlap::none;
  if (a.element_stride != b.element_stride) return Overlap::other_nodes;
  const Index within = gap % a.element_stride;
  const bool reaches_next = within + b_size > a.element_stride;
  if (within >= a_size && !reaches_next) return Overlap::none;
  const bool aligned = gap == within && !reaches_next && a.component_size == b.component_size &&
                       gap % a.component_size == 0;
  return aligned ? Overlap::same_nodes : Overlap::other_nodes;
}

void fail_on_spaces(const char* operation, const std::string& first_name, const Recipe& first,
                    const std::string& second_name, const Recipe& second) {
  fail(operation, ": \"", first_name, "\" and \"", second_name, "\" are on different spaces. \"",
       first_name, "\" is on the ", first.description(), "; \"", second_name, "\" is on the ",
       second.description(), ". ",
       first.mesh == second.mesh ? "Move one with interpolate or restrict_to."
                                 : "Build both on one space.");
}

}  // namespace gnomon::detail
