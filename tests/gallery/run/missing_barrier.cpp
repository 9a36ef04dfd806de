// Reads another thread's scratch without waiting for it.
// expect: kernel "gnomon::assign::result" wrote -?nan to the field "result"
#include <gnomon/gnomon.hpp>

using namespace gnomon;

int main() {
  const Runtime runtime;
  const SpectralSpace<double, 4> sphere(CubedSphere(1, 2));
  set_finite_check(true);
  const auto mirrored = make_field(sphere, 0, "mirrored");
  const auto out = device_view(mirrored);
  launch(
      {"mirror"}, Teams{24, 16, 16 * sizeof(double)},
      KOKKOS_LAMBDA(const Team& team, void* scratch) {
        auto* const shared = static_cast<double*>(scratch);
        const int node = team.team_rank();
        shared[node] = node;
        out.set(node % 4, node / 4, team.league_rank(), shared[15 - node]);
      });
  materialize(2 * mirrored, "result");
}
