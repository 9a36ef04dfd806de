#include "frames.hpp"

#include <gnomon/geometry/extruded_metric.hpp>

#include "../space/node_geometry.hpp"

namespace gnomon::detail {
namespace {

using PointMetric = ExtrudedMetric<double, basis::UV, Flat>;
using Triple = std::array<double, 3>;

// Whether these axes span the same directions in their frame as in the local one, with no part
// for the slope of a level to play.
bool is_closed(const Site& site, const AxisSet& index) {
  if (index.frame == Frame::local) return true;
  const unsigned across = index.axes & 3U;
  const AnyMesh& mesh = site.horizontal->mesh;
  if (index.frame == Frame::cartesian) return false;
  if (across != 0 && (is_independent_points(mesh) || (dimension(mesh) == 2 && across != 3)))
    return false;
  if (site.vertical == nullptr || !site.vertical->terrain) return true;
  return index.frame == Frame::covariant ? index.axes == across : across == 0;
}

bool can_move(const Site& site, const AxisSet& from, const AxisSet& to) {
  return from == to || (from.axes == to.axes && is_closed(site, from) && is_closed(site, to));
}

template <Frame From, Frame To>
Triple moved(const PointMetric& metric, const Triple& v) {
  const auto result = metric.in_frame<To>(Vector<double, Basis<From, 0b111>>{{v[0], v[1], v[2]}});
  return {result[0], result[1], result[2]};
}

Triple moved(Triple v, Frame from, const PointMetric& before, Frame to, const PointMetric& after) {
  if (from == Frame::covariant) v = moved<Frame::covariant, Frame::local>(before, v);
  if (from == Frame::contravariant) v = moved<Frame::contravariant, Frame::local>(before, v);
  if (to == Frame::covariant) v = moved<Frame::local, Frame::covariant>(after, v);
  if (to == Frame::contravariant) v = moved<Frame::local, Frame::contravariant>(after, v);
  return v;
}

// The metric that one convention gives this rank's nodes.
class Tangents {
 public:
  Tangents(Recipe horizontal, bool is_climacores)
      : m_nodes(static_cast<std::size_t>(horizontal.nodes())),
        m_is_line(dimension(horizontal.mesh) == 1) {
    if (is_climacores) horizontal.correction = AreaCorrection::none;
    m_values.resize(static_cast<std::size_t>(horizontal.part().count()) * m_nodes *
                    (m_is_line ? 1 : 4));
    compute_metric(horizontal, m_values.data());
  }

  PointMetric at(std::size_t column, const CellSize& cell) const {
    const auto a = [&](std::size_t k) {
      if (m_is_line) return k == 0 ? m_values[column] : (k == 3 ? 1.0 : 0.0);
      return m_values[(column / m_nodes * 4 + k) * m_nodes + column % m_nodes];
    };
    return {{{{{{a(0), a(1)}}, {{a(2), a(3)}}}}}, cell.scale, cell.thickness, {}};
  }

 private:
  std::size_t m_nodes;
  bool m_is_line;
  std::vector<double> m_values;
};

// Calls `visit(i, j, k)` for the kth component of a vector or a tensor, which is on those axes.
template <class Visit>
void for_each_component(const Leaf& leaf, bool by_column, const Visit& visit) {
  const unsigned first = leaf.indices[0].axes,
                 second = leaf.indices.size() > 1 ? leaf.indices[1].axes : 1;
  std::size_t k = 0;
  for (std::size_t n = 0; n < 9; ++n) {
    const std::size_t i = by_column ? n % 3 : n / 3, j = by_column ? n / 3 : n % 3;
    if ((first >> i & second >> j & 1U) != 0) visit(i, j, k++);
  }
}

// One leaf's change.
struct Move {
  Leaf from, to;
  std::size_t first;
  bool from_columns, to_columns;
  /// For each index.
  std::array<bool, 2> changes;

