// The one header that includes Kokkos, and the only one that knows how its versions differ.
#pragma once

#include <Kokkos_Core.hpp>
#include <cstdint>

/// Marks a function that runs in kernels, on any backend. It is always inlined, except in
/// unoptimised host code, which compiles much sooner without.
#if defined(__OPTIMIZE__) || defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
#define GNOMON_INLINE KOKKOS_FORCEINLINE_FUNCTION
#else
#define GNOMON_INLINE KOKKOS_INLINE_FUNCTION
#endif

#if defined(KOKKOS_ENABLE_CUDA) || defined(KOKKOS_ENABLE_HIP)
#define GNOMON_DETAIL_GPU_COMPILER 1
// A real call would make a GPU copy the kernel's arguments to its stack.
#define GNOMON_DETAIL_CALLED KOKKOS_INLINE_FUNCTION
#define GNOMON_DETAIL_INLINED
#define GNOMON_DETAIL_UNROLL
#if defined(__CUDA_ARCH__) || defined(KOKKOS_ENABLE_HIP)
#define GNOMON_DETAIL_ROLLED _Pragma("unroll 1")
#define GNOMON_DETAIL_PRAGMA(text) _Pragma(#text)
#define GNOMON_DETAIL_GPU_UNROLL(count) GNOMON_DETAIL_PRAGMA(unroll count)
#else
#define GNOMON_DETAIL_ROLLED
#define GNOMON_DETAIL_GPU_UNROLL(count)
#endif
#else
#define GNOMON_DETAIL_GPU_COMPILER 0
#define GNOMON_DETAIL_CALLED __attribute__((noinline))
// A kernel's inner lambdas must vanish, or packs would travel through memory.
#define GNOMON_DETAIL_INLINED __attribute__((always_inline))
#define GNOMON_DETAIL_UNROLL _Pragma("GCC unroll 8")
#define GNOMON_DETAIL_ROLLED _Pragma("GCC unroll 1")
#define GNOMON_DETAIL_GPU_UNROLL(count)
#endif

/// Marks a lambda inside a GNOMON_INLINE function, so that it is inlined too. It goes after the
/// parameters.
#define GNOMON_INLINE_LAMBDA GNOMON_DETAIL_INLINED

namespace gnomon {

/// The integer type for counts and offsets of elements and nodes.
using Index = std::int64_t;

/// Where kernels run: Kokkos's default execution space.
using ExecutionSpace = Kokkos::DefaultExecutionSpace;
/// Where fields are stored: the memory of the ExecutionSpace, which on a GPU is the device's.
using MemorySpace = ExecutionSpace::memory_space;

namespace detail {

constexpr bool device_is_host =
    Kokkos::SpaceAccessibility<Kokkos::HostSpace, MemorySpace>::accessible;
static_assert(device_is_host == (GNOMON_DETAIL_GPU_COMPILER == 0),
              "This Kokkos gives a GPU unified memory. Build Gnomon on one without it.");

// Each schedule is another instance of every kernel, so most builds compile only one.
#ifdef GNOMON_GPU_REPORT
constexpr bool has_cpu_schedule = false;
#else
constexpr bool has_cpu_schedule = device_is_host;
#endif
#ifdef GNOMON_STRICT
constexpr bool has_gpu_schedule = true;
#else
constexpr bool has_gpu_schedule = !has_cpu_schedule;
#endif

/// An `int` in Kokkos 3.4, and a `size_t` in Kokkos 4.
using ScratchBytes = decltype(Kokkos::PerTeam(0).value);

/// Host memory that a GPU copies to and from at full speed.
#if KOKKOS_VERSION >= 40000
using PinnedSpace = Kokkos::SharedHostPinnedSpace;
#elif defined(KOKKOS_ENABLE_CUDA)
using PinnedSpace = Kokkos::CudaHostPinnedSpace;
#elif defined(KOKKOS_ENABLE_HIP)
using PinnedSpace = Kokkos::Experimental::HIPHostPinnedSpace;
#else
using PinnedSpace = Kokkos::HostSpace;
#endif

#if KOKKOS_VERSION >= 30700
namespace kokkos_math = ::Kokkos;
#else
namespace kokkos_math = ::Kokkos::Experimental;
#endif

/// Fences an instance. The label is short, since Kokkos's own would go to the heap.
inline void wait_for(const ExecutionSpace& space) {
#if KOKKOS_VERSION >= 40000
  space.fence("gnomon");
#else
  space.fence();
#endif
}

/// The upper half of a product of 128 bits.
GNOMON_INLINE std::uint64_t high_product(std::uint64_t a, std::uint64_t b) {
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
  return __umul64hi(a, b);
#else
  return static_cast<std::uint64_t>(static_cast<__uint128_t>(a) * b >> 64);
#endif
}

/// The same number, but a GPU's compiler cannot tell. Kokkos runs a team in a loop, and all that
/// the compiler moves out of that loop holds registers for the whole of the kernel.
GNOMON_INLINE int unforeseen(int number) {
#ifdef __CUDA_ARCH__
  asm volatile("" : "+r"(number));
#endif
  return number;
}

/// Tells nvcc that `memory` is a team's fast scratch. It then uses shorter addresses, and knows
/// that a store there cannot change a field.
GNOMON_INLINE char* in_shared_memory(char* memory) {
#ifdef __CUDA_ARCH__
  return static_cast<char*>(__cvta_shared_to_generic(__cvta_generic_to_shared(memory)));
#else
  return memory;
#endif
}

}  // namespace detail
}  // namespace gnomon
