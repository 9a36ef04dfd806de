// Finding, on the host, the nodes that elements share.
#pragma once

#include "border.hpp"

namespace gnomon::detail {

/// The contents of a Connectivity, before they move to the device.
struct SharedNodes {
  std::vector<SharedEdge> edges;
  std::vector<SharedVertex> vertices;
  std::vector<SharedCount> starts;
  std::vector<std::uint8_t> boundary_faces;
  BorderPlan border;
};

/// The `k`th point between the ends of an edge.
SharedVertex point_on(const SharedEdge& edge, int k);

/// It looks only at the part and at the elements that touch it, and sends no message.
SharedNodes find_shared_nodes(const Recipe& recipe, const Partition& part, const Patches& patches);

}  // namespace gnomon::detail
