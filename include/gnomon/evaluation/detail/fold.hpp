// The first half of a reduction: folding each element's values into a partial result, in an order
// that depends on the element's shape alone.
//
// A Fold has
//   start<V>()                  the partial result of no values
//   term(value, node, level)    that of one
//   add(partial, later)         takes in points that, within each column, lie higher
//   join(partial, other)        takes in any other points
//   ignores_zeros               whether a run of zeros, which is quick to find, changes nothing
#pragma once

#include <gnomon/evaluation/detail/store.hpp>

namespace gnomon::detail {

template <class Source, class V, class Fold>
struct FoldBody {
  using Partial = decltype(Fold::template start<V>());
  using Scalar = ScalarOf<Partial>;
  /// For a CPU's values, or for a partial result from each of a GPU's threads.
  static constexpr int own_slots =
      std::max(component_count<V>, int{sizeof(Partial) / sizeof(ScalarOf<V>)});
  static constexpr Needs needs =
      Source::needs + Needs{own_slots}.with(&Needs::traversal, Traversal::fold);
  static constexpr int source_slots = Source::needs.slots;
  Source source;
  Scalar* partials;
  /// The mask of a horizontal space, which its elements do not know. Else null.
  const std::uint8_t* active;

  template <class Element>
  GNOMON_INLINE void operator()(const Element& element, int slot) const {
    const Partial partial = fold(element, element.worker, slot);
    if (element.worker.leads()) {
      scatter(partial, partials + element.index * component_count<Partial>, 1);
    }
  }

 private:
  /// A CPU stages packs of values, and then takes them one by one. Each column is folded on its own
  /// first, which keeps the rounding of a long sum small.
  template <class Element>
  GNOMON_INLINE Partial fold(const Element& element, const Solo&, int slot) const {
    const int own = slot + source_slots;
    Partial partial = Fold::template start<V>();
    element.for_each_chunk([&](const Element& chunk) GNOMON_DETAIL_INLINED {
      source.stage(chunk, slot);
      chunk.stage_active(own,
                         [&](auto at) GNOMON_DETAIL_INLINED { return source.at(chunk, at, slot); });
      const auto add_point = [&](Partial& to, int place, int node,
                                 int level) GNOMON_DETAIL_INLINED {
        Fold::add(to, Fold::term(gather<V>(chunk.slab(own) + place, chunk.slab_size), node, level));
      };
      if constexpr (Element::Shape::has_levels) {
        chunk.shape.for_each_node([&](int place, int node) GNOMON_DETAIL_INLINED {
          const LevelRange& levels = chunk.shape.levels;
          if (!chunk.is_active(node) ||
              is_idle(chunk.slab(own) + place + levels.first - levels.origin,
                      levels.last - levels.first)) {
            return;
          }
          Partial column = Fold::template start<V>();
          for (int k = levels.first; k < levels.last; ++k) {
            add_point(column, place + k - levels.origin, node, k);
          }
          Fold::add(partial, column);
        });
      } else if (active != nullptr) {
        const int nodes = chunk.shape.nodes();
        GNOMON_DETAIL_ROLLED
        for (int node = 0; node < nodes; ++node) {
          const Cursor at = chunk.shape.cursor(node);
          if (counts(chunk, node)) add_point(partial, at.j * chunk.shape.pitch() + at.i, node, 0);
        }
      } else if (!is_idle(chunk.slab(own), chunk.shape.slab_size())) {
        chunk.shape.for_each_node(
            [&](int place, int node) GNOMON_DETAIL_INLINED { add_point(partial, place, node, 0); });
      }
    });
    return partial;
  }

  /// Each of a GPU's threads folds its own points in registers.
  template <class Element, class Worker>
  GNOMON_INLINE Partial fold(const Element& element, const Worker& worker, int slot) const {
    Partial partial = Fold::template start<V>();
    element.for_each_chunk([&](const Element& chunk) GNOMON_DETAIL_INLINED {
      source.stage(chunk, slot);
      chunk.for_each_active([&](auto at) GNOMON_DETAIL_INLINED {
        if (!counts(chunk, chunk.shape.node(at))) return;
        Fold::add(partial,
                  Fold::term(V(source.at(chunk, at, slot)), chunk.shape.node(at), level_of(at)));
      });
    });
    join_threads(partial, worker, element.slab(slot + source_slots));
    return partial;
  }

  /// In each round, an eighth of the threads take in the rest. A round writes only places that the
  /// one before did not read, so one barrier serves.
  template <class Worker>
  static GNOMON_INLINE void join_threads(Partial& partial, const Worker& worker, void* slabs) {
    // The first thread needs no place, which leaves room to align doubles in a slab of floats.
    const auto padding = -reinterpret_cast<std::uintptr_t>(slabs) % sizeof(Scalar);
    auto* const places = reinterpret_cast<Scalar*>(static_cast<char*>(slabs) + padding);
    const int own = worker.rank, stride = worker.size() - 1;
    for (int count = worker.size(), takers = 0; count > 1; count = takers) {
      takers = (count + 7) / 8;
      if (own >= takers && own < count) scatter(partial, places + own - 1, stride);
      worker.barrier();
      if (own >= takers) continue;
      for (int other = own + takers; other < count; other += takers) {
        Fold::join(partial, gather<Partial>(places + other - 1, stride));
      }
    }
  }

  template <class Real>
  static GNOMON_INLINE bool is_idle([[maybe_unused]] const Real* values,
                                    [[maybe_unused]] int count) {
    if constexpr (Fold::ignores_zeros) {
      // As wide as the values, so that the loop is vectorised.
      std::conditional_t<sizeof(Real) == 4, std::int32_t, std::int64_t> any = 0;
      GNOMON_DETAIL_ROLLED
      for (int k = 0; k < count; ++k) any |= values[k] != 0 ? 1 : 0;
      return any == 0;
    } else {
      return false;
    }
  }

  template <class Element>
  GNOMON_INLINE bool counts(const Element& element, int node) const {
    return !is_horizontal<typename Element::SpaceType> || active == nullptr ||
           active[element.index * element.shape.nodes() + node] != 0;
  }

  static GNOMON_INLINE int level_of(Cursor) { return 0; }
  static GNOMON_INLINE int level_of(LevelCursor<1> at) { return at.level; }
};

/// Each element's partial result, one after another, on the device.
template <class Fold, class X>
const auto* fold_elements(const char* operation, const X& x) {
  if constexpr (is_surface<typename X::space_type>) x.outline().check_one_mask(operation);
  const auto expr = evaluated_on(operation, x.space(), x);
  using Body = FoldBody<EvaluatorOf<decltype(expr)>, typename X::value_type, Fold>;
  using Scalar = typename Body::Scalar;
  const Index size = expr.space().element_count() * component_count<typename Body::Partial>;
  Scalar* const partials = expr.space().grid().template device_workspace<Scalar>(size).data();
  sweep({operation}, expr, Body{expr.evaluator(), partials, mask_of(expr.space())},
        levels_of(x.space().site()));
  return partials;
}

}  // namespace gnomon::detail
