// The second half of DSS: replacing every copy of a shared point by the sum of the copies, in place
// and in a fixed order.
#pragma once

#include <gnomon/core/launch.hpp>
#include <gnomon/operators/detail/border_sum.hpp>
#include <gnomon/space/detail/column_shape.hpp>
#include <gnomon/space/spectral_space.hpp>

namespace gnomon::detail {

/// In place of a level, where there is none.
struct NoLevel {};

/// The shared points of a run of edges and vertices.
struct SharedPoints {
  const SharedEdge* edges;
  const SharedVertex* vertices;
  SharedCount begin, end;
  int nq, nodes;
};

/// A CPU's sums on all levels of a field. The loops over levels are long, so the library compiles
/// them once for every field and space.
template <class T>
void sum_columns(const SharedPoints& points, Columns<T> field, int components);

/// Sums the copies of shared points, for fields with these numbers of components, or FieldLists of
/// such fields.
template <class Horizontal, bool HasLevels, bool HasItems, int... Components>
struct CopySum {
  using Real = typename Horizontal::Real;
  static constexpr bool has_levels = HasLevels;
  Columns<Real> fields[sizeof...(Components)];
  const SharedEdge* edges;
  const SharedVertex* vertices;
  const SharedCount* starts;
  int runtime_nq, items;

  GNOMON_INLINE int nq() const {
    return Horizontal::static_nq > 0 ? Horizontal::static_nq : runtime_nq;
  }

  /// `count` nodes from the `first` between the ends of an edge. `Count` may give that number too.
  /// Without levels, an `S` may be a pack of such nodes.
  template <int Count, class S = Real, class Level>
  GNOMON_INLINE void sum_edge(const SharedEdge& edge, int first, int count, Level level) const {
    for_each_field([&](const Columns<Real>& field, auto components) GNOMON_DETAIL_INLINED {
      Array<Real*, 2> copies = {
          {node_of(field, edge.element[0], edge.first[0] + first * edge.step[0]),
           node_of(field, edge.element[1], edge.first[1] + first * edge.step[1])}};
      repeat<Count>(count, [&](int) GNOMON_DETAIL_INLINED {
        add<S>(field, components, copies, level);
        copies[0] += edge.step[0] * column_stride(field);
        copies[1] += edge.step[1] * column_stride(field);
      });
    });
  }

  template <class Level>
  GNOMON_INLINE void sum_vertex(const SharedVertex& vertex, Level level) const {
    if (vertex.element[3] >= 0) {
      sum_copies<4>(vertex, level);
    } else if (vertex.element[2] >= 0) {
      sum_copies<3>(vertex, level);
    } else {
      sum_copies<2>(vertex, level);
    }
  }

  /// The points within a patch that a block completes.
  GNOMON_INLINE void operator()(Index block) const {
    const SharedCount begin = starts[block], end = starts[block + 1];
    if constexpr (HasLevels) {
      for_each_field([&](const Columns<Real>& field, auto components) {
        sum_columns({edges, vertices, begin, end, nq(), nodes()}, field, components.value);
      });
    } else {
      for (Index e = begin.edges; e < end.edges; ++e) {
        if constexpr (Horizontal::static_nq == 4 && pack_width<Real> > 1) {
          if (edges[e].is_contiguous()) {
            sum_edge<1, Lanes<Real, 2>>(edges[e], 0, 1, NoLevel{});
            continue;
          }
        }
        sum_edge<Horizontal::static_nq - 2>(edges[e], 0, nq() - 2, NoLevel{});
      }
      for (Index v = begin.vertices; v < end.vertices; ++v) sum_vertex(vertices[v], NoLevel{});
    }
  }

 private:
  GNOMON_INLINE int nodes() const { return Horizontal::dimension == 2 ? nq() * nq() : nq(); }

  static GNOMON_INLINE int column_stride(const Columns<Real>& field) {
    return HasLevels ? field.column_stride : 1;
  }

  static GNOMON_INLINE Real* node_of(const Columns<Real>& field, Index element, int node) {
    return within(element_start(field.data, element, field.element_stride), 0,
                  node * column_stride(field));
  }

  template <class F>
  GNOMON_INLINE void for_each_field(const F& f) const {
    int k = 0;
    const auto each_item = [&](Columns<Real> field, auto components) GNOMON_DETAIL_INLINED {
      for (int item = 0; item < (HasItems ? items : 1); ++item) {
        f(field, components);
        field.data += components.value * nodes() * column_stride(field);
      }
    };
    (each_item(fields[k++], Int<Components>{}), ...);
  }

