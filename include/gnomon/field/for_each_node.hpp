// One's own kernel over the nodes of a space, under the same guards as the library's.
#pragma once

#include <gnomon/core/launch.hpp>
#include <gnomon/field/field.hpp>

namespace gnomon {
namespace detail {

template <class F>
struct AtNode {
  F function;
  int ni, nodes;

  GNOMON_INLINE void operator()(Index item) const {
    const auto node = static_cast<int>(item % nodes);
    function(node % ni, node / ni, item / nodes);
  }
};

}  // namespace detail

/// Calls `function(i, j, element)` for every node, in parallel. It reaches fields through their
/// `device_view`s. The finite check searches the fields that are listed as its `outputs`.
template <class Space, class F, class... Outputs>
void for_each_node(const char* name, const Space& space, const F& function,
                   const Outputs&... outputs) {
  static_assert(detail::DeviceSafe<F>::value);
  launch({name}, Items{space.node_count()},
         detail::AtNode<DeviceView<F>>{gnomon::device_view(function), space.ni(),
                                       space.nodes_per_element()});
  (detail::check_finite({name}, detail::FieldInternals::part(outputs)), ...);
}

}  // namespace gnomon
