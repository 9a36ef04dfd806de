#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <gnomon/core/runtime.hpp>
#include <gnomon/io/atomic_file.hpp>
#include <gnomon/netcdf/netcdf.hpp>
#include <set>

#include "file.hpp"

namespace gnomon {
namespace {

using Attributes = std::vector<std::pair<const char*, std::string>>;

class SeriesWriter {
 public:
  SeriesWriter(const std::string& path, const std::string& temporary, const MapFrame& first,
               const std::string& title)
      : m_file(path, temporary) {
    if (first.maps.empty()) fail("write_netcdf: there is no map to write to \"", path, "\".");
    describe(NC_GLOBAL,
             {{"Conventions", "CF-1.8"}, {"title", title}, {"source", "Gnomon " + version()}});
    const int time = add_dimension("time", NC_UNLIMITED);
    m_time = add_variable("time", {time},
                          {{"standard_name", "time"},
                           {"axis", "T"},
                           {"calendar", "proleptic_gregorian"},
                           {"units", "seconds since 2000-01-01 00:00:00"},
                           {"bounds", first.mean_since ? "time_bounds" : ""}});
    if (first.mean_since) m_time_bounds = add_variable("time_bounds", {time, ends()}, {});
    const MapGrid& grid = first.maps.front().grid;
    const std::vector<int> across = add_grid(grid);
    for (const MapValues& map : first.maps) {
      std::vector<int> dimensions = {time};
      if (map.levels.kind != MapLevels::Kind::none) dimensions.push_back(dimension_of(map.levels));
      dimensions.insert(dimensions.end(), across.begin(), across.end());
      m_maps.push_back({{map.name, map.units, grid, map.levels, {}}, -1, dimensions});
    }
    // After all the coordinates, which keep their names.
    for (Variable& map : m_maps) {
      const char* const coordinates = !grid.is_list() ? "" : grid.on_sphere() ? "lat lon" : "y x";
      map.id = add_variable(unused_name(map.like.name), map.dimensions,
                            {{"long_name", map.like.name},
                             {"units", map.like.units},
                             {"coordinates", coordinates},
                             {"cell_methods", first.mean_since ? "time: mean" : ""}});
      m_file.check(nc_put_att_double(m_file.id(), map.id, "_FillValue", NC_DOUBLE, 1, &missing));
    }
    int before = 0;
    m_file.check(nc_set_fill(m_file.id(), NC_NOFILL, &before));
    m_file.check(nc_enddef(m_file.id()));
    for (const auto& [id, values] : m_tables)
      m_file.check(nc_put_var_double(m_file.id(), id, values.data()));
  }

  void append(std::size_t record, MapFrame frame) {
    if (!(frame.time > m_last_time)) {
      fail("write_netcdf: the times in \"", m_file.name(), "\" must rise, but ", frame.time,
           " follows ", m_last_time, ".");
    }
    m_last_time = frame.time;
    const auto is_like = [](const MapValues& map, const Variable& variable) {
      return map.name == variable.like.name && map.grid == variable.like.grid &&
             map.levels == variable.like.levels &&
             map.values.size() == map.grid.size() * map.levels.count();
    };
    if (!std::equal(frame.maps.begin(), frame.maps.end(), m_maps.begin(), m_maps.end(), is_like)) {
      fail("write_netcdf: every time in \"", m_file.name(),
           "\" needs the same maps, with all their values, on one grid. Those at ", frame.time,
           " are not so. Write on the root rank, and other maps to another file.");
    }
    put_time(record, frame);
    for (std::size_t k = 0; k < m_maps.size(); ++k) {
      std::vector<double>& values = frame.maps[k].values;
      std::replace_if(
          values.begin(), values.end(), [](double x) { return std::isnan(x); }, missing);
      const std::vector<int>& dimensions = m_maps[k].dimensions;
      std::vector<std::size_t> start(dimensions.size()), count(dimensions.size(), 1);
      start[0] = record;
      for (std::size_t d = 1; d < count.size(); ++d)
        m_file.check(nc_inq_dimlen(m_file.id(), dimensions[d], &count[d]));
      m_file.check(
          nc_put_vara_double(m_file.id(), m_maps[k].id, start.data(), count.data(), values.data()));
    }
  }

  void close() { m_file.close(); }

 private:
  static constexpr double missing = NC_FILL_DOUBLE;

  struct Variable {
    MapValues like;
    int id;
    std::vector<int> dimensions;
  };

  void put_time(std::size_t record, const MapFrame& frame) const {
    const std::array<double, 2> bounds = {frame.mean_since.value_or(frame.time), frame.time};
    if (frame.mean_since.has_value() != (m_time_bounds >= 0) || !(bounds[0] <= bounds[1])) {
      fail("write_netcdf: the times in \"", m_file.name(), "\" must all be means, each since an ",
           "earlier time, or all be instants. That at ", frame.time, " is not so.");
    }
    const double middle = bounds[0] + (bounds[1] - bounds[0]) / 2;
    m_file.check(nc_put_var1_double(m_file.id(), m_time, &record, &middle));
    if (m_time_bounds < 0) return;
    const std::array<std::size_t, 2> start = {record, 0}, count = {1, 2};
    m_file.check(
        nc_put_vara_double(m_file.id(), m_time_bounds, start.data(), count.data(), bounds.data()));
  }

