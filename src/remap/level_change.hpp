// From a space's levels to heights or pressures, a column at a time, on the host.
#pragma once

#include "plan.hpp"

namespace gnomon::detail {

/// The heights of a site's levels, each of which the ground lifts by a share of its own rise.
class LevelHeights {
 public:
  explicit LevelHeights(const Site& site);

  std::vector<double> over(double ground) const;
  const std::vector<double>& shares() const { return m_shares; }

 private:
  double m_bottom;
  std::vector<double> m_flat, m_shares;
};

/// The columns may be a rank's own, or those over the places of a grid.
class LevelChange {
 public:
  /// To heights; or with `of_pressure`, to where `pressures` on that site have the `wanted` values.
  /// `ground` has a height for each column. It refers to `site`.
  LevelChange(const Site& site, std::vector<double> ground, std::vector<double> wanted,
              const Site* of_pressure, LevelValues pressures, RemapMethod method);

  /// For each value of a result, whether it lies between the ground and the lid.
  std::vector<bool> is_inside() const;
  /// NaN where it does not. A scalar may be an amount, whose sign must be kept.
  LevelValues operator()(const LevelValues& own, bool is_scalar) const;

 private:
  const Levels& m_levels;
  LevelHeights m_own;
  std::vector<double> m_ground, m_wanted;
  LevelValues m_pressures;
  /// Whether the end levels hold as far as the ground and the lid, which makes no new extremes.
  bool m_holds_ends;
  LevelValues m_heights;  ///< of the wanted levels, or NaN
};

}  // namespace gnomon::detail
