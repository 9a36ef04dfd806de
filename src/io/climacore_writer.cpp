// Fields and their spaces as a document in the layout of ClimaCore 0.14, which 0.15 reads too.
#include <algorithm>
#include <cctype>

#include "formats.hpp"
#include "frames.hpp"
#include "julia_type.hpp"

namespace gnomon::detail {
namespace {

using namespace std::string_literals;

SpreadArray array_on(const Site& site, std::size_t components, hdf5::Number number,
                     std::function<HostBytes()> values) {
  const Recipe& horizontal = *site.horizontal;
  hdf5::Shape shape = {components};
  if (!is_independent_points(horizontal.mesh)) {
    shape.insert(shape.begin(), static_cast<hsize_t>(element_count(horizontal.mesh)));
    shape.insert(shape.end(), static_cast<std::size_t>(dimension(horizontal.mesh)),
                 static_cast<hsize_t>(horizontal.ni()));
  }
  if (site.has_levels()) shape.push_back(static_cast<hsize_t>(site.level_count()));
  return {&horizontal, shape, number, std::move(values)};
}

std::string layout_of(const Site& site) {
  if (is_independent_points(site.horizontal->mesh)) return "VF";
  return (site.has_levels() ? "V"s : ""s) +
         (dimension(site.horizontal->mesh) == 2 ? "IJFH" : "IFH");
}

template <class T>
std::vector<double> as_doubles(const HostBytes& bytes, std::size_t count) {
  const auto* const values = reinterpret_cast<const T*>(bytes.data);
  return {values, values + count};
}

// Builds the objects for fields of one precision, which a grid's numbers must share.
class Builder {
 public:
  Builder(Document& document, bool is_single, std::string suffix)
      : m_document(document), m_is_single(is_single), m_suffix(std::move(suffix)) {}

  void add_field(const FieldToWrite& field, const StateInfo& info) {
    const Site& site = field.site;
    if (site.lattice() != nullptr) {
      fail("ClimaCore's format cannot hold \"", field.name,
           "\", which is on a rectilinear grid. Use Gnomon's.");
    }
    if (std::holds_alternative<PointCloud>(site.horizontal->mesh)) {
      fail("ClimaCore's format cannot hold \"", field.name,
           "\", which is on a cloud of points. Use Gnomon's.");
    }
    if (is_independent_points(site.horizontal->mesh) &&
        (!site.has_levels() || element_count(site.horizontal->mesh) > 1)) {
      fail("ClimaCore's format cannot hold \"", field.name,
           "\", which is on independent points or on ", "several columns. Use Gnomon's.");
    }
    const ValueType own = ValueType::with_frames("write_state", field.name, field.components);
    ValueType theirs = in_frame(Frame::covariant, site, own);
    theirs.is_climacores = true;
    for (std::size_t k = 0; k < own.leaves.size(); ++k) {
      const std::vector<AxisSet>& indices = own.leaves[k].indices;
      const bool is_local_vector = indices.size() == 1 && indices[0].frame == Frame::local;
      if (!is_local_vector || !field.climacore_path.empty()) theirs.leaves[k] = own.leaves[k];
    }
    const auto values = [&field, own, theirs] {
      const auto count =
          static_cast<std::size_t>(field.site.horizontal->part().count() *
                                   field.site.horizontal->nodes() * field.site.level_count()) *
          own.size();
      std::vector<double> wide =
          (field.is_single ? as_doubles<float> : as_doubles<double>)(field.values(), count);
      change_frames(field.site, own, theirs, wide);
      return bytes_as(real_number(field.is_single), std::move(wide));
    };
    const std::string path =
        field.climacore_path.empty() ? "/fields/Y/" + field.name : field.climacore_path;
    for (std::size_t end = path.rfind('/'); end > "/fields"s.size();
         end = path.rfind('/', end - 1)) {
      m_document.objects[path.substr(0, end)].attributes["type"] = "FieldVector"s;
    }
    Attributes& attributes =
        add_dataset(path, site, grid(site), julia_type(theirs, real_name()), own.size(), values);
    if (const auto units = info.units.find(field.name); units != info.units.end()) {
      attributes["local_units"] = units->second;
    }
  }

 private:
  std::string real_name() const { return m_is_single ? "Float32" : "Float64"; }
  hdf5::Attribute real(double value) const {
    return m_is_single ? hdf5::Attribute(static_cast<float>(value)) : hdf5::Attribute(value);
  }
  std::string name(const std::string& stem, std::size_t number) const {
    return numbered(stem, number) + m_suffix;
  }

  // Returns the name, for others to refer to.
  std::string add(const std::string& group, const std::string& name, Attributes attributes) {
    m_document.objects['/' + group + '/' + name].attributes = std::move(attributes);
    return name;
  }

