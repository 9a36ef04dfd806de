// What a sweep and a reduction need to know of any space.
#pragma once

#include <gnomon/space/detail/connectivity.hpp>
#include <tuple>

namespace gnomon::detail {

template <class T>
struct Workspace {
  Buffer<T> device;
  std::vector<T> host;
};

/// This rank's elements.
class Elements {
 public:
  Elements(Index count, int nodes_along_i, int nodes_along_j);

  const Index elements;
  const int ni, nj;
  const Patches patches;

  /// Room that any one operation may use while it runs.
  template <class Scalar>
  const Buffer<Scalar>& device_workspace(Index size) const {
    Buffer<Scalar>& room = std::get<Workspace<Scalar>>(m_workspaces).device;
    if (room.size() < static_cast<std::size_t>(size))
      room = allocate<Buffer<Scalar>>("gnomon::workspace", size);
    return room;
  }

  /// The same, with as much on the host.
  template <class Scalar>
  Workspace<Scalar>& workspace(Index size) const {
    auto& room = std::get<Workspace<Scalar>>(m_workspaces);
    device_workspace<Scalar>(size);
    room.host.resize(std::max(room.host.size(), static_cast<std::size_t>(size)));
    return room;
  }

 private:
  mutable std::tuple<Workspace<float>, Workspace<double>, Workspace<Index>> m_workspaces;
};

}  // namespace gnomon::detail
