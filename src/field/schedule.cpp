#include <gnomon/field/schedule.hpp>

namespace gnomon {
namespace {

Schedule chosen_schedule = Schedule::cpu;

}  // namespace

Schedule schedule() { return detail::device_is_host ? chosen_schedule : Schedule::gpu; }

void detail::set_schedule(Schedule schedule) { chosen_schedule = schedule; }

}  // namespace gnomon
