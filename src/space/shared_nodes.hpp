// Finding, on the host, the nodes that elements share.
#pragma once

#include <gnomon/space/detail/grid.hpp>

namespace gnomon::detail {

/// The contents of a Connectivity, before they move to the device.
struct SharedNodes {
  std::vector<SharedEdge> edges;
  std::vector<SharedVertex> vertices;
  std::vector<SharedCount> starts;
  std::vector<std::uint8_t> boundary_faces;
};

SharedNodes find_shared_nodes(const Recipe& recipe, const Patches& patches);

}  // namespace gnomon::detail
