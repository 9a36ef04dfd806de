// Sizes a team by a level count that has grown.
// expect: GPU would reject the kernel "gnomon::column": it asks for 2000 threads in a team
#include <gnomon/gnomon.hpp>

using namespace gnomon;

int main() {
  const Runtime runtime;
  const int levels = 2000;
  const Kokkos::View<double*, MemorySpace> heights("heights", levels);
  const auto z = device_view(heights);
  launch(
      {"column"}, Teams{1, levels},
      KOKKOS_LAMBDA(const Team& team, void*) { z(team.team_rank()) = 10.0 * team.team_rank(); });
}
