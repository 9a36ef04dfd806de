// Strict mode makes a CPU refuse what a GPU would get wrong. Define GNOMON_STRICT for the whole
// program to turn it on; docs/guide/gpus.md says what it catches. In a GPU build it does nothing.
#pragma once

#include <cstring>
#include <gnomon/core/kokkos.hpp>
#include <string>

#if defined(GNOMON_STRICT) && !GNOMON_DETAIL_GPU_COMPILER
#define GNOMON_DETAIL_STRICT 1
#else
#define GNOMON_DETAIL_STRICT 0
#endif

namespace gnomon {

/// Tells strict mode that memory which Kokkos did not allocate would be on the device in a GPU
/// build, as with a pool of one's own.
void declare_device_memory(const void* data, std::size_t bytes);

namespace detail::strict {

/// Turns the library's side of strict mode on, for the rest of the process.
bool enable();
bool is_enabled();
/// Takes back the Kokkos Tools callbacks from a tool that Kokkos loaded, and passes them on to it.
void attach();

#if GNOMON_DETAIL_STRICT
inline const bool enabled_at_start = enable();
#endif

/// The unused bytes that must lie on both sides of guarded memory, within its allocation.
std::size_t guard_margin();
/// Makes memory unreadable outside Kokkos's kernels and copies, until Kokkos frees it.
void guard(const void* data, std::size_t bytes, const std::string& name);

/// While one lives, guarded memory is open, or else stays shut even in kernels.
class Override {
 public:
  explicit Override(bool open);
  Override(const Override&) = delete;
  Override& operator=(const Override&) = delete;
  ~Override();

 private:
  int m_before;
};

/// Where an address is if a GPU could not read it, such as "on the stack"; else null.
const char* host_region(const void* address);
/// Throws if the bytes of a kernel, with their padding cleared, hold such an address.
void check_captures(const std::string& kernel, const void* bytes, std::size_t size);
void warn_that_captures_are_unchecked();

/// The NaN that new fields hold in strict mode.
template <class T>
T unwritten() {
  constexpr std::uint64_t wide = 0x7FFB'ADF1'E1D0'0BADU;
  constexpr std::uint32_t narrow = 0x7FDB'ADF1U;
  T value;
  std::memcpy(&value, sizeof(T) == 8 ? static_cast<const void*>(&wide) : &narrow, sizeof value);
  return value;
}

template <class T>
bool is_unwritten(const T& value) {
  const T mark = unwritten<T>();
  // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the bits are the mark
  return std::memcmp(&value, &mark, sizeof mark) == 0;
}

// A kernel cannot throw, so these two print the fault and abort.
[[noreturn]] void stop_out_of_bounds(const void* data, const char* axis, Index index, Index first,
                                     Index end);
[[noreturn]] void stop_unwritten(const void* data);

/// `data` is the memory being indexed, or null for an Array.
GNOMON_INLINE constexpr void check_range([[maybe_unused]] const void* data,
                                         [[maybe_unused]] const char* axis,
                                         [[maybe_unused]] Index index, [[maybe_unused]] Index first,
                                         [[maybe_unused]] Index end) {
#if GNOMON_DETAIL_STRICT
  if (index < first || index >= end) stop_out_of_bounds(data, axis, index, first, end);
#endif
}

GNOMON_INLINE constexpr void check_index(const void* data, const char* axis, Index index,
                                         Index extent) {
  check_range(data, axis, index, 0, extent);
}

template <class T>
GNOMON_INLINE const T& check_written(const T& value) {
#if GNOMON_DETAIL_STRICT
  if (is_unwritten(value)) stop_unwritten(&value);
#endif
  return value;
}

/// Outside a union, GCC 12.2 clears the wrong padding after an array of structs of over 64 bytes.
template <class Kernel>
union CopyInUnion {
  explicit CopyInUnion(const Kernel& original) : kernel(original) {}
  ~CopyInUnion() { kernel.~Kernel(); }
  Kernel kernel;
};

template <class Kernel, class Name>
void check_captures([[maybe_unused]] const Name& name, [[maybe_unused]] const Kernel& kernel) {
#if GNOMON_DETAIL_STRICT
#if __has_builtin(__builtin_clear_padding)
  CopyInUnion<Kernel> copy(kernel);
  __builtin_clear_padding(&copy);
  check_captures(name.text(), &copy, sizeof copy);
#else
  // Stale addresses in the padding would raise false alarms.
  warn_that_captures_are_unchecked();
#endif
#endif
}

}  // namespace detail::strict
}  // namespace gnomon
