// The geometry at a grid's nodes, computed on the host in double and rounded once.
#pragma once

#include "shared_nodes.hpp"

namespace gnomon::detail {

/// The values in a space's precision, on the device.
template <class T>
Buffer<T> rounded_on_device(const std::string& label, const std::vector<double>& values) {
  return to_device(label, std::vector<T>(values.begin(), values.end()));
}

/// w_i w_j for each node of an element.
std::vector<double> quadrature_weights(const Recipe& recipe);

/// See Grid::face_weights.
std::vector<double> face_weights(const Recipe& recipe);

/// Writes a field of Metric to `metric`, and returns J at each node.
template <class T>
std::vector<double> compute_metric(const Recipe& recipe, T* metric);

/// J over the sum of J at all copies of the point, for each node.
template <class T>
std::vector<T> compute_dss_weights(const Recipe& recipe, const SharedNodes& shared,
                                   const std::vector<double>& jacobians);

struct VerticalRecipe;

/// A field of the GroundParts.
std::vector<double> ground_field(const Recipe& horizontal, const VerticalRecipe& recipe);

/// A field of the mesh's Point, on `count` of this rank's elements or on all.
template <class T>
std::vector<T> compute_coordinates(const Recipe& recipe, Index first, Index count);
template <class T>
std::vector<T> compute_coordinates(const Recipe& recipe) {
  return compute_coordinates<T>(recipe, 0, recipe.part().count());
}

}  // namespace gnomon::detail