  // The dimension of all bounds.
  int ends() {
    if (m_ends < 0) m_ends = add_dimension("ends", 2);
    return m_ends;
  }

  // CF allows letters, digits and underscores, after a letter.
  std::string unused_name(std::string name) const {
    const auto is_odd = [](unsigned char letter) {
      return letter > 127 || std::isalnum(letter) == 0;
    };
    name.resize(std::min<std::size_t>(name.size(), 200));
    std::replace_if(name.begin(), name.end(), is_odd, '_');
    if (name.empty() || std::isalpha(name[0]) == 0) name.insert(0, "v");
    std::string unused = name;
    for (int number = 2; m_names.count(unused) > 0; ++number)
      unused = concatenate(name, '_', number);
    return unused;
  }

  void describe(int variable, const Attributes& attributes) const {
    for (const auto& [name, text] : attributes) {
      if (!text.empty())
        m_file.check(nc_put_att_text(m_file.id(), variable, name, text.size(), text.data()));
    }
  }

  int add_dimension(const std::string& name, std::size_t length) {
    int id = 0;
    m_file.check(nc_def_dim(m_file.id(), name.c_str(), length, &id));
    m_names.insert(name);
    return id;
  }

  int add_variable(const std::string& name, const std::vector<int>& dimensions,
                   const Attributes& attributes) {
    int id = 0;
    m_file.check(nc_def_var(m_file.id(), name.c_str(), NC_DOUBLE,
                            static_cast<int>(dimensions.size()), dimensions.data(), &id));
    m_names.insert(name);
    describe(id, attributes);
    return id;
  }

  // `point` is the dimension of a list, or -1.
  int add_axis(const std::string& name, const MapAxis& axis, Attributes attributes, int point) {
    const int dimension = point >= 0 ? point : add_dimension(name, axis.centres.size());
    const bool has_cells = point < 0 && axis.edges.back() > axis.edges.front();

    if (has_cells) attributes.emplace_back("bounds", name + "_bounds");
    m_tables.emplace_back(add_variable(name, {dimension}, attributes), axis.centres);
    if (has_cells) {
      std::vector<double> bounds;
      for (std::size_t k = 0; k < axis.centres.size(); ++k)
        bounds.insert(bounds.end(), {axis.edges[k], axis.edges[k + 1]});
      m_tables.emplace_back(add_variable(name + "_bounds", {dimension, ends()}, {}), bounds);
    }
    return dimension;
  }

  std::vector<int> add_grid(const MapGrid& grid) {
    const int point = grid.is_list() ? add_dimension("point", grid.size()) : -1;

    const auto add = [&](const char* name, const MapAxis& axis, const char* standard,
                         const char* units, const char* letter) {
      return add_axis(
          name, axis,
          {{"standard_name", standard}, {"units", units}, {"axis", point < 0 ? letter : ""}},
          point);
    };
    const int x = grid.on_sphere() ? add("lon", grid.x(), "longitude", "degrees_east", "X")
                                   : add("x", grid.x(), "projection_x_coordinate", "m", "X");
    const int y = grid.on_sphere() ? add("lat", grid.y(), "latitude", "degrees_north", "Y")
                                   : add("y", grid.y(), "projection_y_coordinate", "m", "Y");
    return grid.is_list() ? std::vector<int>{point} : std::vector<int>{y, x};
  }

  int dimension_of(const MapLevels& levels) {
    for (const auto& [known, dimension] : m_levels) {
      if (known == levels) return dimension;
    }
    const bool is_pressure = levels.kind == MapLevels::Kind::pressure,
               is_height = levels.kind == MapLevels::Kind::height;
    const std::string name = unused_name(is_pressure ? "plev" : is_height ? "z" : "level");
    const int dimension = add_dimension(name, levels.count());
    const int id =
        add_variable(name, {dimension},
                     {{"standard_name", is_pressure ? "air_pressure"
                                        : is_height ? "altitude"
                                                    : ""},
                      {"long_name", is_pressure || is_height ? "" : detail::following_levels},
                      {"units", is_pressure ? "Pa" : "m"},
                      {"positive", is_pressure ? "down" : "up"},
                      {"axis", "Z"}});
    m_tables.emplace_back(id, levels.values);
    return m_levels.emplace_back(levels, dimension).second;
  }

  detail::NetcdfFile m_file;
  int m_time = -1, m_time_bounds = -1, m_ends = -1;
  double m_last_time = -HUGE_VAL;
  std::set<std::string> m_names;
  std::vector<Variable> m_maps;
  std::vector<std::pair<MapLevels, int>> m_levels;
  std::vector<std::pair<int, std::vector<double>>> m_tables;
};

}  // namespace

bool has_netcdf() { return true; }

void write_netcdf(const std::string& path, std::size_t count,
                  const std::function<MapFrame(std::size_t)>& frame, const std::string& title) {
  if (count == 0) fail("write_netcdf: there is no time to write to \"", path, "\".");
  write_atomically(path, [&](const std::string& temporary) {
    MapFrame first = frame(0);
    SeriesWriter writer(path, temporary, first, title);
    writer.append(0, std::move(first));
    for (std::size_t k = 1; k < count; ++k) writer.append(k, frame(k));
    writer.close();
  });
}

}  // namespace gnomon
