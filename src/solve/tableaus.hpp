// The coefficients of each Scheme.
#pragma once

#include <gnomon/solve/detail/stages.hpp>

namespace gnomon::detail {

/// Row i gives stage i, and the row after the last stage gives the result.
using Rows = double[Stages::most + 1][Stages::most];

struct Tableau {
  enum class Form {
    butcher,
    /// Each row is the start, moved by `mixing` towards an Euler step from the row before.
    shu_osher,
    /// Williamson's: each row adds `mixing` times the sum, which is the rate plus `memory` times
    /// the sum before.
    two_registers,
    /// Each row adds `mixing` times the rate, and `memory` times the rate before.
    two_rates,
    /// The same in one stage, whose rate before is the last step's.
    adams_bashforth,
  };

  Form form;
  int stages;
  double times[Stages::most + 1];
  Rows explicit_rows = {};
  bool is_implicit = false;
  Rows implicit_rows = {};
  double mixing[Stages::most + 1] = {}, memory[Stages::most] = {};
};

const Tableau& tableau_of(Scheme scheme);

}  // namespace gnomon::detail
