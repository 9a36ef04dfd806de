#include <sys/mman.h>

#include <algorithm>
#include <gnomon/core/launch.hpp>
#include <gnomon/core/memory.hpp>

namespace gnomon::detail {
namespace {

// Kernels stream through many fields at once, and with small pages they wait on the TLB.
void ask_for_huge_pages([[maybe_unused]] void* data, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t page = 1 << 21;
  const std::size_t skipped = -reinterpret_cast<std::uintptr_t>(data) % page;
  if (device_is_host && bytes >= skipped + page) {
    madvise(static_cast<char*>(data) + skipped, (bytes - skipped) / page * page, MADV_HUGEPAGE);
  }
#endif
}

// Kokkos's blocking copy would wait for all other instances too.
template <class To, class From>
void copy_and_wait(const char* reason, void* to, const void* from, std::size_t bytes) {
  Kokkos::deep_copy(execution_space(), Kokkos::View<char*, To>(static_cast<char*>(to), bytes),
                    Kokkos::View<const char*, From>(static_cast<const char*>(from), bytes));
  wait_for_device(reason);
}

}  // namespace

void copy_to_host(void* host, const void* device, std::size_t bytes) {
  copy_and_wait<Kokkos::HostSpace, MemorySpace>("a copy to the host", host, device, bytes);
}

void copy_to_device(void* device, const void* host, std::size_t bytes) {
  copy_and_wait<MemorySpace, Kokkos::HostSpace>("a copy to the device", device, host, bytes);
}

template <class T>
struct ZeroFill {
  T* data;
  GNOMON_INLINE void operator()(Index item) const { data[item] = 0; }
};

template <class T>
struct CopyRuns {
  Runs<T> target, source;
  Index length;

  GNOMON_INLINE void operator()(Index item) const {
    T* const to = &target[item * length];
    const T* const from = &source[item * length];
    for (Index k = 0; k < length; ++k) to[k] = from[k];
  }
};

template <class T>
void copy_runs(const char* name, const Runs<T>& target, const Runs<T>& source) {
  const Index length = values_per_item(source.levels);
  launch({name}, Items{source.size() / length}, CopyRuns<T>{target, source, length});
}

template <class T>
void zero_fill(const std::string& label, T* data, Index size) {
  ask_for_huge_pages(data, static_cast<std::size_t>(size) * sizeof(T));
  launch({"zero", label.c_str()}, Items{size}, ZeroFill<T>{data});
}

// Kokkos copies only contiguous Views between memory spaces, so gaps are closed on the device.
template <class T>
void download(const Runs<T>& device, T* host) {
  const Index size = device.size();
  const auto count = static_cast<std::size_t>(size);
  Buffer<T> packed(device.data, count);
  if (device.has_gaps()) {
    packed = allocate<Buffer<T>>("gnomon::download", size);
    copy_runs("pack", device.without_gaps(packed.data()), device);
  }
  // Steps come through here, and Kokkos 4 goes to the heap for the labels of a blocking copy.
  // A CPU's kernels have finished by now; strict mode opens its pages only to Kokkos.
  if (device_is_host && !strict::is_enabled()) {
    count_wait("a copy to the host");
    std::copy_n(packed.data(), count, host);
  } else {
    copy_to_host(host, packed.data(), count * sizeof(T));
  }
}

template <class T>
void upload(const T* host, const Runs<T>& device) {
  const Index size = device.size();
  const auto count = static_cast<std::size_t>(size);
  const bool has_gaps = device.has_gaps();
  const Buffer<T> packed =
      has_gaps ? allocate<Buffer<T>>("gnomon::upload", size) : Buffer<T>(device.data, count);
  copy_to_device(packed.data(), host, count * sizeof(T));
  if (has_gaps) {
    copy_runs("unpack", device, device.without_gaps(packed.data()));
    wait_for_device("a copy to the device");
  }
}

template void zero_fill(const std::string&, float*, Index);
template void zero_fill(const std::string&, double*, Index);
template void zero_fill(const std::string&, Index*, Index);
template void zero_fill(const std::string&, std::uint8_t*, Index);
template Buffer<double> allocate<Buffer<double>>(const std::string&, Index);
template void download(const Runs<Index>&, Index*);
template void download(const Runs<float>&, float*);
template void download(const Runs<double>&, double*);
template void download(const Runs<std::uint8_t>&, std::uint8_t*);
template void upload(const Index*, const Runs<Index>&);
template void upload(const float*, const Runs<float>&);
template void upload(const double*, const Runs<double>&);

}  // namespace gnomon::detail
