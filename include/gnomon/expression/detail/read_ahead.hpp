// Reading ahead for a CPU's kernel that computes for long without touching its fields.
#pragma once

#include <gnomon/field/detail/storage.hpp>

namespace gnomon::detail {

/// The distinct fields with levels that a kernel reads and writes, or the first few of them.
template <class T>
class ReadAhead {
 public:
  void add(const FieldPart<T>& field);

  /// Asks for as much memory as `count` points take, from where `first` such points would end, two
  /// elements on. The kernel's own loads ask for the element between.
  GNOMON_INLINE void operator()(Index element, int first, int count) const {
    constexpr int cache_line = 64 / int{sizeof(T)};
    for (int k = 0; k < m_count; ++k) {
      const Stream& stream = m_streams[k];
      const T* const start =
          stream.data + (element + 2) * stream.element_stride + first * stream.components;
      for (int at = 0; at < count * stream.components; at += cache_line) {
        __builtin_prefetch(start + at, 0, 2);
      }
    }
  }

 private:
  struct Stream {
    const T* data;
    int element_stride, components;
  };

  /// A GPU never asks: it hides the wait with other threads.
  static constexpr int most_streams = device_is_host ? 8 : 1;
  Stream m_streams[std::size_t{most_streams}] = {};
  int m_count = 0;
};

}  // namespace gnomon::detail
