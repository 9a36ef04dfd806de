// ClimaCore's only record of a field's components: the Julia type of its values, spelled out.
#pragma once

#include "value_type.hpp"

namespace gnomon::detail {

/// A type that is not understood, or that has another size, gives numbered scalars. One past the
/// limits in docs/reference/files.md throws UnsupportedFile.
ValueType parse_julia_type(const std::string& text, std::size_t components);

/// `real` is "Float32" or "Float64". Throws for a member's name that Julia would not take as one.
std::string julia_type(const ValueType& type, const std::string& real);

}  // namespace gnomon::detail
