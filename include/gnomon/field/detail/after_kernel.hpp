// Work on the host that an argument of a kernel asks for, once that kernel has run.
#pragma once

#include <gnomon/core/launch.hpp>
#include <memory>

namespace gnomon::detail {

class AfterKernel {
 public:
  virtual ~AfterKernel() = default;
  virtual void run(const Label& kernel) const = 0;
};

/// Asks for it after the kernel whose arguments are being adapted.
void after_this_kernel(const std::shared_ptr<const AfterKernel>& work);

/// Takes what has been asked for so far, so that kernels which prepare this one leave it alone.
class KernelEpilogue {
 public:
  KernelEpilogue();
  KernelEpilogue(const KernelEpilogue&) = delete;
  KernelEpilogue& operator=(const KernelEpilogue&) = delete;
  ~KernelEpilogue();

  void run(const Label& kernel) const;

 private:
  std::size_t m_first, m_end;
};

}  // namespace gnomon::detail
