#include <gnomon/core/names.hpp>
#include <gnomon/evaluation/detail/masked_values.hpp>
#include <set>

#include "blocks.hpp"
#include "formats.hpp"
#include "frames.hpp"
#include "same_space.hpp"

namespace gnomon {
namespace {

using namespace detail;

Catalog catalog_of(const std::string& path) {
  const hdf5::Node file = hdf5::Node::open_file(path);
  const bool is_climacores = file.has(climacore_marker);
  if (!is_climacores &&
      (!file.has("format_version") || file.text_or("format", "") != gnomon_format_name)) {
    throw UnsupportedFile('"' + path +
                          "\" is a foreign HDF5 file, not a state that Gnomon or ClimaCore wrote.");
  }
  Catalog catalog = (is_climacores ? read_climacore : read_gnomon)(file, path);
  for (const auto& [name, field] : catalog.fields) {
    (field.is_for_restart ? catalog.restart_names : catalog.names).push_back(name);
  }
  if (catalog.names.empty()) fail("\"", path, "\" holds no fields.");
  return catalog;
}

// Collective: the values that a field on this site holds on this rank.
template <class T>
std::vector<T> own_part(const StoredMember& member, const StoredSpace& space, const Site& site,
                        const ValueType& wanted) {
  std::vector<double> wide = member.read(space, wanted);
  if (site.block != nullptr && site.horizontal->comm.size() > 1)
    wide = block_from_rows(*site.block, wide, wanted.size() * member.field.array.component_size);
  if constexpr (std::is_same_v<T, double>) {
    return wide;
  } else {
    return {wide.begin(), wide.end()};
  }
}

// The field changes only once all of its conditions have been read.
template <class T>
void read_walls(const FieldPart<T>& field, const StoredMember& member, const ValueType& wanted) {
  if (!member.field.walls) return restore_unknown_walls(field);
  std::vector<StoredWall<T>> walls;
  for (std::size_t k = 0; k < member.field.walls->size(); ++k) {
    StoredWall<T> wall{static_cast<int>(k / 2), static_cast<int>(k % 2),
                       member.field.walls->at(k).rule, std::nullopt};
    if (wall.rule == WallRule::none) continue;
    if (const std::optional<StoredMember> stored = member.on_wall(k)) {
      const Site site = wall_site(field.site, wall.direction);
      const std::vector<T> values =
          own_part<T>(*stored, stored->field.site.load(site.horizontal->comm), site, wanted);
      wall.values = wall_storage(field, wall.direction, wall.end);
      upload(values.data(), wall.values->runs_of(0, field.count));
    }
    walls.push_back(wall);
  }
  restore_walls(field, walls);
}

}  // namespace

StateFile::StateFile(const std::string& path, const Communicator& comm) {
  comm.together([&] { m_catalog = std::make_shared<const Catalog>(catalog_of(path)); });
}

const std::string& StateFile::path() const { return m_catalog->path; }

FileFormat StateFile::format() const { return m_catalog->format; }

const StateInfo& StateFile::info() const { return m_catalog->info; }

const std::vector<std::string>& StateFile::field_names() const { return m_catalog->names; }

const std::vector<std::string>& StateFile::restart_names() const {
  return m_catalog->restart_names;
}

const Recipe& StateFile::recipe(const std::string& field) const {
  return m_catalog->member(field).field.site.horizontal;
}

std::optional<Levels> StateFile::levels(const std::string& field) const {
  const auto vertical = m_catalog->member(field).field.site.vertical;
  return vertical ? std::optional(vertical->levels) : std::nullopt;
}

bool StateFile::has_terrain(const std::string& field) const {
  const auto vertical = m_catalog->member(field).field.site.vertical;
  return vertical && vertical->terrain;
}

bool StateFile::is_single_precision(const std::string& field) const {
  return m_catalog->member(field).field.is_single();
}

std::vector<std::string> StateFile::components(const std::string& field) const {
  return m_catalog->member(field).type.names();
}

std::vector<double> StateFile::values(const std::string& field) const {
  const StoredMember member = m_catalog->member(field);
  return member.read(member.field.site.load(), member.type);
}

void StateFile::verify(const Communicator& comm) const {
  const auto check = [&](Recipe recipe, const StoredArray& array) {
    recipe.comm = comm;
    array.read(recipe);
  };
  std::set<std::pair<const StoredLevels*, const StoredArray*>> seen;
  for (const auto& [name, field] : m_catalog->fields) {
    check(field.site.horizontal, field.array);
    for (const auto& wall : field.walls.value_or(WallsInFile<StoredField>::value_type{})) {
      if (wall.values) check(wall.values->site.horizontal, wall.values->array);
    }
    if (seen.emplace(field.site.vertical.get(), field.site.mask.get()).second)
      field.site.load(comm);
  }
  for (const auto& [recipe, array] : m_catalog->coordinates) check(recipe, array);
  comm.on_root([&] {
    for (const auto& [name, dataset] : m_catalog->tables) read_table(dataset, name);
  });
}

StoredSpace StateFile::stored_space(const std::string& field, const Communicator& comm,
                                    SpaceKind kind, bool mesh_fits, bool is_sloped) const {
  StoredSpace space = m_catalog->member(field).field.site.load(comm);
  SpaceKind found = space.level < 0 ? SpaceKind::extruded : SpaceKind::level;
  if (!space.vertical) found = SpaceKind::horizontal;
  if (space.site().lattice() != nullptr) found = SpaceKind::rectilinear;
  if (found != kind || !mesh_fits || (has_terrain(field) && !is_sloped)) {
    const char* const kinds[] = {"", "a SpectralSpace", "a LevelSpace", "an ExtrudedSpace",
                                 "a RectilinearGrid"};
    fail("\"", field.empty() ? field_names().front() : field, "\" in \"", path(), "\" is on ",
         space.site().description(), ". Ask for ", kinds[static_cast<int>(found)],
         " on that kind of mesh", has_terrain(field) ? ", with Sloped ground." : ".");
  }
  return space;
}

template <class T>
void StateFile::read_into(const FieldPart<T>& part, const std::vector<Component>& components,
                          const std::string& name) const {
  const StoredMember member = m_catalog->member(name);
  const StoredSpace space = member.field.site.load(part.site.horizontal->comm);
  // Values that were stored for every column serve under any mask.
  Site covered = space.site();
  if (!covered.is_masked()) covered.mask = part.site.mask;
  if (!nearly_same_space(covered, part.site, sizeof(T) == 4 || member.field.is_single())) {
    const std::string stored = space.site().description(), given = part.site.description();
    const bool is_cloud = std::holds_alternative<PointCloud>(space.horizontal.mesh);
    const std::string unseen =
        concatenate(is_cloud ? "other places, " : "", "other heights or another mask");
    throw SpaceMismatch(concatenate("\"", name, "\" in \"", path(), "\" is on ", stored,
                                    ", but the field to be read is on ",
                                    stored == given ? unseen : given, "."));
  }
  const ValueType wanted = ValueType::of(components).value();
  if (!can_change_frames(part.site, member.type, wanted)) {
    fail("\"", name, "\" in \"", path(), "\" has the components (", join_names(member.type.names()),
         "), but the field to be read has (", join_names(wanted.names()), ").");
  }
  const std::vector<T> values = own_part<T>(member, space, part.site, wanted);
  if (part.site.block != nullptr) read_walls(part, member, wanted);
  if (!space.mask) save_masked(&part, 1);
  upload(values.data(), part.runs());
  if (!space.mask) restore_masked(&part, 1);
  after_write({"read"}, part);
}

void StateFile::read(const AnyField& field, const std::string& name) const {
  field.erased().visit([&](const auto& part) {
    read_into(part, field.erased().components, name.empty() ? field.name() : name);
  });
}

}  // namespace gnomon
