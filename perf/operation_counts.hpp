// The arithmetic that each spectral operator needs at a node, with 4 x 4 nodes in an element.
#pragma once

namespace gnomon::perf::operations {

constexpr double along_axis = 4 + 3, change_of_frame = 4 + 2;

constexpr double grad = 2 * along_axis + change_of_frame;
/// Also a curl. The two terms are added, and divided by J.
constexpr double div = change_of_frame + 2 * along_axis + 2;
/// In two-point form, each of an axis's four terms takes two sums and two products.
constexpr double split_div = change_of_frame + 2 * (4 * 4 + 3) + 2;
/// One change of frame serves both derivatives.
constexpr double laplacian = grad + div - change_of_frame;
constexpr double vector_laplacian = 2 * (div + grad) + 2;
/// Twelve nodes are weighted; an element's share of the sums is four on edges and three at corners.
constexpr double dss = (12 + 4 + 3) / 16.0;

}  // namespace gnomon::perf::operations
