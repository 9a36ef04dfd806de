// The code of docs/guide/ranks.md and docs/reference/files.md. It exits with 1 if a result is not
// as they say.
#include <gnomon/gnomon.hpp>
#include <iostream>

using namespace gnomon;

int main(int argc, char** argv) {
  try {
    const Runtime runtime(argc, argv);
    const SpectralSpace<double, 4> sphere(CubedSphere(6.37122e6, 8), runtime.comm());
    const auto h = make_field(sphere, 3000, "h");
    dss(h);
    const double depth = mean(h);  // every rank calls it, and gets it
    if (runtime.comm().is_root()) std::cout << depth << '\n';

    using Air = ExtrudedSpace<SpectralSpace<double, 4>>;
    const Air air(sphere, Levels(0, 3e4, 10));
    const auto rho = make_field(air, 1.2, "rho");
    write_state("state.hdf5", tie(h, rho), {60, 1, {{"h", "m"}}});  // time, step and units

    const StateFile file("state.hdf5", runtime.comm());
    const Field<double, Air> restored(file.space<Air>("rho", runtime.comm()), "rho");
    file.read(restored);

    return std::abs(depth - 3000) < 1e-9 && norm_linf(restored - rho) == 0 ? 0 : 1;
  } catch (const std::exception& error) {
    report_error(error.what());
    return 1;
  }
}
