// Nonlinear diffusion with a steady source, in steps far too long for an explicit scheme. Then a
// block system that has no direct solve.
#include <gnomon/gnomon.hpp>
#include <iostream>

using namespace gnomon;

int main() {  // NOLINT(bugprone-exception-escape)
  const Runtime runtime;
  const auto column = column_space<double>(Levels(0, 1, 40));
  using State = Field<double, ColumnSpace<double>>;
  const State heat = make_field(column, [](auto p) { return 2 + std::cos(math::pi * p.z) / 4; });

  const auto diffusion = [](const auto& s) {
    return div_f2c(grad_c2f(s * s), bottom(SetValue(0)), top(SetValue(0)));
  };
  const Field<Tridiagonal<double>, ColumnSpace<double>> matrix(column, "matrix");

  Equations<State> equations;
  equations.tendency = [](const State& rate, const State&, double) { assign(rate, 1); };
  equations.implicit_tendency = [&](const State& rate, const State& y, double) {
    assign(rate, diffusion(y));
  };
  equations.solve = [&](const State& x, const State& rhs, const State& y, double step, double) {
    assign(matrix, identity - step * column_jacobian(diffusion, y));
    solve(x, matrix, rhs);
  };

  Callbacks callbacks;
  callbacks.every_interval(
      0.5, [&](Index, double time) { std::cout << time << ": " << mean(heat) << '\n'; });
  const TimeStepper stepper(Scheme::ars343, equations, heat);
  stepper.advance(heat, 0, 1, 0.05, callbacks);

  // Two tracers that diffuse, and turn into each other.
  const auto coupled = block_matrix(block<0, 0>(matrix), block<0, 1>(-0.1 * identity),
                                    block<1, 0>(-0.1 * identity), block<1, 1>(matrix));
  const auto sources = tie(heat, make_field(column, 0)), tracers = similar(sources);
  const StationaryIteration iteration(tracers, {1e-8});
  const IterativeResult result =
      iteration.solve(tracers, coupled, sources, block_diagonal(coupled));

  return norm_linf(heat - 3) < 1e-10 && result.converged ? 0 : 1;
}
