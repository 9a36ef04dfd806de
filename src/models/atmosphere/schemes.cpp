#include "schemes.hpp"

#include "read_constants.hpp"

namespace gnomon::atmosphere {

const std::map<std::string, OurScheme>& our_schemes() {
  static const std::map<std::string, OurScheme> known = {
      {"held_suarez", OurScheme::held_suarez},   {"monin_obukhov", OurScheme::monin_obukhov},
      {"mass_flux", OurScheme::mass_flux},       {"boundary_layer", OurScheme::implicit_mixing},
      {"kessler_rain", OurScheme::kessler_rain}, {"instant_removal", OurScheme::instant_removal},
      {"insolation", OurScheme::insolation},     {"grey_radiation", OurScheme::grey_radiation}};
  return known;
}

Setup::Setup(driver::RunOptions sizes, driver::ParameterReader& read)
    : options(std::move(sizes)), sponge_base(options.z_top * 2 / 3) {
  read_constants(read, m_constants, "air");
}

void Setup::add_scheme(driver::ParameterReader& read, const std::string& name) {
  const std::map<std::string, OurScheme>& known = our_schemes();
  if (known.count(name) == 0) {
    std::vector<std::string> names;
    names.reserve(known.size());
    for (const auto& entry : known) names.push_back(entry.first);
    fail("add_scheme: there is no scheme \"", name, "\". ", suggest_name(name, names));
  }
  OurScheme which = known.at(name);
  if (which != OurScheme::instant_removal) read_constants(read, m_constants, name);
  if (which == OurScheme::implicit_mixing && !read.flag("implicit_mixing", true)) {
    which = OurScheme::explicit_mixing;
    const auto is_plume = [](const ColumnScheme& scheme) { return scheme.name() == "mass_flux"; };
    // The diffusivity in a strong convective layer, and that from a wind of 50 m/s.
    const double plume = std::any_of(schemes.begin(), schemes.end(), is_plume) ? 500 : 0,
                 shear = m_constants.boundary_layer.transfer_coefficient * 50;
    step_limit = [=](double cell) { return cell * cell / (2 * (plume + shear * cell / 2)); };
  }
  schemes.emplace_back(name, [which, constants = m_constants](const auto& space) {
    return start_scheme(which, constants, space);
  });
}

}  // namespace gnomon::atmosphere
