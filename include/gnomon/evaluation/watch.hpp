// A check, such as that for NaN, whose findings build up on the device.
#pragma once

#include <gnomon/evaluation/reduce.hpp>
#include <optional>

namespace gnomon {

/// When a condition first held, and the first node where it then did.
template <class Space>
struct Sighting {
  Index step;
  Extremum<Space> node;
};

/// Looking sends no message, and does not wait for a GPU. So a model can look after every step and
/// ask only now and then, and still name the first bad step. Copies share their findings.
template <class Space>
class Watch {
 public:
  explicit Watch(const Space& space)
      : m_space(space), m_records(detail::no_sightings(space.element_count())) {}

  /// `condition` is on the space. Steps count from 0, and must not go back. Of several looks in one
  /// step, the first element that any finds counts.
  template <class X, detail::Requires<detail::is_condition<X>()> = 0>
  void look(Index step, const X& condition) const {
    static_assert(std::is_same_v<typename X::space_type, Space>,
                  "This condition is on another kind of space than the watch.");
    const detail::Site site = condition.space().site();
    detail::check_combine("Watch", detail::operand_of(condition),
                          detail::named_operand(m_space.site(), "the watch"));
    if (site.level != m_space.site().level) {
      fail("Watch: the condition is on level ", site.level, ", and the watch on level ",
           m_space.site().level, ". Give each level its own.");
    }
    const detail::KernelEpilogue epilogue;
    detail::record_sightings(
        m_records, step,
        detail::fold_elements<detail::ExtremumFold<1>>("Watch", detail::as_number(condition)));
    epilogue.run({"Watch"});
  }

  /// Collective: nothing, if the condition has never held.
  std::optional<Sighting<Space>> first() const {
    auto [node, count] = detail::best_of_ranks(
        m_space, detail::best_partial(m_space.grid(), m_records.data(), -1), -1);
    if (count == 0) return std::nullopt;
    node.value = 1;
    return Sighting<Space>{static_cast<Index>(count) - 1, node};
  }

 private:
  Space m_space;
  detail::Buffer<double> m_records;
};

}  // namespace gnomon
