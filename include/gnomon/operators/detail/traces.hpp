// The evaluators behind every flux between elements. One kernel leaves each element's traces in a
// record for each face. The kernel that wants the flux reads the records of both sides, so it may
// overwrite the fields that they came from.
//
//   tracer(normal, values)      a trace, from the Tuple of values at a node of a face
//   flux(normal, own, other)    what leaves through the face, from the traces on its two sides
//
// The normal is J a^k, turned outward, so its length is the face's for each unit of the reference
// face's.
#pragma once

#include <gnomon/evaluation/assign.hpp>
#include <gnomon/operators/detail/derivative.hpp>
#include <gnomon/operators/detail/pack_nodes.hpp>
#include <gnomon/space/detail/faces.hpp>

namespace gnomon::detail {

/// A record holds each item of a FieldList in turn; an item each component; and a component each
/// node along the face, level fastest.
template <class Space, int Components, bool HasItems>
struct RecordLayout {
  using Real = typename Space::Real;
  Real* data;
  RowLength row;
  int runtime_levels, items;

  GNOMON_INLINE int levels() const { return is_extruded<Space> ? runtime_levels : 1; }
  GNOMON_INLINE int component_stride() const {
    return (static_nj<Space> > 0 ? static_nj<Space> : row.nodes) * levels();
  }
  GNOMON_INLINE int item_stride() const { return Components * component_stride(); }
  GNOMON_INLINE int width() const { return item_stride() * (HasItems ? items : 1); }
  GNOMON_INLINE Real* record(Index face, int item) const {
    return data + face * width() + (HasItems ? item * item_stride() : 0);
  }
};

/// As a CPU starts on an element that has no levels, it asks for the records of one further on, and
/// with `across` for its neighbours' too. Those are scattered, so the processor cannot foresee
/// them.
template <class Layout, class Element, class At>
GNOMON_INLINE void prefetch_records([[maybe_unused]] const Layout& layout,
                                    [[maybe_unused]] const Element& element, [[maybe_unused]] At at,
                                    [[maybe_unused]] const Index* across) {
  if constexpr (!PackNodes<Element, At>::is_one) {
    if (element.shape.node(at) != 0 || element.item != 0) return;
    constexpr int faces = 2 * Element::dimension, line = 64 / int{sizeof(typename Element::Real)};
    const auto ask = [&](Index face, int values) GNOMON_DETAIL_INLINED {
      for (int k = 0; k < values; k += line) __builtin_prefetch(layout.record(face, 0) + k);
    };
    const Index first = (element.index + FaceLinks::spare_elements) * faces;
    ask(first, faces * layout.width());
    // A record may start late in a line, and the load of its last component passes its end.
    for (int k = 0; k < faces && across != nullptr; ++k)
      ask(across[first + k] >> 1, layout.width() + 2 * line - 4);
  }
}

template <class Element>
GNOMON_INLINE Index face_of(const Element& element, int axis, int side) {
  return (element.index * Element::dimension + axis) * 2 + side;
}

/// -1 at the nodes on side 0, and 1 at those on side 1.
template <int Axis, class Nodes>
GNOMON_INLINE auto outward_sign(const Nodes& nodes) {
  using S = typename Nodes::S;
  return nodes.template touches<Axis>(0) ? nodes.template on_side<Axis>(0, S(-1), S(1)) : S(1);
}

template <class Space, class Tracer, class Layout, bool HasItems>
struct TraceSink {
  static constexpr Needs needs(Needs source) {
    return source.with(&Needs::keeps_rows, true).with(&Needs::has_items, HasItems);
  }
  Tracer tracer;
  Layout layout;

  template <class Element, class At, class Values>
  GNOMON_INLINE void operator()(const Element& element, At at, const Values& values) const {
    prefetch_records(layout, element, at, nullptr);
    store<0>(element, at, values);
    if constexpr (Space::dimension == 2) store<1>(element, at, values);
  }

