// The kernels that measure and judge each column's Newton iteration, and what they keep of it.
#pragma once

#include <gnomon/solve/detail/newton_monitor.hpp>

namespace gnomon::detail::newton {

/// More would let a column creep along a kink, which a full step crosses.
constexpr int most_halvings = 2;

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

}  // namespace gnomon::detail::newton
