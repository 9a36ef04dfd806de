// A rank's rows of the matrix that remaps one space to another, and the columns that they read.
#pragma once

#include <gnomon/remap/space_remapper.hpp>

namespace gnomon::detail {

/// Columns are numbered as the nodes of a horizontal field are stored.
struct SpaceWeights {
  /// The target's active columns. Each has a row.
  std::vector<int> rows;
  /// The share of each row's area that the source's active columns cover.
  std::vector<double> shares;
  /// An entry's place counts the `own` columns, and then those that arrive along the `routes`.
  std::vector<int> row_starts = {0}, entry_places;
  std::vector<double> weights;
  /// The source's columns that these rows read, and those that go along the routes in turn.
  std::vector<int> own, sent;
  std::vector<Route> routes;
};

/// Collective. A row's weights, and their order, do not depend on the number of ranks.
SpaceWeights space_weights(const Site& target, const Site& source,
                           const SpaceRemapOptions& options);

}  // namespace gnomon::detail
