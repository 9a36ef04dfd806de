// Weights that are linear along each direction between the four nodes round a place.
#include "../mesh/elements.hpp"
#include "bracket.hpp"
#include "transport.hpp"
#include "weights.hpp"

namespace gnomon::detail {
namespace {

struct PointOfElement {
  Index element;
  std::array<double, 2> reference;
  /// For each face, the width of the element across it over that of this one.
  std::array<double, 4> widths_across = {1, 1, 1, 1};
};

std::optional<PointOfElement> locate_on(const Interval& line, double x) {
  const double length = line.end() - line.start();
  if (line.is_periodic()) x -= std::floor((x - line.start()) / length) * length;
  if (!(x >= line.start() - 1e-12 * length && x <= line.end() + 1e-12 * length))
    return std::nullopt;
  const Index number = IntervalElement::containing(line, x);
  const IntervalElement element(line, number);
  const auto width_across = [&](int face) {
    const std::optional<Neighbour> next = element.across(face);
    return next ? IntervalElement(line, next->element).area() / element.area() : 1;
  };
  return PointOfElement{number,
                        {2 * (x - line.edge(number)) / element.area() - 1, 0},
                        {width_across(0), width_across(1), 1, 1}};
}

std::optional<PointOfElement> locate_on(const AnyMesh& mesh, const XYPoint<double>& place) {
  if (const auto* line = std::get_if<Interval>(&mesh)) return locate_on(*line, place.x);
  if (const auto* sphere = std::get_if<CubedSphere>(&mesh)) {
    const XYZVector<double> direction = local_axes(LonLat<double>{place.x, place.y})[2];
    const Index element = SphereElement::containing(*sphere, direction);
    return PointOfElement{element, SphereElement(*sphere, element).reference_point(direction)};
  }
  const auto& rectangle = std::get<Rectangle>(mesh);
  const auto x = locate_on(rectangle.x(), place.x), y = locate_on(rectangle.y(), place.y);
  if (!x || !y) return std::nullopt;
  return PointOfElement{
      element_with_row_major_number(mesh, y->element * rectangle.x().element_count() + x->element),
      {x->reference[0], y->reference[0]},
      {x->widths_across[0], x->widths_across[1], y->widths_across[0], y->widths_across[1]}};
}

struct NodeOfElement {
  Index element;
  int i, j;
};

// An index one past an end stands for the first node across that face, or at a wall for the last.
NodeOfElement within_elements(const Recipe& recipe, NodeOfElement node) {
  const int last = recipe.ni() - 1;
  for (;;) {
    const int face = node.i < 0 ? 0 : node.i > last ? 1 : node.j < 0 ? 2 : node.j > last ? 3 : -1;
    if (face < 0) return node;
    const std::optional<Neighbour> next =
        neighbours(recipe.mesh, node.element)[static_cast<std::size_t>(face)];
    const Neighbour onto = next.value_or(Neighbour{node.element, face, false});
    const int own = face < 2 ? node.j : node.i;
    const int along = onto.reversed ? last - own : own, across = onto.face % 2 * last;
    node = onto.face < 2 ? NodeOfElement{onto.element, across, along}
                         : NodeOfElement{onto.element, along, across};
  }
}

}  // namespace

std::vector<WeightRow> bilinear_weights(const Recipe& recipe, const MapGrid& grid, int spin) {
  const Partition part = recipe.part();
  const std::vector<double>& nodes = recipe.quadrature.nodes();
  // Where no nodes lie on an element's edges, its neighbours' nearest ones take part.
  const int outside = recipe.quadrature.includes_ends() ? 0 : 1;
  std::vector<double> positions(nodes.size() + 2 * static_cast<std::size_t>(outside));
  std::copy(nodes.begin(), nodes.end(), positions.begin() + outside);
  const auto bracket_along = [&](const PointOfElement& point, std::size_t axis) {
    if (outside > 0) {
      positions.front() = -1 - (1 - nodes.back()) * point.widths_across[2 * axis];
      positions.back() = 1 + (1 + nodes.front()) * point.widths_across[2 * axis + 1];
    }
    return bracket_in(positions, point.reference[axis]).clamped();
  };
  const auto count = static_cast<std::size_t>(recipe.nodes());
  std::vector<WeightRow> rows;
  for (std::size_t place = 0; place < grid.size(); ++place) {
    const XYPoint<double> point = grid.point(place);
    const std::optional<PointOfElement> where = locate_on(recipe.mesh, point);
    if (!where) continue;
    const Bracket x = bracket_along(*where, 0), y = bracket_along(*where, 1);
    const bool is_line = dimension(recipe.mesh) == 1;
    std::vector<double> shares = {1 - x.fraction, x.fraction};
    if (!is_line) shares = outer_product(shares, {1 - y.fraction, y.fraction});
    round_to_unit_sum(shares);
    const auto first = static_cast<std::ptrdiff_t>(rows.size());
    for (std::size_t k = 0; k < shares.size(); ++k) {
      const NodeOfElement node =
          within_elements(recipe, {where->element, static_cast<int>(x.low + k % 2) - outside,
                                   is_line ? 0 : static_cast<int>(y.low + k / 2) - outside});
      if (!part.owns(node.element)) continue;
      const Index element = node.element - part.first();
      auto row = std::find_if(rows.begin() + first, rows.end(),
                              [&](const WeightRow& one) { return one.element == element; });
      if (row == rows.end()) {
        row = rows.insert(row, {place, element, std::vector<double>(count),
                                std::vector<double>(spin > 0 ? count : 0)});
      }
      const auto i = static_cast<std::size_t>(node.i), j = static_cast<std::size_t>(node.j);
      std::complex<double> weight = shares[k];
      if (spin > 0) {
        const XYPoint<double> own = point_in(recipe.mesh, node.element, nodes[i], nodes[j]);
        weight *= transport_factor(local_axes(LonLat<double>{own.x, own.y}),
                                   local_axes(LonLat<double>{point.x, point.y}), spin);
        row->imaginary[j * nodes.size() + i] += weight.imag();
      }
      row->weights[j * nodes.size() + i] += weight.real();
    }
  }
  return rows;
}

}  // namespace gnomon::detail
