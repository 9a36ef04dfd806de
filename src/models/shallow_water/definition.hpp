// Shallow water as a Model, for each precision and count of nodes.
#pragma once

#include <gnomon/models/shallow_water.hpp>

namespace gnomon::shallow_water {

/// Collective. Defined in instance.cpp, which is compiled once for each pair of arguments. The
/// space is that of `inputs.restart`, if there is one.
template <class T, int Nq>
std::unique_ptr<Model> make_shallow_water(const Setup& setup, const driver::Inputs& inputs);

}  // namespace gnomon::shallow_water
