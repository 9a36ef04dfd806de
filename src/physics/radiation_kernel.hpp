// One spectrum of one column, by a team. It goes down the layers and up again, with a row of
// scratch for each, and then adds up the g-points. A GPU's thread keeps to its own g-points. A
// CPU's team is one thread, which takes the optics a band at a time, and all else in whole packs.
#pragma once

#include <gnomon/core/launch.hpp>
#include <gnomon/core/standard_gravity.hpp>

#include "radiation_optics.hpp"

namespace gnomon::physics_detail::radiation {

/// What a launch is given. Layers and faces are counted from the top.
template <class T>
struct Job {
  Tables<T> tables;
  RadiativeColumns<T> columns;
  const GasSource<T>* gases;
  const Strip* strips;
  int strip_count, points;
  int layers;  ///< with any above the lid
  int angles;  ///< of the long wave, or 0 for two streams
  std::uint32_t seed;
};

/// Where a team's arrays lie in its scratch, in bytes.
template <class T, int W>
struct ScratchLayout {
  static constexpr int arrays = 5, lone_rows = 3, totals = 3;
  /// The values in a row: whole sectors on a GPU, and on a CPU room for the last strip to overrun.
  int pitch;
  /// The sums that a total is kept in. A GPU's threads then read whole sectors as they add to them.
  int parts;
  int sums, amounts, layers, bytes;

  GNOMON_INLINE ScratchLayout(const Job<T>& job, int threads)
      : pitch(W > 1 ? (job.points + 2 * W - 1) / W * W : (job.points + 7) / 8 * 8),
        parts(threads < 8 ? 1 : 8),
        sums((arrays * (job.layers + 1) + lone_rows) * pitch * int{sizeof(T)}),
        amounts(sums + totals * (job.layers + 1) * parts * W * int{sizeof(T)}),
        layers(amounts + job.layers * job.tables.gases * int{sizeof(T)}),
        bytes(layers + (job.layers + 1) * int{sizeof(Layer<T>)}) {}
};

template <class T, int W, bool IsLongwave>
class Column {
 public:
  using S = Lanes<T, W>;

  GNOMON_INLINE Column(const Job<T>& job, const Team& team, char* scratch)
      : m_job(job), m_team(team), m_rank(team.team_rank()), m_threads(team.team_size()) {
    const ScratchLayout<T, W> layout(job, m_threads);
    const Accessor<T>& surface = job.columns.is_active;
    const int nodes = surface.ni * surface.nj, node = team.league_rank() % nodes;
    m_element = team.league_rank() / nodes;
    m_i = node % surface.ni;
    m_j = node / surface.ni;
    m_parts = layout.parts;
    m_pitch = layout.pitch;
    m_work = reinterpret_cast<T*>(scratch);
    m_sums = reinterpret_cast<T*>(scratch + layout.sums);
    m_amounts = reinterpret_cast<T*>(scratch + layout.amounts);
    m_layers = reinterpret_cast<Layer<T>*>(scratch + layout.layers);
    const Index number = (job.columns.first_element + m_element) * nodes + node;
    m_key = scrambled(job.seed ^ scrambled(static_cast<std::uint32_t>(number)));
  }

  GNOMON_INLINE void run() const {
    if (m_job.columns.is_active(m_i, m_j, 0, m_element) != 1) return;
    const RadiativeBoundary<T> boundary = m_job.columns.boundary(m_i, m_j, m_element);
    for (int k = m_rank; k < totals * faces() * m_parts; k += m_threads)
      store_lanes(m_sums + k * W, S(0));
    const bool is_night = !IsLongwave && boundary.cos_zenith <= 0;
    if (!is_night) {
      for (int k = m_rank; k < faces(); k += m_threads) describe(k);
      m_team.team_barrier();
      if constexpr (IsLongwave) {
        for (int angle = 0; angle < math::max(m_job.angles, 1); ++angle)
          solve_longwave(angle, boundary);
      } else {
        solve_shortwave(boundary);
      }
    }
    m_team.team_barrier();
    write_totals();
  }

