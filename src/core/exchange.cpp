#include <gnomon/core/error.hpp>
#include <gnomon/core/exchange.hpp>
#include <gnomon/core/launch.hpp>
#include <limits>

#include "channel.hpp"
#include "environment.hpp"

#if defined(OPEN_MPI) && GNOMON_DETAIL_GPU_COMPILER
#include <mpi-ext.h>
#endif

namespace gnomon {
namespace {

// A variable counts only for the MPI that reads it: a module may have set it for another.
bool mpi_says_that_it_reads_device_memory() {
#if defined(KOKKOS_ENABLE_CUDA) && defined(MPIX_CUDA_AWARE_SUPPORT) && MPIX_CUDA_AWARE_SUPPORT
  return detail::mpi_is_running() && MPIX_Query_cuda_support() != 0;
#elif defined(KOKKOS_ENABLE_HIP) && defined(MPIX_ROCM_AWARE_SUPPORT) && MPIX_ROCM_AWARE_SUPPORT
  return detail::mpi_is_running() && MPIX_Query_rocm_support() != 0;
#elif GNOMON_DETAIL_GPU_COMPILER && defined(CRAY_MPICH_VERSION)
  return detail::is_switched_on("MPICH_GPU_SUPPORT_ENABLED");
#elif GNOMON_DETAIL_GPU_COMPILER && defined(MVAPICH2_VERSION)
  return detail::is_switched_on("MV2_USE_CUDA") || detail::is_switched_on("MV2_USE_ROCM");
#else
  return detail::device_is_host;
#endif
}

}  // namespace

bool mpi_reads_device_memory() {
  const char* const choice = "GNOMON_GPU_AWARE_MPI";
  return detail::has_variable(choice) ? detail::is_switched_on(choice)
                                      : mpi_says_that_it_reads_device_memory();
}

namespace detail {

// One direction's records.
template <class T>
struct Mailbox {
  Index records = 0;
  Buffer<T> device;
  /// Empty unless messages go through the host.
  Kokkos::View<T*, PinnedSpace> host;

  void make_room(Index width, bool staged) {
    const auto size = static_cast<std::size_t>(records * width);
    if (size <= device.size()) return;
    device = allocate<Buffer<T>>("gnomon::messages", size);
    if (staged) host = Kokkos::View<T*, PinnedSpace>("gnomon::staged_messages", size);
  }

  T* for_mpi() const { return host.size() > 0 ? host.data() : device.data(); }

  template <class To, class From>
  void stage(const To& to, const From& from, Index width) const {
    if (host.size() == 0) return;
    const auto used = std::make_pair(Index{0}, records * width);
    Kokkos::deep_copy(execution_space(), Kokkos::subview(to, used), Kokkos::subview(from, used));
  }
};

template <class T>
struct Exchange<T>::Traffic {
  bool staged = !mpi_reads_device_memory();
  Index width = 0;
  Mailbox<T> out, in;
  bool in_flight = false;
#ifdef GNOMON_HAS_MPI
  /// For each route, the receive and then the send.
  std::vector<MPI_Request> requests;
#endif
};

template <class T>
Exchange<T>::Exchange(Communicator comm, std::vector<Route> routes)
    : m_comm(std::move(comm)),
      m_routes(std::move(routes)),
      // After an error between `start` and `finish`, MPI may still use the buffers.
      m_traffic(new Traffic, [](Traffic* traffic) {
        if (!traffic->in_flight) delete traffic;
      }) {
  for (const Route& route : m_routes) {
    m_traffic->out.records += route.sent;
    m_traffic->in.records += route.received;
  }
#ifdef GNOMON_HAS_MPI
  m_traffic->requests.assign(2 * m_routes.size(), MPI_REQUEST_NULL);
  // Later messages involve only neighbours, so the channel must exist by then.
  if (m_comm.size() > 1) m_comm.channel().own();
#endif
}

template <class T>
T* Exchange<T>::outgoing(Index width) const {
  Traffic& traffic = *m_traffic;
  if (traffic.in_flight) finish();
  for (const Route& route : m_routes) {
    if (std::max(route.sent, route.received) * width <= std::numeric_limits<int>::max()) continue;
    fail("A message to rank ", route.rank, " would hold more values than MPI can count. Give ",
         "fewer fields at a time, or use more ranks.");
  }
  traffic.width = width;
  traffic.out.make_room(width, traffic.staged);
  traffic.in.make_room(width, traffic.staged);
  return traffic.out.device.data();
}

template <class T>
void Exchange<T>::start() const {
  if (is_empty()) return;
  Traffic& traffic = *m_traffic;
  traffic.out.stage(traffic.out.host, traffic.out.device, traffic.width);
  // The last messages' copy to the device is then done too, so their buffer is free.
  wait_for_device("a message to other ranks");
  traffic.in_flight = true;
#ifdef GNOMON_HAS_MPI
  MPI_Comm ranks = m_comm.channel().own();
  MPI_Datatype type = sizeof(T) == 4 ? MPI_FLOAT : MPI_DOUBLE;
  T *in = traffic.in.for_mpi(), *out = traffic.out.for_mpi();
  MPI_Request* request = traffic.requests.data();
  for (const Route& route : m_routes) {
    const auto received = static_cast<int>(route.received * traffic.width);
    const auto sent = static_cast<int>(route.sent * traffic.width);
    MPI_Irecv(in, received, type, route.rank, 0, ranks, request++);
    MPI_Isend(out, sent, type, route.rank, 0, ranks, request++);
    in += received;
    out += sent;
  }
#endif
}

template <class T>
bool Exchange<T>::has_arrived() const {
  int done = 1;
#ifdef GNOMON_HAS_MPI
  std::vector<MPI_Request>& requests = m_traffic->requests;
  MPI_Testall(static_cast<int>(requests.size()), requests.data(), &done, MPI_STATUSES_IGNORE);
#endif
  return done != 0;
}

template <class T>
const T* Exchange<T>::finish() const {
  Traffic& traffic = *m_traffic;
#ifdef GNOMON_HAS_MPI
  for (std::size_t k = 0; k < traffic.requests.size(); ++k) {
    m_comm.channel().wait(traffic.requests[k], m_routes[k / 2].rank);
  }
#endif
  traffic.in_flight = false;
  traffic.in.stage(traffic.in.device, traffic.in.host, traffic.width);
  return traffic.in.device.data();
}

template class Exchange<float>;
template class Exchange<double>;

}  // namespace detail
}  // namespace gnomon
