// On a line, a rectangle or a rectilinear grid, the weights are products of one for each direction.
#include <cmath>

#include "bracket.hpp"
#include "weights.hpp"

namespace gnomon::detail {
namespace {

struct Share {
  Index element;  ///< along the direction
  std::vector<double> weights;
};
using Shares = std::vector<Share>;

/// Pieces that each hold a polynomial. A rectilinear grid's are constants, known at `points`.
struct Pieces {
  std::vector<double> edges = {};  ///< empty if nothing varies
  bool is_periodic = false;
  Quadrature nodes = Quadrature::gauss(1);
  std::vector<double> points = {};
  /// If there are any, a piece holds a constant between each two of these, not a polynomial.
  std::vector<double> patches = {};
  /// What `sum` counts for each node beyond the mean of its polynomial. It is spread evenly.
  std::vector<double> excess = {0};

  double period() const { return edges.back() - edges.front(); }
  double turns_to(double x) const {
    return is_periodic ? std::floor((x - edges.front()) / period()) : 0;
  }
  bool holds(double x) const {
    const double slack = 1e-12 * period();
    return is_periodic || (x >= edges.front() - slack && x <= edges.back() + slack);
  }

  Shares at(double position) const {
    if (edges.empty()) return {{0, {1}}};
    if (!holds(position)) return {};
    const double x = position - turns_to(position) * period();
    if (points.empty()) {
      const Bracket piece = bracket_in(edges, x).clamped();
      const double xi = 2 * piece.fraction - 1;
      if (patches.empty()) return {{static_cast<Index>(piece.low), nodes.interpolation({xi})[0]}};
      std::vector<double> weights(patches.size() - 1);
      weights[bracket_in(patches, xi).low] = 1;
      return {{static_cast<Index>(piece.low), weights}};
    }
    const Bracket pair =
        is_periodic ? bracket_round(points, period(), x) : bracket_in(points, x).clamped();
    return {{static_cast<Index>(pair.low), {1 - pair.fraction}},
            {static_cast<Index>(pair.high), {pair.fraction}}};
  }

