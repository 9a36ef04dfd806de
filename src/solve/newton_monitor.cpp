#include <algorithm>
#include <cmath>
#include <gnomon/core/detail/collectives.hpp>
#include <gnomon/solve/detail/newton_monitor.hpp>

#include "newton_kernels.hpp"

namespace gnomon::detail {
namespace newton {

/// A correction of so many roundings of the state is noise, which a stiff tendency makes into a
/// residual that no iteration removes.
constexpr int noise_roundings = 64;

/// Where a tendency is steeper than the state can resolve, the iterates circle the solution. So
/// late in a stage, any correction that is within the tolerance ends it.
bool is_circling(int iteration, const NewtonOptions& options) {
  return 2 * (iteration - 1) >= options.max_iterations;
}

template <class T>
void scale_columns(const Buffer<Column>& columns, const StateFields::One<T>& field, bool marks) {
  const Label label{"newton", field.part.storage.name().c_str()};
  launch(label, Items{static_cast<Index>(columns.size())},
         ScaleColumns<T>{columns.data(), field.active, Values<T>(field.part), field.part.count,
                         marks});
  after_write(label, field.part);
}

// The locations of a rectilinear grid share columns wherever they have as many.
bool share_columns(const Site& a, const Site& b) {
  if (!share_cells(a, b)) return *a.horizontal == *b.horizontal;
  return a.lattice()->count(dir::x) == b.lattice()->count(dir::x) &&
         a.lattice()->count(dir::y) == b.lattice()->count(dir::y) &&
         a.lattice()->varies(dir::x) == b.lattice()->varies(dir::x) &&
         a.lattice()->varies(dir::y) == b.lattice()->varies(dir::y);
}

}  // namespace newton

void check_options(const NewtonOptions& options, int least_iterations) {
  if (!(options.tolerance >= 0 && options.tolerance < 1)) {
    fail("TimeStepper: newton.tolerance is relative, and must be from 0 up to 1, not ",
         options.tolerance, ".");
  }
  if (!(options.absolute_tolerance >= 0 && std::isfinite(options.absolute_tolerance))) {
    fail("TimeStepper: newton.absolute_tolerance must be finite and not negative, not ",
         options.absolute_tolerance, ".");
  }
  if (options.absolute_tolerance > 0 && options.tolerance == 0)
    fail("TimeStepper: newton.absolute_tolerance adds to newton.tolerance. Set that too.");
  if (options.tolerance > 0 && options.max_iterations < least_iterations) {
    fail("TimeStepper: newton.max_iterations must be at least newton_iterations, which is ",
         least_iterations, ", not ", options.max_iterations, ".");
  }
  if (options.max_retries < 0 || options.max_retries > 30) {
    fail("TimeStepper: newton.max_retries counts halvings of the step, from 0 to 30, not ",
         options.max_retries, ".");
  }
}

struct NewtonMonitor::Columns {
  Site site;
  Buffer<newton::Column> records;
};

// `f` gets a field's number, and a function that finds that field of any state.
template <class F>
void NewtonMonitor::for_each_field(const F& f) const {
  std::size_t number = 0;
  const auto in_precision = [&](const auto& fields) {
    using List = Plain<decltype(fields)>;
    for (std::size_t k = 0; k < fields.size(); ++k) {
      f(number++,
        [k](const StateFields& state) -> const auto& { return std::get<List>(state.lists)[k]; });
    }
  };
  std::apply([&](const auto&... lists) { (in_precision(lists), ...); }, m_states[1].lists);
}

NewtonMonitor::NewtonMonitor(NewtonOptions options, std::vector<StateFields> states)
    : m_options(std::move(options)),
      m_states(std::move(states)),
      m_flags(to_device("gnomon::newton", std::vector<std::uint8_t>(newton::flag_count))) {
  for_each_field([&](std::size_t, const auto& in) {
    const auto& part = in(m_states[1]).part;
    const Recipe& horizontal = *part.site.horizontal;
    if (find_columns(part.site) == nullptr) {
      const auto count = static_cast<std::size_t>(part.runs().elements * horizontal.nodes());
      m_columns.push_back(
          {part.site, to_device("gnomon::newton", std::vector<newton::Column>(count))});
    }
    m_places.push_back(static_cast<std::size_t>(find_columns(part.site) - m_columns.data()));
    m_names.push_back(in(m_states[0]).part.name());
    if (horizontal.comm.size() > m_comm.size()) m_comm = horizontal.comm;
  });
  std::apply([](auto&... lists) { (lists.clear(), ...); }, m_states[0].lists);
}

NewtonMonitor::~NewtonMonitor() = default;

const NewtonMonitor::Columns* NewtonMonitor::find_columns(const Site& site) const {
  for (const Columns& columns : m_columns) {
    if (newton::share_columns(columns.site, site)) return &columns;
  }
  return nullptr;
}

template <class Kernel>
void NewtonMonitor::on_all_columns(const Kernel& kernel) const {
  for (const Columns& columns : m_columns) {
    launch({"newton"}, Items{static_cast<Index>(columns.records.size())},
           newton::OnColumns<Kernel>{columns.records.data(), kernel});
  }
}

void NewtonMonitor::measure() const {
  for_each_field([&](std::size_t number, const auto& in) {
    const auto values = [&](int state) {
      return newton::Values(in(m_states[static_cast<std::size_t>(state)]).part);
    };
    using T = std::remove_pointer_t<decltype(values(0).runs.data)>;
    const auto& field = in(m_states[1]);
    const Buffer<newton::Column>& records = m_columns[m_places[number]].records;
    // A first correction may be tiny only because a steep Jacobian made it so.
    const bool is_too_early =
        m_options.tolerance > 0 && m_iteration < std::min(2, m_options.max_iterations);
    const double least_move =
        is_too_early
            ? 0
            : std::max(newton::noise_roundings * double{math::epsilon<T>()},
                       newton::is_circling(m_iteration, m_options) ? m_options.tolerance : 0);
    const auto first = std::find(m_places.begin(), m_places.end(), m_places[number]);
    launch({"newton", m_names[number].c_str()}, Items{static_cast<Index>(records.size())},
           newton::MeasureField<T>{
               records.data(), field.active, values(m_roles.base), values(m_roles.iterate),
               values(m_roles.residual), values(m_roles.correction), static_cast<int>(number),
               field.part.count, field.number_size, m_step, m_options.tolerance,
               m_options.absolute_tolerance, least_move, &*first == &m_places[number]});
  });
}

void NewtonMonitor::open_step() {
  m_opens_step = true;
  m_failed = {};
}

void NewtonMonitor::open_attempt(double time, double dt) {
  m_opens_attempt = true;
  m_attempt = {time, dt};
}

void NewtonMonitor::open_stage(const Roles& roles, double step) {
  m_roles = roles;
  m_step = step;
  m_iteration = 0;
  measure();
  on_all_columns(newton::OpenStage{std::exchange(m_opens_step, false),
                                   std::exchange(m_opens_attempt, false), m_options.tolerance > 0});
}

NewtonMonitor::Findings NewtonMonitor::judge(int iteration) {
  const bool has_tolerance = m_options.tolerance > 0;
  const bool is_new = std::exchange(m_iteration, iteration) != iteration;
  measure();
  zero_fill("newton", m_flags.data(), newton::flag_count);
  on_all_columns(newton::Judge{m_flags.data(), iteration, is_new, has_tolerance,
                               has_tolerance && m_options.line_search,
                               newton::is_circling(iteration, m_options)});
  std::uint8_t own[newton::flag_count] = {};
  download(Runs<std::uint8_t>::contiguous(m_flags.data(), newton::flag_count), own);
  Index any[newton::flag_count] = {};
  std::copy_n(own, newton::flag_count, any);
  combine_ranks(m_comm, Combine::greatest, any, newton::flag_count);
  if (any[newton::halved] != 0) {
    for_each_field([&](std::size_t number, const auto& in) {
      newton::scale_columns(m_columns[m_places[number]].records,
                            in(m_states[static_cast<std::size_t>(m_roles.correction)]), false);
    });
  }
  m_stage_fails = any[newton::unconverged] + any[newton::not_finite] + any[newton::abandoned] > 0;
  return {any[newton::halved] != 0, any[newton::unconverged] != 0, any[newton::not_finite] != 0};
}

void NewtonMonitor::close_stage() {
  on_all_columns(newton::CloseStage{});
  if (!m_stage_fails || has_failures()) return;
  m_failed = m_attempt;
  if (m_options.on_failure.kind != AnyPolicy::Kind::fail) return;
  const failure::Report found = report("TimeStepper: Newton's method");
  const char* cure =
      "Check that the solve matches the tendency, or raise newton.max_iterations, "
      "max_retries or absolute_tolerance.";
  if (m_options.tolerance == 0) {
    cure =
        "Set the equations' newton.tolerance, so that it iterates and retries, or shorten the "
        "step.";
  } else if (found.status == Status::not_a_number) {
    cure =
        "Check that the state is finite, and that the tendency and its solve are defined for it.";
  }
  fail(found.message, " The state is still that of the time ", m_attempt.time, ". ", cure);
}

void NewtonMonitor::apply_policy(const StateFields& result) const {
  const AnyPolicy& policy = m_options.on_failure;
  if (policy.kind == AnyPolicy::Kind::warn) policy.log->announce(report(policy.log->name()));
  if (policy.kind != AnyPolicy::Kind::mark) return;
  for_each_field([&](std::size_t number, const auto& in) {
    newton::scale_columns(m_columns[m_places[number]].records, in(result), true);
  });
}

failure::Report NewtonMonitor::report(const std::string& name) const {
  failure::Report all;
  for (const Columns& columns : m_columns) {
    const std::vector<newton::Column> records =
        columns.site.is_primary() ? to_host(columns.records) : std::vector<newton::Column>();
    const auto failed = [](const newton::Column& c) { return c.verdict != Status::converged; };
    const auto first = std::find_if(records.begin(), records.end(), failed);
    FirstFailure own;
    if (first != records.end()) {
      const Index column = first - records.begin();
      own = {columns.site.mesh_element(column / columns.site.horizontal->nodes()),
             {std::count_if(first, records.end(), failed), first->verdict, "", "",
              first->worst.residual}};
      for_each_field([&](std::size_t number, const auto& in) {
        if (static_cast<int>(number) != first->worst.field) return;
        own.report.location = '"' + m_names[number] + "\", " +
                              in(m_states[1]).part.site.describe_point(column, first->worst.level);
      });
    }
    const failure::Report here = first_of_ranks(m_comm, own);
    const Index count = all.count + here.count;
    if (all.count == 0) all = here;
    all.count = count;
  }
  all.message = concatenate(
      name, " failed in ", all.count, all.count == 1 ? " column" : " columns", ", in a step of ",
      m_failed.dt, " from the time ", m_failed.time, ". In the first, ", description(all.status),
      std::isnan(all.residual) ? "" : concatenate(", with a relative residual of ", all.residual),
      ": ", all.location, ".");
  return all;
}

template <class T>
void NewtonMonitor::write_solutions(const FieldPart<T>& output, const std::uint8_t* active) const {
  const Columns* const columns = find_columns(output.site);
  if (columns == nullptr || output.site.level_count() != 1) {
    fail("newton_residuals: \"", output.name(), "\" must have one value for each column of the ",
         "state, but is on ", output.site.description(), ". Make it on the horizontal space.");
  }
  const Label label{"newton_residuals", output.storage.name().c_str()};
  launch(label, Items{static_cast<Index>(columns->records.size())},
         newton::WriteSolutions<T>{columns->records.data(), active, newton::Values<T>(output)});
  after_write(label, output);
}

template void NewtonMonitor::write_solutions(const FieldPart<float>&, const std::uint8_t*) const;
template void NewtonMonitor::write_solutions(const FieldPart<double>&, const std::uint8_t*) const;

}  // namespace gnomon::detail
