// The integrals that the equations conserve, and what a run says of them.
#pragma once

#include <gnomon/models/atmosphere/setup.hpp>

namespace gnomon::atmosphere {

/// Integrals over the domain.
struct Totals {
  double dry_mass = 0, water = 0, energy = 0;
  double tracer = 0;  ///< the first passive one
};

/// The totals at one time, and all that had come in from outside until then.
struct Budget {
  Totals totals, inflow;
};

/// A drift is the change that no inflow explains. Both are over the total at the start.
inline Report budget_report(const Setup& setup, const Budget& start, const Budget& end) {
  Report lines;
  const auto inflow = [&](double Totals::*part) { return end.inflow.*part - start.inflow.*part; };
  const auto add = [&](const char* name, double Totals::*part, double amount) {
    if (start.totals.*part != 0)
      lines.emplace_back(name, shortest_text(amount / start.totals.*part));
  };
  const auto add_drift = [&](const char* name, double Totals::*part) {
    add(name, part, end.totals.*part - start.totals.*part - inflow(part));
  };
  add_drift("dry mass drift", &Totals::dry_mass);
  add_drift("water drift", &Totals::water);
  if (!setup.wind_factor) add_drift("energy drift", &Totals::energy);
  add_drift("tracer drift", &Totals::tracer);
  if (!setup.schemes.empty() || !setup.forcings.empty())
    add("energy inflow", &Totals::energy, inflow(&Totals::energy));
  add("water inflow", &Totals::water, inflow(&Totals::water));
  return lines;
}

}  // namespace gnomon::atmosphere