  template <int Count, class Level>
  GNOMON_INLINE void sum_copies(const SharedVertex& vertex, Level level) const {
    for_each_field([&](const Columns<Real>& field, auto components) GNOMON_DETAIL_INLINED {
      Array<Real*, Count> copies{};
      repeat<Count>(Count, [&](int k) GNOMON_DETAIL_INLINED {
        copies[k] = node_of(field, vertex.element[k], vertex.node[k]);
      });
      add<Real>(field, components, copies, level);
    });
  }

  template <class S, int N, int Count, class Level>
  GNOMON_INLINE void add(const Columns<Real>& field, Int<N>, const Array<Real*, Count>& copies,
                         [[maybe_unused]] Level level) const {
    const int stride = nodes() * column_stride(field);
    if constexpr (std::is_same_v<Level, int>) {
      if (HasLevels && level >= field.levels) return;
      constexpr int whole = N / 4 * 4;
      for (int first = 0; first < whole; first += 4)
        add_together<4>(copies, first * stride + level, stride);
      if constexpr (whole < N) add_together<N - whole>(copies, whole * stride + level, stride);
    } else {
      repeat<N>(
          N, [&](int component) GNOMON_DETAIL_INLINED { add_at<S>(copies, component * stride); });
    }
  }

  template <class S, int Count>
  static GNOMON_INLINE void add_at(const Array<Real*, Count>& copies, int at) {
    S total = load_lanes<S>(copies[0] + at);
    repeat<Count - 1>(Count - 1, [&](int k) GNOMON_DETAIL_INLINED {
      total += load_lanes<S>(copies[k + 1] + at);
    });
    repeat<Count>(Count, [&](int k) GNOMON_DETAIL_INLINED { store_lanes(copies[k] + at, total); });
  }

  /// All `N` components are read before any is stored, so that a GPU waits for memory once.
  template <int N, int Count>
  static GNOMON_INLINE void add_together(const Array<Real*, Count>& copies, int at, int stride) {
    const auto totals = generate<Array<Real, N>>([&](auto c) GNOMON_DETAIL_INLINED {
      return sum_over<Count>(Count, [&](int k) GNOMON_DETAIL_INLINED {
        return *within(copies[k], c.value * stride, at);
      });
    });
    static_for<N>([&](auto c) GNOMON_DETAIL_INLINED {
      repeat<Count>(Count, [&](int k) GNOMON_DETAIL_INLINED {
        *within(copies[k], c.value * stride, at) = totals[c.value];
      });
    });
  }
};

/// Sums the shared points from `first` on, a thread to each level of each. Edges and vertices take
/// turns, or a field that the cache cannot hold would pass through it once for each.
template <class Sum>
struct CopySumKernel {
  static constexpr int vertices_in_turn = 64;
  Sum sum;
  SharedCount first;
  Index edge_nodes, vertices;
  Divisor levels, points_in_turn, nodes_on_edge;

  GNOMON_INLINE void operator()(Index item) const {
    const auto [point, level] = Sum::has_levels ? divide(item, levels) : Division{item, 0};
    const auto [turn, place] = divide(point, points_in_turn);
    if (place < vertices_in_turn) {
      const Index vertex = turn * vertices_in_turn + place;
      if (vertex < vertices)
        sum.sum_vertex(SharedVertex(sum.vertices[first.vertices + vertex]), level);
    } else if (const Index node = point - (turn + 1) * vertices_in_turn; node < edge_nodes) {
      const auto [edge, along] = divide(node, nodes_on_edge);
      sum.template sum_edge<1>(SharedEdge(sum.edges[first.edges + edge]), along, 1, level);
    }
  }
};

template <class Sum>
void sum_remaining(const Sum& sum, const Connectivity& shared, SharedCount done) {
  using Kernel = CopySumKernel<Sum>;
  int levels = 1;
  for (const auto& field : sum.fields) levels = std::max(levels, field.levels);
  const Index edge_nodes = (static_cast<Index>(shared.edges.size()) - done.edges) * (sum.nq() - 2);
  const Index vertices = static_cast<Index>(shared.vertices.size()) - done.vertices;
  if (edge_nodes + vertices <= 0) return;
  const Index turns =
      std::max<Index>(1, (vertices + Kernel::vertices_in_turn - 1) / Kernel::vertices_in_turn);
  const auto points = static_cast<int>(Kernel::vertices_in_turn + (edge_nodes + turns - 1) / turns);
  launch({"dss_sum"}, Items{turns * points * levels},
         Kernel{sum, done, edge_nodes, vertices, levels, points, std::max(sum.nq() - 2, 1)});
}

}  // namespace gnomon::detail
