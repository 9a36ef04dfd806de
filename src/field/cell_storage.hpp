// The memory of a field on a rectilinear grid, with its halo: its own, or a caller's.
#pragma once

#include <gnomon/core/error.hpp>
#include <gnomon/core/strict.hpp>
#include <gnomon/field/detail/halo.hpp>
#include <limits>

namespace gnomon::detail {

/// The most values that one element of a field may hold.
constexpr Index widest_element = std::numeric_limits<int>::max();

/// The numbers as text, such as "(4, 4, 1)".
std::string listed(const std::vector<Index>& numbers);

inline std::pair<Index, Index> range_from(Index first, Index size) { return {first, first + size}; }

// Those of `whole` that start so far in along z, x and y.
template <class T>
FieldView<T> own_points_in(const FieldView<T>& whole, const CellBlock& block, Index k, Index i,
                           Index j) {
  return Kokkos::subview(whole, range_from(k, block.own[dir::z].count()), Kokkos::ALL,
                         range_from(i, block.own[dir::x].count()),
                         range_from(j, block.own[dir::y].count()));
}

// Columns with a halo are padded, so that the packs of a stencil's middle are aligned.
template <class T>
void Storage<T>::allocate_cells(const CellBlock& block) {
  const auto padded = [&](Index size) {
    return block.halo(dir::z) > 0 ? (size + 7) / 8 * 8 : size;
  };
  const Index levels = block.own[2].count(), lead = padded(block.halo(dir::z));
  const Index pitch = padded(lead + levels + block.halo(dir::z));
  const auto count = static_cast<Index>(m_components.size());
  if (pitch * count > widest_element) {
    fail("Field: one column of \"", m_name, "\" would hold ", pitch * count, " values, but ",
         widest_element, " is the most. Split its components among several fields.");
  }
  const Index across = block.own[0].widened(block.halo(dir::x)).count(),
              rows = block.own[1].widened(block.halo(dir::y)).count(), row = pitch * count * across;
  // Spare rows at both ends give the field pages of its own.
  const bool is_guarded = strict::is_enabled() && block.elements > 0;
  const Index spare =
      is_guarded ? static_cast<Index>(strict::guard_margin() / sizeof(T)) / row + 1 : 0;
  const FieldView<T> all = allocate<Kokkos::View<T****, Kokkos::LayoutLeft, MemorySpace>>(
      m_name, pitch, count, across, rows + 2 * spare);
  const FieldView<T> whole =
      Kokkos::subview(all, Kokkos::ALL, Kokkos::ALL, Kokkos::ALL, range_from(spare, rows));
  if (is_guarded) {
    std::fill_n(whole.data(), rows * row, strict::unwritten<T>());
    strict::guard(whole.data(), static_cast<std::size_t>(rows * row) * sizeof(T), m_name);
  }
  place_cells(block, whole,
              own_points_in(whole, block, lead, block.halo(dir::x), block.halo(dir::y)));
}

template <class T>
void Storage<T>::adopt_cells(const CellBlock& block) {
  const FieldView<T> whole = m_view;
  const auto extents = [&](int halos) -> std::vector<Index> {
    const auto along = [&](int d) { return block.own[d].widened(halos * block.halo(d)).count(); };
    return {along(dir::z), static_cast<Index>(m_components.size()), along(dir::x), along(dir::y)};
  };
  std::vector<Index> found(4);
  for (unsigned axis = 0; axis < 4; ++axis) found[axis] = static_cast<Index>(whole.extent(axis));
  const int halos = int{found == extents(1)};
  if (found != extents(halos)) {
    fail("Field: the View \"", m_name, "\" has the extents ", listed(found),
         ", but this field needs ", listed(extents(1)), " with its halo, or ", listed(extents(0)),
         " without: k, component, i and j.");
  }
  // A gap may follow each index but the first.
  Index least = 1;
  for (unsigned axis = 0; axis < 4 && block.elements > 0; ++axis) {
    const auto stride = static_cast<Index>(whole.stride(axis));
    if ((axis == 0 ? stride != 1 : stride < least) || (axis < 3 && stride > widest_element)) {
      fail("Field: the View \"", m_name, "\" has the stride ", stride, " along index ", axis,
           ", where a field has ", least, ". Allocate it with Kokkos::LayoutLeft.");
    }
    least = stride * found[axis];
  }
  place_cells(block, whole,
              own_points_in(whole, block, halos * block.halo(dir::z), halos * block.halo(dir::x),
                            halos * block.halo(dir::y)));
  m_halo->is_exposed = true;
  m_halo->has_room = halos > 0;
}

template <class T>
void Storage<T>::place_cells(const CellBlock& block, const FieldView<T>& whole,
                             const FieldView<T>& own) {
  const auto stride = [&](int axis) { return static_cast<Index>(whole.stride(axis)); };
  const auto count = static_cast<Index>(m_components.size());
  const Index across = block.own[0].count(), pitch = stride(1), element = stride(2);
  m_view = own;
  m_nodes = 1;
  m_runs = {own.data(), block.own[2].count(),        count, block.elements, pitch, element,
            across,     stride(3) - across * element};
  constexpr auto bytes = static_cast<Index>(sizeof(T));
  m_footprint = {reinterpret_cast<std::uintptr_t>(whole.data()),
                 pitch * bytes,
                 count,
                 element * bytes,
                 static_cast<Index>(whole.extent(3)) * stride(3) / std::max<Index>(element, 1),
                 pitch * bytes};
  m_footprint.storage = next_serial();
  m_halo = std::make_shared<Halo<T>>();
  m_halo->walls.components.resize(m_components.size());
  m_halo->name = m_name;
}

}  // namespace gnomon::detail
