// A case's forcings, which act once in each step, after the column schemes.
#pragma once

#include "budgets.hpp"
#include "forms.hpp"
#include "models/driver/split_step.hpp"

namespace gnomon::atmosphere {

template <class T>
class Forcings {
 public:
  Forcings(const Setup& setup, const Fields<T>& like, Carried& carried)
      : m_step(setup.forcings, like, carried),
        m_is_moist(setup.is_moist),
        m_passive(first_passive_tracer(setup)),
        m_mass(like.rho.space()),
        m_energy(like.rho.space()),
        m_water(like.rho.space()),
        m_tracer(like.rho.space()) {
    carried.add("inflow of mass", m_mass);
    carried.add("inflow of energy", m_energy);
    carried.add("inflow of water", m_water);
    carried.add("inflow of tracer", m_tracer);
  }

  /// The state in `now` needs DSS afterwards.
  void step(const Fields<T>& now, double time, double dt) const {
    const State<T>& rate = m_step.take(now, time, dt);
    m_mass.add(dt, rate.rho);
    m_energy.add(dt, rate.rho_e);
    if (m_is_moist) m_water.add(dt, rate.tracers[all_water]);
    if (m_passive < rate.tracers.size()) m_tracer.add(dt, rate.tracers[m_passive]);
  }

  /// Collective: what they have added, over all steps so far.
  Totals inflow() const {
    return {m_mass.value() - m_water.value(), m_water.value(), m_energy.value(), m_tracer.value()};
  }

 private:
  driver::SplitStep<T, State, Fields> m_step;
  bool m_is_moist;
  std::size_t m_passive;
  RunningSum<T, Columns<T>> m_mass, m_energy, m_water, m_tracer;
};

}  // namespace gnomon::atmosphere
