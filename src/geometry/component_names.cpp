#include <gnomon/geometry/vector.hpp>
#include <sstream>

namespace gnomon::detail {

std::string listed_name(const char* list, int k) {
  std::istringstream names(list);
  std::string name;
  for (int skipped = 0; skipped <= k; ++skipped) std::getline(names >> std::ws, name, ',');
  return name.substr(0, name.find(' '));
}

std::string NumberedMembers::name(int i) { return std::to_string(i); }

std::vector<std::string> component_names(const MemberNames& value) {
  if (value.count < 0) return {""};
  std::vector<std::string> names;
  for (int k = 0; k < value.count; ++k) {
    const std::string member = value.name(k);
    for (const std::string& inner : component_names(*value.members[k])) {
      names.push_back(inner.empty() ? member : concatenate(member, '.', inner));
    }
  }
  return names;
}

std::string axis_name(Frame frame, unsigned axes, int k) {
  int axis = 0;
  while ((axes >> axis & 1U) == 0 || k-- > 0) ++axis;
  switch (frame) {
    case Frame::local: return {"uvw"[axis]};
    case Frame::cartesian: return {"xyz"[axis]};
    case Frame::covariant: return "covariant" + std::to_string(axis + 1);
    case Frame::contravariant: return "contravariant" + std::to_string(axis + 1);
  }
  return {};
}

}  // namespace gnomon::detail
