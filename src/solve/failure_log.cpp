#include <algorithm>
#include <gnomon/core/detail/collectives.hpp>
#include <gnomon/solve/detail/failure_log.hpp>
#include <iostream>
#include <utility>

namespace gnomon {

const char* description(Status status) {
  switch (status) {
    case Status::converged: return "it converged";
    case Status::too_many_iterations: return "it took too many iterations";
    case Status::out_of_domain: return "its argument is outside its domain";
    case Status::not_bracketed: return "the function has one sign at both ends of the bracket";
    case Status::not_a_number: return "the function gave NaN";
    case Status::singular: return "the matrix is singular, or not finite";
    case Status::discontinuous: return "the function changes sign at a pole or a jump, not a root";
    case Status::diverged: return "it diverged";
  }
  return "it gave a status of its own";
}

namespace detail {
namespace {

thread_local FailureLogs* postponed_logs = nullptr;

}  // namespace

Postponing::Postponing(FailureLogs& due) : m_before(std::exchange(postponed_logs, &due)) {}

Postponing::~Postponing() { postponed_logs = m_before; }

FailureLog::FailureLog(std::shared_ptr<const void> space, const Site& site, Index points,
                       std::string name, failure::Handler handler)
    : m_space(std::move(space)),
      m_site(site),
      m_name(std::move(name)),
      m_handler(std::move(handler)),
      m_points(to_device("gnomon::failures",
                         std::vector<std::uint8_t>(static_cast<std::size_t>(points)))),
      m_summary(to_device("gnomon::failures", std::vector<std::uint8_t>(2))) {}

FailureMarks FailureLog::marks() const {
  const Recipe& recipe = *m_site.horizontal;
  FailureMarks marks{m_points.data(),  m_summary.data(),     {0, recipe.ni()},
                     {0, recipe.nj()}, m_site.level_count(), recipe.part().count()};
  if (m_site.block != nullptr) {
    marks.i_range = m_site.block->own[dir::x];
    marks.j_range = m_site.block->own[dir::y];
    marks.elements = 1;
  }
  return marks;
}

std::array<Index, 2> FailureLog::summary() const {
  std::uint8_t own[2] = {};
  download(Runs<std::uint8_t>::contiguous(m_summary.data(), 2), own);
  std::array<Index, 2> all = {own[0], own[1]};
  combine_ranks(m_site.horizontal->comm, Combine::greatest, all.data(), 2);
  return all;
}

failure::Report first_of_ranks(const Communicator& comm, const FirstFailure& own) {
  struct Details {
    int rank;
    Status status;
    double residual;
  } details{comm.rank(), own.report.status, own.report.residual};
  Candidate candidate{0, own.element};
  std::memcpy(candidate.details, &details, sizeof details);
  std::memcpy(&details, greatest_candidate(comm, candidate).details, sizeof details);
  return {combine_ranks(comm, Combine::sum, own.report.count), details.status,
          comm.broadcast(own.report.location, details.rank), "", details.residual};
}

failure::Report FailureLog::count_points() const {
  const std::vector<std::uint8_t> points =
      m_site.is_primary() ? to_host(m_points) : std::vector<std::uint8_t>();
  const auto failed = [](std::uint8_t status) { return status != 0; };
  const auto first = std::find_if(points.begin(), points.end(), failed);
  FirstFailure own;
  if (first != points.end()) {
    const Index levels = m_site.level_count(), column = (first - points.begin()) / levels;
    own = {m_site.mesh_element(column / m_site.horizontal->nodes()),
           {std::count_if(first, points.end(), failed), static_cast<Status>(*first),
            m_site.describe_point(column, static_cast<int>((first - points.begin()) % levels))}};
  }
  return first_of_ranks(m_site.horizontal->comm, own);
}

failure::Report FailureLog::report(const std::string& kernel) const {
  const auto [at_own_points, elsewhere] = summary();
  if (at_own_points == 0 && elsewhere == 0) return {};
  failure::Report report = count_points();
  const std::string where = kernel.empty() ? "" : " in the kernel \"" + kernel + '"';
  if (report.count > 0) {
    report.message = concatenate(
        m_name, " failed at ", report.count, report.count == 1 ? " point" : " points", where,
        ". At the first, ", description(report.status), ": ", report.location, ".");
  } else {
    report.status = static_cast<Status>(elsewhere);
    report.message = concatenate(
        m_name, " failed", where, " because ", description(report.status),
        ", but only past a wall, or outside the policy's space: ", m_site.description(), ".");
  }
  zero_fill("failures", m_points.data(), static_cast<Index>(m_points.size()));
  zero_fill("failures", m_summary.data(), 2);
  announce(report);
  return report;
}

void FailureLog::announce(const failure::Report& report) const {
  if (m_handler) {
    m_handler(report);
  } else if (m_site.horizontal->comm.is_root()) {
    std::cerr << "Gnomon warning: " + report.message + '\n';
  }
}

// The labels' texts keep their memory from one kernel to the next.
void FailureLog::run(const Label& kernel) const {
  kernel.write_to(m_last_kernel);
  const std::shared_ptr<const FailureLog> self = shared_from_this();
  FailureLogs* const due = postponed_logs;
  if (due != nullptr && std::find(due->begin(), due->end(), self) != due->end()) {
    if (m_kernel != m_last_kernel) m_kernel.clear();
    return;
  }
  m_kernel = m_last_kernel;
  due != nullptr ? due->push_back(self) : report_postponed();
}

}  // namespace detail
}  // namespace gnomon
