// The atmosphere's tendencies, on both schedules.
#include "models/atmosphere/explicit_terms.hpp"
#include "models/atmosphere/implicit_terms.hpp"
#include "models/atmosphere/initial_state.hpp"
#include "support/columns.hpp"
#include "support/reference.hpp"

namespace gnomon::test {
namespace {

using Globe = ExtrudedSpace<SpectralSpace<double, 4>>;
using Y = atmosphere::State<Globe>;

class Wave {
 public:
  explicit Wave(double updraught) {
    fill(std::get<3>(y), [&](auto p) {
      const double lat = math::radians(p.lat),
                   across = std::cos(lat) * std::sin(math::radians(p.lon));
      return WVector<double>{
          {updraught * std::sin(math::pi * p.z / 30e3) * (across + math::square(std::sin(lat)))}};
    });
    flow.update(y);
  }

  Y explicit_rate(double hyperdiffusion) const {
    const atmosphere::ExplicitTerms<Globe> terms(test, space, hyperdiffusion);
    return rate_from([&](const Y& rate) {
      terms.tendency(rate, y, flow);
      dss(std::get<0>(rate), std::get<1>(rate), std::get<2>(rate), std::get<3>(rate));
    });
  }

  Y implicit_rate() const {
    const atmosphere::ImplicitTerms<Globe> terms(test, space);
    return rate_from([&](const Y& rate) { terms.tendency(rate, y, flow); });
  }

  const atmosphere::TestCase test = atmosphere::make_test_case(
      atmosphere::defaults_of("BaroclinicWave"), atmosphere::valid_parameters());
  const Globe space{SpectralSpace<double, 4>(CubedSphere(test.radius, 2)), Levels(0, 30e3, 6)};
  const Y y = atmosphere::initial_state(test, space);
  const atmosphere::Flow<Globe> flow{test, space};

 private:
  Y rate_from(const std::function<void(const Y&)>& tendency) const {
    Y rate = zeros_like(y, "rate");
    on_both_schedules([&] {
      flow.update(y);
      tendency(rate);
      return copy(std::get<1>(rate));
    });
    return rate;
  }
};

TEST(AtmosphereTerms, OnlyMoveMassAndEnergyAbout) {
  const Wave wave(0.5);
  for (const Y& rate : {wave.explicit_rate(2e17), wave.implicit_rate()}) {
    for (const auto& density : {std::get<0>(rate), std::get<1>(rate)}) {
      EXPECT_LT(std::abs(sum(density)), 1e-12 * norm_l1(density));
    }
  }
}

class ReferenceAtmosphere : public ReferenceTest {};

TEST_F(ReferenceAtmosphere, TheBaroclinicWaveHasClimaCoresTendencies) {
  for (const double updraught : {0.0, 0.5}) {
    SCOPED_TRACE(updraught);
    const Wave wave(updraught);
    const std::string file = updraught > 0 ? "baroclinic_wave_w" : "baroclinic_wave";
    const Reference centres(file + "_centres.csv", wave.space.horizontal(), 6);
    const Reference faces(file + "_faces.csv", wave.space.horizontal(), 7);
    const Y dynamics = wave.explicit_rate(0), whole = wave.explicit_rate(2e17),
            stiff = wave.implicit_rate();
    const auto check = [&](const Reference& reference, const auto& field, const std::string& name) {
      EXPECT_LE(reference.error(copy(field), name), 1e-10) << name;
    };
    check(centres, std::get<0>(wave.y), "rho");
    check(centres, std::get<1>(wave.y), "rhoe");
    check(centres, std::get<2>(wave.y), "u");
    check(centres, wave.flow.pressure(), "p");
    check(centres, std::get<0>(dynamics), "exp_rho");
    check(centres, std::get<1>(dynamics), "exp_rhoe");
    check(centres, std::get<2>(dynamics), "exp_u");
    // ClimaCore has this term in its implicit part.
    const auto moved = upward(atmosphere::rise(wave.flow.kinetic));
    check(faces, materialize(std::get<3>(dynamics) + moved), "exp_w_up");
    check(centres, materialize(std::get<1>(whole) - std::get<1>(dynamics)), "hyp_rhoe");
    check(centres, materialize(std::get<2>(whole) - std::get<2>(dynamics)), "hyp_u");
    check(faces, materialize(std::get<3>(stiff) - moved), "imp_w_up");
    if (updraught == 0) continue;
    check(centres, std::get<0>(stiff), "imp_rho");
    check(centres, std::get<1>(stiff), "imp_rhoe");
  }
}

}  // namespace
}  // namespace gnomon::test