 private:
  static constexpr int totals = IsLongwave ? 2 : 3;
  // The arrays hold the optics at first. `emission` and `beam_kept` are on faces, the second at the
  // one below its layer. Without scattering, `middle` is a layer's own emission.
  static constexpr int depth = 0, emission = 1, beam_kept = 1, albedo = 2, middle = 2,
                       asymmetry = 3;
  // They end with fluxes on faces, in the order of the totals.
  static constexpr int up = 2, down = 3, beam = 4;
  // The lone rows: each subcolumn's number, and the Planck fractions of odd and of even layers.
  static constexpr int lone = ScratchLayout<T, W>::arrays, ranks = 0, fractions = 1;

  GNOMON_INLINE int faces() const { return m_job.layers + 1; }
  GNOMON_INLINE T* row(int array, int k) const { return m_work + (array * faces() + k) * m_pitch; }
  GNOMON_INLINE S get(int array, int k, int g) const { return load_lanes<S>(row(array, k) + g); }
  GNOMON_INLINE void set(int array, int k, int g, const S& value) const {
    store_lanes(row(array, k) + g, value);
  }

  template <class F>
  GNOMON_INLINE void for_points(const F& f) const {
    for (int g = m_rank * W; g < m_job.points; g += m_threads * W) f(g);
  }

  /// A strip may write past its band, where the next then writes its own.
  template <class F>
  GNOMON_INLINE void for_strips(const F& f) const {
    for (int n = m_rank; n < m_job.strip_count; n += m_threads) {
      const Strip strip = m_job.strips[n];
      f(m_job.tables.bands[strip.band], strip.offset, strip.point);
    }
  }

  template <class Values>
  GNOMON_INLINE auto read(const Values& values, int level) const {
    return values(level, m_i, m_j, m_element);
  }

  GNOMON_INLINE void describe(int k) const {
    const Tables<T>& tables = m_job.tables;
    const RadiativeColumns<T>& in = m_job.columns;
    const int cells = in.pressure.levels, face = m_job.layers - k,
              cell = math::min(face, cells) - 1;
    Layer<T>& layer = m_layers[k];
    if constexpr (IsLongwave)
      layer.top = Emitter<T>::of(tables.planck_temperature, read(in.face_temperature, cell + 1));
    if (face == 0) return;

    const bool is_above = face > cells;
    const T below = read(in.face_pressure, face - 1),
            above = is_above ? T(0) : read(in.face_pressure, face);
    const T pressure = is_above ? below / 2 : read(in.pressure, cell);
    const T temperature = is_above ? read(in.face_temperature, cells) : read(in.temperature, cell);
    const auto ratio = [&](int gas) GNOMON_INLINE_LAMBDA {
      const GasSource<T>& source = m_job.gases[gas];
      return source.field.levels > 0 ? math::max(read(source.field, cell), 0) : source.ratio;
    };
    // The gravity and the molar masses that the tables were made with.
    const T vapour = ratio(1), dry = math::abs(below - above) /
                                     (T(standard_gravity) * (T(0.028964) + T(0.018016) * vapour));
    for (int gas = 0; gas < tables.gases; ++gas)
      m_amounts[k * tables.gases + gas] = dry * ratio(gas);
    layer.air = dry * (1 + vapour);
    layer.per_air = layer.air > 0 ? 1 / layer.air : T(0);
    layer.density = T(0.01) * pressure / temperature;
    layer.region = pressure > tables.tropopause_pressure ? 0 : 1;
    layer.temperature = tables.temperature.clamped(temperature);
    layer.pressure = tables.log_pressure.extended(math::log(pressure));
    layer.pressure.row += layer.region;
    if constexpr (IsLongwave) layer.middle = Emitter<T>::of(tables.planck_temperature, temperature);

    layer.cover = 0;
    if (is_above) return;
    const CloudLayer<T> cloud = read(in.clouds, cell);
    // A thinner cover than this is never drawn.
    if (cloud.cover < T(0x1p-24)) return;
    layer.cover = math::min(cloud.cover, 1);
    layer.liquid = {tables.liquid_radius.clamped(cloud.liquid_radius),
                    math::max(cloud.liquid_path, 0) / layer.cover};
    layer.ice = {tables.ice_radius.clamped(cloud.ice_radius),
                 math::max(cloud.ice_path, 0) / layer.cover};
  }

