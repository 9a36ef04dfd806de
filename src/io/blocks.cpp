#include "blocks.hpp"

#include <gnomon/core/detail/collectives.hpp>

#include "rows.hpp"

namespace gnomon::detail {

HostBytes rows_from_blocks(const CellBlock& block, const HostBytes& columns,
                           std::size_t column_bytes) {
  std::vector<Index> places;
  for (Index n = 0; n < block.elements && block.is_primary; ++n)
    places.push_back(block.mesh_element(n));
  const Rows rows{block.cells.comm, block.lattice().element_count(), column_bytes};
  const auto own =
      std::make_shared<const std::vector<char>>(rearrange(columns.data, places, rows).value());
  return {own->data(), own};
}

// Columns arrive in the order of their senders, which is the lattice's, and so the block's own.
std::vector<double> block_from_rows(const CellBlock& block, const std::vector<double>& rows,
                                    std::size_t column_size) {
  const Communicator& comm = block.cells.comm;
  const Lattice& lattice = block.lattice();
  const int along_x = block.cells.part(dir::x).ranks;
  const auto holders = [&](int direction, int owner) {
    return lattice.place(direction) == Place::reduced
               ? IndexRange{0, block.cells.part(direction).ranks}
               : IndexRange{owner, owner + 1};
  };
  std::map<int, std::vector<std::size_t>> sent;
  for (std::size_t row = 0; row < rows.size() / column_size; ++row) {
    const Index element = block.recipe.part().first() + static_cast<Index>(row);
    const int owner = block.owner(static_cast<int>(element % lattice.count(0)),
                                  static_cast<int>(element / lattice.count(0)));
    const IndexRange xs = holders(dir::x, owner % along_x), ys = holders(dir::y, owner / along_x);
    for (int y = ys.first; y < ys.end; ++y) {
      for (int x = xs.first; x < xs.end; ++x) sent[y * along_x + x].push_back(row);
    }
  }
  const std::size_t bytes = column_size * sizeof(double);
  std::vector<int> counts(static_cast<std::size_t>(comm.size()));
  std::vector<char> parcels;
  for (const auto& [rank, listed] : sent) {
    counts[static_cast<std::size_t>(rank)] = static_cast<int>(listed.size());
    for (const std::size_t row : listed) {
      const auto* const first = reinterpret_cast<const char*>(&rows[row * column_size]);
      parcels.insert(parcels.end(), first, first + bytes);
    }
  }
  parcels = deliver(comm, std::move(parcels), bytes, counts);
  std::vector<double> columns(parcels.size() / sizeof(double));
  std::copy(parcels.begin(), parcels.end(), reinterpret_cast<char*>(columns.data()));
  return columns;
}

}  // namespace gnomon::detail
