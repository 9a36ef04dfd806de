// Checks on the values in fields, made between kernels.
#pragma once

#include <gnomon/core/launch.hpp>
#include <gnomon/field/detail/storage.hpp>

namespace gnomon {

/// Turns the finite check on or off. While it is on, every write to a field is followed by a search
/// of it, and the first value that is not finite throws an Error that says where. It starts on if
/// GNOMON_CHECK_FINITE=1 is in the environment. It is slow: each output is copied to the host.
void set_finite_check(bool on);
/// Whether every write to a field is followed by a search for values that are not finite.
bool finite_check();

namespace detail {

/// Follows every write to a field: it outdates the halo, and makes the finite check if that is on.
template <class T>
void after_write(const Label& writer, const FieldPart<T>* outputs, std::size_t count);
template <class T>
void after_write(const Label& writer, const FieldPart<T>& output) {
  after_write(writer, &output, 1);
}

/// Does nothing outside strict mode.
template <class T>
void check_written(const Label& reader, const FieldPart<T>& input);

}  // namespace detail
}  // namespace gnomon
