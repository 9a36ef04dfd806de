#include "border.hpp"

#include <algorithm>
#include <set>

namespace gnomon::detail {
namespace {

// An element, by the mesh's number, and a node.
using Copy = std::pair<std::int32_t, std::int32_t>;

std::vector<Copy> copies_of(const SharedVertex& point) {
  std::vector<Copy> copies;
  for (int k = 0; k < 4 && point.element[k] >= 0; ++k) {
    copies.emplace_back(point.element[k], point.node[k]);
  }
  return copies;
}

}  // namespace

BorderPlan plan_border(const Partition& part, std::vector<SharedVertex> points) {
  if (points.empty()) return {};
  const auto first = static_cast<std::int32_t>(part.first());
  std::map<int, std::set<Copy>> sent;
  // Ranks own runs of elements, so the order of the copies is also that of their ranks.
  std::map<Copy, std::int32_t> places;
  std::vector<bool> on_border(static_cast<std::size_t>(part.count()));
  for (const SharedVertex& point : points) {
    const std::vector<Copy> copies = copies_of(point);
    for (const Copy& theirs : copies) {
      if (part.owns(theirs.first)) continue;
      places[theirs] = 0;
      for (const Copy& own : copies) {
        if (!part.owns(own.first)) continue;
        sent[part.owner(theirs.first)].insert(own);
        on_border[static_cast<std::size_t>(own.first - first)] = true;
      }
    }
  }

  BorderPlan plan;
  auto arriving = places.begin();
  for (const auto& [rank, copies] : sent) {
    Route route{rank, static_cast<Index>(copies.size()), 0};
    for (const Copy& copy : copies) plan.sent.push_back({copy.first - first, copy.second});
    for (; arriving != places.end() && part.owner(arriving->first.first) == rank; ++arriving) {
      arriving->second = static_cast<std::int32_t>(plan.received.size());
      plan.received.push_back({arriving->first.first, arriving->first.second});
      ++route.received;
    }
    plan.routes.push_back(route);
  }
  for (SharedVertex& point : points) {
    for (int k = 0; k < 4 && point.element[k] >= 0; ++k) {
      if (part.owns(point.element[k])) {
        point.element[k] -= first;
      } else {
        point.element[k] = places.at({point.element[k], point.node[k]});
        point.node[k] = -1;
      }
    }
  }
  plan.points = std::move(points);
  for (std::size_t element = 0; element < on_border.size(); ++element) {
    (on_border[element] ? plan.elements : plan.interior)
        .push_back(static_cast<std::int32_t>(element));
  }
  return plan;
}

}  // namespace gnomon::detail
