#include <algorithm>
#include <gnomon/core/names.hpp>
#include <gnomon/core/runtime.hpp>
#include <gnomon/io/atomic_file.hpp>
#include <gnomon/io/state_file.hpp>
#include <set>

#include "recipe_attributes.hpp"

namespace gnomon {
namespace {

using detail::hdf5::Node;

constexpr const char* format_name = "gnomon state";
constexpr Index format_version = 1;
constexpr const char* dimensions = "element, component, j, i";

std::vector<hsize_t> shape_of(const detail::Recipe& recipe, std::size_t components) {
  return {static_cast<hsize_t>(detail::element_count(recipe.mesh)), components,
          static_cast<hsize_t>(recipe.nj()), static_cast<hsize_t>(recipe.ni())};
}

template <class T>
void write_field(const Node& group, const detail::Recipe& recipe,
                 const detail::FieldToWrite<T>& field, const std::string& units) {
  std::vector<T> values(static_cast<std::size_t>(field.values.size()));
  detail::download(field.values, values.data());
  const Node dataset =
      group.create_dataset(field.name, shape_of(recipe, field.components.size()), values.data());
  dataset.set("dimensions", dimensions);
  dataset.set("components", join_names(field.components));
  if (!units.empty()) dataset.set("units", units);
}

template <class T>
void write_space(const Node& group, const detail::Grid<T>& grid) {
  detail::write_recipe(group, grid.recipe);
  const bool sphere = std::holds_alternative<CubedSphere>(grid.recipe.mesh);
  std::vector<std::string> names = {sphere ? "lon" : "x", sphere ? "lat" : "y"};
  names.resize(static_cast<std::size_t>(detail::dimension(grid.recipe.mesh)));
  const Index size = static_cast<Index>(names.size()) * grid.ni * grid.nj * grid.elements;
  write_field<T>(
      group, grid.recipe,
      {"coordinates", names, detail::Runs<T>::contiguous(const_cast<T*>(grid.coordinates()), size)},
      sphere ? "degrees" : "");
}

}  // namespace

template <class T>
void detail::write_state(const std::string& path, const StateInfo& info, const Grid<T>& grid,
                         const std::vector<FieldToWrite<T>>& fields) {
  std::set<std::string> names;
  for (const FieldToWrite<T>& field : fields) {
    if (field.name.empty() || field.name == "." || field.name.find('/') != std::string::npos) {
      fail("write_state: \"", field.name, "\" cannot name a dataset. Give the field a name with ",
           "no slash in it.");
    }
    if (!names.insert(field.name).second) {
      fail("write_state: two fields are named \"", field.name, "\". Give each its own name.");
    }
  }
  write_atomically(path, [&](const std::string& temporary) {
    Node file = Node::create_file(temporary, path);
    file.set("format", format_name);
    file.set("format_version", format_version);
    file.set("written_by", "Gnomon " + version());
    file.set("time", info.time);
    file.set("step", info.step);
    write_space(file.create_group("space"), grid);
    {
      const Node notes = file.create_group("notes"), group = file.create_group("fields");
      for (const auto& [topic, text] : info.notes) notes.set(topic, text);
      for (const FieldToWrite<T>& field : fields) {
        const auto units = info.units.find(field.name);
        write_field(group, grid.recipe, field, units == info.units.end() ? "" : units->second);
      }
    }
    file.close_file();
  });
}

template void detail::write_state(const std::string&, const StateInfo&, const Grid<float>&,
                                  const std::vector<FieldToWrite<float>>&);
template void detail::write_state(const std::string&, const StateInfo&, const Grid<double>&,
                                  const std::vector<FieldToWrite<double>>&);

struct StateFile::Contents {
  std::string path;
  Node fields;
  detail::Recipe recipe;
  std::vector<std::string> names;
  StateInfo info;

  Node field(const std::string& name) const {
    if (std::find(names.begin(), names.end(), name) == names.end()) {
      fail("\"", path, "\" has no field \"", name, "\". It holds: ", join_names(names), ".");
    }
    return fields.open(name);
  }
};

StateFile::StateFile(const std::string& path) {
  const Node file = Node::open_file(path);
  if (!file.has("format") || file.text("format") != format_name) {
    fail("\"", path, "\" is an HDF5 file, but not a state that Gnomon wrote.");
  }
  const Index found = file.integer("format_version");
  if (found < 1 || found > format_version) {
    fail("\"", path, "\" has format version ", found, ", but Gnomon ", version(),
         " reads versions up to ", format_version, ". Use a newer Gnomon.");
  }
  const Node fields = file.open("fields"), notes = file.open("notes");
  const auto recipe = [&] {
    try {
      return detail::read_recipe(file.open("space"));
    } catch (const Error& error) {
      fail("The space in \"", path, "\" is not valid: ", error.what());
    }
  };
  Contents contents{
      path, fields, recipe(), fields.children(), {file.real("time"), file.integer("step")}};
  for (const std::string& topic : notes.attributes())
    contents.info.notes[topic] = notes.text(topic);
  for (const std::string& name : contents.names) {
    const Node field = fields.open(name);
    if (field.has("units")) contents.info.units[name] = field.text("units");
  }
  m_contents = std::make_shared<const Contents>(std::move(contents));
}

const StateInfo& StateFile::info() const { return m_contents->info; }

const detail::Recipe& StateFile::recipe() const { return m_contents->recipe; }

const std::vector<std::string>& StateFile::field_names() const { return m_contents->names; }

std::vector<std::string> StateFile::components(const std::string& field) const {
  const std::string list = m_contents->field(field).text("components");
  std::vector<std::string> names;
  for (int k = 0; k <= std::count(list.begin(), list.end(), ','); ++k) {
    names.push_back(detail::listed_name(list.c_str(), k));
  }
  return names;
}

std::vector<double> StateFile::values(const std::string& field) const {
  const Node dataset = m_contents->field(field);
  const std::vector<hsize_t> shape = shape_of(recipe(), components(field).size());
  if (dataset.shape() != shape) {
    fail("\"", m_contents->path, "\" is damaged: the size of \"", field, "\" does not fit its ",
         recipe().description(), ".");
  }
  const std::size_t size = shape[0] * shape[1] * shape[2] * shape[3];
  require_memory(static_cast<double>(size) * sizeof(double), "Reading \"" + field + '"');
  std::vector<double> values(size);
  dataset.read(values.data());
  return values;
}

void StateFile::check_fits(const std::string& field, const detail::Recipe& wanted,
                           const std::vector<std::string>& wanted_components) const {
  if (components(field) != wanted_components) {
    fail("\"", field, "\" in \"", m_contents->path, "\" has the components (",
         join_names(components(field)), "), but the field to be read has (",
         join_names(wanted_components), ").");
  }
  if (!(recipe() == wanted)) {
    fail("\"", m_contents->path, "\" is on the ", recipe().description(),
         ", but the field to be read is on the ", wanted.description(),
         ". Build its space from the file's mesh() and quadrature().");
  }
}

}  // namespace gnomon
