#include "schemes.hpp"

#include <gnomon/models/atmosphere.hpp>

#include "read_constants.hpp"

namespace gnomon::atmosphere {

void add_scheme(Setup& setup, driver::ParameterReader& read, const std::string& name) {
  static const std::map<std::string, OurScheme> known = {
      {"held_suarez", OurScheme::held_suarez},   {"monin_obukhov", OurScheme::monin_obukhov},
      {"mass_flux", OurScheme::mass_flux},       {"boundary_layer", OurScheme::implicit_mixing},
      {"kessler_rain", OurScheme::kessler_rain}, {"instant_removal", OurScheme::instant_removal},
      {"insolation", OurScheme::insolation},     {"grey_radiation", OurScheme::grey_radiation}};
  if (known.count(name) == 0) {
    std::vector<std::string> names;
    names.reserve(known.size());
    for (const auto& entry : known) names.push_back(entry.first);
    fail("add_scheme: there is no scheme \"", name, "\". ", suggest_name(name, names));
  }
  OurScheme which = known.at(name);
  if (which != OurScheme::instant_removal) read_constants(read, setup.constants, name);
  if (which == OurScheme::implicit_mixing && !read.flag("implicit_mixing", true)) {
    which = OurScheme::explicit_mixing;
    const auto is_plume = [](const ColumnScheme& scheme) { return scheme.name() == "mass_flux"; };
    // The diffusivity in a strong convective layer, and that from a wind of 50 m/s.
    const double plume =
                     std::any_of(setup.schemes.begin(), setup.schemes.end(), is_plume) ? 500 : 0,
                 shear = setup.constants.boundary_layer.transfer_coefficient * 50;
    setup.step_limit = [=](double cell) { return cell * cell / (2 * (plume + shear * cell / 2)); };
  }
  setup.schemes.emplace_back(name, [which, constants = setup.constants](const auto& space) {
    return start_scheme(which, constants, space);
  });
}

}  // namespace gnomon::atmosphere
