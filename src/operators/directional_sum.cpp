// Sums and extrema along some directions of a rectilinear grid. A column is summed in order.
// Columns, which ranks share out, are added as integers on a scale that a first pass takes from the
// largest of them, so their order does not matter.
#include <cmath>
#include <gnomon/core/detail/collectives.hpp>
#include <gnomon/field/detail/halo.hpp>
#include <gnomon/operators/rectilinear/integrals.hpp>

namespace gnomon::detail {

constexpr int limbs_per_sum = 3, limb_bits = 31;

/// An item is a line of columns along x or y, at one level and component.
template <class T>
struct LinesOfColumns {
  CellMemory<T> memory;
  AxisTable<double> tables[3];
  Place places[3];
  IndexRange own[3];
  bool sums[3];
  int components;

  GNOMON_INLINE bool run_along_y() const { return sums[1] && !sums[0]; }
  GNOMON_INLINE int levels() const { return sums[2] ? 1 : own[2].count(); }
  GNOMON_INLINE int lines_in_row() const { return sums[0] ? 1 : own[0].count(); }
  Index items() const {
    return Index{levels()} * components * lines_in_row() * (run_along_y() ? 1 : own[1].count());
  }

  struct Line {
    GridIndex<int> first;
    int component;
  };
  GNOMON_INLINE Line line(Index item) const {
    const auto [run, k] = divide(item, levels());
    const auto [column, component] = divide(run, components);
    const auto [j, i] = divide(column, lines_in_row());
    return {{own[0].first + i, own[1].first + static_cast<int>(j), k}, component};
  }

  /// Calls `f(first point, end of its levels, component)` for each column.
  template <class F>
  GNOMON_INLINE void for_each_column(Index item, const F& f) const {
    const Line start = line(item);
    const int length = sums[0] ? own[0].count() : (sums[1] ? own[1].count() : 1);
    for (int n = 0; n < length; ++n) {
      const GridIndex<int> p =
          run_along_y() ? moved<dir::y>(start.first, n) : moved<dir::x>(start.first, n);
      f(p, sums[2] ? own[2].end : p.k + 1, start.component);
    }
  }

  template <class F>
  GNOMON_INLINE void for_each_term(Index item, const F& f) const {
    for_each_column(item, [&](GridIndex<int> p, int end, int component) {
      double column = 0;
      for (; p.k < end; ++p.k)
        column += weight<dir::z>(p) * static_cast<double>(memory(p, component));
      f(column * (weight<dir::x>(p) * weight<dir::y>(p)));
    });
  }

  template <int D>
  GNOMON_INLINE double weight(GridIndex<int> p) const {
    return sums[D] ? tables[D].template read<D>(AxisRow::weight, places[D], p) : 1;
  }
};

template <class T>
struct LargestTerm {
  LinesOfColumns<T> lines;
  double* largest;

  GNOMON_INLINE void operator()(Index item) const {
    double found = 0;
    lines.for_each_term(item, [&](double term) { found = math::max(found, math::abs(term)); });
    largest[item] = found;
  }
};

template <class T>
struct GreatestInLine {
  LinesOfColumns<T> lines;
  T sign;
  T* greatest;

  GNOMON_INLINE void operator()(Index item) const {
    const auto start = lines.line(item);
    T found = sign * lines.memory(start.first, start.component);
    lines.for_each_column(item, [&](GridIndex<int> p, int end, int component) {
      for (; p.k < end; ++p.k) found = math::max(found, sign * lines.memory(p, component));
    });
    greatest[item] = found;
  }
};

/// The scale 0 marks a sum that is not finite. Its limbs count the terms that could make it
/// infinity, and minus infinity.
template <class T>
struct SumLimbs {
  LinesOfColumns<T> lines;
  const double* scales;
  Index* limbs;

