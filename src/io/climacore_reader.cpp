// The catalog of a file that ClimaCore 0.10 to 0.15 wrote. Its objects refer to each other by name.
#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "formats.hpp"
#include "julia_type.hpp"

namespace gnomon::detail {
namespace {

using hdf5::Node;

// A field's place, with what its arrays need besides.
struct FieldPlace {
  StoredSite site;
  RowOrder order = {true};
};

// ClimaCore names the fastest axis first.
std::string axes_of(const Node& dataset) {
  const std::string layout = dataset.text(dataset.has("data_layout") ? "data_layout" : "type");
  return layout == "DataF" ? "F" : std::string(layout.rbegin(), layout.rend());
}

Recipe one_point() { return {Interval::points(1), Quadrature::gauss(1), AreaCorrection::none}; }

class ClimaCoreReader {
 public:
  ClimaCoreReader(const Node& file, Catalog& catalog, bool lists_by_column)
      : m_file(file), m_catalog(catalog), m_lists_by_column(lists_by_column) {}

  // The members of the state vector, Y, go by their bare names.
  void add_fields(const Node& group, const std::string& folder, const std::string& prefix,
                  int depth) {
    for (const std::string& child : group.children()) {
      if (depth == 0 && child == "_z_surface") continue;
      if (depth > 16 || ++m_visited > 100000) group.fail_because("its groups of fields never end");
      const Node node = group.open(child);
      const std::string name = joined(prefix, child), path = concatenate(folder, '/', child);
      if (!node.is_group()) {
        if (node.text_or("type", "") == "Field") add_field(node, name, path);
        continue;
      }
      const bool is_bare = depth == 0 && child == "Y" && !shares_a_name(group, node);
      add_fields(node, path, is_bare ? "" : name, depth + 1);
    }
  }

 private:
  static bool shares_a_name(const Node& a, const Node& b) {
    const std::vector<std::string> names = b.children();
    return std::any_of(names.begin(), names.end(),
                       [&](const std::string& name) { return name != "Y" && a.has_child(name); });
  }

  [[noreturn]] void refuse(const std::string& what) const {
    throw UnsupportedFile(concatenate("\"", m_catalog.path, "\" is a ClimaCore file with ", what,
                                      ", which Gnomon does not have."));
  }

  /// The enumerator that has this name. `what` stands before a name that none has.
  template <class Choice, std::size_t N>
  Choice named(const char* const (&names)[N], const std::string& name, const char* what) const {
    const auto* const found = std::find(names, names + N, name);
    if (found == names + N) refuse(what + name);
    return static_cast<Choice>(found - names);
  }

  Node referred(const Node& from, const std::string& attribute, const std::string& group) const {
    return m_file.open(group + '/' + from.text(attribute));
  }

  ValueType value_type(const std::string& text, std::size_t components,
                       const std::string& name) const {
    try {
      return parse_julia_type(text, components);
    } catch (const UnsupportedFile& error) {
      throw UnsupportedFile(
          concatenate('"', name, "\" in \"", m_catalog.path, "\": ", error.what()));
    }
  }

  void add_field(const Node& dataset, const std::string& name, const std::string& path) {
    FieldPlace place = dataset.has("grid")    ? grid("grids", dataset.text("grid"), 0)
                       : dataset.has("space") ? grid("spaces", dataset.text("space"), 0)
                                              : FieldPlace{{one_point()}};
    if (place.site.level < 0 && dataset.text_or("staggering", "") == "CellFace")
      place.site.staggering = Staggering::faces;
    const std::string axes = axes_of(dataset);
    const hdf5::Shape shape = dataset.shape();
    const std::size_t components = axes.find('F') < shape.size() ? shape[axes.find('F')] : 0;
    m_catalog.count_components(components);
    const StoredArray array(dataset, '"' + name + '"', axes, place.site.horizontal, components,
                            place.site.level_count(), place.order);
    const std::string type =
        dataset.text(dataset.has("field_eltype") ? "field_eltype" : "value_type");
    const StoredField field{place.site, value_type(type, components, name), array, path};
    if (!m_catalog.fields.emplace(name, field).second) {
      refuse("two fields named \"" + name + '"');
    }
    if (dataset.has("local_units")) m_catalog.info.units[name] = dataset.text("local_units");
  }

