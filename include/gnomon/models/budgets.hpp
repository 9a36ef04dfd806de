// The totals that a model's equations conserve, and how far each has drifted.
#pragma once

#include <functional>
#include <gnomon/io/state_file.hpp>

namespace gnomon {

/// Lines that a run prints, each as `name: value`.
using Report = std::vector<std::pair<std::string, std::string>>;

/// The totals that a model conserves. A drift is the change in a total that no inflow explains,
/// over the total at the start. All that measures a total is collective.
class Budgets {
 public:
  /// Adds a budget. `total` gives an integral of the present state, and `inflow` all that has come
  /// in so far. Throws if the name is taken.
  void add(const std::string& name, std::function<double()> total,
           std::function<double()> inflow = {});
  /// Whether no budget has been added.
  bool empty() const { return m_budgets.empty(); }

  /// Counts from the present state.
  void start();
  /// A line "NAME drift" for each total that did not start at 0. If they do not count from the
  /// start of the whole run, a line "drifts since" comes first.
  Report drifts() const;
  /// The line "NAME inflow", over the total at the start; none if there is no such drift.
  Report inflow(const std::string& name) const;

  /// Puts the budgets among a checkpoint's notes, if they have started.
  void save(StateInfo& info) const;
  /// Goes on from saved budgets, once the state is that of the file; without them, it starts. A
  /// total that has jumped, as energy does when gravity is changed, has not drifted by that.
  void load(const StateInfo& info);

 private:
  struct Budget {
    std::string name;
    std::function<double()> total, inflow;
    double first_total = 0, first_inflow = 0, jumps = 0;
  };

  std::vector<Budget> m_budgets;
  /// The time that they count from, once they have started.
  std::optional<double> m_since;
};

}  // namespace gnomon
