#include <algorithm>
#include <atomic>
#include <gnomon/core/error.hpp>
#include <gnomon/core/names.hpp>
#include <gnomon/core/strict.hpp>
#include <gnomon/field/detail/halo.hpp>

#include "cell_storage.hpp"

namespace gnomon::detail {
namespace {

// The extents of a field's View.
std::vector<Index> extents_of(const Site& site, std::size_t components) {
  std::vector<Index> extents = {site.horizontal->ni(), site.horizontal->nj(),
                                static_cast<Index>(components), site.horizontal->part().count()};
  if (site.has_levels()) extents.insert(extents.begin(), site.level_count());
  return extents;
}

template <class View, class Elements, std::size_t... Axis>
View with_elements(const View& view, const Elements& elements, std::index_sequence<Axis...>) {
  return Kokkos::subview(view, (static_cast<void>(Axis), Kokkos::ALL)..., elements);
}

// Levels are not padded: kernels assume no alignment, and padding would only add to their traffic.
template <class View, std::size_t... Axis>
View allocate_field(const Site& site, const std::string& name, std::size_t components,
                    std::index_sequence<Axis...> inner_axes) {
  using T = typename View::value_type;
  using Contiguous = Kokkos::View<typename View::data_type, Kokkos::LayoutLeft, MemorySpace>;
  const std::vector<Index> extents = extents_of(site, components);
  const Index elements = extents.back(), element_size = (extents[Axis] * ...);
  if (element_size > widest_element) {
    fail("Field: one element of \"", name, "\" would hold ", element_size, " values, but ",
         widest_element, " is the most. Split its components among several fields.");
  }
  if (!strict::is_enabled() || element_size == 0)
    return allocate<Contiguous>(name, extents[Axis]..., elements);

  // Spare elements at both ends give the field pages of its own. On an empty rank they keep the
  // addresses of its levels and components from seeming to be the host's.
  const auto spare = static_cast<Index>(strict::guard_margin() / sizeof(T)) / element_size + 1;
  const auto whole = allocate<Contiguous>(name, extents[Axis]..., elements + 2 * spare);
  View view = with_elements(View(whole), std::make_pair(spare, spare + elements), inner_axes);
  const Index levels = site.level_count(), nodes = site.horizontal->ni() * site.horizontal->nj();
  for (Index run = 0; run < elements * element_size / levels; ++run) {
    if (!site.is_active(run * levels / element_size * nodes + run % nodes)) continue;
    std::fill_n(view.data() + run * levels, levels, strict::unwritten<T>());
  }
  if (elements > 0) strict::guard(view.data(), view.size() * sizeof(T), name);
  return view;
}

void check_owned(const void* data, const std::string& name) {
  const char* const region = strict::is_enabled() ? strict::host_region(data) : nullptr;
  if (region != nullptr) {
    fail("Gnomon strict mode: the field \"", name, "\" wraps data ", region,
         ", which a GPU cannot ",
         "read. Let a Kokkos::View own it, or call gnomon::declare_device_memory.");
  }
}

}  // namespace

Index next_serial() {
  static std::atomic<Index> made{0};
  return ++made;
}

std::string listed(const std::vector<Index>& numbers) {
  std::vector<std::string> words(numbers.size());
  std::transform(numbers.begin(), numbers.end(), words.begin(),
                 [](Index n) { return std::to_string(n); });
  return '(' + join_names(words) + ')';
}

template <class T>
template <class View>
void Storage<T>::adopt(const Site& site, const View& view) {
  const std::vector<Index> extents = extents_of(site, m_components.size());
  std::vector<Index> found, strides;
  for (unsigned axis = 0; axis < extents.size(); ++axis) {
    found.push_back(static_cast<Index>(view.extent(axis)));
    strides.push_back(static_cast<Index>(view.stride(axis)));
  }
  if (found != extents) {
    fail("Field: the View \"", m_name, "\" has the extents ", listed(found),
         ", but this field needs ", listed(extents), ": ", site.has_levels() ? "level, " : "",
         "i, j, component and element.");
  }
  // A gap may follow each column, and each element. The stride along an extent of 1 means nothing.
  Index stride = 1, column_stride = 0;
  for (std::size_t axis = 0; axis < extents.size(); ++axis) {
    if (extents[axis] == 1 || m_components.empty()) continue;
    const bool is_element = axis + 1 == extents.size();
    const bool is_column = site.has_levels() && axis > 0 && !is_element && column_stride == 0;
    if ((is_element || is_column ? strides[axis] < stride : strides[axis] != stride) ||
        strides[axis] > widest_element) {
      fail("Field: the View \"", m_name, "\" has the stride ", strides[axis], " along index ", axis,
           ", where a field has ", stride, ". Allocate it with Kokkos::LayoutLeft.");
    }
    if (is_column) column_stride = strides[axis];
    stride = strides[axis] * (is_element ? 1 : extents[axis]);
  }
  if (column_stride == 0) column_stride = site.level_count();
  const auto count = static_cast<Index>(m_components.size());
  m_nodes = site.horizontal->ni() * site.horizontal->nj();
  m_runs = {view.data(),    site.level_count(), m_nodes * count,
            extents.back(), column_stride,      stride};
  constexpr auto bytes = static_cast<Index>(sizeof(T));
  m_footprint = {reinterpret_cast<std::uintptr_t>(view.data()),
                 m_nodes * column_stride * bytes,
                 count,
                 stride * bytes,
                 extents.back(),
                 column_stride * bytes};
  m_footprint.storage = next_serial();
}

template <class T>
Storage<T>::Storage(const CellBlock& block, std::string_view name, Names components)
    : m_name(name), m_components(std::move(components)) {
  allocate_cells(block);
}

template <class T>
Storage<T>::Storage(const Site& site, std::string_view name, const MemberNames& value)
    : m_name(name), m_components(component_names(value)) {
  allocate_on(site);
}

template <class T>
Storage<T>::Storage(const Site& site, std::string_view name, const MemberNames& value,
                    const Names& items)
    : m_name(name), m_items(std::make_shared<const Names>(items)) {
  const Names own = component_names(value);
  for (std::size_t k = 0; k < items.size(); ++k)
    m_components.insert(m_components.end(), own.begin(), own.end());
  allocate_on(site);
}

template <class T>
void Storage<T>::allocate_on(const Site& site) {
  if (site.block != nullptr) {
    allocate_cells(*site.block);
  } else if (site.has_levels()) {
    m_extruded_view = allocate_field<ExtrudedView<T>>(site, m_name, m_components.size(),
                                                      std::make_index_sequence<4>{});
    adopt(site, m_extruded_view);
  } else {
    m_view = allocate_field<FieldView<T>>(site, m_name, m_components.size(),
                                          std::make_index_sequence<3>{});
    adopt(site, m_view);
  }
}

template <class T>
Storage<T>::Storage(const Site& site, std::string_view name, const MemberNames& value,
                    const FieldView<T>& view)
    : m_name(name.empty() ? "field" : name), m_components(component_names(value)), m_view(view) {
  site.block != nullptr ? adopt_cells(*site.block) : adopt(site, m_view);
  check_owned(m_view.data(), m_name);
}

template <class T>
Storage<T>::Storage(const Site& site, std::string_view name, const MemberNames& value,
                    const ExtrudedView<T>& view)
    : m_name(name.empty() ? "field" : name),
      m_components(component_names(value)),
      m_extruded_view(view) {
  adopt(site, m_extruded_view);
  check_owned(m_extruded_view.data(), m_name);
}

template <class T>
Storage<T>::Storage(const Storage& other) = default;
template <class T>
Storage<T>& Storage<T>::operator=(const Storage& other) = default;
template <class T>
Storage<T>::~Storage() = default;

template <class T>
Storage<T> Storage<T>::level(int level) const {
  Storage part = *this;
  part.m_suffix += concatenate("[level ", level, ']');
  part.m_view =
      Kokkos::subview(m_extruded_view, level, Kokkos::ALL, Kokkos::ALL, Kokkos::ALL, Kokkos::ALL);
  part.m_extruded_view = {};
  if (m_runs.elements > 0) part.m_runs.data += level;
  part.m_runs.levels = 1;
  part.m_footprint.level = level;
  return part;
}

// With one node, the next column is the next component.
template <class T>
Storage<T> Storage<T>::column(int i, int j, Index element) const {
  const Index node = j * static_cast<Index>(m_extruded_view.extent(1)) + i;
  Storage part = *this;
  part.m_suffix += concatenate("[column ", i, ", ", j, ", ", element, ']');
  part.m_extruded_view =
      Kokkos::subview(m_extruded_view, Kokkos::ALL, std::make_pair(i, i + 1),
                      std::make_pair(j, j + 1), Kokkos::ALL, std::make_pair(element, element + 1));
  part.m_runs.data += element * m_runs.element_stride + node * m_runs.column_stride;
  part.m_runs.column_stride *= m_nodes;
  part.m_runs.elements = part.m_nodes = 1;
  part.m_footprint.start += static_cast<std::uintptr_t>(element * m_footprint.element_stride);
  part.m_footprint.elements = 1;
  part.m_footprint.node = std::max(m_footprint.node, static_cast<int>(node));
  return part;
}

template <class T>
const std::string& Storage<T>::name_at(int component) const {
  if (!m_items) return m_name;
  return (*m_items)[static_cast<std::size_t>(component) * m_items->size() / m_components.size()];
}

template <class T>
std::string Storage<T>::name_of(int first, int count) const {
  if (count == 0) return m_name;
  const std::size_t whole = m_components.size() / (m_items ? m_items->size() : 1);
  if (static_cast<std::size_t>(count) > whole) return m_name;
  const std::string& name = name_at(first);
  if (static_cast<std::size_t>(count) == whole) return name + m_suffix;
  const auto begin = m_components.begin() + first;
  const std::string a = *begin + '.', b = begin[count - 1] + '.';
  const std::string shared(a.begin(), std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first);
  return name + '.' + shared.substr(0, shared.rfind('.')) + m_suffix;
}

template <class T>
FieldView<T> Storage<T>::view_of(int first, int count) const {
  settle(first, count);
  if (m_halo) {
    m_halo->is_exposed = true;
    return Kokkos::subview(m_view, Kokkos::ALL, std::make_pair(first, first + count), Kokkos::ALL,
                           Kokkos::ALL);
  }
  return Kokkos::subview(m_view, Kokkos::ALL, Kokkos::ALL, std::make_pair(first, first + count),
                         Kokkos::ALL);
}

template <class T>
ExtrudedView<T> Storage<T>::extruded_view_of(int first, int count) const {
  settle(first, count);
  return Kokkos::subview(m_extruded_view, Kokkos::ALL, Kokkos::ALL, Kokkos::ALL,
                         std::make_pair(first, first + count), Kokkos::ALL);
}

template <class T>
Footprint Storage<T>::footprint_of(int first, int count) const {
  Footprint part = m_footprint;
  part.start += static_cast<std::uintptr_t>(first * part.component_size);
  part.components = count;
  return part;
}

template class Storage<float>;
template class Storage<double>;

std::string similar_name(std::string_view given, std::string_view own, bool is_in_bundle) {
  if (given.empty()) return std::string(own);
  return is_in_bundle ? concatenate(given, '.', own) : std::string(given);
}

Overlap overlap(const Footprint& a, const Footprint& b) {
  if (a.components == 0 || b.components == 0) return Overlap::none;
  if (b.start < a.start) return overlap(b, a);
  if (a.elements == 0 || b.elements == 0) {
    if (a.storage != b.storage) return Overlap::none;
    Footprint first = a, second = b;
    first.elements = second.elements = 1;
    return overlap(first, second);
  }
  const auto gap = static_cast<Index>(b.start - a.start);
  const Index a_size = a.components * a.component_size, b_size = b.components * b.component_size;
  if (gap >= (a.elements - 1) * a.element_stride + a_size) return Overlap::none;
  if (a.element_stride != b.element_stride) return Overlap::other_nodes;
  const Index within = gap % a.element_stride;
  const bool reaches_next = within + b_size > a.element_stride;
  if (within >= a_size && !reaches_next) return Overlap::none;
  const bool aligned = gap == within && !reaches_next && a.component_size == b.component_size &&
                       a.column_stride == b.column_stride && gap % a.component_size == 0;
  if (!aligned) return Overlap::other_nodes;
  const auto differ = [](int x, int y) { return x >= 0 && y >= 0 && x != y; };
  if (differ(a.level, b.level) || differ(a.node, b.node)) return Overlap::none;
  return a.level == b.level ? Overlap::same_nodes : Overlap::other_nodes;
}

}  // namespace gnomon::detail
