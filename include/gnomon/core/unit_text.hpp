// Units as text, in the form that UDUNITS-2 reads.
#pragma once

#include <string>

namespace gnomon {

/// The units of a product, such as "m2 s-2" from "m s-1" twice. They are empty if either factor's
/// are.
std::string product_of_units(const std::string& a, const std::string& b);

}  // namespace gnomon