  /// Maximum-random overlap (Raisanen and others, 2004, Q. J. R. Meteorol. Soc. 130, 2047). A
  /// subcolumn is cloudy where its number is 1 - cover or more. It keeps its number under cloud.
  GNOMON_INLINE void draw_subcolumns(int k) const {
    const T clear_above = k > 0 ? 1 - m_layers[k - 1].cover : T(1);
    const std::uint32_t key = scrambled(m_key + static_cast<std::uint32_t>(m_job.layers - k));
    for_points([&](int g) GNOMON_INLINE_LAMBDA {
      const S rank = clear_above < 1 ? get(lone, ranks, g) : S(0);
      set(lone, ranks, g,
          math::select(rank >= clear_above, rank, draw<T, W>(key, g) * clear_above));
    });
  }

  GNOMON_INLINE void find_optics(int k) const {
    const Tables<T>& tables = m_job.tables;
    const Layer<T>& layer = m_layers[k];
    const bool scatters = !IsLongwave || m_job.angles == 0;
    if (layer.cover != 0) draw_subcolumns(k);
    for_strips([&](const Band& band, int offset, int g) GNOMON_INLINE_LAMBDA {
      const GasOptics<S> gas =
          gas_optics<IsLongwave, S>(tables, band, offset, layer, m_amounts + k * tables.gases);
      S scattering = IsLongwave ? S(0) : gas.companion, total = gas.absorption + scattering,
        forward(0);
      if (layer.cover != 0) {
        CloudDepths<T> cloud = cloud_depths(tables, band, layer);
        if constexpr (!IsLongwave) cloud.delta_scale();
        const S is_cloudy = math::select(get(lone, ranks, g) >= 1 - layer.cover, S(1), S(0));
        total += is_cloudy * (scatters ? cloud.extinction : cloud.extinction - cloud.scattering);
        scattering += is_cloudy * cloud.scattering;
        if (scatters)
          forward = is_cloudy * cloud.forward / math::select(scattering > 0, scattering, S(1));
      }
      set(depth, k, g, total);
      if (scatters) {
        set(albedo, k, g, scattering / math::select(total > 0, total, S(1)));
        set(asymmetry, k, g, forward);
      }
      if constexpr (IsLongwave) {
        const T* const planck = tables.values + band.planck;
        const S own = gas.companion, above = k > 0 ? get(lone, fractions + (k - 1) % 2, g) : own;
        set(lone, fractions + k % 2, g, own);
        set(emission, k, g, math::sqrt(above * own) * layer.top.flux(planck));
        if (!scatters) set(middle, k, g, own * layer.middle.flux(planck));
      }
    });
  }

  GNOMON_INLINE LayerOptics<S> optics(int k, int g) const {
    return {get(depth, k, g), get(albedo, k, g), get(asymmetry, k, g)};
  }

