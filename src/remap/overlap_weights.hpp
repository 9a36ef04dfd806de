// The weights from the elements that a target element meets, by integrals over what they share.
#pragma once

#include <gnomon/space/detail/grid.hpp>

#include "element_overlaps.hpp"

namespace gnomon::detail {

/// What a remap needs to know of an element, besides its shape.
struct ElementNodes {
  /// What each counts for in `sum`.
  std::vector<double> areas;
  /// Whether the element holds a constant on a patch round each node, and not a polynomial.
  bool by_patches = false;
};

/// What one source element gives to one target element.
struct WeightBlock {
  Index source;
  /// Indexed (source node, target node), with the first fastest.
  std::vector<double> weights;
  /// The integral of each source node's polynomial or patch over what the elements share. The
  /// weights add just that to the target's `sum`.
  std::vector<double> amounts;
};

/// The target takes the L2 projection of its sources if their polynomials cover it. Where they do
/// not, that would ring, so each of its patches takes a mean. `source_nodes` has an entry for each
/// of the overlaps' sources.
std::vector<WeightBlock> overlap_weights(const Recipe& target, const Recipe& source,
                                         const ElementOverlaps& overlaps,
                                         const std::vector<double>& target_areas,
                                         const std::vector<const ElementNodes*>& source_nodes);

}  // namespace gnomon::detail
