// Numbers as text that loses nothing.
#pragma once

#include <optional>
#include <string>

namespace gnomon {

///@{
/// The fewest digits that read back as the same number, in its own precision.
std::string shortest_text(double value);
std::string shortest_text(float value);
///@}

/// The number that all of the text spells, in decimal. Nothing, if there is none or it is beyond
/// the range of a double.
std::optional<double> number_from(const std::string& text);
/// The number that all of the text spells, where "nan" and "inf" count too, or else nothing. It
/// reads all that `shortest_text` writes.
std::optional<double> double_from(const std::string& text);

}  // namespace gnomon
