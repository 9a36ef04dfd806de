// The ranks that share a space. This is the one header that includes MPI.
#pragma once

#ifdef GNOMON_HAS_MPI
#include <mpi.h>
#endif

#include <functional>
#include <memory>
#include <string>

namespace gnomon {
namespace detail {
class Channel;
}

/// A group of MPI ranks, or this process alone. It is a handle: copies share it. What is marked
/// collective must be called by all its ranks, in the same order.
class Communicator {
 public:
  /// Makes the group of this process alone, which needs no MPI.
  Communicator() = default;
#ifdef GNOMON_HAS_MPI
  /// Wraps the caller's communicator. Gnomon duplicates it when it first builds a space on it or
  /// communicates, so their messages never meet, and the caller may free it from then on.
  Communicator(MPI_Comm ranks);
#endif
  /// Every rank of the program, or this process alone if MPI has not been started.
  static Communicator world();

  /// The number of this process in the group, from 0.
  int rank() const { return m_rank; }
  /// The number of ranks in the group.
  int size() const { return m_size; }
  /// Whether this is rank 0, which is the one to print.
  bool is_root() const { return m_rank == 0; }

  /// Collective: whether the condition holds on any rank.
  bool any(bool condition) const;
  /// Collective: the text that the rank `from` passed.
  std::string broadcast(const std::string& text, int from = 0) const;
  /// Collective: runs `work`, which must not communicate. If it throws on any rank, all throw the
  /// error of the first of those. Of its type, only those in error.hpp pass between ranks: any
  /// other becomes an Error.
  void together(const std::function<void()>& work) const;
  /// Collective: runs `work` on the root alone. If it throws there, all ranks throw, as in
  /// `together`.
  void on_root(const std::function<void()>& work) const;

  ///@{
  /// Two communicators are equal if they have the same ranks in the same order.
  bool operator==(const Communicator& other) const;
  bool operator!=(const Communicator& other) const { return !(*this == other); }
  ///@}

  /// The channel that carries Gnomon's messages. It is for the library's own use, and exists only
  /// where there are several ranks.
  const detail::Channel& channel() const { return *m_channel; }

 private:
  std::shared_ptr<const detail::Channel> m_channel;
  int m_rank = 0, m_size = 1;
};

}  // namespace gnomon
