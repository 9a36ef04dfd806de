// Shared ownership whose counting is compiled once. An expression copies its fields and spaces at
// every operator, and a std::shared_ptr inlined at each copy would take most of its compile time.
#pragma once

#include <map>
#include <memory>

namespace gnomon::detail {

/// A share in an object of any type, whose copy and destructor are in the library.
class AnyHandle {
 public:
  /// Takes ownership of the object, even if it throws.
  AnyHandle(const void* object, void (*destroy)(const void* object));
  // There is no move, so a handle is never empty.
  AnyHandle(const AnyHandle& other) noexcept;
  AnyHandle& operator=(const AnyHandle& other) noexcept;
  ~AnyHandle();

  const void* get() const { return m_object.get(); }

 private:
  std::shared_ptr<const void> m_object;
};

/// A share in a constant `T`. It is never empty.
template <class T>
class Handle {
 public:
  template <class... Arguments>
  static Handle make(Arguments&&... arguments) {
    return Handle(new T(std::forward<Arguments>(arguments)...));
  }
  /// A handle to the object that `make()` returns, which is neither copied nor moved.
  template <class Make>
  static Handle made_by(const Make& make) {
    return Handle(new T(make()));
  }

  const T& operator*() const { return *operator->(); }
  const T* operator->() const { return static_cast<const T*>(m_object.get()); }
  const AnyHandle& erased() const { return m_object; }

 private:
  friend class HandleCache;
  explicit Handle(const AnyHandle& object) : m_object(object) {}
  // std::make_shared would compile a class with five virtual functions for each type.
  explicit Handle(const T* object) : m_object(object, destroy) {}
  static void destroy(const void* object) { delete static_cast<const T*>(object); }

  AnyHandle m_object;
};

/// Numbered objects of one type, each made when it is first asked for. Threads may share it.
class HandleCache {
 public:
  HandleCache() noexcept;
  HandleCache(const HandleCache& other);
  HandleCache& operator=(const HandleCache&) = delete;
  ~HandleCache();

  template <class T, class Make>
  Handle<T> at(int number, const Make& make) const {
    const AnyHandle* const found = find(number);
    return Handle<T>(found != nullptr ? *found : keep(number, Handle<T>::made_by(make).m_object));
  }

 private:
  const AnyHandle* find(int number) const;
  const AnyHandle& keep(int number, const AnyHandle& object) const;

  mutable std::map<int, AnyHandle> m_objects;
};

}  // namespace gnomon::detail
