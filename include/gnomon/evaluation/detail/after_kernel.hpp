// Work on the host that an argument of a kernel asks for, once that kernel has run.
#pragma once

#include <gnomon/core/launch.hpp>
#include <memory>

namespace gnomon::detail {

class Cells;

class AfterKernel {
 public:
  virtual ~AfterKernel() = default;
  virtual void run(const Label& kernel) const = 0;
};

/// Asks for the work to be done after the kernel whose arguments are being adapted.
void after_this_kernel(const std::shared_ptr<const AfterKernel>& work);

/// Asks for `check_stray_reads`, on the ranks of this grid.
void check_reads_after_this_kernel(const Cells& cells);

/// Does the work that was asked for when an operation is whole, for it may throw, or use the
/// library. Those of the operations inside another leave it to the outermost.
class KernelEpilogue {
 public:
  KernelEpilogue();
  KernelEpilogue(const KernelEpilogue&) = delete;
  KernelEpilogue& operator=(const KernelEpilogue&) = delete;
  ~KernelEpilogue();

  void run(const Label& kernel) const;

 private:
  const bool m_is_outermost;
};

}  // namespace gnomon::detail
