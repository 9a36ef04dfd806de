// What the caller of an iteration wants done when it fails. Inside a kernel, a policy is called as
// `policy(solution, indices...)`, with the kernel's own indices. The solution is a Solution, an
// Attempt, or any struct with its `value` and `outcome()`.
#pragma once

#include <gnomon/evaluation/kernel.hpp>
#include <gnomon/solve/detail/failure_log.hpp>

namespace gnomon {
namespace detail {
class AnyPolicy;
}

namespace failure {

/// The policy that goes on with the last iterate, and says nothing.
struct Ignore {
  /// Gives the solution's value, which is NaN where there was no iterate.
  template <class S, class... Indices>
  GNOMON_INLINE auto operator()(const S& solution, Indices...) const {
    return solution.value;
  }
};

/// The policy that marks a failure with NaN.
struct Mark {
  /// Gives the solution's value if it converged, and otherwise NaN.
  template <class S, class... Indices>
  GNOMON_INLINE auto operator()(const S& solution, Indices...) const {
    using Real = detail::ScalarOf<decltype(solution.value)>;
    // A choice between whole structs would put them on a GPU's stack.
    const Real mark = detail::not_a_number<typename detail::LaneTraits<Real>::Real>;
    if constexpr (detail::is_pack<Real>) {
      return solution.value *
             math::select(solution.status == static_cast<int>(Status::converged), Real(1), mark);
    } else {
      return solution.value * (solution.outcome() == Status::converged ? Real{1} : mark);
    }
  }
};

/// The policy that leaves the verdict to the caller.
struct WithStatus {
  /// Gives the whole solution, with its status.
  template <class S, class... Indices>
  GNOMON_INLINE S operator()(const S& solution, Indices...) const {
    return solution;
  }
};

/// The policy that goes on with the last iterate, and warns once after each kernel in which there
/// were failures. It is a handle: copies share it. It keeps a byte for each point of `space`, which
/// is the kernel's own.
template <class Space>
class Warn {
 public:
  /// `name` is what messages call the function. The handler gets each report on every rank; without
  /// one, the root writes its message to the standard error stream.
  Warn(const Space& space, const std::string& name, const Handler& handler = {})
      : m_log(std::make_shared<const detail::FailureLog>(std::make_shared<const Space>(space), name,
                                                         handler)) {}

  /// Collective: reports, and forgets, the failures since the last report. The library calls it
  /// after each kernel that has the policy as an argument. Call it after one that holds a view.
  Report report() const { return m_log->report(""); }

  /// The policy as a kernel calls it, which marks each point that fails.
  detail::FailureFlags<detail::is_rectilinear<Space>> device_view() const {
    if (detail::Adapting::is_for_launch()) detail::after_this_kernel(m_log);
    return {m_log->marks()};
  }

 private:
  friend class detail::AnyPolicy;

  std::shared_ptr<const detail::FailureLog> m_log;
};

/// Keeps the warnings of kernels for later, so that the host need not wait for a GPU after each.
class Backlog {
 public:
  /// Calls `work()`. The failures of each Warn that its kernels have build up on the device.
  template <class F>
  void collect(const F& work) {
    const detail::Postponing scope(m_due);
    work();
  }

  /// Collective: each of those policies reports, once, the points that have failed since.
  void report() {
    while (!m_due.empty()) {
      // A handler may throw.
      const auto log = std::move(m_due.front());
      m_due.erase(m_due.begin());
      log->report_postponed();
    }
  }

 private:
  detail::FailureLogs m_due;
};

}  // namespace failure

namespace detail {

/// Any one of the policies, for an iteration that the host runs. By default it is to throw.
class AnyPolicy {
 public:
  enum class Kind { fail, ignore, mark, with_status, warn };

  AnyPolicy() = default;
  AnyPolicy(failure::Ignore) : kind(Kind::ignore) {}
  AnyPolicy(failure::Mark) : kind(Kind::mark) {}
  AnyPolicy(failure::WithStatus) : kind(Kind::with_status) {}
  template <class Space>
  AnyPolicy(const failure::Warn<Space>& warn) : kind(Kind::warn), log(warn.m_log) {}

  Kind kind = Kind::fail;
  std::shared_ptr<const FailureLog> log;
};

struct ApplyPolicy {
  static constexpr int reach = 0;

  template <class Last, class Grid, class Policy, class X>
  GNOMON_INLINE auto operator()(int i, int j, Last last, const Grid&, const Policy& policy,
                                const X& x) const {
    return policy(x(i, j, last), i, j, last);
  }
  template <class Grid, class Policy, class X>
  GNOMON_INLINE auto operator()(int level, int i, int j, Index element, const Grid&,
                                const Policy& policy, const X& x) const {
    return policy(x(level, i, j, element), level, i, j, element);
  }
};

}  // namespace detail

/// The lazy result of a policy for an expression of solutions, such as one made with `pointwise`.
template <class Policy, class X, detail::Requires<detail::is_spatial<X>> = 0>
auto on_failure(const Policy& policy, const X& solutions) {
  return detail::make_kernel<false>("on_failure", solutions.space(), solutions.space(),
                                    detail::ApplyPolicy{}, policy, solutions);
}

}  // namespace gnomon