  // ClimaShallowWater.jl's scripts use that version. Later ones prefer their own attributes.
  void add_for_version_0_10(Attributes& field, const std::string& grid_name,
                            const std::string& type) {
    Attributes space = m_document.objects.at("/grids/" + grid_name).attributes;
    space["type"] =
        space.count("bubble") > 0 ? "SpectralElementSpace2D"s : "SpectralElementSpace1D"s;
    field.insert({{"space", add("spaces", grid_name, space)}, {"value_type", type}});
  }

  Attributes& add_dataset(const std::string& path, const Site& site, const std::string& grid_name,
                          const std::string& type, std::size_t components,
                          std::function<HostBytes()> values) {
    Object& object = m_document.objects[path];
    object.array = array_on(site, components, real_number(m_is_single), std::move(values));
    object.attributes = {{"type", "Field"s},
                         {"grid", grid_name},
                         {"data_layout", layout_of(site)},
                         {"field_eltype", type}};
    if (site.vertical == nullptr) add_for_version_0_10(object.attributes, grid_name, type);
    if (site.has_levels()) {
      object.attributes["staggering"] =
          site.staggering == Staggering::faces ? "CellFace"s : "CellCenter"s;
    }
    return object.attributes;
  }

  std::string interval(const std::string& axis, std::size_t number, const Interval& line,
                       const std::vector<std::string>& sides, std::vector<double> faces = {}) {
    if (line.is_stretched()) faces = line.edges();
    const auto merge = [](double a, double b) {
      return static_cast<float>(a) == static_cast<float>(b);
    };
    if (m_is_single && std::adjacent_find(faces.begin(), faces.end(), merge) != faces.end()) {
      fail("ClimaCore's format holds a mesh in its fields' precision, in which two faces along ",
           axis, " are the same. Use Gnomon's.");
    }
    const std::string own = name(axis + "-interval", number);
    Attributes domain = {
        {"type", "IntervalDomain"s},
        {"coord_type", concatenate(static_cast<char>(std::toupper(axis[0])), "Point")},
        {"coord_min", real(line.start())},
        {"coord_max", real(line.end())}};
    if (!sides[0].empty())
      domain.insert({{"boundary_names", sides}, {"start_side", sides[0]}, {"end_side", sides[1]}});
    Attributes mesh = {{"type", "IntervalMesh"s},
                       {"domain", add("domains", own, domain)},
                       {"nelements", line.element_count()},
                       {"reverse_mode", false},
                       {"faces_type", faces.empty() ? "Range"s : "Array"s},
                       {"stretch_type", faces.empty() ? "Uniform"s : "UnknownStretch"s}};
    if (!faces.empty()) {
      mesh["faces"] = m_is_single ? hdf5::Attribute(std::vector<float>(faces.begin(), faces.end()))
                                  : hdf5::Attribute(faces);
    }
    return add("meshes", own, mesh);
  }

  std::string topology(const AnyMesh& any, std::size_t number) {
    const std::vector<std::string> sides = side_names(any);
    if (const auto* line = std::get_if<Interval>(&any)) {
      const std::string mesh = interval("x", number, *line, sides);
      return add("topologies", mesh, {{"type", "IntervalTopology"s}, {"mesh", mesh}});
    }
    std::string mesh;
    if (const auto* plane = std::get_if<Rectangle>(&any)) {
      mesh = add("meshes", name("rectilinear", number),
                 {{"type", "RectilinearMesh"s},
                  {"intervalmesh1", interval("x", number, plane->x(), {sides[0], sides[1]})},
                  {"intervalmesh2", interval("y", number, plane->y(), {sides[2], sides[3]})}});
    } else {
      const auto& sphere = std::get<CubedSphere>(any);
      const bool is_bilinear = sphere.element_map() == ElementMap::normalized_bilinear;
      mesh = add("meshes", name("cubedsphere", number),
                 {{"type", std::string(climacore_spheres[static_cast<int>(sphere.panel_map())])},
                  {"ne", sphere.panel_size()},
                  {"localelementmap", is_bilinear ? "NormalizedBilinearMap"s : "IntrinsicMap"s},
                  {"domain", add("domains", name("sphere", number),
                                 {{"type", "SphereDomain"s}, {"radius", real(sphere.radius())}})}});
    }
    return add("topologies", name("2d", number), {{"type", "Topology2D"s}, {"mesh", mesh}});
  }

