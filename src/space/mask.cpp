#include <algorithm>
#include <atomic>
#include <gnomon/core/detail/collectives.hpp>
#include <gnomon/core/error.hpp>
#include <gnomon/space/detail/mask.hpp>

namespace gnomon::detail {
namespace {

std::atomic<bool> a_mask_was_made{false};

}  // namespace

Mask::Mask(const Recipe& horizontal, const ColumnMask& columns, const Mask* outer)
    : active(columns.active), column_count(element_count(horizontal.mesh) * horizontal.nodes()) {
  a_mask_was_made = true;
  active.check_is_on(horizontal, "mask");
  for (std::size_t k = 0; k < active.values.size(); ++k) {
    const bool is_kept = outer == nullptr || outer->is_active(static_cast<Index>(k));
    active.values[k] = is_kept && active.values[k] != 0 ? 1 : 0;
  }
  active_count = combine_ranks(horizontal.comm, Combine::sum,
                               std::count(active.values.begin(), active.values.end(), 1.0));
  if (active_count == 0)
    fail("column_mask: the mask leaves no column. Its condition says which ones take part.");
  fingerprint = active.fingerprint();
  whole = ColumnValues{horizontal, std::vector<double>(active.values.size(), 1)}.fingerprint();
}

bool Mask::is_in_use() { return a_mask_was_made; }

std::string Mask::description() const {
  return concatenate(column_count - active_count, " of ", column_count, " columns masked");
}

}  // namespace gnomon::detail
