// Numbers as text that loses nothing.
#pragma once

#include <string>

namespace gnomon {

/// The fewest digits that read back as the same number.
std::string shortest_text(double value);
std::string shortest_text(float value);

}  // namespace gnomon
