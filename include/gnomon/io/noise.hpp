// Random fields that depend on a seed and a space alone, and so not on the ranks or the backend.
#pragma once

#include <cstdint>
#include <gnomon/io/any_field.hpp>

namespace gnomon {

/// Gives each value of a field an independent random number, uniform from -1 to 1. Copies of a node
/// differ until a DSS.
void fill_with_noise(const AnyField& field, std::uint64_t seed);

/// Multiplies a field by 1 + amplitude * noise, where the noise is uniform from -1 to 1. At a node,
/// all components and all fields on that space get the same factor, so their ratios stay.
void perturb(const AnyField& field, std::uint64_t seed, double amplitude);

}  // namespace gnomon
