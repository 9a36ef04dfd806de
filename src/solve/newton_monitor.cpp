#include <algorithm>
#include <cmath>
#include <gnomon/core/detail/collectives.hpp>
#include <gnomon/solve/detail/newton_monitor.hpp>

namespace gnomon::detail {
namespace newton {

/// A correction of so many roundings of the state is noise, which a stiff tendency makes into a
/// residual that no iteration removes.
constexpr int noise_roundings = 64;
/// More would let a column creep along a kink, which a full step crosses.
constexpr int most_halvings = 2;

/// Where a tendency is steeper than the state can resolve, the iterates circle the solution. So
/// late in a stage, any correction that is within the tolerance ends it.
bool is_circling(int iteration, const NewtonOptions& options) {
  return 2 * (iteration - 1) >= options.max_iterations;
}

enum Flag { halved, unconverged, not_finite, abandoned, flag_count };

/// What is known of a column's residual, over all its fields.
struct Measure {
  /// The greatest relative residual, with its field and level.
  double residual = 0;
  int field = 0, level = 0;
  /// The sum of the squares of the relative residuals.
  double squares = 0;
  /// The greatest residual and the greatest value, in whatever units the components have.
  double greatest = 0, size = 0;
  bool is_met = true, has_finite_iterate = true;
};

struct Column {
  Measure now;
  /// What must fall, for the iterate that the correction started from and for the latest.
  double merit_before = 0, merit = 0;
  int halvings = 0, iterations = 0;
  bool is_halving = false;
  Status status = Status::converged;

  // Of the whole step. Once the verdict is a failure, these stay as they were then.
  Status verdict = Status::converged;
  Measure worst;
  int most_iterations = 0;

  GNOMON_INLINE void keep() {
    if (verdict != Status::converged) return;
    if (status != Status::converged || now.residual > worst.residual) worst = now;
    most_iterations = math::max(most_iterations, iterations);
    verdict = status;
  }
};

/// A field's values by column.
template <class T>
struct Values {
  Runs<T> runs;
  Index nodes;

  explicit Values(const FieldPart<T>& part)
      : runs(part.runs()), nodes(part.site.horizontal->nodes()) {}

  GNOMON_INLINE T* of(Index column, int component) const {
    return runs.run(column / nodes, component * nodes + column % nodes);
  }
};

template <class T>
struct MeasureField {
  Column* columns;
  const std::uint8_t* active;
  Values<T> base, iterate, residual, correction;
  int field, components, number_size;
  double step, tolerance, absolute_tolerance;
  /// A correction under this share of the state ends the iteration, whatever the residual.
  double least_move;
  bool is_first_field;

  GNOMON_INLINE void operator()(Index column) const {
    Measure all = columns[column].now;
    if (is_first_field) all = Measure{};
    const bool is_active = active == nullptr || active[column] != 0;
    for (int c = 0; is_active && c < components; ++c) add(all, column, c);
    columns[column].now = all;
  }

  GNOMON_INLINE void add(Measure& all, Index column, int component) const {
    const T *const b = base.of(column, component), *const y = iterate.of(column, component),
                   *const r = residual.of(column, component),
                   *const x = correction.of(column, component);
    double size = 0, greatest = 0, moved = 0;
    int level = 0;
    for (int k = 0; k < iterate.runs.levels; ++k) {
      if (!math::isfinite(y[k])) all.has_finite_iterate = false;
      if (!math::isfinite(y[k]) || !math::isfinite(r[k])) {
        note(all, not_a_number<double>, k);
        all.is_met = false;
        continue;
      }
      const double here = step * math::abs(double{r[k]});
      if (here > greatest) level = k;
      greatest = math::max(greatest, here);
      size = math::max(size, double{math::max(math::abs(b[k]), math::abs(y[k]))});
      moved = math::max(moved, step * math::abs(double{x[k]}));
    }
    if (component % number_size != 0) return;
    all.size = math::max(all.size, size);
    if (greatest == 0) return;
    all.greatest = math::max(all.greatest, greatest);
    all.is_met = all.is_met &&
                 (greatest <= absolute_tolerance + tolerance * size || moved <= least_move * size);
    // A component that starts from zeros has no size yet.
    const double scale = size > 0 ? size : greatest;
    note(all, greatest / scale, level);
    if (greatest <= absolute_tolerance) return;
    for (int k = 0; k < iterate.runs.levels; ++k)
      all.squares += math::square(step * double{r[k]} / scale);
  }

