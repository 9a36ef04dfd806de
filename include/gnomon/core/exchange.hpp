// Trading values in device memory with a rank's neighbours, in one message to each.
#pragma once

#include <gnomon/core/communicator.hpp>
#include <gnomon/core/memory.hpp>

namespace gnomon {

/// Whether messages go straight from and to device memory. Otherwise they are copied through the
/// host. GNOMON_GPU_AWARE_MPI=1 or 0 in the environment overrides what MPI says of itself.
bool mpi_reads_device_memory();

namespace detail {

/// How many records go to a neighbour, and come from it. Both buffers hold the routes in order.
struct Route {
  int rank;
  Index sent, received;
};

/// The buffers and requests of one set of routes. Call `outgoing`, `start` and `finish` in turn.
template <class T>
class Exchange {
 public:
  /// Collective.
  Exchange(Communicator comm, std::vector<Route> routes);

  bool is_empty() const { return m_routes.empty(); }

  /// Where a kernel is to put the records, of `width` values each. The buffers only ever grow.
  T* outgoing(Index width) const;
  /// Waits for the kernel that fills `outgoing`, and starts the messages.
  void start() const;
  /// Lets MPI move them along, without waiting.
  bool has_arrived() const;
  /// Waits for the messages, and returns the records that came.
  const T* finish() const;

 private:
  struct Traffic;

  Communicator m_comm;
  std::vector<Route> m_routes;
  std::shared_ptr<Traffic> m_traffic;
};

extern template class Exchange<float>;
extern template class Exchange<double>;

}  // namespace detail
}  // namespace gnomon
