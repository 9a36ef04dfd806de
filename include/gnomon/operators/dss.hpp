// Direct stiffness summation: making a field continuous across the edges of its elements.
#pragma once

#include <gnomon/field/assign.hpp>
#include <gnomon/operators/detail/reframe.hpp>

namespace gnomon {
namespace detail {

/// Replaces every copy of a shared point by the sum of the copies, in place and in a fixed order.
template <class Space, class... Vs>
struct CopySum {
  using Real = typename Space::Real;
  Tuple<Stored<Vs>...> fields;
  const SharedEdge* edges;
  const SharedVertex* vertices;
  const SharedCount* starts;
  int runtime_nq;

  GNOMON_INLINE int nq() const { return Space::static_nq > 0 ? Space::static_nq : runtime_nq; }

  /// `count` nodes from the `first` between the ends of an edge. `Count` may give that number too.
  template <int Count>
  GNOMON_INLINE void sum_edge(const SharedEdge& edge, int first, int count) const {
    for_each_field([&](const auto& field, auto components) GNOMON_DETAIL_INLINED {
      Real* a = node_of(field, edge.element[0], edge.first[0] + first * edge.step[0]);
      Real* b = node_of(field, edge.element[1], edge.first[1] + first * edge.step[1]);
      repeat<Count>(count, [&](int) GNOMON_DETAIL_INLINED {
        for_each_offset(components,
                        [&](int at) GNOMON_DETAIL_INLINED { a[at] = b[at] = a[at] + b[at]; });
        a += edge.step[0];
        b += edge.step[1];
      });
    });
  }

  GNOMON_INLINE void sum_vertex(const SharedVertex& vertex) const {
    if (vertex.element[3] >= 0) {
      sum_copies<4>(vertex);
    } else if (vertex.element[2] >= 0) {
      sum_copies<3>(vertex);
    } else {
      sum_copies<2>(vertex);
    }
  }

  /// The points within a patch that a block completes.
  GNOMON_INLINE void operator()(Index block) const {
    const SharedCount begin = starts[block], end = starts[block + 1];
    for (Index e = begin.edges; e < end.edges; ++e) {
      sum_edge<Space::static_nq - 2>(edges[e], 0, nq() - 2);
    }
    for (Index v = begin.vertices; v < end.vertices; ++v) sum_vertex(vertices[v]);
  }

 private:
  template <class V>
  static GNOMON_INLINE Real* node_of(const Stored<V>& field, Index element, int node) {
    return field.data + (element * field.element_stride + node);
  }

  template <class F>
  GNOMON_INLINE void for_each_field(const F& f) const {
    static_for<sizeof...(Vs)>([&](auto index) GNOMON_DETAIL_INLINED {
      constexpr int k = decltype(index)::value;
      f(get<std::size_t{k}>(fields), Int<component_count<MemberType<k, Tuple<Vs...>>>>{});
    });
  }

  /// Calls `f` with the distance from a node's first component to each of them.
  template <int Components, class F>
  GNOMON_INLINE void for_each_offset(Int<Components>, const F& f) const {
    const int nodes = Space::dimension == 2 ? nq() * nq() : nq();
    repeat<Components>(Components, [&](int k) GNOMON_DETAIL_INLINED { f(k * nodes); });
  }

  template <int Count>
  GNOMON_INLINE void sum_copies(const SharedVertex& vertex) const {
    for_each_field([&](const auto& field, auto components) GNOMON_DETAIL_INLINED {
      Array<Real*, Count> copies{};
      repeat<Count>(Count, [&](int k) GNOMON_DETAIL_INLINED {
        copies[k] = node_of(field, vertex.element[k], vertex.node[k]);
      });
      for_each_offset(components, [&](int at) GNOMON_DETAIL_INLINED {
        Real total = copies[0][at];
        repeat<Count - 1>(Count - 1,
                          [&](int k) GNOMON_DETAIL_INLINED { total += copies[k + 1][at]; });
        repeat<Count>(Count, [&](int k) GNOMON_DETAIL_INLINED { copies[k][at] = total; });
      });
    });
  }
};

/// Sums the shared points from `first` on, a thread to each.
template <class Sum>
struct CopySumKernel {
  Sum sum;
  SharedCount first;
  Index edge_nodes;

