// A state file as another state file.
#include <gnomon/io/state_tools.hpp>
#include <list>

#include "../space/node_geometry.hpp"
#include "catalog.hpp"
#include "document.hpp"
#include "frames.hpp"

namespace gnomon {

void convert_state(const StateFile& file, const std::string& path, const WriteOptions& options,
                   const std::vector<std::string>& fields) {
  using namespace detail;
  std::list<StoredSpace> spaces;
  std::vector<FieldToWrite> converted;
  std::vector<std::string> names = fields.empty() ? file.field_names() : fields;
  const std::size_t shown = names.size();
  if (fields.empty() && options.format == FileFormat::gnomon) {
    names.insert(names.end(), file.restart_names().begin(), file.restart_names().end());
  }
  for (const std::string& name : names) {
    const StoredMember member = file.catalog().member(name);
    const StoredSpace& space = spaces.emplace_back(member.field.site.load());
    const bool stays = member.type.is_climacores && options.format == FileFormat::climacore &&
                       file.catalog().fields.count(name) > 0;
    const ValueType type = member.type.is_climacores && !stays
                               ? in_frame(Frame::local, space.site(), member.type)
                               : ValueType{member.type.leaves};
    const hdf5::Number number = real_number(member.field.is_single());
    converted.push_back({name, space.site(), type.components(), member.field.is_single(),
                         [=, &space] { return bytes_as(number, member.read(space, type)); },
                         [number, &space] {
                           return bytes_as(number, compute_coordinates<double>(space.horizontal));
                         }});
    converted.back().is_for_restart = converted.size() > shown;
    if (stays) converted.back().climacore_path = member.field.climacore_path;
  }
  detail::write_state(path, converted, file.info(), options);
}

}  // namespace gnomon
