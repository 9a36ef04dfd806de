// The atmosphere as a Model. model.cpp is compiled once for each precision.
#pragma once

#include <gnomon/models/atmosphere/setup.hpp>

namespace gnomon::atmosphere {

/// Collective. `setup` is complete, with its numbered tracers among the others.
template <class T>
std::unique_ptr<Model> make_atmosphere(const Setup& setup, const Communicator& comm);

}  // namespace gnomon::atmosphere
