#include <algorithm>
#include <cmath>
#include <cstring>
#include <gnomon/core/detail/collectives.hpp>
#include <numeric>

#include "channel.hpp"

namespace gnomon::detail {

#ifdef GNOMON_HAS_MPI

namespace {

bool beats(const Candidate& a, const Candidate& b) {
  if (a.place < 0 || b.place < 0) return a.place >= 0;
  if (std::isnan(a.value) != std::isnan(b.value)) return std::isnan(a.value);
  return a.value > b.value || (!(a.value < b.value) && a.place < b.place);
}

// MPI's buffers are aligned for bytes alone.
void keep_greatest(void* other, void* best, int*, MPI_Datatype*) {
  Candidate a{}, b{};
  std::memcpy(&a, other, sizeof a);
  std::memcpy(&b, best, sizeof b);
  if (beats(a, b)) std::memcpy(best, other, sizeof a);
}

std::vector<int> starts_of(const std::vector<int>& counts) {
  std::vector<int> starts(counts.size() + 1);
  std::partial_sum(counts.begin(), counts.end(), starts.begin() + 1);
  return starts;
}

}  // namespace

void combine_ranks(const Communicator& comm, Combine how, Index* values, int count) {
  if (comm.size() == 1) return;
  const MPI_Op operations[] = {MPI_SUM, MPI_MIN, MPI_MAX, MPI_BXOR};
  comm.channel().collective([&](MPI_Comm ranks, MPI_Request* request) {
    MPI_Iallreduce(MPI_IN_PLACE, values, count, MPI_INT64_T, operations[static_cast<int>(how)],
                   ranks, request);
  });
}

double sum_on_node(const Communicator& comm, double value) {
  if (comm.size() == 1) return value;
  comm.channel().collective(MPI_Ibarrier);
  MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_DOUBLE, MPI_SUM, comm.channel().on_node());
  return value;
}

Candidate greatest_candidate(const Communicator& comm, const Candidate& own) {
  if (comm.size() == 1) return own;
  const RecordType type(sizeof own);
  MPI_Op operation = MPI_OP_NULL;
  MPI_Op_create(keep_greatest, 1, &operation);
  Candidate best{};
  comm.channel().collective([&](MPI_Comm ranks, MPI_Request* request) {
    MPI_Iallreduce(&own, &best, 1, type.get(), operation, ranks, request);
  });
  MPI_Op_free(&operation);
  return best;
}

std::vector<char> deliver(const Communicator& comm, std::vector<char> records,
                          std::size_t record_bytes, const std::vector<int>& counts) {
  if (comm.size() == 1) return records;
  std::vector<int> arriving(counts.size());
  comm.channel().collective([&](MPI_Comm ranks, MPI_Request* request) {
    MPI_Ialltoall(counts.data(), 1, MPI_INT, arriving.data(), 1, MPI_INT, ranks, request);
  });
  const std::vector<int> from = starts_of(counts), to = starts_of(arriving);
  std::vector<char> arrived(static_cast<std::size_t>(to.back()) * record_bytes);
  const RecordType type(record_bytes);
  comm.channel().collective([&](MPI_Comm ranks, MPI_Request* request) {
    MPI_Ialltoallv(records.data(), counts.data(), from.data(), type.get(), arrived.data(),
                   arriving.data(), to.data(), type.get(), ranks, request);
  });
  return arrived;
}

void funnel(const Communicator& comm, const std::vector<std::vector<char>>& pieces,
            const std::function<void(const std::vector<char>&)>& take) {
  std::exception_ptr failure;
  const auto try_to_take = [&](const std::vector<char>& piece) {
    try {
      if (!failure) take(piece);
    } catch (...) {
      failure = std::current_exception();
    }
  };
  if (comm.is_root()) std::for_each(pieces.begin(), pieces.end(), try_to_take);
  constexpr int tag = 1;
  if (comm.size() > 1) {
    MPI_Comm ranks = comm.channel().own();
    auto count = static_cast<int>(pieces.size());
    std::vector<int> counts(static_cast<std::size_t>(comm.is_root() ? comm.size() : 0));
    comm.channel().collective([&](MPI_Comm all, MPI_Request* request) {
      MPI_Igather(&count, 1, MPI_INT, counts.data(), 1, MPI_INT, 0, all, request);
    });
    for (std::size_t k = 0; k < pieces.size() && !comm.is_root(); ++k) {
      MPI_Ssend(pieces[k].data(), static_cast<int>(pieces[k].size()), MPI_CHAR, 0, tag, ranks);
    }
    std::vector<char> piece;
    for (std::size_t from = 1; from < counts.size(); ++from) {
      for (int k = 0; k < counts[from]; ++k) {
        MPI_Status status;
        int size = 0;
        MPI_Probe(static_cast<int>(from), tag, ranks, &status);
        MPI_Get_count(&status, MPI_CHAR, &size);
        piece.resize(static_cast<std::size_t>(size));
        MPI_Recv(piece.data(), size, MPI_CHAR, status.MPI_SOURCE, tag, ranks, MPI_STATUS_IGNORE);
        try_to_take(piece);
      }
    }
  }
  comm.together([&] {
    if (failure) std::rethrow_exception(failure);
  });
}

#else

void combine_ranks(const Communicator&, Combine, Index*, int) {}

double sum_on_node(const Communicator&, double value) { return value; }

Candidate greatest_candidate(const Communicator&, const Candidate& own) { return own; }

std::vector<char> deliver(const Communicator&, std::vector<char> records, std::size_t,
                          const std::vector<int>&) {
  return records;
}

void funnel(const Communicator&, const std::vector<std::vector<char>>& pieces,
            const std::function<void(const std::vector<char>&)>& take) {
  std::for_each(pieces.begin(), pieces.end(), take);
}

#endif

}  // namespace gnomon::detail
