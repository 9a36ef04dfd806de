#include <gnomon/core/detail/collectives.hpp>
#include <gnomon/core/error.hpp>

#include "channel.hpp"

namespace gnomon {

#ifdef GNOMON_HAS_MPI

Communicator::Communicator(MPI_Comm ranks) {
  if (!detail::mpi_is_running()) {
    fail("An MPI communicator needs MPI running. Use Runtime::comm(), which also serves a run ",
         "without mpirun, or call MPI_Init first.");
  }
  int joins_two_groups = 0;
  if (ranks != MPI_COMM_NULL) MPI_Comm_test_inter(ranks, &joins_two_groups);
  if (ranks == MPI_COMM_NULL || joins_two_groups != 0) {
    fail("Gnomon needs an intracommunicator that this rank belongs to. Build a space only on the ",
         "ranks that share it.");
  }
  MPI_Comm_rank(ranks, &m_rank);
  MPI_Comm_size(ranks, &m_size);
  if (m_size > 1) m_channel = std::make_shared<detail::Channel>(ranks);
}

Communicator Communicator::world() {
  if (!detail::mpi_is_running()) return {};
  static const Communicator all(MPI_COMM_WORLD);
  return all;
}

bool Communicator::operator==(const Communicator& other) const {
  if (m_channel == other.m_channel) return true;
  if (m_size != other.m_size) return false;
  int likeness = MPI_UNEQUAL;
  MPI_Comm_compare(m_channel->ranks(), other.m_channel->ranks(), &likeness);
  return likeness == MPI_IDENT || likeness == MPI_CONGRUENT;
}

#else

Communicator Communicator::world() { return {}; }

bool Communicator::operator==(const Communicator&) const { return true; }

#endif

bool Communicator::any(bool condition) const {
  return combine_ranks(*this, detail::Combine::greatest, condition ? 1 : 0) > 0;
}

std::string Communicator::broadcast(const std::string& text, int from) const {
  if (from < 0 || from >= m_size)
    fail("broadcast: the ranks are 0 to ", m_size - 1, ", not ", from, ".");
  std::string result = text;
  result.resize(static_cast<std::size_t>(combine_ranks(
      *this, detail::Combine::sum, m_rank == from ? static_cast<Index>(text.size()) : 0)));
#ifdef GNOMON_HAS_MPI
  if (m_size > 1) {
    MPI_Bcast(result.data(), static_cast<int>(result.size()), MPI_CHAR, from, channel().own());
  }
#endif
  return result;
}

void Communicator::together(const std::function<void()>& work) const {
  if (m_size == 1) return work();
  enum Thrown : Index { plain = 0, damaged_file, unsupported_file, space_mismatch, nothing };
  Thrown thrown = nothing;
  std::string message;
  const auto note = [&](Thrown type, const std::string& text) {
    thrown = type;
    message = text;
  };
  try {
    work();
  } catch (const DamagedFile& error) {
    note(damaged_file, error.what());
  } catch (const UnsupportedFile& error) {
    note(unsupported_file, error.what());
  } catch (const SpaceMismatch& error) {
    note(space_mismatch, error.cause());
  } catch (const std::exception& error) {
    note(plain, error.what());
  }
  const Index first =
      combine_ranks(*this, detail::Combine::least, thrown != nothing ? m_rank : m_size);
  if (first == m_size) return;
  message = broadcast(message, static_cast<int>(first)) +
            (first == 0 ? "" : concatenate(" (on rank ", first, ")"));
  switch (combine_ranks(*this, detail::Combine::sum, Index{m_rank == first ? thrown : plain})) {
    case damaged_file: throw DamagedFile(message);
    case unsupported_file: throw UnsupportedFile(message);
    case space_mismatch: throw SpaceMismatch(message);
    default: throw Error(message);
  }
}

void Communicator::on_root(const std::function<void()>& work) const {
  together([&] {
    if (is_root()) work();
  });
}

}  // namespace gnomon