  Shares over(double start, double end) const {
    if (edges.empty() || start == end) return at(start);
    if (!holds(start) || !holds(end)) return {};
    const Quadrature rule = Quadrature::gauss(nodes.size());
    Shares shares;
    for (auto turn = static_cast<Index>(turns_to(start)); turn <= static_cast<Index>(turns_to(end));
         ++turn) {
      const double from = start - static_cast<double>(turn) * period(), to = from + (end - start);
      for (std::size_t k = bracket_in(edges, from).low; k <= bracket_in(edges, to).low; ++k) {
        const double low = std::max(from, edges[k]), high = std::min(to, edges[k + 1]);
        if (!(high > low)) continue;
        Share share{static_cast<Index>(k), std::vector<double>(rule.nodes().size())};
        const double half = (edges[k + 1] - edges[k]) / 2;
        for (std::size_t n = 1; n < patches.size(); ++n) {
          const double shared = std::min(high, edges[k] + half * (patches[n] + 1)) -
                                std::max(low, edges[k] + half * (patches[n - 1] + 1));
          share.weights[n - 1] = std::max(shared, 0.0) / (end - start);
        }
        for (std::size_t q = 0; q < rule.nodes().size() && patches.empty(); ++q) {
          const double x = low + (high - low) * (rule.nodes()[q] + 1) / 2;
          const Quadrature::Matrix basis = nodes.interpolation({(x - edges[k]) / half - 1});
          for (std::size_t n = 0; n < share.weights.size(); ++n)
            share.weights[n] += rule.weights()[q] / 2 * (high - low) / (end - start) * basis[0][n];
        }
        for (std::size_t n = 0; n < excess.size() && patches.empty(); ++n)
          share.weights[n] += excess[n] * (high - low) / (end - start);
        shares.push_back(std::move(share));
      }
    }
    return shares;
  }
};

Pieces pieces_of(const Interval& line, const Quadrature& nodes) {
  Pieces pieces{line.edges(), line.is_periodic(), nodes};
  pieces.excess = polynomial_means(nodes);
  for (std::size_t n = 0; n < pieces.excess.size(); ++n)
    pieces.excess[n] = nodes.weights()[n] / 2 - pieces.excess[n];
  return pieces;
}

Pieces pieces_of(const Lattice& lattice, int direction) {
  if (!lattice.varies(direction)) return {};
  const GridAxis& axis = lattice.axis(direction);
  MapAxis own = points_along(axis, lattice.place(direction));
  return {std::move(own.edges), !axis.is_bounded(), Quadrature::gauss(1), std::move(own.centres)};
}

std::array<Pieces, 2> pieces_of(const Recipe& recipe) {
  if (const auto* lattice = std::get_if<Lattice>(&recipe.mesh))
    return {pieces_of(*lattice, 0), pieces_of(*lattice, 1)};
  if (const auto* line = std::get_if<Interval>(&recipe.mesh))
    return {pieces_of(*line, recipe.quadrature), Pieces{}};
  const auto& rectangle = std::get<Rectangle>(recipe.mesh);
  return {pieces_of(rectangle.x(), recipe.quadrature), pieces_of(rectangle.y(), recipe.quadrature)};
}

// This rank's number for the element, or -1.
Index own_element(const Site& site, Index i, Index j, Index row_length) {
  if (site.block != nullptr) {
    const IndexRange &x = site.block->own[0], &y = site.block->own[1];
    const bool is_own =
        site.is_primary() && x.holds(static_cast<int>(i)) && y.holds(static_cast<int>(j));
    return is_own ? (j - y.first) * x.count() + i - x.first : -1;
  }
  const Index number = j * row_length + i;
  const Index element = std::holds_alternative<Rectangle>(site.horizontal->mesh)
                            ? element_with_row_major_number(site.horizontal->mesh, number)
                            : number;
  const Partition part = site.horizontal->part();
  return part.owns(element) ? element - part.first() : -1;
}

}  // namespace

MapAxis points_along(const GridAxis& axis, Place place) {
  const Levels& cells = axis.cells();
  MapAxis own{{}, cells.faces(), place == Place::face};
  for (int k = 0; k < axis.count(place); ++k) own.centres.push_back(axis.position(place, k));
  if (!own.on_faces) return own;
  // A face stands for the stretch between the centres on its sides, as far as a wall.
  own.edges.clear();
  for (int k = -1; k < axis.count(place); ++k)
    own.edges.push_back(std::clamp(axis.position(Place::centre, k), cells.bottom(), cells.top()));
  if (!axis.is_bounded()) own.edges.front() -= cells.top() - cells.bottom();
  return own;
}

std::vector<WeightRow> flat_weights(const Site& site, const MapGrid& grid, RemapMethod method,
                                    bool by_patches) {
  std::array<Pieces, 2> pieces = pieces_of(*site.horizontal);
  for (Pieces& along : pieces) {
    if (by_patches) along.patches = patch_edges(along.nodes);
  }
  const auto shares_along = [&](const Pieces& from, const MapAxis& axis) {
    std::vector<Shares> all;
    all.reserve(axis.centres.size());
    for (std::size_t k = 0; k < axis.centres.size(); ++k) {
      all.push_back(method != RemapMethod::conservative
                        ? from.at(axis.centres[k])
                        : from.over(axis.edges[k], axis.edges[k + 1]));
    }
    return all;
  };
  const std::vector<Shares> x = shares_along(pieces[0], grid.x()),
                            y = shares_along(pieces[1], grid.y());
  const Index row_length = std::max<Index>(static_cast<Index>(pieces[0].edges.size()) - 1, 1);
  std::vector<WeightRow> rows;
  for (std::size_t place = 0; place < grid.size(); ++place) {
    for (const Share& j : y[grid.is_list() ? place : place / x.size()]) {
      for (const Share& i : x[place % x.size()]) {
        const Index element = own_element(site, i.element, j.element, row_length);
        if (element >= 0) rows.push_back({place, element, outer_product(i.weights, j.weights)});
      }
    }
  }
  return rows;
}

}  // namespace gnomon::detail