  GNOMON_INLINE void operator()(Index item) const {
    const double scale = scales[item];
    Index total[limbs_per_sum] = {};
    lines.for_each_term(item, [&](double term) {
      if (scale == 0) {
        total[0] += Index{!math::isfinite(term) && !(term < 0)};
        total[1] += Index{!math::isfinite(term) && !(term > 0)};
        return;
      }
      double rest = term * scale;
      for (Index& limb : total) {
        const auto whole = static_cast<Index>(rest);
        limb += whole;
        rest = (rest - static_cast<double>(whole)) * static_cast<double>(Index{1} << limb_bits);
      }
    });
    for (int n = 0; n < limbs_per_sum; ++n) limbs[limbs_per_sum * item + n] = total[n];
  }
};

namespace {

// The bits of sizes are in their order, with infinity and then NaN last.
Index bits_of(double size) {
  Index bits = 0;
  size = std::fabs(size);
  std::memcpy(&bits, &size, sizeof bits);
  return bits;
}

// It makes the largest term fill a limb.
double scale_for(Index largest_bits) {
  const auto exponent = static_cast<int>(largest_bits >> 52);
  return exponent == 0x7FF ? 0 : std::ldexp(1.0, std::min(limb_bits + 1022 - exponent, 1023));
}

double value_of(const Index* limbs, double scale) {
  if (scale == 0) return (limbs[0] > 0 ? HUGE_VAL : 0) - (limbs[1] > 0 ? HUGE_VAL : 0);
  long double total = 0;
  for (int n = 0; n < limbs_per_sum; ++n)
    total = std::ldexp(total, limb_bits) + static_cast<long double>(limbs[n]);
  return static_cast<double>(std::ldexp(total, -limb_bits * (limbs_per_sum - 1))) / scale;
}

// The points of the result that are summed into: all of them if ranks must add up, else the own.
struct Totals {
  IndexRange ranges[3];
  int components;

