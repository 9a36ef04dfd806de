// A dataset as rows of bytes, one for each element, spread over ranks.
#pragma once

#include <gnomon/core/communicator.hpp>
#include <gnomon/mesh/detail/partition.hpp>
#include <optional>
#include <vector>

namespace gnomon::detail {

struct Rows {
  Communicator comm;
  Index total;
  std::size_t row_bytes;
  /// Ranks hold whole blocks of so many rows.
  Index block = 1;

  Partition blocks() const { return {(total + block - 1) / block, comm.size(), comm.rank()}; }
  Index first() const { return std::min(total, blocks().first() * block); }
  Index count() const { return std::min(total - first(), blocks().count() * block); }
  std::size_t bytes_in(Index rows) const { return static_cast<std::size_t>(rows) * row_bytes; }
};

/// Collective: the kth of `records` becomes the row `places[k]`. Returns this rank's rows, or on
/// every rank nothing, unless the places of all ranks name each row once.
std::optional<std::vector<char>> rearrange(const char* records, const std::vector<Index>& places,
                                           const Rows& rows);

/// Collective: the CRC-32 of all the rows, given this rank's.
Index checksum(const char* own, const Rows& rows);

}  // namespace gnomon::detail
