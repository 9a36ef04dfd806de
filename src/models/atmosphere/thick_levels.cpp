#include "thick_levels.hpp"

#include <algorithm>
#include <cmath>
#include <iomanip>

#include "piecewise_linear.hpp"

namespace gnomon::atmosphere {
namespace {

// In runs of the cases, first steps bore a shift of 0.42 and failed at 0.6.
constexpr double greatest_bearable_shift = 0.45, greatest_default_gap = 1.5;

// One column of the background, in the middle latitudes.
struct BalancedColumn {
  std::vector<double> centres;
  /// The logarithm of the balanced pressure over the true one. It needs gaps below 2.
  std::vector<double> shifts;
  /// The greatest distance between centres in scale heights, and the height of the lower one.
  double widest_gap = 0, height_of_gap = 0;
};

// Air that is not physical gives one with no gaps: the check of the initial state names its place.
BalancedColumn balanced_column(const Setup& setup, double lowest_cell) {
  const Thermodynamics<>& air = setup.constants().air;
  const std::vector<double> faces = levels_of(setup.options, lowest_cell).faces();
  BalancedColumn column{{(faces[0] + faces[1]) / 2}, {0}};
  for (std::size_t k = 2; k < faces.size(); ++k) {
    const double below = column.centres.back(), above = (faces[k - 1] + faces[k]) / 2;
    const auto gap_at = [&](double z) {
      return (above - below) * air.gravity /
             (air.dry_gas * setup.background({0, 45, z}).temperature);
    };
    const double lower = gap_at(below), middle = gap_at((below + above) / 2), upper = gap_at(above);
    if (!(lower > 0 && upper > 0 && std::isfinite(lower + middle + upper))) return {{0}, {0}};
    column.centres.push_back(above);
    column.shifts.push_back(column.shifts.back() + std::log((2 - lower) / (2 + upper)) +
                            (lower + 4 * middle + upper) / 6);
    if (lower > column.widest_gap) {
      column.widest_gap = lower;
      column.height_of_gap = below;
    }
  }
  return column;
}

}  // namespace

Levels levels_of(const driver::RunOptions& options, double lowest_cell) {
  const bool is_even = lowest_cell >= options.z_top / options.levels;
  return {0, options.z_top, options.levels,
          is_even ? Stretching::uniform() : Stretching::tanh(lowest_cell)};
}

double bearable_lowest_cell(const Setup& setup, double wanted) {
  const double even = setup.options.z_top / setup.options.levels;
  while (wanted < even && balanced_column(setup, wanted).widest_gap > greatest_default_gap)
    wanted *= 2;
  return std::min(wanted, even);
}

void check_thick_levels(const Setup& setup) {
  const BalancedColumn column = balanced_column(setup, setup.lowest_cell);
  if (column.widest_gap >= 2) {
    fail("The levels at ", std::lround(column.height_of_gap), " m are ",
         shortest_text(std::round(100 * column.widest_gap) / 100),
         " scale heights apart, and no air can rest on levels that are 2 or more apart. Use more "
         "--levels",
         setup.lowest_cell < setup.options.z_top / setup.options.levels ? ", a thicker lowest_cell"
                                                                        : "",
         " or a lower --z-top.");
  }
}

void balance_thick_levels(Setup& setup) {
  const BalancedColumn column = balanced_column(setup, setup.lowest_cell);
  if (std::abs(column.shifts.back()) <= greatest_bearable_shift) return;
  setup.initial = [column, own = setup.initial](const Position& p) {
    Air air = own(p);
    air.pressure *= std::exp(piecewise_linear(column.centres, column.shifts, p.z));
    return air;
  };
  setup.description.emplace_back(
      "thick levels",
      concatenate("the initial pressure is balanced on them, which leaves ", std::setprecision(2),
                  std::exp(column.shifts.back()), " of it in the highest cell"));
}

}  // namespace gnomon::atmosphere
