#include <gnomon/expression/detail/cell_stages.hpp>

namespace gnomon::detail {
namespace {

thread_local const StagePlan* current_plan = nullptr;

}  // namespace

StagePlan::StagePlan(const Outline& values) : m_outer(current_plan) {
  const InputVisitor<float> narrow = [](const FieldPart<float>&, const Reach&) {};
  const InputVisitor<double> wide = [](const FieldPart<double>&, const Reach&) {};
  Reach reach;
  reach.stages = this;
  values.for_each_input({&narrow, &wide}, reach);
  current_plan = this;
}

StagePlan::~StagePlan() { current_plan = m_outer; }

StageBox StagePlan::box_of(Index serial) {
  for (int k = 0; current_plan != nullptr && k < current_plan->m_count; ++k) {
    if (current_plan->m_serials[k] == serial) return current_plan->m_boxes[k];
  }
  return {};
}

// Each reach has been checked against the halos one direction at a time, so the box round several
// is within them too.
void StagePlan::add(Index serial, int components, const Reach& reach) {
  if (reach.stages == nullptr || reach.is_unknown) return;
  StagePlan& plan = *reach.stages;
  const auto k = static_cast<int>(std::find(plan.m_serials, plan.m_serials + plan.m_count, serial) -
                                  plan.m_serials);
  if (k == most) {
    fail("This kernel has more than ", most, " shared values and stencils of costly operands. ",
         "Store a part of the expression first.");
  }
  StageBox& box = plan.m_boxes[k];
  if (k == plan.m_count) {
    const IndexRange* const own = reach.result->own;
    plan.m_serials[plan.m_count++] = serial;
    box = {{own[0], own[1], own[2]}, {}, {}, k, plan.m_slabs};
    plan.m_slabs += components;
  }
  for (int d = 0; d < 3; ++d) {
    if (!reach.result->lattice().varies(d)) continue;
    const IndexRange own = reach.result->own[d];
    box.ranges[d] = {std::min(box.ranges[d].first, own.first - reach.below[d]),
                     std::max(box.ranges[d].end, own.end + reach.above[d])};
    box.below[d] = std::max(box.below[d], reach.below[d]);
    box.above[d] = std::max(box.above[d], reach.above[d]);
  }
}

int StagePlan::margin(int direction) const {
  int cells = 0;
  for (int k = 0; k < m_count; ++k)
    cells = std::max({cells, m_boxes[k].below[direction], m_boxes[k].above[direction]});
  return cells;
}

}  // namespace gnomon::detail
