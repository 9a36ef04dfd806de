// A matrix that acts along one direction of an element, laid out so that packs can read it.
#pragma once

#include <gnomon/core/memory.hpp>
#include <gnomon/geometry/quadrature.hpp>

namespace gnomon::detail {

/// The distance between columns: whole packs of any width.
GNOMON_INLINE constexpr int matrix_pitch(int rows) { return (rows + 15) / 16 * 16; }

/// Where the tables for a StackedShape start.
constexpr int stacked_tables = 256;

/// Whether a pack of so many lanes holds several rows of a square element.
GNOMON_INLINE constexpr bool stacks_rows(int nq, int lanes) { return 2 * nq <= lanes; }

/// Column k holds entry (r, k) at position r, and repeats its last entry up to the pitch.
///
/// A pack may span several rows of an element with 4 x 4 nodes. For those, more tables of the same
/// size follow, with a place for each node (i, j): entry (j, k); and if the matrix is square,
/// entry (i, i ^ k), then entry (j, j ^ k).
///
/// If a square matrix's rows stack, each pack of an element then has 2 Nq packs of its own. For the
/// node (i, j) of each lane, they hold entry (i, k) for each k, and then entry (j, k) for each k.
template <class T>
Buffer<T> to_node_matrix(const std::string& label, const Quadrature::Matrix& matrix);

}  // namespace gnomon::detail
