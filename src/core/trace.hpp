// The loads and stores of each thread in a team or a tile, and what a GPU would make of them.
//
// A build for the GPU report has the compiler call trace_hooks.cpp at each access and each call.
// Accesses from one place in the code, by one chain of calls, are one instruction of a warp.
#pragma once

#include <cstdint>
#include <gnomon/core/gpu_report.hpp>
#include <utility>
#include <vector>

namespace gnomon::detail {

struct AddressRange {
  std::uintptr_t start = 0;
  std::size_t size = 0;

  AddressRange() = default;
  AddressRange(const void* first, std::size_t bytes)
      : start(reinterpret_cast<std::uintptr_t>(first)), size(bytes) {}
  bool holds(std::uintptr_t address) const { return address - start < size; }
};

inline std::uint64_t mixed(std::uint64_t hash, std::uint64_t more) {
  hash = (hash ^ more) * 0x9E37'79B9'7F4A'7C15U;
  return hash ^ (hash >> 29);
}

class ThreadTrace;

/// The trace of the kernel's thread that is running here, if it is being traced.
extern thread_local ThreadTrace* running_trace;

class ThreadTrace {
 public:
  struct Access {
    std::uint64_t instruction;
    std::uintptr_t address;
    std::size_t size;
  };

  /// Calls `thread()`, and records it. A GPU keeps the `kernel` and the stack in registers.
  template <class F>
  __attribute__((noinline)) void record(AddressRange kernel, AddressRange scratch,
                                        const F& thread) {
    m_kernel = kernel;
    m_scratch = scratch;
    m_stack_top = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
    m_calls.assign(1, 0);
    m_work.assign(1, 0);
    m_accesses.clear();
    running_trace = this;
    thread();
    running_trace = nullptr;
  }

  // `running_trace` must be null during these, for they may call instrumented code.
  void enter(const void* caller);
  void leave() { m_calls.pop_back(); }
  void access(const void* instruction, std::uintptr_t address, std::size_t size);
  void pass_barrier() { m_work.push_back(0); }

  /// Whether it is in a register, as seen from a function whose frame is at `frame`.
  bool is_local(std::uintptr_t address, const void* frame) const {
    return (address >= reinterpret_cast<std::uintptr_t>(frame) && address < m_stack_top) ||
           m_kernel.holds(address);
  }

  /// The accesses to main memory.
  const std::vector<Access>& accesses() const { return m_accesses; }
  /// The count of all, with those of scratch, from each barrier to the next.
  const std::vector<Index>& work() const { return m_work; }

 private:
  AddressRange m_kernel, m_scratch;
  std::uintptr_t m_stack_top = 0;
  std::vector<std::uint64_t> m_calls;
  std::vector<Index> m_work;
  std::vector<Access> m_accesses;
};

/// Stops the tracing of this thread for as long as it lives.
class TracePause {
 public:
  TracePause() : m_trace(running_trace) { running_trace = nullptr; }
  TracePause(const TracePause&) = delete;
  TracePause& operator=(const TracePause&) = delete;
  ~TracePause() { running_trace = m_trace; }

  ThreadTrace* trace() const { return m_trace; }

 private:
  ThreadTrace* m_trace;
};

constexpr int warp_size = 32;

/// The counts of a team, whose threads all wait for each other. They fill whole warps.
GpuReport::Kernel counts_of_team(const ThreadTrace* threads, int count);
/// The counts of a tile, whose warps are independent. Of the lanes past the last item, only those
/// that a whole tile of `tile` items would have count as idle.
GpuReport::Kernel counts_of_tile(const ThreadTrace* threads, int count, int tile);

}  // namespace gnomon::detail
