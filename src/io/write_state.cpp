#include <gnomon/core/runtime.hpp>
#include <gnomon/field/detail/halo.hpp>
#include <set>

#include "../space/node_geometry.hpp"
#include "blocks.hpp"
#include "formats.hpp"

namespace gnomon::detail {
namespace {

template <class T>
HostBytes on_host(const Runs<T>& runs) {
  if (device_is_host && !runs.has_gaps() && !strict::is_enabled()) {
    fence();
    return {reinterpret_cast<const char*>(runs.data)};
  }
  const std::shared_ptr<T[]> copy(new T[static_cast<std::size_t>(runs.size())]);
  download(runs, copy.get());
  return {reinterpret_cast<const char*>(copy.get()), copy};
}

void check_fields(const std::vector<FieldToWrite>& fields) {
  std::set<std::string> names;
  std::string list;
  std::size_t components = 0;
  const Communicator& comm = fields.front().site.horizontal->comm;
  for (const FieldToWrite& field : fields) {
    if (field.name.empty() || field.name == "." ||
        field.name.find_first_of({'/', '\0'}) != std::string::npos) {
      fail("write_state: \"", field.name, "\" cannot name a dataset. Give the field a name with ",
           "no slash in it.");
    }
    if (!names.insert(field.name).second) {
      fail("write_state: two fields are named \"", field.name, "\". Give each its own name.");
    }
    if (field.site.horizontal->comm != comm) {
      fail("write_state: \"", fields.front().name, "\" and \"", field.name, "\" are on different ",
           "communicators. Write them to different files.");
    }
    list += field.name + '/';
    components += field.components.size() * (field.walls ? 1 + field.walls->size() : 1);
  }
  if (components > most_components) {
    fail("write_state: a file may have ", most_components, " components in all. Write the fields ",
         "to several files.");
  }
  if (comm.any(comm.broadcast(list) != list)) {
    fail("write_state: the ranks gave different fields. Give each field one name on all of them.");
  }
}

template <class T>
FieldToWrite field_to_write(const FieldPart<T>& part, const Grid<T>& grid,
                            std::vector<Component> components) {
  grid.recipe.comm.together([&] { check_written({"write_state"}, part); });
  const Index coordinates = dimension(grid.recipe.mesh) * grid.elements * grid.recipe.nodes();
  return {part.name(),
          part.site,
          std::move(components),
          sizeof(T) == 4,
          [runs = part.runs()] { return on_host(runs); },
          [&grid, coordinates] {
            return on_host(Runs<T>::contiguous(const_cast<T*>(grid.coordinates()), coordinates));
          }};
}

template <class T>
FieldToWrite cells_to_write(const FieldPart<T>& part, std::vector<Component> components) {
  const CellBlock& block = *part.site.block;
  const Communicator& comm = block.cells.comm;
  comm.together([&] { check_written({"write_state"}, part); });
  std::function<HostBytes()> values = [runs = part.runs(), owner = part.storage] {
    return on_host(runs);
  };
  if (comm.size() > 1) {
    // Now, for a rank must be able to give its rows without the others.
    const auto bytes = static_cast<std::size_t>(part.count * block.own[2].count()) * sizeof(T);
    values = [rows = rows_from_blocks(block, values(), bytes)] { return rows; };
  }
  return {part.name(), part.site, std::move(components), sizeof(T) == 4, values, [&block] {
            return bytes_as(real_number(sizeof(T) == 4), compute_coordinates<double>(block.recipe));
          }};
}

template <class T>
FieldToWrite with_walls(const FieldPart<T>& part, const std::vector<Component>& components) {
  refresh_walls(part);
  FieldToWrite field = cells_to_write(part, components);
  auto& walls = field.walls.emplace();
  for (const StoredWall<T>& wall : stored_walls(part)) {
    auto& [rule, values] = walls.at(wall_number(wall.direction, wall.end));
    rule = wall.rule;
    if (!wall.values) continue;
    const FieldPart<T> surface{wall_site(part.site, wall.direction), *wall.values, 0, part.count};
    values = std::make_shared<const FieldToWrite>(cells_to_write(surface, components));
  }
  return field;
}

FieldToWrite field_to_write(const ErasedField& field) {
  return field.visit([&](const auto& part) {
    using Real = std::remove_pointer_t<decltype(part.runs().data)>;
    return part.site.block != nullptr
               ? with_walls(part, field.components)
               : field_to_write(part, *std::get<const Grid<Real>*>(field.grid), field.components);
  });
}

}  // namespace

void write_state(const std::string& path, const std::vector<FieldToWrite>& fields,
                 const StateInfo& info, const WriteOptions& options) {
  check_fields(fields);
  const Document document =
      (options.format == FileFormat::gnomon ? gnomon_document : climacore_document)(fields, info);
  write_document(path, document, options.compress, fields.front().site.horizontal->comm);
}

}  // namespace gnomon::detail

namespace gnomon {

void write_state(const std::string& path, const std::vector<AnyField>& fields,
                 const StateInfo& info, const WriteOptions& options) {
  if (fields.empty()) fail("write_state: there is no field to write. Give at least one.");
  std::vector<detail::FieldToWrite> all;
  all.reserve(fields.size() + options.restart.size());
  for (const AnyField& field : fields) all.push_back(detail::field_to_write(field.erased()));
  if (!options.restart.empty() && options.format != FileFormat::gnomon) {
    fail("write_state: ClimaCore's format has no place for the fields of a restart. Write them ",
         "as plain fields, or use Gnomon's format.");
  }
  for (const AnyField& field : options.restart) {
    all.emplace_back(detail::field_to_write(field.erased())).is_for_restart = true;
  }
  detail::write_state(path, all, info, options);
}

}  // namespace gnomon
