// What a piece of code asks of Kokkos, as Kokkos Tools would see it.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace gnomon::test {

/// The names of the kernels and of the allocations, and the count of deep copies.
struct Activity {
  std::vector<std::string> kernels, allocations;
  int copies = 0;
};

Activity activity_of(const std::function<void()>& action);

}  // namespace gnomon::test
