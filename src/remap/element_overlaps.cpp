#include "element_overlaps.hpp"

#include <cmath>
#include <set>

#include "../mesh/elements.hpp"

namespace gnomon::detail {
namespace {

// Returns whether the source meets the target.
bool add_if_met(ElementOverlaps& found, PlacedElement source) {
  const Polygon shared = found.target.outline.intersection(source.outline);
  if (shared.is_empty()) return false;
  found.sources.push_back(std::move(source));
  found.shared.push_back(shared);
  return true;
}

PlacedElement placed_on_sphere(const CubedSphere& mesh, Index number) {
  const SphereElement shape(mesh, number);
  return {number, Polygon(shape.corners(), true),
          [shape](const Polygon::Vertex& point) { return shape.reference_point(point); }};
}

// It spreads from the element under the target's centre, across the faces of those that it meets.
ElementOverlaps sphere_overlaps(const CubedSphere& target, Index element, const AnyMesh& source) {
  const auto& sphere = std::get<CubedSphere>(source);
  ElementOverlaps found{placed_on_sphere(target, element)};
  std::vector<Index> waiting = {
      SphereElement::containing(sphere, local_axes(point_in(target, element, 0, 0))[2])};
  std::set<Index> seen(waiting.begin(), waiting.end());
  while (!waiting.empty()) {
    const Index next = waiting.back();
    waiting.pop_back();
    if (!add_if_met(found, placed_on_sphere(sphere, next))) continue;
    for (const std::optional<Neighbour>& across : neighbours(source, next)) {
      if (across && seen.insert(across->element).second) waiting.push_back(across->element);
    }
  }
  return found;
}

/// An element of an interval, with its ends in the target's reference coordinate.
struct Stretch {
  Index number = 0;
  double low = -1, high = 1;
};

// Either may wrap round, unless the other is longer than its period and would meet it twice.
double common_period(const Interval& a, const Interval& b) {
  const double longer = std::max(a.end() - a.start(), b.end() - b.start());
  for (const Interval* line : {&a, &b}) {
    const double length = line->end() - line->start();
    if (line->is_periodic() && length >= (1 - 1e-12) * longer) return length;
  }
  return 0;
}

// The edges of equal elements are never rounded to positions, which may be far larger than they.
double edge_past(double origin, const Interval& line, Index number) {
  if (line.is_stretched()) return line.edge(number) - origin;
  return (line.start() - origin) + (line.end() - line.start()) * static_cast<double>(number) /
                                       static_cast<double>(line.element_count());
}

std::vector<Stretch> stretches_over(const Interval& target, Index element, const Interval& source) {
  const double low = target.edge(element), high = target.edge(element + 1),
               width = IntervalElement(target, element).area(),
               period = common_period(target, source);
  const double rounding = 1e-15 * (std::abs(target.start()) + std::abs(target.end())) / width;
  const auto laps_to = [&](double x) { return period > 0 ? x / period : 0; };
  std::vector<Stretch> found;
  for (auto lap = static_cast<Index>(std::ceil(laps_to(low - source.end())));
       lap <= static_cast<Index>(std::floor(laps_to(high - source.start()))); ++lap) {
    const double shift = static_cast<double>(lap) * period;
    const auto edge = [&](Index number) {
      const double x =
          (edge_past(low, source, number) + shift - edge_past(low, target, element)) / width;
      return 2 * (std::abs(x - std::round(x)) < rounding ? std::round(x) : x) - 1;
    };
    const Index last = IntervalElement::containing(source, high - shift);
    for (Index number = IntervalElement::containing(source, low - shift); number <= last; ++number)
      found.push_back({number, edge(number), edge(number + 1)});
  }
  return found;
}

PlacedElement placed_on_plane(Index number, const Stretch& x, const Stretch& y) {
  using Vertex = Polygon::Vertex;
  return {number,
          Polygon({Vertex{{x.low, y.low, 1}}, Vertex{{x.high, y.low, 1}},
                   Vertex{{x.low, y.high, 1}}, Vertex{{x.high, y.high, 1}}},
                  false),
          [x, y](const Vertex& point) {
            return std::array<double, 2>{2 * (point[0] - x.low) / (x.high - x.low) - 1,
                                         2 * (point[1] - y.low) / (y.high - y.low) - 1};
          }};
}

}  // namespace

ElementOverlaps element_overlaps(const AnyMesh& target, Index element, const AnyMesh& source) {
  if (const auto* sphere = std::get_if<CubedSphere>(&target))
    return sphere_overlaps(*sphere, element, source);
  ElementOverlaps found{placed_on_plane(element, {}, {})};
  if (const auto* line = std::get_if<Interval>(&target)) {
    for (const Stretch& x : stretches_over(*line, element, std::get<Interval>(source)))
      add_if_met(found, placed_on_plane(x.number, x, {}));
    return found;
  }
  const auto &to = std::get<Rectangle>(target), &from = std::get<Rectangle>(source);
  const Index cell = row_major_number(target, element), width = to.x().element_count();
  const std::vector<Stretch> along_x = stretches_over(to.x(), cell % width, from.x());
  for (const Stretch& y : stretches_over(to.y(), cell / width, from.y())) {
    for (const Stretch& x : along_x) {
      add_if_met(found, placed_on_plane(element_with_row_major_number(
                                            source, y.number * from.x().element_count() + x.number),
                                        x, y));
    }
  }
  return found;
}

}  // namespace gnomon::detail