  std::string horizontal_grid(const Site& site) {
    const Recipe& recipe = *site.horizontal;
    const std::size_t number = m_numbers.horizontal(site).first;
    const bool is_surface = dimension(recipe.mesh) == 2;
    Attributes grid = {
        {"type", is_surface ? "SpectralElementGrid2D"s : "SpectralElementGrid1D"s},
        {"quadrature_type",
         std::string(climacore_quadratures[static_cast<int>(recipe.quadrature.kind())])},
        {"quadrature_num_points", Index{recipe.ni()}},
        {"topology", topology(recipe.mesh, number)}};
    if (is_surface)
      grid["bubble"] = recipe.correction == AreaCorrection::bubble ? "true"s : "false"s;
    if (!site.is_masked()) return add("grids", name("horizontal_grid", number), grid);

    const ColumnValues& active = site.mask->active;
    Object& mask = m_document.objects["/grid_mask/IJHMask/is_active"];
    const auto [mask_number, is_new] = m_numbers.mask(site);
    if (!is_surface || mask_number > 0 || (is_new && mask.array)) {
      fail(
          "ClimaCore's format holds one mask, on a horizontal space of two dimensions. Use "
          "Gnomon's.");
    }
    mask = {{{"type", "IJFH"s}, {"data_eltype", "Bool"s}},
            {},
            array_on({&recipe}, 1, hdf5::Number::flag,
                     [&active] { return bytes_as(hdf5::Number::flag, active.values); })};
    grid["grid_mask"] = "IJHMask"s;
    return add("grids", name("masked_horizontal_grid", number), grid);
  }

  std::string vertical_grid(const Levels& levels, std::size_t number) {
    const std::vector<std::string> sides = {levels.is_periodic() ? "" : "bottom", "top"};
    const std::string mesh =
        interval("z", number, Interval(levels.bottom(), levels.top(), levels.cell_count()), sides,
                 levels.faces());
    return add(
        "grids", mesh,
        {{"type", "FiniteDifferenceGrid"s},
         {"topology", add("topologies", mesh, {{"type", "IntervalTopology"s}, {"mesh", mesh}})}});
  }

  void add_extruded_grid(const Site& site, std::size_t number, const std::string& own) {
    const VerticalRecipe& recipe = *site.vertical;
    const std::string below = horizontal_grid(site);
    Attributes grid = {{"type", "ExtrudedFiniteDifferenceGrid"s},
                       {"horizontal_grid", below},
                       {"vertical_grid", vertical_grid(recipe.levels, number)},
                       {"deep", recipe.inverse_radius > 0}};
    if (recipe.terrain) {
      if (recipe.levels.bottom() != 0) {
        fail("ClimaCore's format holds terrain only over levels that start at 0. Use Gnomon's.");
      }
      const Terrain& terrain = *recipe.terrain;
      const bool is_sleve = terrain.decay_scale > 0;
      grid["hypsography_type"] = is_sleve ? "SLEVEAdaption"s : "LinearAdaption"s;
      grid["hypsography_surface"] = "_z_surface/" + own;
      if (is_sleve)
        grid.insert({{"hypsography_ηₕ", real(terrain.flat_above)},
                     {"hypsography_s", real(terrain.decay_scale)}});
      add_dataset("/fields/_z_surface/" + own, {site.horizontal}, below,
                  "ClimaCore.Geometry.ZPoint{" + real_name() + "}", 1,
                  [&terrain, kind = real_number(m_is_single)] {
                    return bytes_as(kind, terrain.surface.values);
                  });
    }
    add("grids", own, grid);
  }

  std::string grid(const Site& site) {
    if (site.vertical == nullptr) return horizontal_grid(site);
    const auto [number, is_new] = m_numbers.vertical(site);
    if (is_independent_points(site.horizontal->mesh))
      return vertical_grid(site.vertical->levels, number);
    std::string full = name("extruded_finite_difference_grid", number);
    if (is_new) add_extruded_grid(site, number, full);
    if (site.has_levels()) return full;
    const bool on_faces = site.staggering == Staggering::faces;
    const Index level = on_faces ? site.level : site.level + 1;
    return add(
        "grids", concatenate(full, ": level ", level, on_faces ? " + half" : ""),
        {{"type", "LevelGrid"s}, {"full_grid", full}, {on_faces ? "level_half" : "level", level}});
  }

  Document& m_document;
  bool m_is_single;
  std::string m_suffix;
  SpaceNumbers m_numbers;
};

}  // namespace

Document climacore_document(const std::vector<FieldToWrite>& fields, const StateInfo& info) {
  Document document{{}, true};
  document.objects["/"].attributes[climacore_marker] = "0.14.55"s;
  add_info(document, info);
  const bool is_single = fields.front().is_single;
  Builder first(document, is_single, ""),
      other(document, !is_single, is_single ? "_Float64" : "_Float32");
  for (const FieldToWrite& field : fields)
    (field.is_single == is_single ? first : other).add_field(field, info);
  return document;
}

}  // namespace gnomon::detail
