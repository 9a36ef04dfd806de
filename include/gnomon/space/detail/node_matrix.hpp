// A matrix that acts along one direction of an element, laid out so that packs can read it.
#pragma once

#include <gnomon/core/memory.hpp>
#include <gnomon/geometry/quadrature.hpp>

namespace gnomon::detail {

/// The distance between columns: whole packs of any width.
GNOMON_INLINE constexpr int matrix_pitch(int rows) { return (rows + 15) / 16 * 16; }

/// Column k holds entry (r, k) at position r, and repeats its last entry up to the pitch.
///
/// A pack may span several rows of an element with 4 x 4 nodes. For those, more tables of the same
/// size follow, with a place for each node (i, j): entry (j, k); and if the matrix is square,
/// entry (i, i ^ k), then entry (j, j ^ k).
template <class T>
Buffer<T> to_node_matrix(const std::string& label, const Quadrature::Matrix& matrix);

}  // namespace gnomon::detail
