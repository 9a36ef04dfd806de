#include <algorithm>
#include <gnomon/core/error.hpp>
#include <gnomon/core/runtime.hpp>
#include <gnomon/space/detail/elements.hpp>

namespace gnomon::detail {
namespace {

Patches one_patch_per_thread(Index elements) {
  if (!Kokkos::is_initialized()) {
    fail("A space needs Kokkos running. Create a gnomon::Runtime first, and keep it alive.");
  }
  strict::attach();
  // With one patch, a GPU finds the shared points in the order of their elements.
  const Index threads = device_is_host ? concurrency() : 1;
  return {elements, std::min(threads, Patches{elements, 1}.blocks())};
}

}  // namespace

Elements::Elements(Index count, int nodes_along_i, int nodes_along_j)
    : elements(count), ni(nodes_along_i), nj(nodes_along_j), patches(one_patch_per_thread(count)) {}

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
