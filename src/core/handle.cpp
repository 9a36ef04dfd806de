#include <gnomon/core/handle.hpp>

namespace gnomon::detail {

AnyHandle::AnyHandle(const AnyHandle& other) noexcept = default;
AnyHandle& AnyHandle::operator=(const AnyHandle& other) noexcept = default;
AnyHandle::~AnyHandle() = default;

}  // namespace gnomon::detail
