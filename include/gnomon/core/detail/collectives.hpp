// What the library asks of all the ranks of a communicator at once. Each result is exact, so it
// does not depend on the order in which MPI combines the ranks.
#pragma once

#include <gnomon/core/communicator.hpp>
#include <gnomon/core/kokkos.hpp>
#include <vector>

namespace gnomon::detail {

enum class Combine { sum, least, greatest, exclusive_or };

/// Replaces each value, on every rank, by its combination over all ranks.
void combine_ranks(const Communicator& comm, Combine how, Index* values, int count);

inline Index combine_ranks(const Communicator& comm, Combine how, Index value) {
  combine_ranks(comm, how, &value, 1);
  return value;
}

/// The sum over those ranks that share this one's memory.
double sum_on_node(const Communicator& comm, double value);

/// A rank's candidate for the greatest value, with whatever describes it.
struct Candidate {
  double value;
  /// Its place in the whole, which settles ties. Negative if the rank has no candidate.
  Index place = -1;
  unsigned char details[64] = {};
};

/// The first NaN, or else the first of the greatest.
Candidate greatest_candidate(const Communicator& comm, const Candidate& own);

/// Sends `counts[r]` records to each rank r, from those that lie end to end in `records`. Returns
/// what arrives, in the order of the senders.
std::vector<char> deliver(const Communicator& comm, std::vector<char> records,
                          std::size_t record_bytes, const std::vector<int>& counts);

/// Calls `take` on the root for the pieces of each rank in turn, holding one at a time. If it
/// throws, all ranks do.
void funnel(const Communicator& comm, const std::vector<std::vector<char>>& pieces,
            const std::function<void(const std::vector<char>&)>& take);

}  // namespace gnomon::detail
