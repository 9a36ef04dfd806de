// Planning, on the host, the messages by which ranks trade the copies of the points that they
// share.
#pragma once

#include <gnomon/space/detail/grid.hpp>

namespace gnomon::detail {

/// The contents of a Border, before they move to the device.
struct BorderPlan {
  std::vector<std::int32_t> elements, interior;
  std::vector<NodeCopy> sent;
  std::vector<SharedVertex> points;
  std::vector<Route> routes;
  /// The copies that arrive, by the mesh's numbers.
  std::vector<NodeCopy> received;
};

/// `points` are those that the part shares with other ranks, by the mesh's numbers. Both ends of a
/// route find the same copies and sort them alike, so they need not tell each other the order.
BorderPlan plan_border(const Partition& part, std::vector<SharedVertex> points);

}  // namespace gnomon::detail