  // Version 0.10 keeps "spaces" where later ones keep "grids".
  FieldPlace grid(const std::string& kind, const std::string& name, int depth) {
    const std::string path = kind + '/' + name;
    if (const auto known = m_places.find(path); known != m_places.end()) return known->second;
    if (depth > 4) m_file.fail_because(path + " is built on itself");
    const Node group = m_file.open(path);
    const auto inner = [&](const std::string& attribute) {
      return grid(kind, group.text(attribute), depth + 1);
    };
    const std::string type = group.text("type");
    FieldPlace place{{one_point()}};
    if (type.rfind("SpectralElement", 0) == 0) {
      place = spectral(group);
    } else if (type.rfind("FiniteDifference", 0) == 0) {
      place.site.vertical = std::make_shared<StoredLevels>(
          StoredLevels{levels(referred(group, "topology", "topologies"))});
    } else if (type == "LevelGrid") {
      place = inner("full_grid");
      const bool on_faces = group.has("level_half");
      place.site.staggering = on_faces ? Staggering::faces : Staggering::centres;
      place.site.choose_level(on_faces ? group.integer("level_half")
                                       : std::max<Index>(group.integer("level"), 0) - 1);
    } else if (type.rfind("ExtrudedFiniteDifference", 0) != 0) {
      refuse("a " + type);
    } else if (group.has("center_space")) {
      place = inner("center_space");
      place.site.staggering = Staggering::faces;
    } else if (group.has("vertical_topology")) {
      place = extruded(group, inner("horizontal_space"),
                       levels(referred(group, "vertical_topology", "topologies")));
    } else {
      const FieldPlace column = inner("vertical_grid");
      if (!column.site.vertical)
        group.fail_because("the vertical grid of " + path + " has no levels");
      place = extruded(group, inner("horizontal_grid"), column.site.vertical->levels);
    }
    return m_places.emplace(path, place).first->second;
  }

  FieldPlace spectral(const Node& group) const {
    const auto rule = named<Quadrature::Kind>(climacore_quadratures, group.text("quadrature_type"),
                                              "the quadrature ");
    const auto nq =
        static_cast<int>(std::clamp<Index>(group.integer("quadrature_num_points"), -1, 1 << 20));
    const Node topology = referred(group, "topology", "topologies");
    const Recipe recipe{
        mesh(referred(topology, "mesh", "meshes")), Quadrature(rule, nq),
        group.text_or("bubble", "") == "true" ? AreaCorrection::bubble : AreaCorrection::none};
    // A member at a time: GCC 12 destroys a nested aggregate twice if a later member throws.
    FieldPlace place{{recipe}};
    if (topology.has_child("elemorder"))
      place.order = listed_order(topology.open("elemorder"), recipe.mesh);
    if (group.has("grid_mask")) {
      // A run on several ranks puts it one group deeper.
      const Node mask = m_file.open("grid_mask/IJHMask");
      const Node active = mask.open(mask.has_child("data") ? "data/is_active" : "is_active");
      place.site.mask = std::make_shared<const StoredArray>(active, "the mask", axes_of(active),
                                                            recipe, 1, 1, place.order);
    }
    return place;
  }

  FieldPlace extruded(const Node& group, FieldPlace place, const Levels& vertical) const {
    const Recipe& horizontal = place.site.horizontal;
    const auto columns = [&](const Node& dataset, const char* label) {
      return StoredArray(dataset, label, axes_of(dataset), horizontal, 1, 1, place.order);
    };
    VerticalRecipe recipe{vertical};
    recipe.add(horizontal,
               group.has("deep") && group.integer("deep") != 0 ? Depth::deep : Depth::shallow);
    StoredLevels stored{vertical, recipe.inverse_radius};
    const std::string adaption = group.text_or("hypsography_type", "Flat");
    if (adaption != "Flat") {
      if (adaption != "LinearAdaption" && adaption != "SLEVEAdaption") refuse("a " + adaption);
      if (vertical.bottom() != 0)
        refuse("terrain that fades from the height 0 over levels that start elsewhere");
      stored.terrain = columns(referred(group, "hypsography_surface", "fields"), "the terrain");
      if (adaption == "SLEVEAdaption") {
        stored.flat_above = group.real("hypsography_ηₕ");
        stored.decay_scale = group.real("hypsography_s");
      }
    }
    place.site.vertical = std::make_shared<StoredLevels>(std::move(stored));
    return place;
  }

  AnyMesh mesh(const Node& group) const {
    const std::string type = group.text("type");
    if (type == "IntervalMesh") return interval(group);
    if (type == "RectilinearMesh") {
      return Rectangle(interval(referred(group, "intervalmesh1", "meshes")),
                       interval(referred(group, "intervalmesh2", "meshes")));
    }
    const auto panels = named<PanelMap>(climacore_spheres, type, "a ");
    ElementMap map = ElementMap::normalized_bilinear;
    if (group.text("localelementmap") != "NormalizedBilinearMap") {
      if (panels == PanelMap::conformal)
        refuse("the IntrinsicMap of a ConformalCubedSphere, singular at the cube's corners");
      map = panels == PanelMap::equidistant ? ElementMap::equidistant : ElementMap::equiangular;
    }
    return CubedSphere(referred(group, "domain", "domains").real("radius"), group.integer("ne"),
                       panels, map);
  }

