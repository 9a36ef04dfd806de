// Fields and their spaces as a document in Gnomon's format.
#include <gnomon/core/names.hpp>

#include "formats.hpp"
#include "recipe_attributes.hpp"

namespace gnomon::detail {
namespace {

using namespace std::string_literals;

Object dataset(const Site& site, const std::vector<Component>& components, hdf5::Number number,
               std::function<HostBytes()> values) {
  const Recipe& horizontal = *site.horizontal;
  hdf5::Shape shape = {static_cast<hsize_t>(element_count(horizontal.mesh)), components.size(),
                       static_cast<hsize_t>(horizontal.nj()),
                       static_cast<hsize_t>(horizontal.ni())};
  if (site.has_levels()) shape.push_back(static_cast<hsize_t>(site.level_count()));
  std::vector<std::string> names, kinds;
  for (const Component& component : components) {
    names.push_back(component.name);
    kinds.emplace_back(component_kinds[component.indices]);
  }
  return {{{"dimensions", "element, component, j, i"s + (site.has_levels() ? ", level" : "")},
           {"components", join_names(names)},
           {"kinds", join_names(kinds)}},
          {},
          SpreadArray{&horizontal, shape, number, std::move(values)}};
}

Object column_dataset(const Site& site, hdf5::Number number, const ColumnValues& columns) {
  return dataset({site.horizontal}, {{"", 0}}, number,
                 [number, &columns] { return bytes_as(number, columns.values); });
}

Object mask_dataset(const Site& site) {
  return column_dataset(site, hdf5::Number::flag, site.mask->active);
}

void add_space(Document& document, const std::string& path, const FieldToWrite& field,
               const StateInfo& info) {
  const Recipe& recipe = *field.site.horizontal;
  document.objects[path].attributes = recipe_attributes(recipe);
  for (int d = 0; d < 3 && field.site.lattice() != nullptr; ++d) {
    document.objects[concatenate(path, '/', direction_names[d], "_faces")] = {
        {{"units", info.length_units}}, field.site.lattice()->axis(d).cells().faces()};
  }
  // The coordinates have a field's precision, so they could not rebuild edges or a cloud.
  const auto add_edges = [&](const char* name, const Interval& line) {
    if (line.is_stretched())
      document.objects[path + name] = {{{"units", info.length_units}}, line.edges()};
  };
  if (const auto* line = std::get_if<Interval>(&recipe.mesh)) add_edges("/x_edges", *line);
  if (const auto* rectangle = std::get_if<Rectangle>(&recipe.mesh)) {
    add_edges("/x_edges", rectangle->x());
    add_edges("/y_edges", rectangle->y());
  }
  if (const auto* cloud = std::get_if<PointCloud>(&recipe.mesh)) {
    Object &lon = document.objects[path + "/lon"], &lat = document.objects[path + "/lat"];
    lon.attributes["units"] = lat.attributes["units"] = "degrees"s;
    for (const LonLat<double>& place : cloud->places()) {
      lon.table.push_back(place.lon);
      lat.table.push_back(place.lat);
    }
  }
  const bool is_sphere = sphere_radius(recipe.mesh).has_value();
  std::vector<Component> axes = {{is_sphere ? "lon" : "x", 0}, {is_sphere ? "lat" : "y", 0}};
  axes.resize(static_cast<std::size_t>(dimension(recipe.mesh)));
  Object coordinates = dataset({&recipe}, axes, real_number(field.is_single), field.coordinates);
  coordinates.attributes["units"] = is_sphere ? "degrees"s : info.length_units;
  document.objects[path + "/coordinates"] = std::move(coordinates);
}

void add_levels(Document& document, const std::string& path, const Site& site,
                const StateInfo& info) {
  const VerticalRecipe& recipe = *site.vertical;
  const Attributes lengths = {{"units", info.length_units}};
  Attributes& attributes = document.objects[path].attributes;
  attributes = {{"periodic", Index{recipe.levels.is_periodic() ? 1 : 0}},
                {"depth", recipe.inverse_radius > 0 ? "deep"s : "shallow"s},
                {"inverse_radius", recipe.inverse_radius}};
  document.objects[path + "/z_faces"] = {lengths, recipe.levels.faces()};

  const std::vector<double> table = level_table(recipe);
  const auto row = [&](Staggering staggering, int number) {
    const double* const first = &table[level_table_index(recipe.levels, staggering, number, 0)];
    return std::vector<double>(first, first + recipe.count(staggering));
  };
  document.objects[path + "/z_centres"] = {lengths, row(Staggering::centres, LevelRow::height)};
  if (site.is_masked()) document.objects[path + "/mask"] = mask_dataset(site);
  if (!recipe.terrain) return;
  Object terrain = column_dataset(site, hdf5::Number::real64, recipe.terrain->surface);
  terrain.attributes.insert({{"units", info.length_units},
                             {"flat_above", recipe.terrain->flat_above},
                             {"decay_scale", recipe.terrain->decay_scale}});
  document.objects[path + "/terrain"] = std::move(terrain);
  for (const Staggering staggering : {Staggering::centres, Staggering::faces}) {
    document.objects[path + "/share_" + name_of(staggering)] = {
        {{"meaning",
          concatenate("height = z_", name_of(staggering), " + share * (terrain - z_faces[0])")}},
        row(staggering, LevelRow::height_per_rise)};
  }
}

class GnomonWriter {
 public:
  GnomonWriter(Document& document, const StateInfo& info) : m_document(document), m_info(info) {}

