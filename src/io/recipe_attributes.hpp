// A space's recipe as the attributes of an HDF5 group.
#pragma once

#include <gnomon/space/detail/grid.hpp>

#include "hdf5.hpp"

namespace gnomon::detail {

void write_recipe(const hdf5::Node& group, const Recipe& recipe);
Recipe read_recipe(const hdf5::Node& group);

}  // namespace gnomon::detail