  /// The first NaN stays.
  GNOMON_INLINE void note(Measure& all, double relative, int level) const {
    if (math::isnan(all.residual) || relative <= all.residual) return;
    all.residual = relative;
    all.field = field;
    all.level = level;
  }
};

struct OpenStage {
  bool opens_step, opens_attempt, has_tolerance;

  GNOMON_INLINE void operator()(Column& column) const {
    if (opens_step) {
      column.verdict = Status::converged;
      column.worst = Measure{};
      column.most_iterations = 0;
    }
    column.merit = has_tolerance ? column.now.squares : column.now.greatest;
    column.iterations = 0;
    column.status = Status::too_many_iterations;
    // No shorter step would mend a state that is already lost.
    if (opens_attempt && !column.now.has_finite_iterate) {
      column.status = Status::not_a_number;
      column.keep();
    }
  }
};

struct Judge {
  std::uint8_t* flags;
  int iteration;
  bool is_new_iteration, has_tolerance, searches, is_circling;

  GNOMON_INLINE void operator()(Column& column) const {
    const Measure& now = column.now;
    if (is_new_iteration) {
      column.merit_before = column.merit;
      column.halvings = 0;
    }
    column.merit = has_tolerance ? now.squares : now.greatest;
    const bool is_finite = !math::isnan(now.residual);
    Status status = Status::converged;
    if (!is_finite) {
      status = Status::not_a_number;
    } else if (has_tolerance) {
      // Only a whole correction conserves what the solve does, and brings the derivatives along.
      if (!now.is_met || (column.halvings > 0 && !is_circling))
        status = Status::too_many_iterations;
    } else if (!now.is_met && now.greatest > math::max(column.merit_before, now.size)) {
      status = Status::diverged;
    }
    if (status != Status::converged || column.status != Status::converged)
      column.iterations = iteration;
    column.status = status;

    const bool counts = column.verdict == Status::converged;
    column.is_halving = searches && counts && !now.is_met && now.has_finite_iterate &&
                        !(is_finite && column.merit < column.merit_before) &&
                        column.halvings < most_halvings;
    if (column.is_halving) ++column.halvings;
    if (!counts) {
      flags[abandoned] = 1;
    } else if (status != Status::converged) {
      flags[column.is_halving ? halved : (is_finite ? unconverged : not_finite)] = 1;
    }
  }
};

struct CloseStage {
  GNOMON_INLINE void operator()(Column& column) const { column.keep(); }
};

template <class Kernel>
struct OnColumns {
  Column* columns;
  Kernel kernel;

  GNOMON_INLINE void operator()(Index column) const { kernel(columns[column]); }
};

/// Halves the columns that are halving, or else makes NaN of those that have failed.
template <class T>
struct ScaleColumns {
  const Column* columns;
  const std::uint8_t* active;
  Values<T> values;
  int components;
  bool marks;

  GNOMON_INLINE void operator()(Index column) const {
    if (active != nullptr && active[column] == 0) return;
    if (marks ? columns[column].verdict == Status::converged : !columns[column].is_halving) return;
    for (int c = 0; c < components; ++c) {
      T* const x = values.of(column, c);
      for (Index k = 0; k < values.runs.levels; ++k) x[k] = marks ? T{not_a_number<T>} : x[k] / 2;
    }
  }
};

template <class T>
void scale_columns(const Buffer<Column>& columns, const StateFields::One<T>& field, bool marks) {
  const Label label{"newton", field.part.storage.name().c_str()};
  launch(label, Items{static_cast<Index>(columns.size())},
         ScaleColumns<T>{columns.data(), field.active, Values<T>(field.part), field.part.count,
                         marks});
  after_write(label, field.part);
}

template <class T>
struct WriteSolutions {
  const Column* columns;
  const std::uint8_t* active;
  Values<T> output;

  GNOMON_INLINE void operator()(Index column) const {
    if (active != nullptr && active[column] == 0) return;
    *output.of(column, 0) = static_cast<T>(columns[column].worst.residual);
    *output.of(column, 1) = static_cast<T>(columns[column].most_iterations);
    *output.of(column, 2) = static_cast<T>(static_cast<int>(columns[column].verdict));
  }
};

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
            : std::max(newton::noise_roundings * double{rounding_unit<T>},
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
