// Shared ownership whose counting is compiled once. An expression copies its fields and spaces at
// every operator, and a std::shared_ptr inlined at each copy would take most of its compile time.
#pragma once

#include <map>
#include <memory>

namespace gnomon::detail {

class AnyHandle {
 public:
  explicit AnyHandle(std::shared_ptr<const void> object) : m_object(std::move(object)) {}
  // There is no move, so a handle is never empty.
  AnyHandle(const AnyHandle& other) noexcept;
  AnyHandle& operator=(const AnyHandle& other) noexcept;
  ~AnyHandle();

  const void* get() const { return m_object.get(); }

 private:
  std::shared_ptr<const void> m_object;
};

template <class T>
class Handle {
 public:
  template <class... Arguments>
  static Handle make(Arguments&&... arguments) {
    return Handle(AnyHandle(std::make_shared<const T>(std::forward<Arguments>(arguments)...)));
  }

  const T& operator*() const { return *operator->(); }
  const T* operator->() const { return static_cast<const T*>(m_object.get()); }

 private:
  friend class HandleCache;
  explicit Handle(const AnyHandle& object) : m_object(object) {}

  AnyHandle m_object;
};

/// Numbered objects of one type, each made when it is first asked for. Threads may share it.
class HandleCache {
 public:
  template <class T, class Make>
  Handle<T> at(int number, const Make& make) const {
    const AnyHandle* const found = find(number);
    return Handle<T>(found != nullptr ? *found : keep(number, Handle<T>::make(make()).m_object));
  }

 private:
  const AnyHandle* find(int number) const;
  const AnyHandle& keep(int number, const AnyHandle& object) const;

  mutable std::map<int, AnyHandle> m_objects;
};

}  // namespace gnomon::detail
