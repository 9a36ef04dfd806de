// Numbers among the notes that a run leaves in its states.
#pragma once

#include <gnomon/io/state_file.hpp>
#include <optional>

namespace gnomon::driver {

// Each gives nothing if there is no such note, and throws if it is not such a number.
std::optional<double> noted_number(const StateInfo& info, const std::string& topic);
std::optional<Index> noted_count(const StateInfo& info, const std::string& topic);

}  // namespace gnomon::driver
