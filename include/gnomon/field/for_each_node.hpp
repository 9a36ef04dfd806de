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

}  // namespace detail

/// Calls `function(i, j, element)` for every node, in parallel; on an extruded space,
/// `function(level, i, j, element)` outside the mask. It reaches fields through their
/// `device_view`s. The finite check searches the fields that are listed as its `outputs`.
template <class Space, class F, class... Outputs>
void for_each_node(const char* name, const Space& space, const F& function,
                   const Outputs&... outputs) {
  static_assert(detail::DeviceSafe<F>::value);
  detail::AtNode<DeviceView<F>, detail::is_extruded<Space>> kernel{
      gnomon::device_view(function), space.ni(), space.nodes_per_element(),
      space.site().level_count(), nullptr};
  if constexpr (!detail::is_horizontal<Space>) kernel.active = detail::geometry_of(space).active;
  launch({name}, Items{space.node_count()}, kernel);
  (detail::check_finite({name}, detail::FieldInternals::part(outputs)), ...);
}

}  // namespace gnomon
