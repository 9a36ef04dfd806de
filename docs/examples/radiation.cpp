// The forcing from doubled carbon dioxide, in a clear tropical column. Give it the tables' folder.
#include <gnomon/gnomon.hpp>
#include <gnomon/physics/rrtmgp.hpp>
#include <iostream>

using namespace gnomon;

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
  if (argc < 2) {
    std::cerr << "usage: radiation FOLDER, where `cmake/bootstrap radiation` has put the tables\n";
    return 2;
  }
  const Runtime runtime;
  const auto column = column_space<double>(Levels(0, 60e3, 120));
  const RadiativeTransfer radiation(column, read_radiation_tables(argv[1]));

  const auto temperature = [](auto p) { return 300 - 6.7e-3 * std::min(p.z, 15e3); };
  const auto pressure = [=](auto p) {
    const double t = temperature(p);
    return 101480 * std::pow(t / 300, 5.1) * std::exp(-std::max(p.z - 15e3, 0.0) / (29.3 * t));
  };
  fill(radiation.temperature, temperature);
  fill(radiation.face_temperature, temperature);
  fill(radiation.pressure, pressure);
  fill(radiation.face_pressure, pressure);

  const auto z = height(column);
  radiation.set_gas("h2o", materialize(0.03 * exp(-z / 4000 - square(z / 7500)) + 3e-6));
  radiation.set_gas("o3", materialize(tropical_ozone(radiation.pressure)));
  radiation.set_gas("o2", 0.209);
  radiation.set_gas("n2", 0.781);
  assign(radiation.boundary, RadiativeBoundary<double>{300, 1, 0.07, 0.07, 0.74, 551.58});
  const auto outgoing = [&](double co2) {
    radiation.set_gas("co2", co2);
    radiation.solve();
    return max(top_level(member<0>(radiation.fluxes)));
  };
  std::cout << "forcing: " << outgoing(348e-6) - outgoing(696e-6) << " W/m^2\n";
}
