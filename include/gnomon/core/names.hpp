// Matching what a person typed against the names that are valid.
#pragma once

#include <string>
#include <vector>

namespace gnomon {

/// Whether two names are equal but for the case of their ASCII letters.
bool same_name(const std::string& a, const std::string& b);
/// Whether a name is in a list, ignoring the case of ASCII letters.
bool is_among(const std::string& name, const std::vector<std::string>& names);

/// Advice for the user who typed an unknown name: the candidate that it resembles. All are listed
/// if it resembles none, or if they are few.
std::string suggest_name(const std::string& typed, const std::vector<std::string>& candidates);

/// The names, separated by commas.
std::string join_names(const std::vector<std::string>& names);

}  // namespace gnomon
