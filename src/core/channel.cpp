#include "channel.hpp"

#ifdef GNOMON_HAS_MPI

#include <gnomon/core/error.hpp>
#include <limits>

#include "departure.hpp"

namespace gnomon::detail {

bool mpi_is_running() {
  int started = 0, ended = 0;
  MPI_Initialized(&started);
  MPI_Finalized(&ended);
  return started != 0 && ended == 0;
}

Channel::~Channel() {
  if (!mpi_is_running()) return;
  if (m_on_node != MPI_COMM_NULL) MPI_Comm_free(&m_on_node);
  if (m_own != MPI_COMM_NULL) MPI_Comm_free(&m_own);
}

MPI_Comm Channel::own() const {
  if (m_own == MPI_COMM_NULL) {
    // The duplication blocks, so the ranks first meet in a way that notices a missing one.
    MPI_Request request = MPI_REQUEST_NULL;
    MPI_Ibarrier(m_given, &request);
    wait(request);
    MPI_Comm_dup(m_given, &m_own);
    // The caller's handler may return errors, which nothing here could recover from.
    MPI_Comm_set_errhandler(m_own, MPI_ERRORS_ARE_FATAL);
  }
  return m_own;
}

MPI_Comm Channel::on_node() const {
  if (m_on_node == MPI_COMM_NULL) {
    MPI_Comm_split_type(own(), MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &m_on_node);
  }
  return m_on_node;
}

void Channel::wait(MPI_Request& request, int peer) const {
  double next_look = MPI_Wtime() + patience_seconds;
  for (int done = 0; MPI_Test(&request, &done, MPI_STATUS_IGNORE), done == 0;) {
    if (MPI_Wtime() < next_look) continue;
    end_if_abandoned(ranks(), peer);
    next_look = MPI_Wtime() + patience_seconds / 8;
  }
  forget_last_error();
}

RecordType::RecordType(std::size_t bytes) {
  if (bytes > std::numeric_limits<int>::max()) {
    fail("One element's ", bytes, " bytes are too many for a message. Use fewer components.");
  }
  MPI_Type_contiguous(static_cast<int>(bytes), MPI_BYTE, &m_type);
  MPI_Type_commit(&m_type);
}

}  // namespace gnomon::detail

#endif