 private:
  template <int Axis, class Element, class At, class Values>
  GNOMON_INLINE void store(const Element& element, At at, const Values& values) const {
    const PackNodes<Element, At> nodes(element, at, layout.row);
    if (!nodes.template touches<Axis>(0) && !nodes.template touches<Axis>(1)) return;
    const auto trace = tracer(
        normal_along<Axis>(metric_at<Space>(element, at)) * outward_sign<Axis>(nodes), values);
    const auto store_side = [&](int side) GNOMON_DETAIL_INLINED {
      auto* const record = layout.record(face_of(element, Axis, side), element.item);
      static_for<component_count<Plain<decltype(trace)>>>([&](auto k) GNOMON_DETAIL_INLINED {
        nodes.template store_face<Axis>(record + k.value * layout.component_stride(),
                                        layout.levels(), side, scalar_at(trace, k));
      });
    };
    const int first = nodes.template touches<Axis>(0) ? 0 : 1;
    store_side(first);
    if (!nodes.is_one && first == 0 && nodes.template touches<Axis>(1)) store_side(1);
  }
};

/// The sum over the faces through a node of flux / (w J), where w is the quadrature's weight at its
/// ends. Faces on the boundary add nothing.
template <class Space, class Trace, class Layout, class Result, class Flux>
struct Lifted : Unstaged {
  using Real = typename Space::Real;
  static constexpr Needs needs = Needs{}
                                     .with(&Needs::keeps_rows, true)
                                     .with(&Needs::is_costly, true)
                                     .with(&Needs::has_levels, is_extruded<Space>);
  Flux flux;
  Layout layout;
  const Index* across;
  Real inverse_weight;

  template <class Element, class At>
  GNOMON_INLINE auto at(const Element& element, At at, int) const {
    const PackNodes<Element, At> nodes(element, at, layout.row);
    prefetch_records(layout, element, at, across);
    const auto metric = metric_at<Space>(element, at);
    auto total = through<0>(element, nodes, metric);
    if constexpr (Space::dimension == 2) total = total + through<1>(element, nodes, metric);
    return total * (inverse_weight / metric.jacobian());
  }

 private:
  template <int Axis, class Element, class Nodes, class M>
  GNOMON_INLINE auto through(const Element& element, const Nodes& nodes, const M& metric) const {
    using S = typename Nodes::S;
    Rebind<Result, S> total{};
    if (!nodes.template touches<Axis>(0) && !nodes.template touches<Axis>(1)) return total;
    const int first = nodes.template touches<Axis>(0) ? 0 : 1;
    const bool has_both = !Nodes::is_one && first == 0 && nodes.template touches<Axis>(1);
    const Index face = face_of(element, Axis, first);
    const auto read = [&](Index link) GNOMON_DETAIL_INLINED {
      const Real* const record = layout.record(link >> 1, element.item);
      return generate<Rebind<Trace, S>>([&](auto k) GNOMON_DETAIL_INLINED {
        return nodes.template load_face<Axis, is_extruded<Space>>(
            record + k.value * layout.component_stride(), layout.levels(), (link & 1) != 0);
      });
    };
    // The lanes between the sides work on the first's traces, so none holds what could trap.
    auto own = read(2 * face), other = read(across[face]);
    if (has_both) {
      own = nodes.template on_side<Axis>(1, read(2 * (face + 1)), own);
      other = nodes.template on_side<Axis>(1, read(across[face + 1]), other);
    }
    const Rebind<Result, S> outflow =
        with_scalar<S>(flux(normal_along<Axis>(metric) * outward_sign<Axis>(nodes), own, other));
    if (is_inner(face)) total = nodes.template on_side<Axis>(first, outflow, total);
    if (has_both && is_inner(face + 1)) total = nodes.template on_side<Axis>(1, outflow, total);
    return total;
  }

  GNOMON_INLINE bool is_inner(Index face) const {
    return is_sphere<Space> || across[face] != 2 * face;
  }
};

/// The outward normal of a face of `Space`, as a tracer and a flux get it.
template <class Space>
using NormalOf = Vector<typename Space::Real, typename Space::Axes>;

/// The traces of an expression whose values are Tuples. Copies share the records.
template <class Source, class Tracer>
struct Traces {
  using Space = typename Source::space_type;
  using Real = typename Space::Real;
  using Trace = decltype(std::declval<const DeviceView<Tracer>&>()(NormalOf<Space>{},
                                                                   typename Source::value_type{}));
  static constexpr bool has_items = Source::has_items;

