#include <algorithm>
#include <gnomon/core/number_text.hpp>
#include <gnomon/models/budgets.hpp>
#include <sstream>

#include "notes.hpp"

namespace gnomon {

void Budgets::add(const std::string& name, std::function<double()> total,
                  std::function<double()> inflow) {
  const auto is_namesake = [&](const Budget& other) { return other.name == name; };
  if (std::any_of(m_budgets.begin(), m_budgets.end(), is_namesake))
    fail("The model already has a budget \"", name, "\". Choose another name.");
  if (!inflow) inflow = [] { return 0.0; };
  m_budgets.push_back({name, std::move(total), std::move(inflow)});
}

void Budgets::start() {
  for (Budget& budget : m_budgets) {
    budget.first_total = budget.total();
    budget.first_inflow = budget.inflow();
    budget.jumps = 0;
  }
  m_since = 0;
}

Report Budgets::drifts() const {
  Report lines;
  if (m_since > 0.0) lines.emplace_back("drifts since", shortest_text(*m_since) + " s");
  for (const Budget& budget : m_budgets) {
    if (budget.first_total == 0) continue;
    const double change = budget.total() - budget.first_total - budget.jumps;
    const double inflow = budget.inflow() - budget.first_inflow;
    lines.emplace_back(budget.name + " drift",
                       shortest_text((change - inflow) / std::abs(budget.first_total)));
  }
  return lines;
}

Report Budgets::inflow(const std::string& name) const {
  for (const Budget& budget : m_budgets) {
    if (budget.name != name || budget.first_total == 0) continue;
    return {{name + " inflow", shortest_text((budget.inflow() - budget.first_inflow) /
                                             std::abs(budget.first_total))}};
  }
  return {};
}

void Budgets::save(StateInfo& info) const {
  if (empty() || !m_since) return;
  info.notes["budgets since"] = shortest_text(*m_since);
  for (const Budget& budget : m_budgets) {
    std::string text;
    for (const double number :
         {budget.first_total, budget.first_inflow, budget.jumps, budget.total(), budget.inflow()})
      text += (text.empty() ? "" : " ") + shortest_text(number);
    info.notes["budget " + budget.name] = text;
  }
}

void Budgets::load(const StateInfo& info) {
  if (empty()) return;
  m_since = driver::noted_number(info, "budgets since");
  for (Budget& budget : m_budgets) {
    std::istringstream numbers(info.note("budget " + budget.name).value_or(""));
    double total = 0, inflow = 0;
    if (!m_since || !(numbers >> budget.first_total >> budget.first_inflow >> budget.jumps >>
                      total >> inflow)) {
      start();
      m_since = info.time;
      return;
    }
    budget.jumps += budget.total() - total;
    budget.first_inflow += budget.inflow() - inflow;
  }
}

}  // namespace gnomon
