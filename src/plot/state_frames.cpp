// A state is remapped straight to the pixels, so a picture shows its polynomials.
#include <algorithm>
#include <gnomon/core/names.hpp>

#include "frames.hpp"

namespace gnomon::plot {
namespace {

Ruler ruler_along(const MapAxis& axis, std::size_t direction, bool on_sphere,
                  const std::string& units) {
  const Range extent = {axis.edges.front(), axis.edges.back()};
  if (axis.is_reduced || !(extent.high > extent.low)) return {};
  if (!on_sphere) return {Ruler::Kind::length, direction == 0 ? "x" : "y", units, {0}, extent};
  if (direction == 0) return {Ruler::Kind::longitude, "longitude", "", {0}, extent};
  return {Ruler::Kind::latitude, "latitude", "", {0}, extent};
}

Ruler vertical_ruler(const StateFile& file, const std::string& field, const MapLevels& own,
                     const std::vector<double>& pressures) {
  if (own.kind == MapLevels::Kind::none) return {};
  if (!pressures.empty()) {
    const auto [least, most] = std::minmax(pressures.front(), pressures.back());
    return {Ruler::Kind::pressure, "p", "Pa", pressures, {least, most}};
  }
  // A diagnostic is on the levels of the state.
  std::optional<Levels> levels;
  for (const std::string& name : file.field_names()) {
    if (!levels || name == field) levels = file.levels(name);
  }
  const Range extent = levels ? Range{levels->bottom(), levels->top()}
                              : Range{own.values.front(), own.values.back()};
  return {Ruler::Kind::length, "z", file.info().length_units, own.values, extent};
}

/// One panel's values, from each state in turn.
class Sampler {
 public:
  Sampler(const StateFile& file, StateFields& fields, std::string name, const Request& request)
      : m_name(std::move(name)), m_field(fields.field_with(file, m_name)) {
    const MapGrid whole = fields.grid(file, m_field, 1, 1);
    // The remap's own levels tell a field that varies with height from one level of it.
    const MapFrame sample = fields.mapper({m_field}, whole, RemapMethod::spectral, {})(file);
    const bool is_spectrum = sample.maps.empty();
    const std::string& units = file.info().length_units;
    m_rulers[2] = vertical_ruler(file, m_field,
                                 is_spectrum ? sample.spectra[0].levels : sample.maps[0].levels,
                                 request.pressures);
    MapGrid grid = whole;
    if (is_spectrum) {
      choose_level(request.height);
    } else {
      // A single column has no width to show.
      if (fields.grid(file, m_field, 0, 0).size() > 1) {
        m_rulers[0] = ruler_along(whole.x(), 0, whole.on_sphere(), units);
        m_rulers[1] = ruler_along(whole.y(), 1, whole.on_sphere(), units);
      }
      grid = choose_places(whole, request);
    }
    using Kind = MapLevels::Kind;
    const Ruler& z = m_rulers[2];
    const MapLevels levels =
        z.kind == Ruler::Kind::none
            ? MapLevels{}
            : MapLevels{z.kind == Ruler::Kind::pressure ? Kind::pressure : Kind::height, z.centres};
    m_mapper =
        fields.mapper({m_field}, grid, request.method.value_or(RemapMethod::spectral), levels);
  }

  Slab operator()(const StateFile& file) const {
    MapFrame frame = m_mapper(file);
    std::vector<std::string> names;
    const auto is_wanted = [&](const std::string& name) {
      names.push_back(name);
      return same_name(name, m_name) || same_name(m_name, m_field) ||
             (name == m_field && is_among(m_name.substr(name.size()), {"_up", "_w"}));
    };
    for (MapValues& map : frame.maps) {
      if (is_wanted(map.name)) return {map.name, map.units, m_rulers, std::move(map.values)};
    }
    for (Spectrum& spectrum : frame.spectra) {
      if (!is_wanted(spectrum.name)) continue;
      const auto count = static_cast<double>(spectrum.degree_count());
      const Ruler degrees{Ruler::Kind::degree,
                          "wavenumber",
                          "",
                          MapAxis::even(-0.5, count - 0.5, static_cast<int>(count)).centres,
                          {0, count - 1}};
      return {
          spectrum.name, spectrum.units, {degrees, {}, m_rulers[2]}, std::move(spectrum.values)};
    }
    fail("\"", m_field, "\" has no component \"", m_name, "\". Choose from: ", join_names(names),
         ".");
  }

 private:
  void choose_level(std::optional<double> height) {
    Ruler& z = m_rulers[2];
    if (z.kind != Ruler::Kind::none) z.centres = {height.value_or(usual_level(z))};
  }

  MapGrid choose_places(const MapGrid& whole, const Request& request) {
    auto& [x, y, z] = m_rulers;
    const bool has_x = x.kind != Ruler::Kind::none, has_y = y.kind != Ruler::Kind::none,
               keeps_x = has_x && !request.x && !request.is_zonal, keeps_y = has_y && !request.y;
    const int room = room_for(request);
    const std::array<int, 2> size =
        size_of_panel(keeps_x ? x : y, keeps_x && keeps_y ? y : z, room);
    // A zonal mean takes all three directions, so it has fewer places along each.
    const bool is_coarse = request.is_zonal && has_x && has_y;
    const auto places = [&](Ruler& ruler, const MapAxis& all, std::optional<double> cut,
                            int count) {
      if (ruler.kind == Ruler::Kind::none) return all;
      MapAxis axis =
          cut ? MapAxis::at({*cut}) : MapAxis::even(ruler.extent.low, ruler.extent.high, count);
      ruler.centres = axis.centres;
      return axis;
    };
    const MapAxis along_x = places(x, whole.x(), request.x, request.is_zonal ? 360 : size[0]),
                  along_y =
                      places(y, whole.y(), request.y, is_coarse ? 180 : size[keeps_x ? 1 : 0]);
    if (request.height || (keeps_x && keeps_y)) {
      choose_level(request.height);
    } else if (z.kind == Ruler::Kind::length) {
      places(z, whole.x(), {}, is_coarse ? 120 : size[1]);
    }
    return whole.on_sphere() ? MapGrid::lon_lat(along_x, along_y)
                             : MapGrid::plane(along_x, along_y);
  }

  std::string m_name, m_field;
  std::array<Ruler, 3> m_rulers;
  StateFields::Mapper m_mapper;
};

}  // namespace

Frames frames_of_states(const std::vector<std::string>& states, StateFields& fields,
                        const Request& request) {
  const StateFile first(states.front());
  std::vector<Sampler> samplers;
  for (const std::string& name :
       request.fields.empty() ? std::vector{first.field_names().front()} : request.fields)
    samplers.emplace_back(first, fields, name, request);
  return {states.size(), [=](std::size_t k) {
            const StateFile file(states[k]);
            const StateInfo& info = file.info();
            Frame frame{info.note("test_case").value_or(""),
                        time_in_words(info.time, info.time, info.time_units),
                        {}};
            for (const Sampler& sample : samplers) frame.slabs.push_back(sample(file));
            return frame;
          }};
}

}  // namespace gnomon::plot
