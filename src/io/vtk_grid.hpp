// The fields of one space, as a VTK unstructured grid whose points are its nodes.
#pragma once

#include <ostream>

#include "catalog.hpp"

namespace gnomon::detail {

/// With an underscore for whatever XML cannot hold: most control codes, and what is not UTF-8.
std::string xml_letters(const std::string& text);
/// As the value of an XML attribute.
std::string xml_text(const std::string& text);

void write_vtk_grid(std::ostream& out, const StateFile& file,
                    const std::vector<std::string>& fields, double exaggeration);

}  // namespace gnomon::detail
