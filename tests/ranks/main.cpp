// Every rank runs these tests, in a program that starts and stops MPI and Kokkos itself.
#include <gtest/gtest.h>

#include <cstdlib>
#include <gnomon/core/kokkos.hpp>
#include <gnomon/core/runtime.hpp>

int main(int argc, char** argv) {
  setenv("KOKKOS_DISABLE_WARNINGS", "1", 0);
  MPI_Init(&argc, &argv);
  Kokkos::initialize(argc, argv);
  if (!gnomon::Communicator::world().is_root()) GTEST_FLAG_SET(brief, true);
  testing::InitGoogleTest(&argc, argv);
  { const gnomon::Runtime stops_neither; }
  const int status = RUN_ALL_TESTS();
  Kokkos::finalize();
  MPI_Finalize();
  return status;
}
