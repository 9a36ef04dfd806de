// What a sweep and a reduction need to know of any space.
#pragma once

#include <gnomon/space/detail/connectivity.hpp>
#include <tuple>

namespace gnomon::detail {

/// This rank's elements.
class Elements {
 public:
  Elements(Index count, int nodes_along_i, int nodes_along_j);

  const Index elements;
  const int ni, nj;
  const Patches patches;

  /// Room that any one operation may use while it runs, for `float`, `double` or `Index`.
  template <class Scalar>
  const Buffer<Scalar>& device_workspace(Index size) const;
  /// The same on the host.
  Index* host_workspace(Index size) const;

 private:
  mutable std::tuple<Buffer<float>, Buffer<double>, Buffer<Index>> m_device_workspaces;
  mutable std::vector<Index> m_host_workspace;
};

}  // namespace gnomon::detail
