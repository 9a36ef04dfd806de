// The first half of a reduction: folding each element's values into a partial result, in an order
// that depends on the element's shape alone.
//
// A Fold has
//   start<V>()                  the partial result of no values
//   term(value, node, level)    that of one
//   add(partial, later)         takes in points that, within each column, lie higher
//   join(partial, other)        takes in any other points
//   is_sum                      whether `term` takes packs of doubles too, and `add` is their sum
// One that is no sum is a search, in which a CPU passes over values that do not beat a bar. It has
//   first_bar                   what a value must beat before any is known
//   may_beat(values, bar)       whether any lane does
//   raise(bar, partial)         moves the bar on, after an element
#pragma once

#include <gnomon/evaluation/detail/lanes_of_pack.hpp>
#include <gnomon/evaluation/detail/store.hpp>

namespace gnomon::detail {

/// The body of a sweep that stores each element's partial result.
template <class Source, class V, class Fold>
struct FoldBody {
  using Partial = decltype(Fold::template start<V>());
  using Scalar = ScalarOf<Partial>;
  /// For a partial result from each of a GPU's threads.
  static constexpr int own_slots = sizeof(Partial) / sizeof(ScalarOf<V>);
  static constexpr Needs needs =
      Source::needs + Needs{own_slots}.with(&Needs::traversal, Traversal::fold);
  static constexpr int source_slots = Source::needs.slots;
  Source source;
  Scalar* partials;
  /// The mask of a horizontal space, which its elements do not know. Else null.
  const std::uint8_t* active;
  /// What a value must beat in a CPU's search. A thread takes its elements in order, with its own
  /// copy.
  mutable ScalarOf<V> bar;

  template <class Element>
  GNOMON_INLINE void operator()(const Element& element, int slot) const {
    const Partial partial = fold(element, element.worker, slot);
    if (element.worker.leads()) {
      scatter(partial, partials + element.index * component_count<Partial>, 1);
    }
  }

 private:
  template <class Element>
  GNOMON_INLINE Partial fold(const Element& element, const Solo&, int slot) const {
    if constexpr (Fold::is_sum) {
      return add_up(element, slot);
    } else {
      return search(element, slot);
    }
  }

  /// Each lane keeps its own sum. Each column is summed on its own first, which keeps the rounding
  /// of a long sum small.
  template <class Element>
  GNOMON_INLINE Partial add_up(const Element& element, int slot) const {
    constexpr int lanes = Element::Shape::lanes;
    constexpr int wide = lanes < pack_width<double> ? lanes : pack_width<double>;
    using Packed = Rebind<Partial, Lanes<double, wide>>;
    Array<Packed, lanes / wide> packs{}, column_packs{};
    Partial singles{}, column_singles{};
    const auto close_column = [&]() GNOMON_DETAIL_INLINED {
      packs = packs + column_packs;
      column_packs = {};
      if constexpr (lanes == 1 || is_rectilinear<typename Element::SpaceType>) {
        singles = singles + column_singles;
        column_singles = {};
      }
    };
    element.for_each_chunk([&](const Element& chunk) GNOMON_DETAIL_INLINED {
      source.stage(chunk, slot);
      const auto opens = [&](int node) GNOMON_DETAIL_INLINED {
        close_column();
        return chunk.is_active(node);
      };
      chunk.worker.for_each(chunk.shape, opens, [&](auto at) GNOMON_DETAIL_INLINED {
        using S = ScalarAt<Element, decltype(at)>;
        if constexpr (is_pack<S>) {
          const auto values = counted<S>(chunk, at, source.at(chunk, at, slot));
          static_for<lanes / wide>([&](auto part) GNOMON_DETAIL_INLINED {
            const auto doubles =
                generate<Rebind<V, Lanes<double, wide>>>([&](auto k) GNOMON_DETAIL_INLINED {
                  return scalar_at(values, k)
                      .template in_double<decltype(part)::value * wide, wide>();
                });
            Fold::add(column_packs[part.value], Fold::term(doubles));
          });
        } else if (is_unmasked(chunk, active, chunk.shape.node(at))) {
          Fold::add(column_singles, Fold::term(V(source.at(chunk, at, slot))));
        }
      });
    });
    close_column();
    if constexpr (lanes == 1) {
      return singles;
    } else {
      const Packed all = sum_over<lanes / wide>(
          lanes / wide, [&](int k) GNOMON_DETAIL_INLINED { return packs[k]; });
      return singles + generate<Partial>([&](auto k) GNOMON_DETAIL_INLINED {
               return sum_of_lanes(scalar_at(all, k));
             });
    }
  }

