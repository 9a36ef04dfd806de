#include <exception>
#include <gnomon/core/launch.hpp>
#include <mutex>

namespace gnomon::detail {

std::string Label::text() const {
  if (!Kokkos::Profiling::profileLibraryLoaded()) return {};
  return std::string("gnomon::") + kernel + (*subject != '\0' ? "::" : "") + subject;
}

void launch_on_host(const Label& label, Index count, const std::function<void(Index)>& work) {
  // An exception that left an OpenMP region would end the program.
  std::mutex mutex;
  std::exception_ptr failure;
  Index failed_item = count;
  const auto guarded = [&](Index item) {
    try {
      work(item);
    } catch (...) {
      const std::lock_guard<std::mutex> lock(mutex);
      if (item < failed_item) {
        failed_item = item;
        failure = std::current_exception();
      }
    }
  };
  using Host = Kokkos::DefaultHostExecutionSpace;
  Kokkos::parallel_for(label.text(), Kokkos::RangePolicy<Host, Kokkos::IndexType<Index>>(0, count),
                       guarded);
  Host().fence();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace gnomon::detail
