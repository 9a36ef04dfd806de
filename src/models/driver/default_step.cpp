#include "default_step.hpp"

#include <cmath>

#include "report.hpp"
#include "run.hpp"

namespace gnomon::driver {

StepChoice step_choice_of(const RunOptions& typed) {
  if (typed.given.count("--time-step") == 0) return StepChoice::by_default;
  return typed.time_step ? StepChoice::typed : StepChoice::automatic;
}

double round_stable_step(double stability_limit) {
  const double most = safe_share_of_limit * stability_limit, hour = 3600;
  for (int exponent = static_cast<int>(std::floor(std::log10(most))) - 1;; --exponent) {
    const double scale = std::pow(10.0, std::abs(exponent));
    for (int digits = 99; digits >= 10; --digits) {
      const double step = exponent < 0 ? digits / scale : digits * scale;
      const bool is_round = exponent < 0
                                ? std::fmod(hour * std::min(scale, 1e6), digits) == 0
                                : std::fmod(std::max(hour, step), std::min(hour, step)) == 0;
      if (step <= most && is_round) return step;
    }
  }
}

void choose_step(Run& run, double stability_limit) {
  std::optional<double>& step = run.options.time_step;
  const bool is_open = run.step_choice == StepChoice::by_default && !run.keeps_its_step;
  if (!is_open || !step || !(*step > stability_limit)) return;
  if (!std::isnormal(stability_limit) || stability_limit < 0) {
    fail("No step is stable: the limit is ", stability_limit, " s. Check the parameters.");
  }
  const double stable = round_stable_step(stability_limit);
  report("default step",
         concatenate(shortest_text(*step), " s is not stable here, so the run takes ",
                     shortest_text(stable), " s"));
  step = stable;
}

}  // namespace gnomon::driver
