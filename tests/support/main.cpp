#include <gtest/gtest.h>

#include <cstdlib>
#include <gnomon/core/runtime.hpp>

// HDF5 1.10 loses a block when it refuses a damaged header.
// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming): the sanitizer's name
extern "C" const char* __lsan_default_suppressions() { return "leak:libhdf5"; }

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  // Listing must work where the backend's device is absent.
  if (GTEST_FLAG_GET(list_tests)) return RUN_ALL_TESTS();
  setenv("KOKKOS_DISABLE_WARNINGS", "1", 0);
  const gnomon::Runtime runtime;
  return RUN_ALL_TESTS();
}
