// Device memory: asking whether there is enough, allocating it, and moving it to and from the host.
#pragma once

#include <gnomon/core/communicator.hpp>
#include <gnomon/core/execution.hpp>
#include <gnomon/core/gpu_report.hpp>
#include <string>
#include <vector>

namespace gnomon {

/// The bytes that can still be allocated for fields: the least of what the machine, the control
/// group and the process limits allow, or a GPU's free memory.
double available_memory();

/// Throws, naming `purpose`, unless `bytes` are available.
void require_memory(double bytes, const std::string& purpose);
/// Collective: throws, naming `purpose`, unless every rank has its own `bytes` available. Ranks on
/// one node share its memory.
void require_memory(double bytes, const std::string& purpose, const Communicator& comm);

namespace detail {

/// `require_memory` for host memory, on any backend.
void require_host_memory(double bytes, const std::string& purpose);

template <class T>
using Buffer = Kokkos::View<T*, MemorySpace>;

/// These copy on Gnomon's instance, and wait. They take bytes, since Kokkos would compile several
/// kernels for each type.
void copy_to_host(void* host, const void* device, std::size_t bytes);
void copy_to_device(void* device, const void* host, std::size_t bytes);

/// Where a field's values lie in device memory. An element is `columns` runs of `levels` adjacent
/// values: one run for each node, then the same for each further component.
template <class T>
struct Runs {
  T* data;
  Index levels, columns, elements;
  Index column_stride, element_stride;
  /// If it is positive, a further gap follows each row of so many elements.
  Index row_length = 0, row_gap = 0;

  static Runs contiguous(T* data, Index size) { return {data, size, 1, 1, size, size}; }
  /// The same values, end to end from `start`.
  Runs without_gaps(T* start) const {
    return {start, levels, columns, elements, levels, levels * columns};
  }
  Index size() const { return levels * columns * elements; }
  bool has_gaps() const {
    return (columns > 1 && column_stride != levels) ||
           (elements > 1 && element_stride != levels * columns) || row_gap != 0;
  }
  GNOMON_INLINE T* run(Index element, Index column) const {
    const Index gaps = row_length > 0 ? element / row_length * row_gap : 0;
    return data + element * element_stride + gaps + column * column_stride;
  }
  /// The `n`th value, counting without the gaps.
  GNOMON_INLINE T& operator[](Index n) const {
    const Index number = n / levels;
    return run(number / columns, number % columns)[n % levels];
  }
};

/// How many adjacent values of a run one item of a copy takes: all on a CPU, and one on a GPU.
constexpr Index values_per_item(Index levels) { return has_cpu_schedule ? levels : 1; }

/// Writes zeros in a kernel, so that each thread first touches the part that it will later work on.
template <class T>
void zero_fill(const std::string& label, T* data, Index size);

/// A contiguous View of zeros, if there is room for it.
template <class View, class... Extents>
View allocate(const std::string& label, Extents... extents) {
  require_memory((sizeof(typename View::value_type) * ... * static_cast<double>(extents)),
                 '"' + label + '"');
  count_wait("an allocation");
  View view(Kokkos::view_alloc(Kokkos::WithoutInitializing, label),
            static_cast<std::size_t>(extents)...);
  zero_fill(label, view.data(), static_cast<Index>(view.size()));
  return view;
}
extern template Buffer<double> allocate<Buffer<double>>(const std::string&, Index);

/// Copies the runs, end to end, to host memory.
template <class T>
void download(const Runs<T>& device, T* host);

/// The reverse of `download`.
template <class T>
void upload(const T* host, const Runs<T>& device);

template <class T>
std::vector<T> to_host(const Buffer<T>& buffer) {
  std::vector<T> values(buffer.size());
  copy_to_host(values.data(), buffer.data(), values.size() * sizeof(T));
  return values;
}

}  // namespace detail

/// A copy of plain data, such as a table, in memory that kernels can read.
template <class T>
Kokkos::View<T*, MemorySpace> to_device(const std::string& label, const std::vector<T>& values) {
  detail::Buffer<T> buffer(Kokkos::view_alloc(Kokkos::WithoutInitializing, label), values.size());
  detail::copy_to_device(buffer.data(), values.data(), values.size() * sizeof(T));
  return buffer;
}

}  // namespace gnomon
