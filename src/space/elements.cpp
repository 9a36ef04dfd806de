#include <algorithm>
#include <gnomon/space/detail/elements.hpp>

namespace gnomon::detail {

template <class Scalar>
const Buffer<Scalar>& Elements::device_workspace(Index size) const {
  auto& room = std::get<Buffer<Scalar>>(m_device_workspaces);
  if (room.size() < static_cast<std::size_t>(size))
    room = allocate<Buffer<Scalar>>("gnomon::workspace", size);
  return room;
}

template const Buffer<float>& Elements::device_workspace(Index) const;
template const Buffer<double>& Elements::device_workspace(Index) const;
template const Buffer<Index>& Elements::device_workspace(Index) const;

Index* Elements::host_workspace(Index size) const {
  m_host_workspace.resize(std::max(m_host_workspace.size(), static_cast<std::size_t>(size)));
  return m_host_workspace.data();
}

}  // namespace gnomon::detail
