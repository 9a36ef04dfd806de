// A budget that builds up on the device.
#pragma once

#include <gnomon/evaluation/reduce.hpp>

namespace gnomon {
namespace detail {

/// Sums with no rounding, to which each element adds a term at a time. Copies share them.
class ExactTotals {
 public:
  ExactTotals(Index elements, int count);

  /// Each element has `stride` numbers in `partials`, of which the first are its terms.
  void add(double weight, const double* partials, int stride) const;

  // These two are collective. A rank's terms count only if it `is_primary`.
  void round_to(double* totals, const Communicator& comm, bool is_primary) const;
  std::string text(const Communicator& comm, bool is_primary) const;

  void set_text(const std::string& text) const;

 private:
  struct Shared;
  std::shared_ptr<Shared> m_shared;
};

}  // namespace detail

/// The total of `weight * sum(x)` over many calls, such as a flux's integral over time, for values
/// of the type `V`. Adding to it sends no message, and does not wait for a GPU. The elements' terms
/// are summed exactly, so the bits are the same on any ranks and threads, and through a restart.
/// Copies share it.
template <class V, class Space>
class RunningSum {
 public:
  /// Starts a total of 0, for values on this space.
  explicit RunningSum(const Space& space)
      : m_space(space), m_totals(space.element_count(), count) {}

  /// Adds `weight * sum(x)` to the total, where `x` is a field or an expression on the space.
  template <class X>
  void add(double weight, const X& x) const {
    static_assert(
        std::is_same_v<typename X::space_type, Space> && std::is_same_v<detail::SumOf<X>, Total>,
        "These values are of another type, or on another kind of space, than the sum.");
    detail::check_share_grid("RunningSum", detail::operand_of(x),
                             detail::named_operand(m_space.site(), "the sum"));
    const detail::KernelEpilogue epilogue;
    // With the area, so that `sum`'s kernel serves.
    const double* const partials = detail::fold_elements<detail::IntegralFold<detail::Identity>>(
        "RunningSum", detail::with_areas("RunningSum", x));
    m_totals.add(weight, partials, count + 1);
    epilogue.run({"RunningSum"});
  }

  /// Collective: the total so far, in double.
  auto value() const {
    Array<double, count> totals{};
    m_totals.round_to(totals.items, m_space.comm(), m_space.site().is_primary());
    return detail::gather<Total>(totals.items, 1);
  }

  /// Collective: the total so far with all of its digits, for a checkpoint.
  std::string text() const { return m_totals.text(m_space.comm(), m_space.site().is_primary()); }
  /// Makes the total that of a `text`, which must be the same on all ranks.
  void set_text(const std::string& text) const { m_totals.set_text(text); }

 private:
  using Total = detail::Rebind<V, double>;
  static constexpr int count = detail::component_count<Total>;

  Space m_space;
  detail::ExactTotals m_totals;
};

}  // namespace gnomon
