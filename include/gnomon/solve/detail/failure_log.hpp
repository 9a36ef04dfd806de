// Where kernels mark their failures, for the host to read afterwards.
#pragma once

#include <gnomon/evaluation/detail/after_kernel.hpp>
#include <gnomon/solve/report.hpp>
#include <gnomon/space/detail/site.hpp>

namespace gnomon::detail {

/// Threads that meet at a byte write the same to it, or any one of them will do.
struct FailureMarks {
  /// A Status for each point, in the order of a field.
  std::uint8_t* points;
  /// A Status if any of this rank's points failed, and another if any other point did.
  std::uint8_t* summary;
  IndexRange i_range, j_range;
  int levels;
  Index elements;

  GNOMON_INLINE void mark(Status status, int level, int i, int j, Index element) const {
    const bool is_own = i_range.holds(i) && j_range.holds(j) && level >= 0 && level < levels &&
                        element >= 0 && element < elements;
    summary[is_own ? 0 : 1] = static_cast<std::uint8_t>(status);
    if (!is_own) return;
    const Index column =
        (element * j_range.count() + j - j_range.first) * i_range.count() + i - i_range.first;
    points[column * levels + level] = static_cast<std::uint8_t>(status);
  }
};

/// The device view of failure::Warn.
template <bool IsRectilinear>
struct FailureFlags {
  FailureMarks marks;

  template <class S>
  GNOMON_INLINE auto operator()(const S& solution, int level, int i, int j, Index element) const {
    if (solution.outcome() != Status::converged)
      marks.mark(solution.outcome(), level, i, j, element);
    return solution.value;
  }

  template <class S>
  GNOMON_INLINE auto operator()(const S& solution, int i, int j, Index last = 0) const {
    return IsRectilinear ? (*this)(solution, static_cast<int>(last), i, j, 0)
                         : (*this)(solution, 0, i, j, last);
  }
};

class FailureLog : public AfterKernel, public std::enable_shared_from_this<FailureLog> {
 public:
  template <class Space>
  FailureLog(const std::shared_ptr<const Space>& space, std::string name, failure::Handler handler)
      : FailureLog(space, space->site(), space->node_count(), std::move(name), std::move(handler)) {
  }

  const std::string& name() const { return m_name; }
  FailureMarks marks() const;
  /// Gives a report to the handler, or else to the standard error stream.
  void announce(const failure::Report& report) const;
  /// Collective. `kernel` may be empty.
  failure::Report report(const std::string& kernel) const;
  void run(const Label& kernel) const override;
  /// Collective: what `run` has left for later.
  void report_postponed() const { report(m_kernel); }

 private:
  FailureLog(std::shared_ptr<const void> space, const Site& site, Index points, std::string name,
             failure::Handler handler);
  /// Collective: the greatest over the ranks, of each mark in the summary.
  std::array<Index, 2> summary() const;
  failure::Report count_points() const;

  std::shared_ptr<const void> m_space;
  Site m_site;
  std::string m_name;
  failure::Handler m_handler;
  Buffer<std::uint8_t> m_points, m_summary;
  /// The one that has run since the last report. It is empty if several have.
  mutable std::string m_kernel;
  mutable std::string m_last_kernel;
};

/// One rank's first failure, with the mesh's number for its element, or -1 if it has none.
struct FirstFailure {
  Index element = -1;
  failure::Report report = {};
};

/// Collective: the report of the first rank to fail in the order of the mesh, with the sum of all
/// the counts.
failure::Report first_of_ranks(const Communicator& comm, const FirstFailure& own);

using FailureLogs = std::vector<std::shared_ptr<const FailureLog>>;

/// While one lives, a log joins `due` after its kernel, and does not wait to report.
class Postponing {
 public:
  explicit Postponing(FailureLogs& due);
  Postponing(const Postponing&) = delete;
  Postponing& operator=(const Postponing&) = delete;
  ~Postponing();

 private:
  FailureLogs* m_before;
};

}  // namespace gnomon::detail