  std::size_t size() const {
    return static_cast<std::size_t>(Index{ranges[0].count()} * ranges[1].count() *
                                    ranges[2].count() * components);
  }
  std::size_t index(GridIndex<int> p, int component) const {
    const Index i = ranges[0].count() == 1 ? 0 : p.i - ranges[0].first,
                j = ranges[1].count() == 1 ? 0 : p.j - ranges[1].first;
    return static_cast<std::size_t>(
        ((j * ranges[0].count() + i) * components + component) * ranges[2].count() + p.k);
  }
};

template <class T>
std::vector<double> sum_lines(const Label& label, const LinesOfColumns<T>& lines, Index items,
                              const Totals& totals, const Communicator& comm) {
  const auto total_of = [&](std::size_t item) {
    const auto line = lines.line(static_cast<Index>(item));
    return totals.index(line.first, line.component);
  };
  const auto count = static_cast<std::size_t>(items);
  std::vector<double> per_line(count);
  const Buffer<double> sizes = to_device("gnomon::sizes", per_line);
  launch(label, Items{items}, LargestTerm<T>{lines, sizes.data()});
  per_line = to_host(sizes);
  std::vector<Index> largest(totals.size());
  for (std::size_t n = 0; n < count; ++n) {
    largest[total_of(n)] = std::max(largest[total_of(n)], bits_of(per_line[n]));
  }
  combine_ranks(comm, Combine::greatest, largest.data(), static_cast<int>(largest.size()));

  for (std::size_t n = 0; n < count; ++n) per_line[n] = scale_for(largest[total_of(n)]);
  const Buffer<double> scales = to_device("gnomon::scales", per_line);
  const Buffer<Index> limbs = to_device("gnomon::limbs", std::vector<Index>(limbs_per_sum * count));
  launch(label, Items{items}, SumLimbs<T>{lines, scales.data(), limbs.data()});
  const std::vector<Index> parts = to_host(limbs);
  std::vector<Index> sums(limbs_per_sum * totals.size());
  for (std::size_t n = 0; n < parts.size(); ++n) {
    sums[limbs_per_sum * total_of(n / limbs_per_sum) + n % limbs_per_sum] += parts[n];
  }
  combine_ranks(comm, Combine::sum, sums.data(), static_cast<int>(sums.size()));

  std::vector<double> values(totals.size());
  for (std::size_t n = 0; n < values.size(); ++n) {
    values[n] = value_of(&sums[limbs_per_sum * n], scale_for(largest[n]));
  }
  return values;
}

// Of `sign` times the values. Ranks compare integers that are in the values' order, with NaN last.
template <class T>
std::vector<double> extrema_of_lines(const Label& label, const LinesOfColumns<T>& lines,
                                     Index items, const Totals& totals, const Communicator& comm,
                                     T sign) {
  const Buffer<T> found = allocate<Buffer<T>>("gnomon::extrema", items);
  launch(label, Items{items}, GreatestInLine<T>{lines, sign, found.data()});
  std::vector<Index> ranks(totals.size(), std::numeric_limits<Index>::min());
  Index item = 0;
  for (const T value : to_host(found)) {
    const auto line = lines.line(item++);
    Index& best = ranks[totals.index(line.first, line.component)];
    best = std::max(best, (value < 0 ? -1 : 1) * bits_of(static_cast<double>(value)));
  }
  combine_ranks(comm, Combine::greatest, ranks.data(), static_cast<int>(ranks.size()));
  std::vector<double> values(ranks.size());
  for (std::size_t n = 0; n < values.size(); ++n) {
    const Index bits = std::abs(ranks[n]);
    std::memcpy(&values[n], &bits, sizeof bits);
    if ((ranks[n] < 0) != (sign < 0)) values[n] = 0 - values[n];
  }
  return values;
}

}  // namespace

template <class T>
void reduce_directions(const Label& label, const FieldPart<T>& result, const FieldPart<T>& values,
                       Reduction how) {
  const bool is_sum = how == Reduction::integral || how == Reduction::average;
  refresh_walls(values);
  check_written(label, values);
  const CellBlock &from = *values.site.block, &to = *result.site.block;
  LinesOfColumns<T> lines{cell_memory(from, values.runs()), {}, {}, {}, {}, values.count};
  double length = 1;
  for (int d = 0; d < 3; ++d) {
    lines.tables[d] = from.cells.table<double>(d);
    lines.places[d] = from.lattice().place(d);
    lines.own[d] = from.own[d];
    lines.sums[d] = lines.places[d] != to.lattice().place(d);
    const Levels& cells = from.lattice().axis(d).cells();
    if (lines.sums[d] && how == Reduction::average) length *= cells.top() - cells.bottom();
  }
  const bool is_shared = lines.sums[0] || lines.sums[1];
  Totals totals{{}, values.count};
  for (int d = 0; d < 3; ++d)
    totals.ranges[d] = is_shared ? IndexRange{0, to.lattice().count(d)} : to.own[d];
  const bool counts = from.elements > 0 && (from.is_primary || !is_shared);
  const Index items = counts ? lines.items() : 0;
  const Communicator comm = is_shared ? from.cells.comm : Communicator();
  const std::vector<double> sums = is_sum ? sum_lines(label, lines, items, totals, comm)
                                          : extrema_of_lines<T>(label, lines, items, totals, comm,
                                                                how == Reduction::least ? -1 : 1);
  std::vector<T> own;
  for (int j = to.own[1].first; j < to.own[1].end; ++j) {
    for (int i = to.own[0].first; i < to.own[0].end; ++i) {
      const double* const column = &sums[totals.index({i, j, 0}, 0)];
      for (int n = 0; n < values.count * to.own[2].count(); ++n)
        own.push_back(static_cast<T>(column[n] / length));
    }
  }
  const auto sum_wall = [&](const FieldPart<T>& summed, const FieldPart<T>& wall) {
    reduce_directions(label, summed, wall, how);
  };
  is_sum ? map_walls<T>(result, values, sum_wall) : map_walls<T>(result, values, {});
  upload(own.data(), result.runs());
  after_write(label, result);
}

template void reduce_directions(const Label&, const FieldPart<float>&, const FieldPart<float>&,
                                Reduction);
template void reduce_directions(const Label&, const FieldPart<double>&, const FieldPart<double>&,
                                Reduction);

}  // namespace gnomon::detail
