#include <algorithm>
#include <gnomon/core/launch.hpp>
#include <gnomon/core/pack.hpp>
#include <gnomon/field/schedule.hpp>

namespace gnomon {
namespace {

Schedule chosen_schedule = Schedule::cpu;

}  // namespace

Schedule schedule() { return detail::device_is_host ? chosen_schedule : Schedule::gpu; }

void detail::set_schedule(Schedule schedule) { chosen_schedule = schedule; }

template <int Bytes>
void detail::library_built_with_GNOMON_PACK_BYTES() {}
template void detail::library_built_with_GNOMON_PACK_BYTES<GNOMON_PACK_BYTES>();

detail::TeamPlan detail::plan_teams(int points, std::size_t bytes, int largest, bool walks) {
  // Four warps keep a multiprocessor busy across barriers, and leave room for several teams.
  const int preferred_team = 128;
  // While a few threads walk the columns the rest wait, and would only keep other teams out.
  const int per_part = walks ? std::min(largest, 256) : largest;
  // Each thread of a large part takes several points, and as nearly as can be the same number.
  const int rounds = (points + per_part - 1) / per_part;
  const int threads = (points + rounds - 1) / rounds;
  return {threads, std::max(1, std::min(std::min(preferred_team, largest) / threads,
                                        static_cast<int>(fast_scratch_bytes / bytes)))};
}

}  // namespace gnomon
