#include "rows.hpp"

#include <zlib.h>

#include <algorithm>
#include <cstring>
#include <gnomon/core/detail/collectives.hpp>
#include <gnomon/core/launch.hpp>
#include <numeric>

namespace gnomon::detail {

std::optional<std::vector<char>> rearrange(const char* records, const std::vector<Index>& places,
                                           const Rows& rows) {
  const auto is_outside = [&](Index place) { return place < 0 || place >= rows.total; };
  if (rows.comm.any(std::any_of(places.begin(), places.end(), is_outside))) return std::nullopt;

  // Each record travels behind its place.
  const std::size_t size = sizeof(Index) + rows.row_bytes;
  const auto owner = [&](Index place) {
    return static_cast<std::size_t>(rows.blocks().owner(place / rows.block));
  };
  std::vector<int> counts(static_cast<std::size_t>(rows.comm.size()));
  for (const Index place : places) ++counts[owner(place)];
  std::vector<std::size_t> next(counts.size());
  std::partial_sum(counts.begin(), counts.end() - 1, next.begin() + 1);
  std::vector<char> parcels(places.size() * size);
  for (std::size_t k = 0; k < places.size(); ++k) {
    char* const parcel = &parcels[next[owner(places[k])]++ * size];
    std::memcpy(parcel, &places[k], sizeof(Index));
    std::memcpy(parcel + sizeof(Index), records + k * rows.row_bytes, rows.row_bytes);
  }
  parcels = deliver(rows.comm, std::move(parcels), size, counts);

  std::vector<char> own(rows.bytes_in(rows.count()));
  std::vector<bool> filled(static_cast<std::size_t>(rows.count()));
  for (std::size_t at = 0; at < parcels.size(); at += size) {
    Index place = 0;
    std::memcpy(&place, &parcels[at], sizeof place);
    place -= rows.first();
    std::memcpy(&own[rows.bytes_in(place)], &parcels[at + sizeof place], rows.row_bytes);
    filled[static_cast<std::size_t>(place)] = true;
  }
  if (rows.comm.any(std::count(filled.begin(), filled.end(), false) > 0)) return std::nullopt;
  return own;
}

// The CRC of a whole is the exclusive or of those of its pieces, each advanced to the whole's end.
Index checksum(const char* own, const Rows& rows) {
  constexpr std::size_t piece = 1 << 20;
  const std::size_t size = rows.bytes_in(rows.count()),
                    to_end = rows.bytes_in(rows.total - rows.first());
  std::vector<uLong> parts((size + piece - 1) / piece);
  launch_on_host({"checksum"}, static_cast<Index>(parts.size()), [&](Index item) {
    const auto k = static_cast<std::size_t>(item);
    const std::size_t length = std::min(piece, size - k * piece);
    const uLong crc =
        crc32(0, reinterpret_cast<const Bytef*>(own) + k * piece, static_cast<uInt>(length));
    parts[k] = crc32_combine(crc, 0, static_cast<z_off_t>(to_end - k * piece - length));
  });
  const uLong all = std::accumulate(parts.begin(), parts.end(), uLong{0}, std::bit_xor<>());
  return combine_ranks(rows.comm, Combine::exclusive_or, static_cast<Index>(all));
}

}  // namespace gnomon::detail
