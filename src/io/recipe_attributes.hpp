// A horizontal space's recipe as the attributes of a group, in Gnomon's format.
#pragma once

#include "document.hpp"

namespace gnomon::detail {

Attributes recipe_attributes(const Recipe& recipe);
Recipe read_recipe(const hdf5::Node& group);

}  // namespace gnomon::detail
