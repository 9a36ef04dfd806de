#include "recipe_attributes.hpp"

#include <algorithm>
#include <gnomon/core/error.hpp>
#include <gnomon/core/names.hpp>

#include "catalog.hpp"

namespace gnomon::detail {
namespace {

using Words = std::vector<std::string>;

enum class StoredMesh {
  interval,
  rectangle,
  rectilinear,
  points,
  point_cloud,
  // These have words of their own, so that a reader which knows only equal elements refuses them.
  stretched_interval,
  stretched_rectangle,
  // In the order of PanelMap. Each has a word of its own, so that a reader which knows only the
  // first refuses the others.
  cubed_sphere,
  equidistant_cubed_sphere,
  conformal_cubed_sphere,
};
constexpr int first_sphere = static_cast<int>(StoredMesh::cubed_sphere);

// Each in the order of its enumeration.
const Words meshes = {"interval",
                      "rectangle",
                      "rectilinear",
                      "points",
                      "point_cloud",
                      "stretched_interval",
                      "stretched_rectangle",
                      "cubed_sphere",
                      "equidistant_cubed_sphere",
                      "conformal_cubed_sphere"};
const Words topologies = {"bounded", "periodic", "flat"};
const Words places(std::begin(place_names), std::end(place_names));
const Words element_maps = {"normalized_bilinear", "equiangular", "equidistant"};
const Words quadratures = {"gauss_lobatto", "gauss", "uniform", "closed_uniform"};
const Words corrections = {"none", "bubble"};

template <class Choice>
const std::string& word(const Words& words, Choice choice) {
  return words[static_cast<std::size_t>(choice)];
}

template <class Choice>
Choice choice(const hdf5::Node& group, const std::string& name, const Words& words) {
  const std::string text = group.text(name);
  const auto found = std::find(words.begin(), words.end(), text);
  if (found == words.end())
    fail("Its ", name, " is \"", text, "\", not one of: ", join_names(words), ".");
  return static_cast<Choice>(found - words.begin());
}

void write_interval(Attributes& group, const std::string& axis, const Interval& interval,
                    const std::string& start_side, const std::string& end_side) {
  group[axis + "_start"] = interval.start();
  group[axis + "_end"] = interval.end();
  group[axis + "_elements"] = interval.element_count();
  group[axis + "_periodic"] = Index{interval.is_periodic() ? 1 : 0};
  group[axis + "_start_side"] = start_side;
  group[axis + "_end_side"] = end_side;
}

Interval read_interval(const hdf5::Node& group, const std::string& axis, bool is_stretched) {
  const double start = group.real(axis + "_start"), end = group.real(axis + "_end");
  const Index elements = group.integer(axis + "_elements");
  const bool is_periodic = group.integer(axis + "_periodic") != 0;
  const auto side = [&](const char* which) { return group.text(axis + which); };
  if (!is_stretched) {
    if (is_periodic) return Interval::periodic(start, end, elements);
    return {start, end, elements, side("_start_side"), side("_end_side")};
  }
  std::vector<double> edges = read_table(group.open(axis + "_edges"), axis + "_edges");
  Interval line =
      is_periodic ? Interval::periodic(std::move(edges))
                  : Interval::from_edges(std::move(edges), side("_start_side"), side("_end_side"));
  if (line.start() != start || line.end() != end || line.element_count() != elements)
    fail("Its ", axis, "_edges are not those of ", elements, " elements from ", start, " to ", end,
         ".");
  return line;
}

GridAxis read_axis(const hdf5::Node& group, const std::string& axis) {
  const auto topology = choice<GridAxis::Topology>(group, axis + "_topology", topologies);
  std::vector<double> faces = read_table(group.open(axis + "_faces"), axis + "_faces");
  if (topology == GridAxis::Topology::flat) return GridAxis::flat();
  return topology == GridAxis::Topology::bounded ? GridAxis::bounded(std::move(faces))
                                                 : GridAxis::periodic(std::move(faces));
}

Lattice read_lattice(const hdf5::Node& group) {
  const GridAxis x = read_axis(group, "x"), y = read_axis(group, "y"), z = read_axis(group, "z");
  const auto place = [&](const char* name) { return choice<Place>(group, name, places); };
  const Lattice::Places location = {place("x_place"), place("y_place"), place("z_place")};
  const Index halo = group.integer("halo");
  return {{x, y, z}, halo, location};
}

PointCloud read_cloud(const hdf5::Node& group) {
  const Index count = group.integer("points");
  const std::vector<double> lon = read_table(group.open("lon"), "lon", count),
                            lat = read_table(group.open("lat"), "lat", count);
  if (static_cast<Index>(std::min(lon.size(), lat.size())) != count)
    fail("It has ", lon.size(), " longitudes and ", lat.size(), " latitudes for ", count,
         " points.");
  std::vector<LonLat<double>> cloud(lon.size());
  for (std::size_t k = 0; k < cloud.size(); ++k) cloud[k] = {lon[k], lat[k]};
  return {group.real("radius"), std::move(cloud)};
}

AnyMesh read_mesh(const hdf5::Node& group) {
  switch (const auto kind = choice<StoredMesh>(group, "mesh", meshes)) {
    case StoredMesh::interval: return read_interval(group, "x", false);
    case StoredMesh::stretched_interval: return read_interval(group, "x", true);
    case StoredMesh::rectangle:
      return Rectangle(read_interval(group, "x", false), read_interval(group, "y", false));
    case StoredMesh::stretched_rectangle:
      return Rectangle(read_interval(group, "x", group.integer("x_stretched") != 0),
                       read_interval(group, "y", group.integer("y_stretched") != 0));
    case StoredMesh::rectilinear: return read_lattice(group);
    case StoredMesh::points: return Interval::points(group.integer("x_elements"));
    case StoredMesh::point_cloud: return read_cloud(group);
    default:
      return CubedSphere(group.real("radius"), group.integer("panel_size"),
                         static_cast<PanelMap>(static_cast<int>(kind) - first_sphere),
                         choice<ElementMap>(group, "element_map", element_maps));
  }
}

}  // namespace

Attributes recipe_attributes(const Recipe& recipe) {
  Attributes group;
  const Words sides = side_names(recipe.mesh);
  if (const auto* interval = std::get_if<Interval>(&recipe.mesh)) {
    write_interval(group, "x", *interval, sides[0], sides[1]);
    group["mesh"] = word(meshes, interval->is_points()      ? StoredMesh::points
                                 : interval->is_stretched() ? StoredMesh::stretched_interval
                                                            : StoredMesh::interval);
  } else if (const auto* rectangle = std::get_if<Rectangle>(&recipe.mesh)) {
    write_interval(group, "x", rectangle->x(), sides[0], sides[1]);
    write_interval(group, "y", rectangle->y(), sides[2], sides[3]);
    const bool along_x = rectangle->x().is_stretched(), along_y = rectangle->y().is_stretched();
    if (along_x || along_y)
      group.insert({{"x_stretched", Index{along_x}}, {"y_stretched", Index{along_y}}});
    group["mesh"] =
        word(meshes, along_x || along_y ? StoredMesh::stretched_rectangle : StoredMesh::rectangle);
  } else if (const auto* lattice = std::get_if<Lattice>(&recipe.mesh)) {
    for (int d = 0; d < 3; ++d) {
      const std::string axis = direction_names[d];
      group[axis + "_topology"] = word(topologies, lattice->axis(d).topology());
      group[axis + "_place"] = word(places, lattice->place(d));
      group[axis + "_points"] = Index{lattice->count(d)};
    }
    group["halo"] = Index{lattice->halo()};
    group["mesh"] = word(meshes, StoredMesh::rectilinear);
  } else if (const auto* cloud = std::get_if<PointCloud>(&recipe.mesh)) {
    group["radius"] = cloud->radius();
    group["points"] = cloud->element_count();
    group["mesh"] = word(meshes, StoredMesh::point_cloud);
  } else {
    const auto& sphere = std::get<CubedSphere>(recipe.mesh);
    group["radius"] = sphere.radius();
    group["panel_size"] = sphere.panel_size();
    group["element_map"] = word(element_maps, sphere.element_map());
    group["mesh"] = word(meshes, first_sphere + static_cast<int>(sphere.panel_map()));
  }
  group["quadrature"] = word(quadratures, recipe.quadrature.kind());
  group["nq"] = Index{recipe.quadrature.size()};
  group["area_correction"] = word(corrections, recipe.correction);
  return group;
}

Recipe read_recipe(const hdf5::Node& group) {
  const auto nq = static_cast<int>(std::clamp<Index>(group.integer("nq"), -1, 1 << 20));
  const Quadrature nodes(choice<Quadrature::Kind>(group, "quadrature", quadratures), nq);
  return {read_mesh(group), nodes, choice<AreaCorrection>(group, "area_correction", corrections)};
}

}  // namespace gnomon::detail
