#include <gnomon/space/detail/masked_grid.hpp>

namespace gnomon::detail {

template <class T>
MaskedGrid<T>::MaskedGrid(Recipe recipe) : grid(Handle<Grid<T>>::make(std::move(recipe))) {}

template <class T>
MaskedGrid<T>::MaskedGrid(const MaskedGrid& other, const ColumnMask& columns) : grid(other.grid) {
  Mask own(grid->recipe, columns, other.site().mask);
  if (own.active_count == own.column_count) return;
  own.on_device = to_device("gnomon::mask", std::vector<std::uint8_t>(own.active.values.begin(),
                                                                      own.active.values.end()));
  mask = std::move(own);
}

template <class T>
MaskedGrid<T>::MaskedGrid(const Handle<Grid<T>>& shared) : grid(shared) {}

template <class T>
MaskedGrid<T>::~MaskedGrid() = default;

template <class T>
Site MaskedGrid<T>::site() const {
  Site site{&grid->recipe};
  site.mask = mask ? &*mask : nullptr;
  return site;
}

template <class T>
Tree MaskedGrid<T>::tree() const {
  Tree tree = grid->tree();
  if (mask) tree.branches.insert(tree.branches.end() - 1, {"mask: " + mask->description()});
  return tree;
}

template struct MaskedGrid<float>;
template struct MaskedGrid<double>;

}  // namespace gnomon::detail
