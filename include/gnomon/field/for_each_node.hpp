// One's own kernel over the nodes of a space, under the same guards as the library's.
#pragma once

#include <gnomon/core/launch.hpp>
#include <gnomon/field/field.hpp>
#include <gnomon/space/detail/layer.hpp>

namespace gnomon {
namespace detail {

template <class F, bool HasLevels>
struct AtNode {
  F function;
  int ni, nodes, levels;
  const std::uint8_t* active;

  GNOMON_INLINE void operator()(Index item) const {
    const auto [column, level] = divide(item, HasLevels ? levels : 1);
    const auto [element, node] = divide(column, nodes);
    if (active != nullptr && active[column] == 0) return;
    if constexpr (HasLevels) {
      function(level, node % ni, node / ni, element);
    } else {
      function(node % ni, node / ni, element);
    }
  }
};

/// An item is `length` levels of a column.
template <class F>
struct AtCell {
  F function;
  CellGeometry<1> columns;
  int levels, length;

  GNOMON_INLINE void operator()(Index item) const {
    const auto [column, piece] = divide(item, levels / length);
    const CellGeometry<1> here = columns.of_element(column);
    for (int k = piece * length; k < (piece + 1) * length; ++k) function(here.i, here.j, k);
  }
};

template <class Space, class F>
void launch_at_nodes(const Label& label, const Space& space, const F& function) {
  if constexpr (is_rectilinear<Space>) {
    const int levels = space.level_count(), length = static_cast<int>(values_per_item(levels));
    watch_stray_reads();
    launch(label, Items{space.node_count() / length, std::max(1, Items::largest_tile / length)},
           AtCell<F>{function, geometry_of(space), levels, length});
  } else {
    launch(label, Items{space.node_count()},
           AtNode<F, is_extruded<Space>>{function, space.ni(), space.nodes_per_element(),
                                         space.site().level_count(), mask_of(space)});
  }
}

}  // namespace detail

/// Calls `function(i, j, element)` for every node, in parallel; on an extruded space,
/// `function(level, i, j, element)` outside the mask; on a rectilinear grid,
/// `function(i, j, k)`, and it is collective. It reaches fields through their
/// `device_view`s. The finite check searches the fields that are listed as its `outputs`.
template <class Space, class F, class... Outputs>
void for_each_node(const char* name, const Space& space, const F& function,
                   const Outputs&... outputs) {
  static_assert(detail::DeviceSafe<F>::value);
  detail::launch_at_nodes({name}, space, gnomon::device_view(function));
  if constexpr (detail::is_rectilinear<Space>) detail::check_stray_reads({name}, space.comm());
  (detail::after_write({name}, detail::FieldInternals::part(outputs)), ...);
}

}  // namespace gnomon
