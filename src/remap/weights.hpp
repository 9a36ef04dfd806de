// What each of a rank's elements gives to the places of a MapGrid.
#pragma once

#include <gnomon/remap/remapper.hpp>

namespace gnomon::detail {

struct WeightRow {
  std::size_t place;
  Index element;                ///< as this rank numbers it
  std::vector<double> weights;  ///< for each node
};

std::vector<WeightRow> sphere_weights(const Recipe& recipe, const MapGrid& grid,
                                      RemapMethod method);
std::vector<WeightRow> flat_weights(const Site& site, const MapGrid& grid, RemapMethod method);

/// With the first fastest, as an element's nodes are.
inline std::vector<double> outer_product(const std::vector<double>& along_i,
                                         const std::vector<double>& along_j) {
  std::vector<double> all;
  all.reserve(along_i.size() * along_j.size());
  for (const double second : along_j) {
    for (const double first : along_i) all.push_back(first * second);
  }
  return all;
}

}  // namespace gnomon::detail
