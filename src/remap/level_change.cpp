#include "level_change.hpp"

#include <cmath>

#include "bracket.hpp"

namespace gnomon::detail {
namespace {

/// Values at rising or falling heights.
struct Profile {
  std::vector<double> z, f;

  double slope(std::size_t k) const { return (f[k + 1] - f[k]) / (z[k + 1] - z[k]); }

  /// Whether an exponential through the levels `a` and `b` comes nearer to `c` than a line does.
  bool is_exponential(std::size_t a, std::size_t b, std::size_t c) const {
    if (!(f[a] / f[b] > 0 && f[c] / f[b] > 0)) return false;
    const double reach = (z[c] - z[b]) / (z[b] - z[a]);
    return std::abs(f[b] * std::pow(f[b] / f[a], reach) - f[c]) <
           std::abs(f[b] + (f[b] - f[a]) * reach - f[c]);
  }

  /// To within the rounding of single precision.
  bool is_straight() const {
    for (std::size_t k = 1; k + 1 < f.size(); ++k) {
      if (!(std::abs(slope(k) - slope(0)) <= 1e-3 * std::abs(slope(0)))) return false;
    }
    return f.size() > 2;
  }

  /// In the half cell before the first level, to second order. It is exact for a line and for an
  /// exponential, and does not carry a jump on.
  double before_first(double height, bool is_scalar) const {
    const double reach = (height - z[0]) / (z[0] - z[1]);
    const auto exponential = [&] { return f[0] * std::pow(f[0] / f[1], reach); };
    // Faster growth than this is a jump.
    if (is_scalar && f.size() > 2 && f[0] / f[1] <= 3 && is_exponential(0, 1, 2))
      return exponential();
    const double steepest = f.size() > 2 ? 2 * slope(1) : slope(0);
    const double limited = std::clamp(slope(0), std::min(steepest, 0.0), std::max(steepest, 0.0));
    const double linear = f[0] + limited * (height - z[0]);
    const auto is_across_zero = [&](double value) { return linear < 0 ? value >= 0 : value <= 0; };
    if (!is_scalar || linear == 0 || !std::all_of(f.begin(), f.end(), is_across_zero) ||
        is_straight())
      return linear;
    // The column has one sign. Where a smooth one only just loses it, the mirror image is as near.
    return std::copysign(std::min(std::abs(linear), std::abs(exponential())), f[1]);
  }

  double at(double height, const Levels& levels, bool holds_ends, bool is_scalar) const {
    const auto value = [&](std::size_t k) { return f[k]; };
    if (levels.is_periodic())
      return bracket_round(z, levels.top() - levels.bottom(), height).blend(value);
    if (holds_ends || f.size() == 1 || (height >= z.front() && height <= z.back()))
      return bracket_in(z, height).clamped().blend(value);
    if (height < z.front()) return before_first(height, is_scalar);
    return Profile{{z.rbegin(), z.rend()}, {f.rbegin(), f.rend()}}.before_first(height, is_scalar);
  }

  /// The lowest height where this pressure has a value, or NaN. It is exponential in height, as in
  /// air, unless a line fits better, as in water.
  double height_of(double pressure) const {
    std::size_t k = 0;
    while (k + 1 < f.size() && !((f[k] - pressure) * (f[k + 1] - pressure) <= 0)) ++k;
    if (k + 1 == f.size()) {
      k = pressure > f[0] ? 0 : f.size() - 2;
      if (!(f[k] > f[k + 1])) return std::nan("");
    }
    if (f[k] == pressure) return z[k];
    const bool is_in_air = k + 2 < f.size() ? is_exponential(k, k + 1, k + 2)
                           : k > 0          ? is_exponential(k + 1, k, k - 1)
                                            : f[0] > 0 && f[1] > 0;
    const double fraction = is_in_air ? std::log(pressure / f[k]) / std::log(f[k + 1] / f[k])
                                      : (pressure - f[k]) / (f[k + 1] - f[k]);
    return z[k] + fraction * (z[k + 1] - z[k]);
  }
};

std::vector<double> column_of(const LevelValues& all, std::size_t column, std::size_t columns) {
  std::vector<double> own;
  own.reserve(all.size() / columns);
  for (std::size_t k = column; k < all.size(); k += columns) own.push_back(all[k]);
  return own;
}

}  // namespace

LevelHeights::LevelHeights(const Site& site) : m_bottom(site.vertical->levels.bottom()) {
  const std::vector<double> table = level_table(*site.vertical);
  for (int k = 0; k < site.level_count(); ++k) {
    const auto entry = [&](int row) {
      return table[level_table_index(site.vertical->levels, site.staggering, row, k)];
    };
    m_flat.push_back(entry(LevelRow::height));
    m_shares.push_back(entry(LevelRow::height_per_rise));
  }
}

std::vector<double> LevelHeights::over(double ground) const {
  std::vector<double> heights = m_flat;
  for (std::size_t k = 0; k < heights.size(); ++k) heights[k] += (ground - m_bottom) * m_shares[k];
  return heights;
}

LevelChange::LevelChange(const Site& site, std::vector<double> ground, std::vector<double> wanted,
                         const Site* of_pressure, LevelValues pressures, RemapMethod method)
    : m_levels(site.vertical->levels),
      m_own(site),
      m_ground(std::move(ground)),
      m_wanted(std::move(wanted)),
      m_pressures(std::move(pressures)),
      m_holds_ends(method == RemapMethod::bilinear),
      m_heights(m_ground.size() * m_wanted.size(), std::nan("")) {
  const std::size_t columns = m_ground.size();
  const LevelHeights by(of_pressure != nullptr ? *of_pressure : site);
  for (std::size_t column = 0; column < columns; ++column) {
    const double bottom = m_ground[column], top = m_levels.top();
    const Profile pressure{by.over(bottom), column_of(m_pressures, column, columns)};
    // A pressure may have been rounded to single precision.
    const double slack = (of_pressure != nullptr ? 1e-6 : 1e-12) * (top - bottom);
    for (std::size_t k = 0; k < m_wanted.size(); ++k) {
      const double z = of_pressure != nullptr ? pressure.height_of(m_wanted[k]) : m_wanted[k];
      if (z >= bottom - slack && z <= top + slack)
        m_heights[k * columns + column] = std::clamp(z, bottom, top);
    }
  }
}

std::vector<bool> LevelChange::is_inside() const {
  std::vector<bool> inside;
  inside.reserve(m_heights.size());
  for (const double z : m_heights) inside.push_back(!std::isnan(z));
  return inside;
}

LevelValues LevelChange::operator()(const LevelValues& own, bool is_scalar) const {
  const std::size_t columns = m_ground.size();
  LevelValues moved(m_heights.size(), std::nan(""));
  for (std::size_t column = 0; column < columns; ++column) {
    const Profile profile{m_own.over(m_ground[column]), column_of(own, column, columns)};
    const bool is_the_pressure = profile.f == column_of(m_pressures, column, columns);
    for (std::size_t k = 0; k < m_wanted.size(); ++k) {
      const double z = m_heights[k * columns + column];
      if (std::isnan(z)) continue;
      moved[k * columns + column] =
          is_the_pressure ? m_wanted[k] : profile.at(z, m_levels, m_holds_ends, is_scalar);
    }
  }
  return moved;
}

}  // namespace gnomon::detail
