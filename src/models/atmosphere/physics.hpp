// A case's column schemes, which act once in each step, after the dynamics.
#pragma once

#include "flow.hpp"

namespace gnomon::atmosphere {

template <class T>
class Physics {
 public:
  Physics(const Setup& setup, const State<T>& y, const Flow<T>& flow, Carried& carried);
  ~Physics();

  /// `flow` is that of `y`, which needs DSS afterwards.
  void step(const State<T>& y, const Flow<T>& flow, double time, double dt);
  /// Collective: what has come in from outside, over all steps so far.
  Amounts<double> inflow() const;

 private:
  AirColumns<Columns<T>> m_air;
  ColumnSources<Columns<T>> m_sources;
  std::vector<ColumnScheme::Running<T>> m_schemes;
  RunningSum<Amounts<T>, Surface<T>> m_inflow;
};

}  // namespace gnomon::atmosphere
