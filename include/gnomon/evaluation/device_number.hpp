// An extremum that one kernel finds and another reads, with no wait for the host between them.
#pragma once

#include <gnomon/evaluation/reduce.hpp>

namespace gnomon {

/// One `float` or `double` in device memory, which starts as 0. Copies share it.
template <class T>
class DeviceNumber {
 public:
  /// What a kernel gets for a DeviceNumber.
  struct View {
    /// The number's address, in device memory.
    T* place;
    /// Reads the number, in a kernel.
    GNOMON_INLINE T value() const { return *place; }
  };

  /// Allocates a number that is 0.
  DeviceNumber() : m_memory(detail::allocate<detail::Buffer<T>>("gnomon::number", 1)) {}

  /// Copies the number to the host, which waits for the device.
  T value() const { return detail::to_host(m_memory).front(); }
  /// The handle by which a kernel reads the number.
  View device_view() const { return {m_memory.data()}; }

 private:
  detail::Buffer<T> m_memory;
};

namespace detail {

template <int Sign, class T, class X>
void assign_extremum(const char* operation, const DeviceNumber<T>& number, const X& x) {
  const auto values = as_number(x);
  static_assert(std::is_same_v<typename decltype(values)::value_type, T>,
                "These values are not scalars of the number's precision.");
  const KernelEpilogue epilogue;
  const T* const partials = fold_elements<ExtremumFold<Sign>>(operation, values);
  store_best_value(x.space().grid(), x.space().comm(), partials, Sign, number.device_view().place);
  epilogue.run({operation});
}

}  // namespace detail

/// Collective: sets the number to `min(x)`. On one rank it does not wait.
template <class T, class X, detail::Requires<detail::is_spatial<X>> = 0>
void assign_min(const DeviceNumber<T>& number, const X& x) {
  detail::assign_extremum<-1>("assign_min", number, x);
}

/// Collective: sets the number to `max(x)`. On one rank it does not wait.
template <class T, class X, detail::Requires<detail::is_spatial<X>> = 0>
void assign_max(const DeviceNumber<T>& number, const X& x) {
  detail::assign_extremum<1>("assign_max", number, x);
}

}  // namespace gnomon