  // The rays are those of Gauss-Jacobi quadrature (Hogan, 2024, Q. J. R. Meteorol. Soc. 150, 318).
  GNOMON_INLINE void solve_longwave(int angle, const RadiativeBoundary<T>& boundary) const {
    const auto of_ray = [&](T alone, T a, T b, T c) GNOMON_INLINE_LAMBDA {
      return m_job.angles < 3 ? alone : (angle == 0 ? a : (angle == 1 ? b : c));
    };
    const T secant = 1 / of_ray(T(0.6096748751), T(0.1024922169), T(0.4417960320), T(0.8633751621));
    const T weight = of_ray(T(1), T(0.0437820218), T(0.3875796738), T(0.5686383044));
    const int layers = m_job.layers;
    const bool scatters = m_job.angles == 0;
    if (!scatters) for_points([&](int g) GNOMON_INLINE_LAMBDA { set(down, 0, g, S(0)); });
    // A layer's ray needs the emission at its bottom, and so the optics of the next.
    for (int k = 0; k <= layers; ++k) {
      k < layers ? find_optics(k) : emit_from_ground(boundary, scatters ? down : up);
      if (!scatters && k > 0) follow_ray_down(k - 1, secant);
    }
    const T ground_albedo = 1 - boundary.emissivity;
    if (scatters) {
      add_layers(ground_albedo, [&](int k, int g) GNOMON_INLINE_LAMBDA {
        return scattering_layer(optics(k, g), get(emission, k, g), get(emission, k + 1, g));
      });
    } else {
      follow_ray_up(ground_albedo);
    }
    add_to_totals(weight);
  }

  /// Sets the emission of the lowest face, and puts the ground's own into the array `ground`.
  GNOMON_INLINE void emit_from_ground(const RadiativeBoundary<T>& boundary, int ground) const {
    const int layers = m_job.layers;
    const Emitter<T> surface =
        Emitter<T>::of(m_job.tables.planck_temperature, boundary.temperature);
    for_strips([&](const Band& band, int, int g) GNOMON_INLINE_LAMBDA {
      const T* const planck = m_job.tables.values + band.planck;
      const S fraction = get(lone, fractions + (layers - 1) % 2, g);
      set(emission, layers, g, fraction * m_layers[layers].top.flux(planck));
      set(ground, layers, g, fraction * (boundary.emissivity * surface.flux(planck)));
    });
  }

  /// It leaves the layer's transmittance in `depth`, and what it sends up in `up`.
  GNOMON_INLINE void follow_ray_down(int k, T secant) const {
    for_points([&](int g) GNOMON_INLINE_LAMBDA {
      const LayerResponse<S> layer = emitting_layer(get(depth, k, g) * secant, get(emission, k, g),
                                                    get(middle, k, g), get(emission, k + 1, g));
      set(down, k + 1, g, layer.transmitted * get(down, k, g) + layer.source_down);
      set(depth, k, g, layer.transmitted);
      set(up, k, g, layer.source_up);
    });
  }

  GNOMON_INLINE void follow_ray_up(T ground_albedo) const {
    const int layers = m_job.layers;
    for_points([&](int g) GNOMON_INLINE_LAMBDA {
      set(up, layers, g, get(up, layers, g) + ground_albedo * get(down, layers, g));
    });
    for (int k = layers - 1; k >= 0; --k) {
      for_points([&](int g) GNOMON_INLINE_LAMBDA {
        set(up, k, g, get(depth, k, g) * get(up, k + 1, g) + get(up, k, g));
      });
    }
  }

  GNOMON_INLINE void solve_shortwave(const RadiativeBoundary<T>& boundary) const {
    const int layers = m_job.layers;
    const T secant = 1 / boundary.cos_zenith, incoming = boundary.irradiance * boundary.cos_zenith;
    for_strips([&](const Band& band, int offset, int g) GNOMON_INLINE_LAMBDA {
      set(beam, 0, g, incoming * load_lanes<S>(m_job.tables.values + band.sunlight + offset));
    });
    for (int k = 0; k < layers; ++k) {
      find_optics(k);
      for_points([&](int g) GNOMON_INLINE_LAMBDA {
        const S kept = 1 - absorptance(get(depth, k, g) * secant), direct = get(beam, k, g);
        set(beam_kept, k + 1, g, kept);
        // The floor keeps the beam from subnormal numbers.
        set(beam, k + 1, g, math::select(direct < T(1e-18), S(0), direct * kept));
      });
    }
    for_points([&](int g) GNOMON_INLINE_LAMBDA {
      set(down, layers, g, get(beam, layers, g) * boundary.direct_albedo);
    });
    add_layers(boundary.diffuse_albedo, [&](int k, int g) GNOMON_INLINE_LAMBDA {
      LayerResponse<S> layer =
          sunlit_layer(optics(k, g), S(boundary.cos_zenith), get(beam_kept, k + 1, g));
      layer.source_up *= get(beam, k, g);
      layer.source_down *= get(beam, k, g);
      return layer;
    });
    add_to_totals(1);
  }