  using Layout = RecordLayout<Space, component_count<Trace>, has_items>;

  const char* label;
  Source source;
  Tracer tracer;
  const Faces<Real>* faces;
  Layout layout;
  std::shared_ptr<TraceRecords<Real>> records;

  Traces(const char* name, const Source& values, const Tracer& function)
      : label(name),
        source(values),
        tracer(function),
        faces(&Faces<Real>::of(name, values.space().grid())),
        layout{nullptr, RowLength::of(values.space().ni()), values.space().site().level_count(),
               has_items ? inputs_of(values).items() : 1},
        records(faces->lend(layout.width())) {
    layout.data = records->data();
  }

  /// Takes them, if a kernel is about to run. Their inputs are then no longer that kernel's.
  void for_each_input(const InputVisitor<Real>& visit, const Reach& reach) const {
    if (!reach.prepares) return source.outline().for_each_input(in_own_precision(visit), reach);
    // A user's function may read any element, so nothing can be computed while messages travel.
    const bool is_read_anywhere = Adapting::listener() != nullptr;
    if (std::exchange(records->launch, reach.launch) != reach.launch) {
      take();
      reach.traces->add(*faces, TraceBlock{layout.data, layout.width()});
    }
    if (!is_read_anywhere) return;
    reach.traces->start();
    reach.traces->finish();
  }

 private:
  void take() const {
    const Adapting apart;
    KernelLevels levels = levels_of(source.space().site());
    levels.items = layout.items;
    using Sink = TraceSink<Space, DeviceView<Tracer>, Layout, has_items>;
    const SinkBody<KernelEvaluatorOf<Source>, Sink> body{kernel_evaluator(source),
                                                         {gnomon::device_view(tracer), layout}};
    sweep(Label{"traces", label}, source, body, levels);
  }
};

/// The traces of the Tuple of `values`, of which the first is a field or an expression.
template <class Tracer, class First, class... Rest>
auto traces_of(const char* name, const Tracer& tracer, const First& first, const Rest&... rest) {
  using Real = typename First::space_type::Real;
  const auto values = detail::apply(name, MakeTuple{}, as_number(first), as_number<Real>(rest)...);
  using Values = Plain<decltype(values)>;
  static_assert(check_differentiable<Values>());
  static_assert(!depends_on_metric<typename Values::value_type>,
                "Neighbouring elements do not share their axes, so covariant and contravariant "
                "components cannot cross a face. Convert them with to_local.");
  check_has_neighbours(name, operand_of(values));
  const auto source = evaluated_on(name, values.space(), values);
  return Traces<Plain<decltype(source)>, Tracer>(name, source, tracer);
}

template <class TracesType, class Flux>
struct LiftFlux {
  using space_type = typename TracesType::Space;
  using Real = typename space_type::Real;
  using Trace = typename TracesType::Trace;
  using value_type = Rebind<Plain<decltype(std::declval<const DeviceView<Flux>&>()(
                                NormalOf<space_type>{}, Trace{}, Trace{}))>,
                            Real>;
  TracesType traces;
  Flux flux;

  const space_type& space() const { return traces.source.space(); }
  const char* name() const { return traces.label; }
  void for_each_input(const InputVisitor<Real>& visit, const Reach& reach) const {
    traces.for_each_input(visit, reach);
  }
  Lifted<space_type, Trace, typename TracesType::Layout, value_type, DeviceView<Flux>> evaluator()
      const {
    return {{},
            gnomon::device_view(flux),
            traces.layout,
            traces.faces->across.data(),
            static_cast<Real>(1 / space().horizontal().quadrature().weights().front())};
  }
};

template <class TracesType, class Flux>
inline constexpr bool reads_a_list<LiftFlux<TracesType, Flux>> = TracesType::has_items;

template <class TracesType, class Flux>
auto lifted(const TracesType& traces, const Flux& flux) {
  return Expr<LiftFlux<TracesType, Flux>>({traces, flux});
}

}  // namespace gnomon::detail
