// The catalog of a file in Gnomon's format.
#include <algorithm>
#include <cmath>
#include <gnomon/core/runtime.hpp>

#include "formats.hpp"
#include "recipe_attributes.hpp"

namespace gnomon::detail {
namespace {

using hdf5::Node;

ValueType value_type_of(const Node& dataset, const std::string& name) {
  const std::vector<std::string> names = split(dataset.text("components"), ','),
                                 kinds = split(dataset.text("kinds"), ',');
  std::vector<Component> components;
  for (std::size_t k = 0; k < std::min(names.size(), kinds.size()); ++k) {
    const auto* const kind =
        std::find(std::begin(component_kinds), std::end(component_kinds), kinds[k]);
    if (kind != std::end(component_kinds))
      components.push_back({names[k], static_cast<int>(kind - component_kinds)});
  }
  if (components.size() != std::max(names.size(), kinds.size())) {
    dataset.fail_because("the kinds of \"" + name +
                         "\" do not say scalar, vector or tensor for each component");
  }
  const std::optional<ValueType> type = ValueType::of(components);
  if (!type) dataset.fail_because("the components of \"" + name + "\" are not those of any value");
  return *type;
}

class GnomonReader {
 public:
  GnomonReader(const Node& file, Catalog& catalog) : m_file(file), m_catalog(catalog) {}

  void add_field(const Node& dataset, const std::string& name, bool is_for_restart) {
    StoredField field = placed(dataset, name);
    field.is_for_restart = is_for_restart;
    if (dataset.has("walls")) field.walls = walls(field, name);
    if (!m_catalog.fields.emplace(name, std::move(field)).second) {
      dataset.fail_because("two of its fields are named \"" + name + '"');
    }
    if (dataset.has("units")) m_catalog.info.units[name] = dataset.text("units");
  }

 private:
  StoredField placed(const Node& dataset, const std::string& name) {
    const std::string space = dataset.text("space");
    StoredSite site{horizontal(space)};
    if (dataset.has("levels")) {
      site.vertical = vertical(dataset.text("levels"), space);
      if (m_file.open(dataset.text("levels")).has_child("mask"))
        site.mask = mask(dataset.text("levels") + "/mask", space);
      const bool on_faces = dataset.text("staggering") == name_of(Staggering::faces);
      site.staggering = on_faces ? Staggering::faces : Staggering::centres;
      if (dataset.has("level")) site.choose_level(dataset.integer("level"));
    } else if (dataset.has("mask")) {
      site.mask = mask(dataset.text("mask"), space);
    }
    const ValueType type = value_type_of(dataset, name);
    m_catalog.count_components(type.size());
    const StoredArray array(dataset, '"' + name + '"',
                            site.vertical && site.level < 0 ? "HFJIV" : "HFJI", site.horizontal,
                            type.size(), site.level_count());
    return {site, type, array};
  }

  WallsInFile<StoredField> walls(const StoredField& field, const std::string& name) {
    const Node& dataset = field.array.dataset;
    const auto refuse = [&] {
      dataset.fail_because("the walls of \"" + name + "\" do not fit it");
    };
    const std::vector<std::string> rules = split(dataset.text("walls"), ',');
    const auto* const lattice = std::get_if<Lattice>(&field.site.horizontal.mesh);
    WallsInFile<StoredField>::value_type all;
    if (lattice == nullptr || rules.size() != all.size()) refuse();
    for (std::size_t wall = 0; wall < all.size(); ++wall) {
      const auto* const found =
          std::find(std::begin(rule_names), std::end(rule_names), rules[wall]);
      if (found == std::end(rule_names)) refuse();
      const auto rule = all[wall].rule = static_cast<WallRule>(found - rule_names);
      if (rule == WallRule::none) continue;
      const auto direction = static_cast<int>(wall / 2);
      if (!has_walls(*lattice, direction)) refuse();
      if (rule == WallRule::unknown || rule == WallRule::unknown_flux) continue;
      if (rule != WallRule::value && !needs_conditions(*lattice, direction)) refuse();
      const std::string path = name + '/' + wall_name(wall);
      StoredField values = placed(m_file.open("walls/" + path), path);
      Lattice::Places places = lattice->places();
      places[wall / 2] = Place::reduced;
      const Lattice surface = lattice->at(places);
      if (!(values.site.horizontal.mesh == AnyMesh(surface)) ||
          values.array.component_size != static_cast<std::size_t>(surface.count(dir::z)) ||
          values.type.names() != field.type.names()) {
        refuse();
      }
      all[wall].values = std::make_shared<const StoredField>(std::move(values));
    }
    return all;
  }