  void apply(const PointMetric& before, const PointMetric& after, double* values,
             std::size_t stride) const {
    std::array<Triple, 3> columns{};
    for_each_component(from, from_columns, [&](std::size_t i, std::size_t j, std::size_t k) {
      columns[j][i] = values[(first + k) * stride];
    });
    for (std::size_t j = 0; changes[0] && j < (from.indices.size() > 1 ? 3 : 1); ++j) {
      columns[j] = moved(columns[j], from.indices[0].frame, before, to.indices[0].frame, after);
    }
    for (std::size_t i = 0; changes[1] && i < 3; ++i) {
      const Triple row = moved({columns[0][i], columns[1][i], columns[2][i]}, from.indices[1].frame,
                               before, to.indices[1].frame, after);
      for (std::size_t j = 0; j < 3; ++j) columns[j][i] = row[j];
    }
    for_each_component(to, to_columns, [&](std::size_t i, std::size_t j, std::size_t k) {
      values[(first + k) * stride] = columns[j][i];
    });
  }
};

std::vector<Move> moves_between(const ValueType& from, const ValueType& to, bool tangents_differ) {
  std::vector<Move> moves;
  std::size_t first = 0;
  for (std::size_t k = 0; k < from.leaves.size(); first += from.leaves[k++].size()) {
    Move move{from.leaves[k], to.leaves[k], first, from.is_climacores, to.is_climacores, {}};
    for (std::size_t n = 0; n < move.from.indices.size(); ++n) {
      const Frame frame = move.from.indices[n].frame;
      const bool follows_tangents = (frame == Frame::covariant || frame == Frame::contravariant) &&
                                    (move.from.indices[n].axes & 3U) != 0;
      move.changes[n] = frame != move.to.indices[n].frame || (tangents_differ && follows_tangents);
    }
    const bool transposes = move.from.indices.size() == 2 && move.from_columns != move.to_columns;
    if (move.changes[0] || move.changes[1] || transposes) moves.push_back(move);
  }
  return moves;
}

}  // namespace

CellSizes::CellSizes(const Site& site) : m_site(site) {
  if (site.vertical != nullptr) m_table = level_table(*site.vertical);
}

CellSize CellSizes::operator()(int k, Index column) const {
  if (m_site.vertical == nullptr) return {};
  const VerticalRecipe& vertical = *m_site.vertical;
  const auto row = [&](int number) {
    return m_table[level_table_index(vertical.levels, m_site.staggering, number,
                                     m_site.has_levels() ? k : m_site.level)];
  };
  const double rise = vertical.rise(column);
  return {
      1 + (row(LevelRow::height) + rise * row(LevelRow::height_per_rise)) * vertical.inverse_radius,
      row(LevelRow::thickness) + rise * row(LevelRow::thickness_per_rise), row(LevelRow::portion)};
}

ValueType in_frame(Frame to, const Site& site, ValueType type) {
  type.is_climacores = false;
  for (Leaf& leaf : type.leaves) {
    for (AxisSet& index : leaf.indices) {
      if (can_move(site, index, {to, index.axes})) index.frame = to;
    }
  }
  return type;
}

bool can_change_frames(const Site& site, const ValueType& from, const ValueType& to) {
  return std::equal(
      from.leaves.begin(), from.leaves.end(), to.leaves.begin(), to.leaves.end(),
      [&](const Leaf& a, const Leaf& b) {
        return a.path == b.path &&
               std::equal(a.indices.begin(), a.indices.end(), b.indices.begin(), b.indices.end(),
                          [&](const AxisSet& x, const AxisSet& y) { return can_move(site, x, y); });
      });
}

void change_frames(const Site& site, const ValueType& from, const ValueType& to,
                   std::vector<double>& values) {
  const Recipe& horizontal = *site.horizontal;
  const bool tangents_differ =
      from.is_climacores != to.is_climacores && horizontal.correction != AreaCorrection::none;
  const std::vector<Move> moves = moves_between(from, to, tangents_differ);
  if (moves.empty()) return;
  const Tangents before(horizontal, from.is_climacores);
  const auto other =
      tangents_differ ? std::make_optional<Tangents>(horizontal, to.is_climacores) : std::nullopt;
  const Tangents& after = other ? *other : before;
  const CellSizes cells(site);
  const auto nodes = static_cast<std::size_t>(horizontal.nodes()),
             levels = static_cast<std::size_t>(site.level_count());
  const std::size_t stride = nodes * levels, element_size = stride * from.size();
  launch_on_host({"change_frames"}, horizontal.part().count(), [&](Index item) {
    const auto element = static_cast<std::size_t>(item);
    for (std::size_t n = 0; n < stride; ++n) {
      const std::size_t column = element * nodes + n / levels;
      const CellSize cell = cells(static_cast<int>(n % levels), static_cast<Index>(column));
      for (const Move& move : moves) {
        move.apply(before.at(column, cell), after.at(column, cell),
                   &values[element * element_size + n], stride);
      }
    }
  });
}

}  // namespace gnomon::detail
