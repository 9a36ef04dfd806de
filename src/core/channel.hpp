// Gnomon's private copy of an MPI communicator, and waiting for messages on it without hanging.
#pragma once

#include <gnomon/core/communicator.hpp>

#ifdef GNOMON_HAS_MPI

namespace gnomon::detail {

bool mpi_is_running();

class Channel {
 public:
  explicit Channel(MPI_Comm given) : m_given(given) {}
  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;
  ~Channel();

  /// Collective the first time.
  MPI_Comm own() const;
  /// For questions that need no message.
  MPI_Comm ranks() const { return m_own == MPI_COMM_NULL ? m_given : m_own; }
  /// Those of its ranks that share this one's memory. Collective the first time.
  MPI_Comm on_node() const;

  /// Waits for a request that `peer`, or with MPI_ANY_SOURCE every rank, must answer. If such a
  /// rank has left the program after an error, it ends the program with that error.
  void wait(MPI_Request& request, int peer = MPI_ANY_SOURCE) const;

  /// Calls `start(communicator, request)`, and waits.
  template <class Start>
  void collective(const Start& start) const {
    MPI_Request request = MPI_REQUEST_NULL;
    start(own(), &request);
    wait(request);
  }

 private:
  MPI_Comm m_given;
  mutable MPI_Comm m_own = MPI_COMM_NULL, m_on_node = MPI_COMM_NULL;
};

/// A type of `bytes` bytes, so that counts of it fit an int.
class RecordType {
 public:
  explicit RecordType(std::size_t bytes);
  RecordType(const RecordType&) = delete;
  RecordType& operator=(const RecordType&) = delete;
  ~RecordType() { MPI_Type_free(&m_type); }

  MPI_Datatype get() const { return m_type; }

 private:
  MPI_Datatype m_type = MPI_DATATYPE_NULL;
};

}  // namespace gnomon::detail

#endif
