// Every rank runs these tests. --gtest_random_seed=N gives other spaces and other values.
#include <gtest/gtest.h>

#include <cstdlib>
#include <gnomon/core/runtime.hpp>
#include <gnomon/core/strict.hpp>

int main(int argc, char** argv) {
  setenv("KOKKOS_DISABLE_WARNINGS", "1", 0);
  const gnomon::Runtime runtime;
  if (!gnomon::Communicator::world().is_root()) GTEST_FLAG_SET(brief, true);
  // A rank that went on to the next test would leave the others waiting.
  if (gnomon::Communicator::world().size() > 1) GTEST_FLAG_SET(catch_exceptions, false);
  // Guarding the pages of each field round each kernel would take most of the time.
  const gnomon::detail::strict::Override open(true);
  testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}
