// A grid with a mask, or with none. Spaces that differ only in their masks share one grid.
#pragma once

#include <gnomon/core/detail/handle.hpp>
#include <gnomon/space/detail/site.hpp>

namespace gnomon::detail {

/// What a horizontal space owns.
template <class T>
struct MaskedGrid {
  /// Collective.
  explicit MaskedGrid(Recipe recipe);
  /// Collective: only the active columns of another, whose grid it shares.
  MaskedGrid(const MaskedGrid& other, const ColumnMask& columns);
  /// All the columns of a grid.
  explicit MaskedGrid(const Handle<Grid<T>>& shared);
  ~MaskedGrid();

  Site site() const;
  Tree tree() const;
  /// On the device, or null without a mask.
  const std::uint8_t* active() const { return mask ? mask->on_device.data() : nullptr; }

  Handle<Grid<T>> grid;
  std::optional<Mask> mask;
  /// The space without its mask, under each type that has asked for it.
  HandleCache unmasked;
};

extern template struct MaskedGrid<float>;
extern template struct MaskedGrid<double>;

}  // namespace gnomon::detail