  // Its faces may be stretched. HDF5 has no checksum for boundary_names, so that is a last resort.
  Interval span(const Node& group, bool with_names) const {
    const Node domain = referred(group, "domain", "domains");
    const double start = domain.real("coord_min"), end = domain.real("coord_max");
    const Index elements = group.integer("nelements");
    if (!domain.has("boundary_names")) return Interval::periodic(start, end, elements);
    if (!with_names) return {start, end, elements};
    if (domain.has("start_side"))
      return {start, end, elements, domain.text("start_side"), domain.text("end_side")};
    const std::vector<std::string> sides = domain.texts("boundary_names");
    return {start, end, elements, sides.front(), sides.back()};
  }

  Interval interval(const Node& group) const {
    Interval line = span(group, true);
    if (!group.has("faces")) return line;
    std::vector<double> edges = group.reals("faces");
    if (static_cast<Index>(edges.size()) != line.element_count() + 1)
      fail("It has ", edges.size(), " faces for ", line.element_count(), " elements.");
    if (line.is_periodic()) return Interval::periodic(std::move(edges));
    const std::vector<std::string> sides = line.sides("", "");
    return Interval::from_edges(std::move(edges), sides[0], sides[1]);
  }

  Levels levels(const Node& topology) const {
    const Node group = referred(topology, "mesh", "meshes");
    const Interval line = span(group, false);
    const auto cells = static_cast<int>(line.element_count());
    const Levels found = group.has("faces") ? Levels::from_faces(group.reals("faces"))
                                            : Levels(line.start(), line.end(), cells);
    if (found.cell_count() != cells)
      fail("It has ", found.faces().size(), " faces for ", cells, " cells.");
    return line.is_periodic() ? found.periodic() : found;
  }

  // Each row's column, row and panel, from 1.
  RowOrder listed_order(const Node& dataset, const AnyMesh& any) const {
    std::vector<Index> extents = {element_count(any)};
    if (const auto* sphere = std::get_if<CubedSphere>(&any))
      extents = {sphere->panel_size(), sphere->panel_size(), 6};
    if (const auto* plane = std::get_if<Rectangle>(&any))
      extents = {plane->x().element_count(), plane->y().element_count()};
    const std::size_t width = extents.size(), axis = m_lists_by_column ? 1 : 0;
    hdf5::Shape shape = {width, width};
    shape[axis] = static_cast<hsize_t>(element_count(any));
    if (dataset.shape() != shape)
      dataset.fail_because("the size of elemorder does not fit its mesh");
    return {true, [=](Index first, Index count) {
              const auto rows = static_cast<std::size_t>(count);
              std::vector<Index> table(rows * width), numbers(rows);
              dataset.read({axis, first, count}, hdf5::Number::integer, table.data());
              for (std::size_t row = 0; row < rows; ++row) {
                for (std::size_t k = width; k-- > 0 && numbers[row] >= 0;) {
                  const Index index = table[axis == 0 ? row * width + k : k * rows + row];
                  numbers[row] =
                      index < 1 || index > extents[k] ? -1 : numbers[row] * extents[k] + index - 1;
                }
              }
              return numbers;
            }};
  }

  const Node& m_file;
  Catalog& m_catalog;
  bool m_lists_by_column;
  int m_visited = 0;
  std::map<std::string, FieldPlace> m_places;
};

}  // namespace

Catalog read_climacore(const Node& file, const std::string& path) {
  const std::string written_by = file.text(climacore_marker);
  std::vector<long> release;
  for (const std::string& part : split(written_by, '.'))
    release.push_back(std::strtol(part.c_str(), nullptr, 10));
  Catalog catalog{path, FileFormat::climacore, "ClimaCore " + written_by, read_info(file)};
  try {
    ClimaCoreReader reader(file, catalog, release < std::vector<long>{0, 10, 9});
    if (file.has_child("fields"))
      built_from(path, [&] { reader.add_fields(file.open("fields"), "/fields", "", 0); });
  } catch (const Error& error) {
    if (release < std::vector<long>{0, 16}) throw;
    throw UnsupportedFile(
        concatenate("\"", path, "\" is from ClimaCore ", written_by,
                    ", which is newer than the 0.15 that this Gnomon knows: ", error.what()));
  }
  return catalog;
}

}  // namespace gnomon::detail