  const Recipe& horizontal(const std::string& path) {
    if (m_spaces.count(path) == 0) {
      const Node group = m_file.open(path);
      const Recipe recipe = read_recipe(group);
      m_catalog.coordinates.emplace_back(
          recipe, StoredArray(group.open("coordinates"), path + "/coordinates", "HFJI", recipe,
                              static_cast<std::size_t>(dimension(recipe.mesh)), 1));
      m_spaces.emplace(path, recipe);
    }
    return m_spaces.at(path);
  }

  StoredArray columns(const std::string& path, const std::string& space) {
    return {m_file.open(path), path, "HFJI", horizontal(space), 1, 1};
  }

  std::shared_ptr<const StoredArray> mask(const std::string& path, const std::string& space) {
    std::shared_ptr<const StoredArray>& known = m_masks[{path, space}];
    if (!known) known = std::make_shared<const StoredArray>(columns(path, space));
    return known;
  }

  std::shared_ptr<const StoredLevels> vertical(const std::string& path, const std::string& space) {
    std::shared_ptr<const StoredLevels>& known = m_levels[{path, space}];
    if (known) return known;
    const Node group = m_file.open(path);
    const Levels levels = Levels::from_faces(read_table(group.open("z_faces"), path + "/z_faces"));
    StoredLevels stored{group.integer("periodic") != 0 ? levels.periodic() : levels,
                        group.real("inverse_radius")};
    if (!(stored.inverse_radius >= 0) || std::isinf(stored.inverse_radius)) {
      fail("Its inverse radius is ", stored.inverse_radius, ".");
    }
    if (group.has_child("terrain")) {
      stored.terrain = columns(path + "/terrain", space);
      stored.flat_above = stored.terrain->dataset.real("flat_above");
      stored.decay_scale = stored.terrain->dataset.real("decay_scale");
    }
    for (const char* name : {"z_centres", "share_centres", "share_faces"}) {
      if (group.has_child(name)) m_catalog.tables.emplace_back(path + '/' + name, group.open(name));
    }
    return known = std::make_shared<const StoredLevels>(std::move(stored));
  }

  const Node& m_file;
  Catalog& m_catalog;
  std::map<std::string, Recipe> m_spaces;
  std::map<std::pair<std::string, std::string>, std::shared_ptr<const StoredLevels>> m_levels;
  std::map<std::pair<std::string, std::string>, std::shared_ptr<const StoredArray>> m_masks;
};

}  // namespace

Catalog read_gnomon(const Node& file, const std::string& path) {
  const Index found = file.integer("format_version");
  if (found < 1) file.fail_because(concatenate("its format version is ", found));
  if (found < oldest_format_version || found > gnomon_format_version) {
    throw UnsupportedFile(concatenate(
        "\"", path, "\" has format version ", found, ", but Gnomon ", version(), " reads versions ",
        oldest_format_version, " to ", gnomon_format_version, ". ",
        found > gnomon_format_version ? "Use a newer Gnomon."
                                      : "No release wrote that version. Run its case again, or "
                                        "convert it with Gnomon 0.1.0."));
  }
  Catalog catalog{path, FileFormat::gnomon, concatenate("Gnomon, format ", found), read_info(file)};
  GnomonReader reader(file, catalog);
  for (const bool is_for_restart : {false, true}) {
    if (is_for_restart && !file.has_child("restart")) continue;
    const Node fields = file.open(is_for_restart ? "restart" : "fields");
    for (const std::string& name : fields.children()) {
      built_from(path, [&] { reader.add_field(fields.open(name), name, is_for_restart); });
    }
  }
  return catalog;
}

}  // namespace gnomon::detail
