#include <gnomon/core/detail/handle.hpp>
#include <mutex>

namespace gnomon::detail {
namespace {

std::mutex caches;

}  // namespace

AnyHandle::AnyHandle(const void* object, void (*destroy)(const void* object))
    : m_object(object, destroy) {}
AnyHandle::AnyHandle(const AnyHandle& other) noexcept = default;
AnyHandle& AnyHandle::operator=(const AnyHandle& other) noexcept = default;
AnyHandle::~AnyHandle() = default;

HandleCache::HandleCache() noexcept = default;
HandleCache::HandleCache(const HandleCache& other) = default;
HandleCache::~HandleCache() = default;

const AnyHandle* HandleCache::find(int number) const {
  const std::lock_guard<std::mutex> lock(caches);
  const auto found = m_objects.find(number);
  return found == m_objects.end() ? nullptr : &found->second;
}

const AnyHandle& HandleCache::keep(int number, const AnyHandle& object) const {
  const std::lock_guard<std::mutex> lock(caches);
  return m_objects.emplace(number, object).first->second;
}

}  // namespace gnomon::detail
