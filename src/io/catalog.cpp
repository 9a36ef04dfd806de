#include "catalog.hpp"

#include <cstring>
#include <gnomon/core/names.hpp>
#include <numeric>

#include "frames.hpp"
#include "rows.hpp"

namespace gnomon::detail {
namespace {

using hdf5::Number;

void check_checksum(const hdf5::Node& dataset, const std::string& label, const char* own,
                    const Rows& rows) {
  std::optional<Index> expected;
  rows.comm.together([&] {
    if (dataset.has("crc32")) expected = dataset.integer("crc32");
  });
  if (expected && checksum(own, rows) != *expected) {
    dataset.fail_because("the checksum of " + label +
                         " does not hold. Use an earlier file; or, if " +
                         "you changed these values yourself, delete their attribute crc32");
  }
}

template <class T>
std::vector<double> widened(const std::vector<char>& bytes) {
  std::vector<double> values(bytes.size() / sizeof(T));
  for (std::size_t k = 0; k < values.size(); ++k) {
    T value{};
    std::memcpy(&value, &bytes[k * sizeof(T)], sizeof(T));
    values[k] = static_cast<double>(value);
  }
  return values;
}

// From `outer` x `inner` pieces to `inner` x `outer`.
std::vector<char> transposed(const std::vector<char>& bytes, std::size_t outer, std::size_t inner) {
  std::vector<char> result(bytes.size());
  for (std::size_t k = 0; k < outer * inner; ++k) {
    const std::size_t size = bytes.size() / (outer * inner);
    std::memcpy(&result[(k % inner * outer + k / inner) * size], &bytes[k * size], size);
  }
  return result;
}

}  // namespace

StoredArray::StoredArray(hdf5::Node node, std::string name, const std::string& axes,
                         const Recipe& horizontal, std::size_t component_count, int level_count,
                         RowOrder row_order)
    : dataset(std::move(node)),
      label(std::move(name)),
      number(dataset.number()),
      components(component_count),
      component_size(static_cast<std::size_t>(Index{horizontal.nodes()} * level_count)),
      element_axis(axes.find('H')),
      components_come_first(element_axis == 1),
      order(std::move(row_order)) {
  const hdf5::Shape shape = dataset.shape();
  const Index wanted[] = {element_count(horizontal.mesh), static_cast<Index>(components),
                          horizontal.nj(), horizontal.ni(), level_count};
  const std::string all = "HFJIV";
  std::string known;
  bool fits = shape.size() == axes.size() && components > 0;
  for (std::size_t k = 0; k < all.size() && fits; ++k) {
    const std::size_t axis = axes.find(all[k]);
    if (axis != std::string::npos) known += all[k];
    fits = static_cast<hsize_t>(wanted[k]) == (axis == std::string::npos ? 1 : shape[axis]);
  }
  if (fits && components_come_first) std::swap(known[0], known[1]);
  if (!fits || known != axes) {
    dataset.fail_because("the size of " + label + " does not fit its " + horizontal.description());
  }
}

std::vector<double> StoredArray::read(const Recipe& horizontal) const {
  const Rows rows{horizontal.comm, element_count(horizontal.mesh),
                  components * component_size * bytes_of(number)};
  const auto count = static_cast<std::size_t>(rows.count());
  std::vector<char> bytes;
  std::vector<Index> places;
  rows.comm.together([&] {
    require_host_memory(
        2.0 * sizeof(double) * static_cast<double>(count * components * component_size),
        "Reading " + label);
    bytes.resize(rows.bytes_in(rows.count()));
    dataset.read(element_axis == std::string::npos
                     ? hdf5::Slab{0, 0, rows.count() * static_cast<Index>(dataset.shape()[0])}
                     : hdf5::Slab{element_axis, rows.first(), rows.count()},
                 number, bytes.data());
    if (!order.is_row_major) return;
    places.resize(count);
    std::iota(places.begin(), places.end(), rows.first());
    if (order.listed) places = order.listed(rows.first(), rows.count());
    for (Index& place : places) {
      if (place >= 0) place = element_with_row_major_number(horizontal.mesh, place);
    }
  });
  if (components_come_first) bytes = transposed(bytes, components, count);
  check_checksum(dataset, label, bytes.data(), rows);
  if (order.is_row_major) {
    auto moved = rearrange(bytes.data(), places, rows);
    if (!moved) dataset.fail_because("its order of elements does not name each of them once");
    bytes = std::move(*moved);
  }
  switch (number) {
    case Number::real32: return widened<float>(bytes);
    case Number::real64: return widened<double>(bytes);
    case Number::integer: return widened<Index>(bytes);
    default: return widened<std::uint8_t>(bytes);
  }
}

std::vector<double> read_table(const hdf5::Node& dataset, const std::string& label, Index most) {
  const hdf5::Shape shape = dataset.shape();
  if (shape.size() != 1 || most < 0 || shape[0] > static_cast<hsize_t>(most)) {
    dataset.fail_because(concatenate(label, " is not a list of up to ", most, " numbers"));
  }
  require_host_memory(sizeof(double) * static_cast<double>(shape[0]), "Reading " + label);
  std::vector<double> values(shape[0]);
  const auto size = static_cast<Index>(shape[0]);
  dataset.read({0, 0, size}, Number::real64, values.data());
  check_checksum(dataset, label, reinterpret_cast<const char*>(values.data()),
                 {{}, size, sizeof(double)});
  return values;
}

int StoredSite::level_count() const {
  return vertical && level < 0 ? VerticalRecipe{vertical->levels}.count(staggering) : 1;
}

void StoredSite::choose_level(Index number) {
  if (!vertical || level >= 0 || number < 0 || number >= level_count())
    fail("It has no level ", number, ".");
  level = static_cast<int>(number);
}

StoredSpace StoredSite::load(const Communicator& comm) const {
  StoredSpace space{horizontal, std::nullopt, staggering, level};
  space.horizontal.comm = comm;
  if (mask) {
    space.mask.emplace(space.horizontal,
                       ColumnMask{{space.horizontal, mask->read(space.horizontal)}});
    if (space.mask->active_count == space.mask->column_count) space.mask.reset();
  }
  if (!vertical) return space;
  VerticalRecipe recipe{vertical->levels, vertical->inverse_radius};
  if (vertical->terrain) {
    recipe.add(space.horizontal,
               Terrain{{space.horizontal, vertical->terrain->read(space.horizontal)},
                       vertical->flat_above,
                       vertical->decay_scale});
  }
  space.vertical = std::move(recipe);
  return space;
}

std::vector<double> StoredMember::read(const StoredSpace& space, const ValueType& wanted) const {
  std::vector<double> values = field.array.read(space.horizontal);
  const std::size_t size = field.array.component_size, whole = field.type.size() * size,
                    part = type.size() * size;
  if (part < whole) {
    const std::size_t elements = values.size() / whole;
    for (std::size_t element = 0; element < elements; ++element) {
      std::memmove(&values[element * part], &values[element * whole + first * size],
                   part * sizeof(double));
    }
    values.resize(elements * part);
  }
  change_frames(space.site(), type, wanted, values);
  return values;
}

std::optional<StoredMember> StoredMember::on_wall(std::size_t wall) const {
  if (!field.walls || !field.walls->at(wall).values) return std::nullopt;
  return StoredMember{*field.walls->at(wall).values, type, first};
}

void Catalog::count_components(std::size_t more) {
  if (more > most_components - component_count) {
    throw UnsupportedFile(concatenate('"', path, "\" is past the limit of ", most_components,
                                      " components in all. Write its fields to several files."));
  }
  component_count += more;
}

StoredMember Catalog::member(const std::string& name) const {
  const auto whole = fields.find(name.empty() ? names.front() : name);
  if (whole != fields.end()) return {whole->second, whole->second.type, 0};
  for (const auto& [outer, field] : fields) {
    StoredMember found{field, {{}, field.type.is_climacores}, 0};
    for (const Leaf& leaf : field.type.leaves) {
      const std::string full = joined(outer, leaf.path);
      if ((full + '.').rfind(name + '.', 0) == 0 && name.size() > outer.size()) {
        found.type.leaves.push_back(
            {full.substr(std::min(full.size(), name.size() + 1)), leaf.indices});
      } else if (found.type.leaves.empty()) {
        found.first += leaf.size();
      } else {
        break;
      }
    }
    if (!found.type.leaves.empty()) return found;
  }
  fail("\"", path, "\" has no field \"", name, "\". It holds: ", join_names(names), ".");
}

}  // namespace gnomon::detail
