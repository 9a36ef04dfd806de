// A state file as another state file.
#include <gnomon/io/state_tools.hpp>
#include <list>

#include "../space/node_geometry.hpp"
#include "catalog.hpp"
#include "document.hpp"
#include "frames.hpp"

namespace gnomon {
namespace {

using namespace detail;

// It points into a space that it adds to `spaces`.
FieldToWrite rewritten(const std::string& name, const StoredMember& member, bool keeps_frames,
                       std::list<StoredSpace>& spaces) {
  const StoredSpace& space = spaces.emplace_back(member.field.site.load());
  const ValueType type = member.type.is_climacores && !keeps_frames
                             ? in_frame(Frame::local, space.site(), member.type)
                             : ValueType{member.type.leaves};
  const hdf5::Number number = real_number(member.field.is_single());
  FieldToWrite field{
      name,
      space.site(),
      type.components(),
      member.field.is_single(),
      [=, &space] { return bytes_as(number, member.read(space, type)); },
      [number, &space] { return bytes_as(number, compute_coordinates<double>(space.horizontal)); }};
  if (keeps_frames) field.climacore_path = member.field.climacore_path;
  if (!member.field.walls) return field;
  auto& walls = field.walls.emplace();
  for (std::size_t k = 0; k < walls.size(); ++k) {
    walls[k].rule = member.field.walls->at(k).rule;
    if (const std::optional<StoredMember> values = member.on_wall(k))
      walls[k].values =
          std::make_shared<const FieldToWrite>(rewritten(name, *values, false, spaces));
  }
  return field;
}

}  // namespace

void convert_state(const StateFile& file, const std::string& path, const WriteOptions& options,
                   const std::vector<std::string>& fields) {
  std::list<StoredSpace> spaces;
  std::vector<FieldToWrite> converted;
  for (const std::string& name : fields.empty() ? file.field_names() : fields) {
    const StoredMember member = file.catalog().member(name);
    const bool stays = member.type.is_climacores && options.format == FileFormat::climacore &&
                       file.catalog().fields.count(name) > 0;
    converted.push_back(rewritten(name, member, stays, spaces));
  }
  if (fields.empty() && options.format == FileFormat::gnomon) {
    for (const std::string& name : file.restart_names()) {
      converted.push_back(rewritten(name, file.catalog().member(name), false, spaces));
      converted.back().is_for_restart = true;
    }
  }
  detail::write_state(path, converted, file.info(), options);
}

}  // namespace gnomon