  void add_field(const FieldToWrite& field) {
    Object object = placed(field);
    if (const auto units = m_info.units.find(field.name); units != m_info.units.end()) {
      object.attributes["units"] = units->second;
    }
    if (field.walls) {
      std::vector<std::string> rules;
      for (const auto& [rule, values] : *field.walls) {
        if (values)
          m_document.objects["/walls/" + field.name + '/' + wall_name(rules.size())] =
              placed(*values);
        rules.emplace_back(name_of(rule));
      }
      object.attributes["walls"] = join_names(rules);
    }
    m_document.objects[(field.is_for_restart ? "/restart/" : "/fields/") + field.name] =
        std::move(object);
  }

 private:
  // Its dataset, once the document has its space.
  Object placed(const FieldToWrite& field) {
    const Site& site = field.site;
    Object object = dataset(site, field.components, real_number(field.is_single), field.values);
    const auto [space_number, is_new_space] = m_numbers.horizontal(site);
    const std::string space = numbered("/space", space_number);
    if (is_new_space) add_space(m_document, space, field, m_info);
    object.attributes["space"] = space;
    if (site.vertical != nullptr) {
      const auto [levels_number, are_new_levels] = m_numbers.vertical(site);
      const std::string levels = numbered("/levels", levels_number);
      if (are_new_levels) add_levels(m_document, levels, site, m_info);
      object.attributes.insert(
          {{"levels", levels}, {"staggering", std::string(name_of(site.staggering))}});
      if (site.level >= 0) object.attributes["level"] = Index{site.level};
    } else if (site.is_masked()) {
      const std::string mask = numbered("/mask", m_numbers.mask(site).first);
      m_document.objects[mask] = mask_dataset(site);
      object.attributes["mask"] = mask;
    }
    return object;
  }

  Document& m_document;
  const StateInfo& m_info;
  SpaceNumbers m_numbers;
};

}  // namespace

Document gnomon_document(const std::vector<FieldToWrite>& fields, const StateInfo& info) {
  Document document;
  document.objects["/"].attributes = {{"format", std::string(gnomon_format_name)},
                                      {"format_version", gnomon_format_version}};
  add_info(document, info);
  GnomonWriter writer(document, info);
  for (const FieldToWrite& field : fields) writer.add_field(field);
  return document;
}

}  // namespace gnomon::detail
