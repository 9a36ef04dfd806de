// The schemes for ice, clouds and real radiation, in the precision MODEL_REAL.
#include <gnomon/physics/local_diffusivity.hpp>
#include <gnomon/physics/moist_plume.hpp>
#include <gnomon/physics/one_moment.hpp>
#include <gnomon/physics/rrtmgp.hpp>
#include <gnomon/physics/surface_fluxes.hpp>
#include <gnomon/physics/zero_moment.hpp>

#include "schemes.hpp"

namespace gnomon::atmosphere {

template <class T>
ColumnScheme::Running<T> start_cloud_scheme(const SchemeChoice& choice, const Columns<T>& space,
                                            Carried& carried) {
  const Constants& c = choice.constants;
  switch (choice.which) {
    case OurScheme::surface_fluxes:
      return ColumnScheme::ready<T>(SurfaceFluxes(space, choice.roughness, c.surface_fluxes));
    case OurScheme::moist_plume:
      return ColumnScheme::ready<T>(
          MoistPlume(space, c.moist_plume, c.mass_flux, c.monin_obukhov.von_karman));
    case OurScheme::local_diffusivity:
      return ColumnScheme::ready<T>(LocalDiffusivity{c.local_diffusivity});
    case OurScheme::zero_moment:
      return ColumnScheme::ready<T>(ZeroMomentMicrophysics{c.zero_moment});
    case OurScheme::one_moment:
      return ColumnScheme::ready<T>(
          OneMomentMicrophysics(space, c.one_moment, choice.ice_autoconversion));
    default: {
      if (!choice.tables)
        return [why = choice.why_no_tables](const auto&, const auto&) { fail(why); };
      RrtmgpRadiation radiation(space, *choice.tables, {c.start, c.insolation, choice.fixed_zenith},
                                c.rrtmgp, choice.longwave);
      radiation.carry(carried);
      return ColumnScheme::ready<T>(radiation);
    }
  }
}

template ColumnScheme::Running<MODEL_REAL> start_cloud_scheme(const SchemeChoice&,
                                                              const Columns<MODEL_REAL>&, Carried&);

}  // namespace gnomon::atmosphere
