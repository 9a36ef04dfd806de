// A check, such as that for NaN, whose findings build up on the device.
#pragma once

#include <gnomon/evaluation/detail/sink_body.hpp>
#include <gnomon/evaluation/reduce.hpp>
#include <optional>

namespace gnomon {
namespace detail {

/// An element's record of a sighting is one number, which is the less for the earlier step, and
/// then for the lower node and level.
struct SightingRecorder {
  Index* records;
  /// Not 0 once there is any.
  Index* found;
  Index first_of_step;
  int levels;

  GNOMON_INLINE void operator()(Index element, int node, int level) const {
    const Index record = first_of_step + Index{node} * levels + level;
    if (record < records[element] && record < Kokkos::atomic_fetch_min(records + element, record))
      Kokkos::atomic_add(found, Index{1});
  }
};

/// A sighting is rare, so threads need not join their findings as in a reduction.
struct SightingSink {
  static constexpr Needs needs(Needs source) { return source; }
  SightingRecorder record;
  const std::uint8_t* active;

  template <class Element, class At, class Holds>
  GNOMON_INLINE void operator()(const Element& element, At at, const Holds& holds) const {
    if (__builtin_expect(!math::any_lane(holds > 0), 1)) return;
    for_each_point_of(element, active, at, holds,
                      [&](auto here, int node, int level) GNOMON_DETAIL_INLINED {
                        if (here > 0) record(element.index, node, level);
                      });
  }
};

/// Each element's first sighting, on the device. Copies share them.
class Sightings {
 public:
  Sightings(Index elements, int nodes, int levels);

  void clear() const;
  SightingRecorder recorder(Index step) const;
  /// Collective, and far quicker than a search of the records.
  bool any(const Communicator& comm) const;
  /// This rank's first, with its step for a value.
  Winner first() const;

 private:
  Buffer<Index> m_records, m_found;
  int m_levels;
  Index m_points;
};

}  // namespace detail

/// When a condition first held, and the first node where it then did.
template <class Space>
struct Sighting {
  /// The first step in which the condition held.
  Index step;
  /// The first node at which it held in that step. Its `value` is 1.
  Extremum<Space> node;
};

/// A check for a condition, such as a NaN, whose findings build up on the device. Looking sends no
/// message, and does not wait for a GPU. So a model can look after every step and ask only now and
/// then, and still name the first bad step. Copies share their findings.
template <class Space>
class Watch {
 public:
  /// Starts a watch on this space that has seen nothing.
  explicit Watch(const Space& space)
      : m_space(space),
        m_sightings(space.element_count(), space.site().horizontal->nodes(),
                    space.site().level_count()) {}

  /// Records where a condition on the space holds in this step. Steps count from 0, and must not go
  /// back. Of several looks in one step, the first element that any finds counts.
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
    const auto values =
        detail::evaluated_on("Watch", condition.space(), detail::as_number(condition));
    if constexpr (detail::is_surface<Space>) values.outline().check_one_mask("Watch");
    const auto source = detail::kernel_evaluator(values);
    const detail::SinkBody<detail::Plain<decltype(source)>, detail::SightingSink> body{
        source, {m_sightings.recorder(step), detail::mask_of(values.space())}};
    detail::sweep({"Watch"}, values, body, detail::levels_of(site));
    epilogue.run({"Watch"});
  }

  /// Collective: the first step and node at which the condition held, or nothing if it never has.
  std::optional<Sighting<Space>> first() const {
    if (!m_sightings.any(m_space.comm())) return std::nullopt;
    auto [node, step] = detail::best_of_ranks(m_space, m_sightings.first(), -1);
    node.value = 1;
    return Sighting<Space>{static_cast<Index>(step), node};
  }

  /// Forgets all that it has seen, after which the steps may begin again.
  void clear() const { m_sightings.clear(); }

 private:
  Space m_space;
  detail::Sightings m_sightings;
};

}  // namespace gnomon
