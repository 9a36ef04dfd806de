// Filling the columns of a halo that are copies of others, from this rank or another.
#pragma once

#include <gnomon/field/cell_accessor.hpp>

namespace gnomon::detail {

/// Collective: to `depth` cells along x and y, in one message to each neighbour. It leaves what
/// lies past a wall.
template <class T>
void copy_ghost_columns(const CellBlock& block, const CellMemory<T>& memory, int components,
                        int depth);

}  // namespace gnomon::detail
