#include <algorithm>
#include <gnomon/evaluation/detail/after_kernel.hpp>
#include <gnomon/field/detail/read_guard.hpp>
#include <utility>
#include <vector>

namespace gnomon::detail {
namespace {

// Weak, so that nothing here holds device memory past the end of Kokkos.
thread_local std::vector<std::weak_ptr<const AfterKernel>> asked;
thread_local bool is_inside_operation = false;

class StrayReadCheck final : public AfterKernel {
 public:
  explicit StrayReadCheck(Communicator comm) : m_comm(std::move(comm)) {}
  void run(const Label& kernel) const override { check_stray_reads(kernel, m_comm); }

 private:
  Communicator m_comm;
};

}  // namespace

void after_this_kernel(const std::shared_ptr<const AfterKernel>& work) {
  const auto is_same = [&](const auto& other) { return other.lock() == work; };
  if (std::none_of(asked.begin(), asked.end(), is_same)) asked.push_back(work);
}

void check_reads_after_this_kernel(const Cells& cells) {
  watch_stray_reads();
  after_this_kernel(cells.plan<StrayReadCheck>(
      nullptr, {}, [&] { return std::make_shared<StrayReadCheck>(cells.comm); }));
}

KernelEpilogue::KernelEpilogue() : m_is_outermost(!std::exchange(is_inside_operation, true)) {}

KernelEpilogue::~KernelEpilogue() {
  if (!m_is_outermost) return;
  is_inside_operation = false;
  asked.clear();
}

void KernelEpilogue::run(const Label& kernel) const {
  if (!m_is_outermost) return;
  is_inside_operation = false;
  // The work may launch kernels, which ask for more. The list goes back so that its memory is
  // reused.
  auto due = std::exchange(asked, {});
  for (const auto& entry : due) {
    if (const auto work = entry.lock()) work->run(kernel);
  }
  due.clear();
  asked = std::move(due);
}

}  // namespace gnomon::detail
