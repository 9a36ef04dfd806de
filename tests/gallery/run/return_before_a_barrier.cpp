// Lets the spare threads of a team leave early.
// expect: kernel "smooth", 1 of a team.s 64 threads returned while the others waited
#include <gnomon/gnomon.hpp>

using namespace gnomon;

int main() {
  const Runtime runtime;
  const int levels = 63;
  launch(
      {"smooth"}, Teams{1, 64, 64 * sizeof(double)},
      KOKKOS_LAMBDA(const Team& team, void* scratch) {
        if (team.team_rank() >= levels) return;
        static_cast<double*>(scratch)[team.team_rank()] = 1;
        team.team_barrier();
      });
}
