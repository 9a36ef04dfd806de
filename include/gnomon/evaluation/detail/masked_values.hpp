// Keeping a field's masked columns as they are, through a write that does not know the mask. On a
// horizontal space a pack runs across columns, and a test in each would slow every other kernel.
#pragma once

#include <gnomon/field/detail/storage.hpp>

namespace gnomon::detail {

/// Each does nothing for a field without a mask. Nothing else may save between the two.
template <class T>
void save_masked(const FieldPart<T>* fields, std::size_t count);
template <class T>
void restore_masked(const FieldPart<T>* fields, std::size_t count);

}  // namespace gnomon::detail
