// A budget that builds up on the device.
#pragma once

#include <gnomon/evaluation/reduce.hpp>

namespace gnomon {

/// The total of `weight * sum(x)` over many calls, such as a flux's integral over time, for values
/// of the type `V`. Adding to it sends no message, and does not wait for a GPU. Each element keeps
/// its own total in double, so the bits are the same on any ranks and threads. Copies share it.
template <class V, class Space>
class RunningSum {
 public:
  explicit RunningSum(const Space& space)
      : m_space(space),
        m_totals(detail::allocate<detail::Buffer<double>>(
            "gnomon::running_sum", space.element_count() * detail::component_count<Partial>)) {}

  /// `x` is a field or an expression on the space.
  template <class X>
  void add(double weight, const X& x) const {
    static_assert(
        std::is_same_v<typename X::space_type, Space> && std::is_same_v<detail::SumOf<X>, Total>,
        "These values are of another type, or on another kind of space, than the sum.");
    detail::check_share_grid("RunningSum", detail::operand_of(x),
                             detail::named_operand(m_space.site(), "the sum"));
    const detail::KernelEpilogue epilogue;
    const double* const partials = detail::fold_elements<detail::IntegralFold<detail::Identity>>(
        "RunningSum", detail::with_areas("RunningSum", x));
    detail::accumulate(m_totals.data(), weight, partials, static_cast<Index>(m_totals.size()));
    epilogue.run({"RunningSum"});
  }

  /// Collective: the total so far, in double.
  auto value() const { return Total(get<0>(detail::total_of<Partial>(m_space, m_totals.data()))); }

 private:
  using Total = detail::Rebind<V, double>;
  /// With the area, so that `sum`'s kernel serves.
  using Partial = Tuple<Total, double>;

  Space m_space;
  detail::Buffer<double> m_totals;
};

}  // namespace gnomon
