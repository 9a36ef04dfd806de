// Device memory: asking whether there is enough, allocating it, and moving it to and from the host.
#pragma once

#include <gnomon/core/kokkos.hpp>
#include <string>
#include <vector>

namespace gnomon {

/// The bytes that can still be allocated for fields: the least of what the machine, the control
/// group and the process limits allow, or a GPU's free memory.
double available_memory();

/// Throws, naming `purpose`, unless `bytes` are available.
void require_memory(double bytes, const std::string& purpose);

namespace detail {

template <class T>
using Buffer = Kokkos::View<T*, MemorySpace>;

template <class T>
using HostSpan = Kokkos::View<T*, Kokkos::HostSpace, Kokkos::MemoryTraits<Kokkos::Unmanaged>>;

/// `count` runs of `length` values in device memory, which start `stride` apart.
template <class T>
struct Runs {
  T* data;
  Index length;
  Index stride;
  Index count;
};

/// Each thread first touches the part that it will later work on.
template <class T>
void zero_fill(const std::string& label, T* data, Index size);

/// A contiguous View of zeros, if there is room for it.
template <class View, class... Extents>
View allocate(const std::string& label, Extents... extents) {
  require_memory((sizeof(typename View::value_type) * ... * static_cast<double>(extents)),
                 '"' + label + '"');
  View view(Kokkos::view_alloc(Kokkos::WithoutInitializing, label),
            static_cast<std::size_t>(extents)...);
  zero_fill(label, view.data(), static_cast<Index>(view.size()));
  return view;
}

/// Copies the runs, end to end, to host memory.
template <class T>
void download(const Runs<T>& device, T* host);

/// The reverse of `download`.
template <class T>
void upload(const T* host, const Runs<T>& device);

template <class T>
Buffer<T> to_device(const std::string& label, const std::vector<T>& values) {
  Buffer<T> buffer(Kokkos::view_alloc(Kokkos::WithoutInitializing, label), values.size());
  Kokkos::deep_copy(buffer, HostSpan<const T>(values.data(), values.size()));
  return buffer;
}

}  // namespace detail
}  // namespace gnomon
