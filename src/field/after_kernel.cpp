#include <algorithm>
#include <gnomon/field/detail/after_kernel.hpp>
#include <vector>

namespace gnomon::detail {
namespace {

// Weak, so that nothing here holds device memory past the end of Kokkos.
thread_local std::vector<std::weak_ptr<const AfterKernel>> asked;
thread_local std::size_t taken = 0;

}  // namespace

void after_this_kernel(const std::shared_ptr<const AfterKernel>& work) {
  const auto is_same = [&](const auto& other) { return other.lock() == work; };
  if (std::none_of(asked.begin() + static_cast<std::ptrdiff_t>(taken), asked.end(), is_same)) {
    asked.push_back(work);
  }
}

KernelEpilogue::KernelEpilogue() : m_first(taken), m_end(asked.size()) { taken = m_end; }

KernelEpilogue::~KernelEpilogue() { asked.resize(taken = m_first); }

void KernelEpilogue::run(const Label& kernel) const {
  for (std::size_t k = m_first; k < m_end; ++k) {
    if (const auto work = asked[k].lock()) work->run(kernel);
  }
}

}  // namespace gnomon::detail
