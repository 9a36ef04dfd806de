// The model's space and its ground, as the case and the flags describe them.
#pragma once

#include "forms.hpp"

namespace gnomon::atmosphere {

/// What can be known of a grid without building it.
struct GridSize {
  Index elements_along_y;  ///< of a box, whose elements are as near to square as they can be
  double points;
  double resolution;  ///< the mean distance between nodes; 0 in a column
  double hyperdiffusion;
};

GridSize size_of(const Setup& setup);

template <class T>
struct Grid {
  Columns<T> space;
  bool has_terrain;
  /// The greatest driver::InverseSpacing; 0 in a column.
  double inverse_spacing;
  /// Times `depth_under_lid`, these are a level's slope, and its height above a flat level's. The
  /// slope is continuous, so the copies of a point stay equal through the implicit terms.
  Field<UVVector<T>, Surface<T>> tilt;
  Field<T, Surface<T>> lift;
  /// The thickness of a column's cells over that of flat ones, and the inverse of that.
  Field<T, Surface<T>> stretch, inverse_stretch;
  Field<T, Surface<T>> coriolis;
};

/// Collective.
template <class T>
Grid<T> make_grid(const Setup& setup, const Communicator& comm);

}  // namespace gnomon::atmosphere
