// What one layer does to radiation of one g-point. Each function takes numbers or packs.
//
// The two-stream solutions are those of Meador and Weaver (1980), J. Atmos. Sci. 37, 630, arranged
// so that nothing cancels as absorption vanishes. So thick clouds are right in float too.
#pragma once

#include <gnomon/physics/is_float.hpp>

namespace gnomon {

/// The optical properties of a layer, at one g-point.
template <class S>
struct LayerOptics {
  S depth;      ///< The optical depth, straight through the layer.
  S albedo;     ///< The single-scattering albedo, the share of extinction that is scattering.
  S asymmetry;  ///< The asymmetry parameter, the mean cosine of the angle of scattering.
};

/// What a layer does to the diffuse light that meets it, and what it sends out itself.
template <class S>
struct LayerResponse {
  S reflected;    ///< The share of diffuse light that it sends back.
  S transmitted;  ///< The share of diffuse light that it lets through.
  S source_up;    ///< The diffuse light of its own that leaves its top.
  S source_down;  ///< The diffuse light of its own that leaves its bottom.
};

/// The share of a ray that an optical path of 0 or more absorbs, 1 - exp(-path). It is a short
/// series for a fraction of the path, which is then doubled. That is right to rounding, and takes
/// no call and no division.
template <class S>
GNOMON_INLINE S absorptance(S path) {
  const bool is_float = physics_detail::is_float<S>();
  const int doublings = is_float ? 4 : 7;
  const S x = math::min(path, S(is_float ? 20 : 40)) * S(is_float ? 0x1p-4F : 0x1p-7F),
          x_sqr = x * x;
  const S tail = S(1.0 / 120) - x * (S(1.0 / 720) - x * S(1.0 / 5040));
  S share = x * (1 - x * S(0.5) + x_sqr * (S(1.0 / 6) - x * S(1.0 / 24) + x_sqr * tail));
  for (int k = 0; k < doublings; ++k) share *= 2 - share;
  return share;
}

namespace physics_detail {

template <class S>
struct DiffuseStreams {
  S gamma_1, gamma_2, k_sqr, k;
  S absorbed, kept;  ///< 1 - exp(-k depth), and that exponential
  S sinh_term, cosh_term, scale;

  /// `loss` is gamma_1 - gamma_2, which is given apart because it may be tiny.
  GNOMON_INLINE DiffuseStreams(S depth, S backscatter, S loss)
      : gamma_1(backscatter + loss),
        gamma_2(backscatter),
        k_sqr(math::max(loss * (gamma_1 + gamma_2), S(1e-20))),
        k(math::sqrt(k_sqr)),
        absorbed(absorptance(k * depth)),
        kept(1 - absorbed),
        sinh_term(absorbed * (1 + kept) / (2 * k)),
        cosh_term((1 + kept * kept) * S(0.5)),
        scale(1 / (cosh_term + gamma_1 * sinh_term)) {}

  GNOMON_INLINE S reflected() const { return gamma_2 * sinh_term * scale; }
  GNOMON_INLINE S transmitted() const { return kept * scale; }
};

}  // namespace physics_detail

/// The response of a layer that emits and does not scatter, along a ray of that optical `path`. The
/// emission is linear in depth between the layer's own and that of the face by which the ray
/// leaves.
template <class S>
GNOMON_INLINE LayerResponse<S> emitting_layer(S path, S top, S middle, S bottom) {
  const S absorbed = absorptance(path), kept = 1 - absorbed;
  const auto is_thin = math::square(path * path) < math::epsilon<S>();
  const S slope = 2 * math::select(is_thin, path * (S(0.5) - path * (S(1.0 / 3) - path * S(0.125))),
                                   absorbed / math::select(is_thin, S(1), path) - kept);
  return {S(0), kept, absorbed * top + slope * (middle - top),
          absorbed * bottom + slope * (middle - bottom)};
}

/// The response of a layer to two long-wave streams, with the diffusivity factor 1.66. `top` and
/// `bottom` are the black-body fluxes at the faces.
template <class S>
GNOMON_INLINE LayerResponse<S> scattering_layer(const LayerOptics<S>& layer, S top, S bottom) {
  const S loss = S(1.66) * (1 - layer.albedo);
  const physics_detail::DiffuseStreams<S> d(layer.depth,
                                            S(0.83) * layer.albedo * (1 - layer.asymmetry), loss);
  const auto is_there = d.absorbed > 0;
  const S transmitted = d.transmitted(), weight = d.absorbed * d.scale / (2 * d.k);
  const S emissivity = weight * (d.k * d.absorbed + loss * (1 + d.kept));
  const S mean_kept = weight * (d.k * d.absorbed / (d.gamma_1 + d.gamma_2) + 1 + d.kept) /
                      math::select(is_there, layer.depth, S(1));
  const S tilt = math::select(is_there, (bottom - top) * (mean_kept - transmitted), S(0));
  return {d.reflected(), transmitted, emissivity * top + tilt, emissivity * bottom - tilt};
}

/// The response of a layer to two short-wave streams, by the practical improved flux method. The
/// sources are shares of the beam at the layer's top, and `beam_kept` is exp(-depth /
/// `cos_zenith`).
template <class S>
GNOMON_INLINE LayerResponse<S> sunlit_layer(const LayerOptics<S>& layer, S cos_zenith,
                                            S beam_kept) {
  const physics_detail::DiffuseStreams<S> d(
      layer.depth, S(0.75) * layer.albedo * (1 - layer.asymmetry), 2 * (1 - layer.albedo));
  const S gamma_3 = S(0.5) - S(0.75) * cos_zenith * layer.asymmetry, gamma_4 = 1 - gamma_3;
  const S alpha_1 = d.gamma_1 * gamma_4 + d.gamma_2 * gamma_3,
          alpha_2 = d.gamma_1 * gamma_3 + d.gamma_2 * gamma_4;
  S mu = cos_zenith, beam = beam_kept, gap = 1 - d.k_sqr * mu * mu;
  // Where the beam fades as fast as diffuse light, the formulas are 0 / 0.
  if (const auto resonates = gap * gap < math::epsilon<S>(); math::any_lane(resonates)) {
    mu = math::select(resonates, mu * (1 + math::sqrt(math::epsilon<S>())), mu);
    beam = math::select(resonates, 1 - absorptance(layer.depth / mu), beam);
    gap = 1 - d.k_sqr * mu * mu;
  }
  const S scale = layer.albedo * d.scale / gap, lost = 1 - beam;
  const S up = scale * ((alpha_2 - d.k_sqr * mu * gamma_3) * d.sinh_term +
                        (gamma_3 - mu * alpha_2) * (d.cosh_term - d.kept * beam));
  const S down = scale * ((gamma_4 + mu * alpha_1) * (d.kept - d.cosh_term * beam) -
                          (alpha_1 + d.k_sqr * mu * gamma_4) * d.sinh_term * beam);
  const S source_up = math::min(math::max(up, 0), lost);
  return {d.reflected(), d.transmitted(), source_up,
          math::min(math::max(down, 0), lost - source_up)};
}

}  // namespace gnomon
