// Matching what a person typed against the names that are valid.
#pragma once

#include <string>
#include <vector>

namespace gnomon {

/// Whether two names are equal but for the case of their ASCII letters.
bool same_name(const std::string& a, const std::string& b);

/// The candidate that the fewest edits turn `name` into; empty if there is no candidate.
std::string nearest_name(const std::string& name, const std::vector<std::string>& candidates);

/// The names, separated by commas.
std::string join_names(const std::vector<std::string>& names);

}  // namespace gnomon
