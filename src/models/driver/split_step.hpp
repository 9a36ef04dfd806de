// The forward step in which users' forcings change a model's state.
#pragma once

#include <gnomon/evaluation/state.hpp>

#include "start_forcings.hpp"

namespace gnomon::driver {

template <class T, template <class> class State, template <class> class Fields>
class SplitStep {
 public:
  SplitStep(const std::vector<extension::Forcing<State, Fields>>& forcings, const Fields<T>& now,
            Carried& carried)
      : m_rate(zeros_like(static_cast<const State<T>&>(now), "rate")) {
    m_forcings = start_forcings(forcings, now, carried);
  }

  /// Changes the state in `now`, and returns the rate of that change. Every field goes a component
  /// at a time, so that all share two kernels.
  const State<T>& take(const Fields<T>& now, double time, double dt) const {
    for_each_field(
        [](const auto& rate) {
          for (int k = 0; k < rate.component_count; ++k) assign(rate.component(k), 0);
        },
        m_rate);
    for (const auto& forcing : m_forcings) forcing(m_rate, now, time + dt / 2);
    for_each_field(
        [&](const auto& y, const auto& rate) {
          for (int k = 0; k < y.component_count; ++k) y.component(k) += dt * rate.component(k);
        },
        static_cast<const State<T>&>(now), m_rate);
    return m_rate;
  }

 private:
  std::vector<std::function<void(const State<T>&, const Fields<T>&, double)>> m_forcings;
  State<T> m_rate;
};

}  // namespace gnomon::driver
