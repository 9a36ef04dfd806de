#include "plot_states.hpp"

#include <cmath>
#include <gnomon/core/names.hpp>
#include <gnomon/remap/state_mapper.hpp>

namespace gnomon::plot {
namespace {

// "u_east" is a component of "u", unless a field has the longer name.
std::string field_of(const StateFile& file, const std::string& wanted) {
  std::string best = wanted.empty() ? file.field_names().front() : "";
  for (const std::string& name : file.field_names()) {
    if (name.size() > best.size() && (wanted + '_').rfind(name + '_', 0) == 0) best = name;
  }
  if (best.empty())
    fail("\"", file.path(), "\" has no field \"", wanted,
         "\". Choose from: ", join_names(file.field_names()), ".");
  return best;
}

std::string time_in_words(const StateInfo& info) {
  const std::string units = info.time_units.substr(0, info.time_units.find(" since "));
  const bool is_seconds = units == "s" || units == "seconds";
  const double unit = is_seconds && info.time >= 86400  ? 86400
                      : is_seconds && info.time >= 7200 ? 3600
                                                        : 1;
  std::ostringstream words;
  words << info.time / unit << ' '
        << (unit == 86400  ? "days"
            : unit == 3600 ? "hours"
            : is_seconds   ? "s"
                           : units);
  return words.str();
}

Range extent_of(const MapAxis& axis) { return {axis.edges.front(), axis.edges.back()}; }

bool varies(const Axis& axis) { return axis.range.high > axis.range.low; }

/// The plane through a space that a picture shows.
class Cut {
 public:
  Cut(const StateFile& file, const Request& request)
      : m_request(request), m_field(field_of(file, request.field)) {
    const MapGrid whole = grid_over(file.mesh(m_field), file.quadrature(m_field), 1, 1);
    m_on_sphere = whole.on_sphere();
    const std::string length = " (" + file.info().length_units + ")";
    const Axis x{m_on_sphere ? "longitude" : "x" + length, extent_of(whole.x()), m_on_sphere},
        y{m_on_sphere ? "latitude" : "y" + length, extent_of(whole.y()), m_on_sphere};
    const bool has_x = varies(x), has_y = varies(y);
    // The remap's own levels tell a field that varies with height from one level of it.
    const MapLevels own = StateMapper(whole)(file, m_field).front().levels;
    if (own.kind == MapLevels::Kind::none &&
        (request.height || request.x || request.y || !has_x || !has_y)) {
      fail("\"", m_field, "\" has no levels, so it can be drawn only as a map of two directions. ",
           has_x && has_y ? "Leave out --height, --lon and --lat." : "Convert it to CSV instead.");
    }
    if ((request.height || request.x || request.y) && !(has_x && has_y))
      fail("\"", m_field,
           "\" is on a vertical plane, which is drawn whole. Leave out --height, --x and --y.");
    if (has_x && has_y && !request.x && !request.y) {
      cut_level(file, x, y, own);
    } else {
      cut_upright(file, x, y);
    }
  }

  Picture operator()(const StateFile& file) {
    std::vector<std::string> names;
    for (MapValues& map : (*m_mapper)(file, m_field, m_heights)) {
      names.push_back(map.name);
      if (map.name != m_request.field && !m_request.field.empty() && m_request.field != m_field)
        continue;
      const std::optional<std::string> test_case = file.info().note("test_case");
      const std::string subject = (test_case ? *test_case + ": " : "") + map.name + m_place;
      return {(m_request.title.empty() ? subject : m_request.title) + ", at " +
                  time_in_words(file.info()),
              map.units, m_across, m_up, std::move(map.values)};
    }
    fail("\"", m_field, "\" has no component \"", m_request.field,
         "\". Choose from: ", join_names(names), ".");
  }

 private:
  void cut_level(const StateFile& file, const Axis& x, const Axis& y, const MapLevels& own) {
    m_across = x;
    m_up = y;
    if (!own.values.empty()) {
      m_heights = {m_request.height.value_or(own.values[own.values.size() / 4])};
      m_place =
          concatenate(", z = ", static_cast<float>(m_heights[0]), " ", file.info().length_units);
    }
    m_mapper.emplace(grid_of(pixels(x, Picture::width), pixels(y, Picture::height)));
  }

  void cut_upright(const StateFile& file, const Axis& x, const Axis& y) {
    const bool along_y = m_request.x || (varies(y) && !varies(x));
    const Levels levels = *file.levels(m_field);
    m_across = along_y ? y : x;
    if (!varies(x) && !varies(y)) m_across.range = {-1, 1};
    m_up = {"z (" + file.info().length_units + ")", {levels.bottom(), levels.top()}};
    m_heights = pixels(m_up, Picture::height).centres;
    const double at = (along_y ? m_request.x : m_request.y).value_or(0);
    if (varies(x) && varies(y)) m_place = concatenate(", ", along_y ? x.label : y.label, " = ", at);
    const MapAxis line = pixels(m_across, Picture::width);
    m_mapper.emplace(along_y ? grid_of(MapAxis::at({at}), line) : grid_of(line, MapAxis::at({at})));
  }

  static MapAxis pixels(const Axis& axis, int count) {
    return MapAxis::even(axis.range.low, axis.range.high, count);
  }
  MapGrid grid_of(const MapAxis& x, const MapAxis& y) const {
    return m_on_sphere ? MapGrid::lon_lat(x, y) : MapGrid::plane(x, y);
  }

  Request m_request;
  std::string m_field, m_place;
  bool m_on_sphere;
  Axis m_across = {}, m_up = {};
  std::vector<double> m_heights;
  std::optional<StateMapper> m_mapper;
};

void widen(Range& range, const Picture& picture) {
  for (const double value : picture.values) {
    if (std::isfinite(value)) range = {std::min(range.low, value), std::max(range.high, value)};
  }
}

// Values that lie well to both sides of 0 get colours that are even about it.
Range colours_for(Range values) {
  if (values.low > values.high)
    fail("There is nothing to draw: that cut misses the space, or all its values are NaN.");
  const double largest = std::max(-values.low, values.high);
  if (std::min(-values.low, values.high) > largest / 5) return {-largest, largest};
  // Rounding would otherwise fill the picture of a constant.
  const double margin = values.high - values.low > 1e-9 * largest ? 0
                        : largest > 0                             ? largest / 100
                                                                  : 1;
  return {values.low - margin, values.high + margin};
}

}  // namespace

void draw_state(const std::string& state, const std::string& png, const Request& request) {
  const StateFile file(state);
  const Picture picture = Cut(file, request)(file);
  Range values = {HUGE_VAL, -HUGE_VAL};
  widen(values, picture);
  const Range colours = request.range ? *request.range : colours_for(values);
  request.guard(png, [&] { write_png(png, picture, colours); });
}

void animate_states(const std::vector<std::string>& states, const std::string& gif,
                    const Request& request) {
  Cut cut(StateFile(states.front()), request);
  const auto frame = [&](std::size_t k) { return cut(StateFile(states[k])); };
  Range values = {HUGE_VAL, -HUGE_VAL};
  for (std::size_t k = 0; k < states.size() && !request.range; ++k) widen(values, frame(k));
  const Range colours = request.range ? *request.range : colours_for(values);
  request.guard(gif, [&] { write_gif(gif, states.size(), frame, colours); });
}

}  // namespace gnomon::plot
