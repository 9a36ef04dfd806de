// The elements that share a vertex with each of a rank's own, and the messages that bring a record
// for each of those that other ranks have.
#pragma once

#include <gnomon/core/exchange.hpp>
#include <gnomon/mesh/detail/partition.hpp>
#include <gnomon/mesh/mesh.hpp>

namespace gnomon::detail {

struct ElementHalo {
  static constexpr int most_neighbours = 8;
  /// That many for each element. A place that a boundary leaves empty holds the element itself.
  /// Numbers past the rank's own count the records that arrive.
  std::vector<std::int32_t> neighbours;
  /// The elements that go to each neighbouring rank in turn.
  std::vector<std::int32_t> sent;
  std::vector<Route> routes;
};

ElementHalo find_element_halo(const AnyMesh& mesh, const Partition& part);

}  // namespace gnomon::detail