  /// The adding method. The last row of `down` has the diffuse light that the ground sends up by
  /// itself. `response(k, g)` is asked for from the ground up, and those optics are then
  /// overwritten.
  template <class Response>
  GNOMON_INLINE void add_layers(T ground_albedo, const Response& response) const {
    // The albedo and the source of all that is below a face, and the flux down through a layer's
    // bottom as a share of that through its top and a rest.
    constexpr int albedo_below = up, source_below = down, share = depth, rest = emission;
    for_points([&](int g)
                   GNOMON_INLINE_LAMBDA { set(albedo_below, m_job.layers, g, S(ground_albedo)); });
    for (int k = m_job.layers - 1; k >= 0; --k) {
      for_points([&](int g) GNOMON_INLINE_LAMBDA {
        const LayerResponse<S> layer = response(k, g);
        const S below = get(albedo_below, k + 1, g), source = get(source_below, k + 1, g);
        const S echoes = 1 / (1 - layer.reflected * below), passed = layer.transmitted * echoes;
        set(share, k, g, passed);
        set(rest, k + 1, g, echoes * (layer.reflected * source + layer.source_down));
        set(albedo_below, k, g, layer.reflected + layer.transmitted * passed * below);
        set(source_below, k, g, layer.source_up + passed * (source + below * layer.source_down));
      });
    }
    for (int k = 0; k <= m_job.layers; ++k) {
      for_points([&](int g) GNOMON_INLINE_LAMBDA {
        const S flux = k > 0 ? get(share, k - 1, g) * get(down, k - 1, g) + get(rest, k, g) : S(0);
        set(up, k, g, get(albedo_below, k, g) * flux + get(source_below, k, g));
        set(down, k, g, flux);
      });
    }
  }

  /// In an order that depends on nothing but the team's size.
  GNOMON_INLINE void add_to_totals(T weight) const {
    m_team.team_barrier();
    const int part = m_rank % m_parts;
    for (int k = m_rank / m_parts; k < totals * faces(); k += m_threads / m_parts) {
      S total(0);
      for (int g = part * W; g < m_job.points; g += m_parts * W) total += get(up, k, g);
      T* const sum = m_sums + (k * m_parts + part) * W;
      store_lanes(sum, load_lanes<S>(sum) + weight * total);
    }
    m_team.team_barrier();
  }

  GNOMON_INLINE void write_totals() const {
    const ExtrudedAccessor<RadiativeFluxes<T>>& out = m_job.columns.fluxes;
    for (int level = m_rank; level < out.levels; level += m_threads) {
      T found[3] = {};
      for (int total = 0; total < totals; ++total) {
        const T* const parts = m_sums + (total * faces() + m_job.layers - level) * m_parts * W;
        for (int k = 0; k < m_parts * W; ++k) found[total] += parts[k];
      }
      if constexpr (!IsLongwave) found[1] += found[2];
      for (int total = 0; total < totals; ++total)
        out(level, m_i, m_j, (IsLongwave ? 0 : 2) + total, m_element) = found[total];
    }
  }

  const Job<T> m_job;
  const Team& m_team;
  int m_rank, m_threads, m_parts, m_pitch, m_i, m_j;
  Index m_element;
  std::uint32_t m_key;
  T *m_work, *m_sums, *m_amounts;
  Layer<T>* m_layers;
};

template <class T, int W, bool IsLongwave>
struct ColumnKernel {
  static constexpr int most_threads = 128;
  Job<T> job;

  GNOMON_INLINE void operator()(const Team& team, void* scratch) const {
    Column<T, W, IsLongwave>(job, team, static_cast<char*>(scratch)).run();
  }
};

}  // namespace gnomon::physics_detail::radiation
