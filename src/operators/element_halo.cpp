#include "element_halo.hpp"

#include <algorithm>
#include <gnomon/core/launch.hpp>
#include <map>
#include <set>

namespace gnomon::detail {
namespace {

constexpr std::size_t places = ElementHalo::most_neighbours;

void find_neighbours(const AnyMesh& mesh, Index element, std::int32_t* found) {
  std::fill_n(found, places, static_cast<std::int32_t>(element));
  const auto across = neighbours(mesh, element);
  for (std::size_t face = 0; face < 4; ++face) {
    const std::optional<Neighbour>& next = across[face];
    if (!next) continue;
    found[face] = static_cast<std::int32_t>(next->element);
    // Those at the corners lie beside the neighbours across the first two faces.
    if (face >= 2) continue;
    const auto beyond = neighbours(mesh, next->element);
    for (std::size_t end = 0; end < 2; ++end) {
      const std::optional<Neighbour>& corner = beyond[(next->face < 2 ? 2 : 0) + end];
      if (corner) found[4 + 2 * face + end] = static_cast<std::int32_t>(corner->element);
    }
  }
}

}  // namespace

// Sharing a vertex is mutual, so each rank knows what its neighbours need.
ElementHalo find_element_halo(const AnyMesh& mesh, const Partition& part) {
  ElementHalo halo;
  std::vector<std::int32_t>& table = halo.neighbours;
  table.resize(static_cast<std::size_t>(part.count()) * places);
  launch_on_host({"neighbours"}, part.count(), [&](Index element) {
    find_neighbours(mesh, part.first() + element,
                    &table[static_cast<std::size_t>(element) * places]);
  });

  struct Trade {
    std::set<std::int32_t> sent, received;
  };
  std::map<int, Trade> trades;
  for (std::size_t k = 0; k < table.size(); ++k) {
    if (part.owns(table[k])) continue;
    Trade& trade = trades[part.owner(table[k])];
    trade.sent.insert(static_cast<std::int32_t>(k / places));
    trade.received.insert(table[k]);
  }
  std::map<std::int32_t, std::int32_t> numbers;
  auto next = static_cast<std::int32_t>(part.count());
  for (const auto& [rank, trade] : trades) {
    halo.routes.push_back(
        {rank, static_cast<Index>(trade.sent.size()), static_cast<Index>(trade.received.size())});
    halo.sent.insert(halo.sent.end(), trade.sent.begin(), trade.sent.end());
    for (const std::int32_t element : trade.received) numbers[element] = next++;
  }
  for (std::int32_t& element : table) {
    element = part.owns(element) ? static_cast<std::int32_t>(element - part.first())
                                 : numbers.at(element);
  }
  return halo;
}

}  // namespace gnomon::detail