  GNOMON_INLINE void operator()(Index item) const {
    if (item < edge_nodes) {
      const int per_edge = sum.nq() > 2 ? sum.nq() - 2 : 1;
      sum.template sum_edge<1>(sum.edges[first.edges + item / per_edge],
                               static_cast<int>(item % per_edge), 1);
    } else {
      sum.sum_vertex(sum.vertices[first.vertices + item - edge_nodes]);
    }
  }
};

template <int Dimension>
struct HalfOfAVector {
  template <class B>
  using Test = std::bool_constant<!is_orthonormal<B> && Dimension == 2 &&
                                  B::template has<0> != B::template has<1>>;
};

template <class Output>
void restore_frames([[maybe_unused]] const Output& output) {
  if constexpr (needs_reframing<Frame::local, Output>) {
    assign(output, reframe<Frame::local, true>(output));
  }
}

template <class Values, class... Outputs>
void store_and_sum(const char* operation, const Values& values, const Outputs&... outputs) {
  using Space = typename Values::space_type;
  using V = typename Values::value_type;
  static_assert(!any_basis<HalfOfAVector<Space::dimension>::template Test, V>(MemberIndices<V>{}),
                "DSS needs both horizontal components of a covariant or contravariant vector: "
                "neighbouring elements do not share their axes.");
  const Space& space = values.space();
  const Connectivity& shared = space.grid().connectivity;
  const CopySum<Space, typename Outputs::value_type...> sum{
      tuple_of(stored(outputs)...), shared.edges.data(), shared.vertices.data(),
      shared.starts.data(), space.ni()};

  // Each copy is weighted and rounded as it is stored. The CPU's schedule also sums most points.
  const auto weights =
      read_grid<typename Space::Real>(space, "dss weights", space.grid().dss_weights.data());
  const Schedule ran = store(operation, reframe<Frame::local>(values) * weights, sum, outputs...);
  const SharedCount done = ran == Schedule::cpu ? shared.within_patches : SharedCount{0, 0};
  const Index edge_nodes =
      (static_cast<Index>(shared.edges.size()) - done.edges) * (space.ni() - 2);
  launch({"dss_sum"},
         Items{edge_nodes + static_cast<Index>(shared.vertices.size()) - done.vertices},
         CopySumKernel<Plain<decltype(sum)>>{sum, done, edge_nodes});
  (restore_frames(outputs), ...);
}

}  // namespace detail

/// `assign`, then `dss` of its outputs, in one pass over memory.
template <class Outputs, class... Sources>
void assign_dss(const Outputs& outputs, const Sources&... sources) {
  static_assert(detail::is_writable<Outputs>,
                "assign_dss writes to a field or a bundle of fields.");
  const auto bundle = detail::as_bundle(outputs);
  detail::unpack(
      [&](const auto&... fields) {
        detail::store_and_sum("assign_dss", detail::values_for("assign_dss", bundle, sources...),
                              fields...);
      },
      bundle.members);
}

/// Replaces every copy of a shared point by sum(J q) / sum(J) over its copies, which keeps the
/// field's integral. Vectors and tensors are averaged as such, whatever their frame and however
/// deep in a struct. Gauss nodes are not shared, so on them it changes nothing.
template <class... Vs, class... Spaces>
void dss(const Field<Vs, Spaces>&... fields) {
  detail::store_and_sum("dss", detail::values_for("dss", gnomon::tie(fields...), fields...),
                        fields...);
}

template <class... Fields>
void dss(const Bundle<Fields...>& bundle) {
  detail::unpack([](const Fields&... fields) { dss(fields...); }, bundle.members);
}

}  // namespace gnomon