  /// The values, with 0 in the lanes that are repeated or masked.
  template <class S, class Element, class At>
  GNOMON_INLINE Rebind<V, S> counted(const Element& element, At at, Rebind<V, S> values) const {
    if constexpr (is_level_cursor<At>) {
      if (at.repeats > 0) values = math::select(S::first_lanes(at.repeats), Rebind<V, S>{}, values);
      if (at.count < At::lanes)
        values = math::select(S::first_lanes(at.count), values, Rebind<V, S>{});
    } else {
      const int count = element.shape.nodes_in(at);
      if (count < LaneTraits<S>::count)
        values = math::select(S::first_lanes(count), values, Rebind<V, S>{});
      if (active != nullptr) {
        const auto kept = by_column(element, at, [&](int node) GNOMON_DETAIL_INLINED {
          return is_unmasked(element, active, node);
        });
        values = math::select(kept, values, Rebind<V, S>{});
      }
    }
    return values;
  }

  /// Few packs beat the elements before them, and only those are taken apart.
  template <class Element>
  GNOMON_INLINE Partial search(const Element& element, int slot) const {
    Partial partial = Fold::template start<V>();
    element.for_each_chunk([&](const Element& chunk) GNOMON_DETAIL_INLINED {
      source.stage(chunk, slot);
      chunk.for_each_active([&](auto at) GNOMON_DETAIL_INLINED {
        using S = ScalarAt<Element, decltype(at)>;
        const S values = source.at(chunk, at, slot);
        if (__builtin_expect(!Fold::may_beat(values, bar), 1)) return;
        for_each_point_of(chunk, active, at, values,
                          [&](V value, int node, int level) GNOMON_DETAIL_INLINED {
                            Fold::add(partial, Fold::term(value, node, level));
                          });
      });
    });
    Fold::raise(bar, partial);
    return partial;
  }

  /// Each of a GPU's threads folds its own points in registers.
  template <class Element, class Worker>
  GNOMON_INLINE Partial fold(const Element& element, const Worker& worker, int slot) const {
    Partial partial = Fold::template start<V>();
    element.for_each_chunk([&](const Element& chunk) GNOMON_DETAIL_INLINED {
      source.stage(chunk, slot);
      chunk.for_each_active([&](auto at) GNOMON_DETAIL_INLINED {
        if (!is_unmasked(chunk, active, chunk.shape.node(at))) return;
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

  static GNOMON_INLINE int level_of(Cursor) { return 0; }
  static GNOMON_INLINE int level_of(LevelCursor<1> at) { return at.level; }
};

/// Each element's partial result, one after another, on the device.
template <class Fold, class X>
const auto* fold_elements(const char* operation, const X& x) {
  if constexpr (is_surface<typename X::space_type>) x.outline().check_one_mask(operation);
  const auto expr = evaluated_on(operation, x.space(), x);
  using Body = FoldBody<KernelEvaluatorOf<Plain<decltype(expr)>>, typename X::value_type, Fold>;
  using Scalar = typename Body::Scalar;
  const Index size = expr.space().element_count() * component_count<typename Body::Partial>;
  Scalar* const partials = expr.space().grid().template device_workspace<Scalar>(size).data();
  Body body{kernel_evaluator(expr), partials, mask_of(expr.space()), 0};
  if constexpr (!Fold::is_sum) body.bar = Fold::first_bar;
  sweep({operation}, expr, body, levels_of(x.space().site()));
  return partials;
}

}  // namespace gnomon::detail
