// The kernel behind every scan and reduction along columns. A chunk's values are staged with
// adjacent levels on adjacent threads; then a thread walks each column through scratch, or a CPU a
// pack of columns.
#pragma once

#include <gnomon/evaluation/assign.hpp>
#include <gnomon/expression/grid_geometry.hpp>
#include <gnomon/operators/detail/column_pack.hpp>
#include <gnomon/operators/detail/stencil.hpp>

namespace gnomon::detail {

/// A `Step` has `passes`, `goes_down(pass)`, and `operator()(pass, state&, value)`, which moves the
/// state on and returns the level's result. If it `accepts_packs`, those may be of several columns.
/// With several passes, it works in place: its result is the first components of its value. It then
/// also says whether a value `has_work` for it, and whether a state `needs_pass` after the first.
template <class Step, class State, class V, class Result, class Source, class Start, class Target>
struct WalkBody {
  static constexpr int inputs = Source::needs.slots + Start::needs.slots;
  static constexpr int values = std::max(component_count<V>, component_count<Result>);
  static constexpr Needs needs =
      (Source::needs + Start::needs).with(&Needs::has_items, writes_items<Target>) +
      Needs{values + component_count<State>}.with(&Needs::traversal, Traversal::walk);
  static constexpr int source_slots = Source::needs.slots;
  static constexpr bool has_levels = Target::needs.has_levels;
  Step step;
  Source source;
  Start start;
  Target target;
  bool onto_faces;

  template <class Element>
  GNOMON_INLINE void operator()(const Element& element, int slot) const {
    const int own = slot + inputs;
    // A column's state lies in scratch between chunks. Only its own thread touches it.
    auto* const states = element.slab(own + values);
    const int stride = element.slab_size;
    constexpr int lanes = columns_in_pack(Element::Shape::lanes,
                                          Element::Shape::static_ni * Element::Shape::static_nj);
    constexpr bool is_packed = lanes > 1 && accepts_packs<Step>;
    if constexpr (is_packed && Step::passes > 1) {
      if (!has_work(element, slot)) return;
    }
    // A pack of columns that fit in one chunk takes all its passes at once.
    const int together = is_packed && element.chunk_size >= element.last_level ? Step::passes : 1;
    for (int pass = 0; pass < Step::passes; pass += together) {
      const bool down = step.goes_down(pass);
      if (pass > 0) element.worker.barrier();
      element.for_each_chunk(
          [&](const Element& chunk) GNOMON_DETAIL_INLINED {
            const LevelRange& levels = chunk.shape.levels;
            const bool opens =
                pass == 0 && (down ? levels.last == chunk.last_level : levels.first == 0);
            const bool closes = down ? levels.first == 0 : levels.last == chunk.last_level;
            start.stage(chunk, slot + source_slots);
            source.stage(chunk, slot);
            chunk.stage_active(
                own, [&](auto at) GNOMON_DETAIL_INLINED { return source.at(chunk, at, slot); });
            chunk.worker.barrier();
            const auto for_each_column = [&](const auto& f) GNOMON_DETAIL_INLINED {
              chunk.worker.for_each_column(chunk.shape, [&](int node) GNOMON_DETAIL_INLINED {
                if (!chunk.is_active(node)) return;
                f(node, LevelCursor<1>{node % chunk.shape.ni(), node / chunk.shape.ni(),
                                       levels.first, levels.on_faces});
              });
            };
            const auto first_state = [&](LevelCursor<1> column) GNOMON_DETAIL_INLINED {
              const auto state = given_as<State>(start.at(chunk, column, slot + source_slots));
              store_start(chunk, column, down, state);
              return state;
            };
            if constexpr (is_packed) {
              if (opens) {
                for_each_column([&](int node, LevelCursor<1> column) GNOMON_DETAIL_INLINED {
                  scatter<State>(first_state(column), states + node, stride);
                });
              }
              for (int first = 0; first < chunk.shape.nodes(); first += lanes) {
                const ColumnPack<Element, lanes> pack(chunk, first);
                if (pack.is_active()) walk_pack(pack, own, pass, together);
              }
              if (closes && !has_levels) {
                for_each_column([&](int node, LevelCursor<1> column) GNOMON_DETAIL_INLINED {
                  store_last(chunk, column, gather<State>(states + node, stride));
                });
              }
            } else {
              for_each_column([&](int node, LevelCursor<1> column) GNOMON_DETAIL_INLINED {
                const State state =
                    opens ? first_state(column) : gather<State>(states + node, stride);
                const State after =
                    walk(chunk, chunk.slab(own) + node * chunk.shape.pitch(), pass, down, state);
                scatter(after, states + node, stride);
                if (closes) store_last(chunk, column, after);
              });
            }
            if constexpr (has_levels) {
              chunk.worker.barrier();
              chunk.for_each_active([&](auto at) GNOMON_DETAIL_INLINED {
                const auto result = chunk.template read<Result>(own, at);
                at.level += int{onto_faces && !down};
                target.store(chunk, at, result);
              });
            }
          },
          down);
    }
  }

 private:
  template <class Element>
  GNOMON_INLINE bool has_work(const Element& element, int slot) const {
    bool found = false;
    element.for_each_chunk([&](const Element& chunk) GNOMON_DETAIL_INLINED {
      source.stage(chunk, slot);
      chunk.worker.for_each(
          chunk.shape,
          [&](int node) GNOMON_DETAIL_INLINED { return !found && chunk.is_active(node); },
          [&](auto at) GNOMON_DETAIL_INLINED {
            found = found || step.has_work(source.at(chunk, at, slot));
          });
    });
    return found;
  }

  template <class Element, class Real>
  GNOMON_INLINE State walk(const Element& chunk, Real* column, int pass, bool down,
                           State state) const {
    const LevelRange& levels = chunk.shape.levels;
    Real* place = column + ((down ? levels.last - 1 : levels.first) - levels.origin);
    for (int k = levels.first; k < levels.last; ++k, place += down ? -1 : 1) {
      [[maybe_unused]] const Result result = step(pass, state, gather<V>(place, chunk.slab_size));
      if constexpr (has_levels) scatter(result, place, chunk.slab_size);
    }
    return state;
  }

  template <class Element, int W>
  GNOMON_INLINE void walk_pack(const ColumnPack<Element, W>& pack, int own, int first_pass,
                               int passes) const {
    using S = typename ColumnPack<Element, W>::S;
    const Element& chunk = pack.chunk;
    auto state = generate<Rebind<State, S>>([&](auto k) GNOMON_DETAIL_INLINED {
      return pack.by_column(chunk.slab(own + values + k.value));
    });
    const LevelRange& levels = chunk.shape.levels;
    const int low = levels.first - levels.origin, high = levels.last - levels.origin;
    S tiles[std::size_t{values}][std::size_t{Element::Shape::static_pitch}];
    const auto for_each_tile = [&](int count, const auto& f) GNOMON_DETAIL_INLINED {
      for (int place = low / W * W; place < high; place += W) {
        read_ahead(chunk.worker);
        GNOMON_DETAIL_ROLLED
        for (int c = 0; c < count; ++c) f(own + c, place, tiles[c] + place);
      }
    };
    for_each_tile(has_levels ? values : component_count<V>,
                  [&](int slot, int place, S* tile)
                      GNOMON_DETAIL_INLINED { pack.read(slot, place, tile); });
    for (int pass = first_pass; pass < first_pass + passes; ++pass) {
      if constexpr (Step::passes > 1) {
        if (pass > first_pass && !step.needs_pass(state)) break;
      }
      const bool down = step.goes_down(pass);
      GNOMON_DETAIL_ROLLED
      for (int k = low; k < high; ++k) {
        const int place = down ? low + high - 1 - k : k;
        const auto value = generate<Rebind<V, S>>(
            [&](auto c) GNOMON_DETAIL_INLINED { return tiles[c.value][place]; });
        [[maybe_unused]] const Rebind<Result, S> result = step(pass, state, value);
        if constexpr (has_levels) {
          static_for<component_count<Result>>(
              [&](auto c) GNOMON_DETAIL_INLINED { tiles[c.value][place] = scalar_at(result, c); });
        }
      }
    }
    if constexpr (has_levels) {
      for_each_tile(component_count<Result>,
                    [&](int slot, int place, const S* tile)
                        GNOMON_DETAIL_INLINED { pack.write(slot, place, tile); });
    }
    static_for<component_count<State>>([&](auto k) GNOMON_DETAIL_INLINED {
      store_lanes(chunk.slab(own + values + k.value) + pack.first, scalar_at(state, k));
    });
  }

  template <class Element>
  GNOMON_INLINE void store_start([[maybe_unused]] const Element& chunk,
                                 [[maybe_unused]] LevelCursor<1> at, [[maybe_unused]] bool down,
                                 [[maybe_unused]] const State& state) const {
    if constexpr (has_levels && std::is_same_v<State, Result>) {
      at.level = down ? chunk.last_level : 0;
      if (onto_faces) target.store(chunk, at, state);
    }
  }

  template <class Element>
  GNOMON_INLINE void store_last([[maybe_unused]] const Element& chunk,
                                [[maybe_unused]] LevelCursor<1> at,
                                [[maybe_unused]] const State& state) const {
    if constexpr (!has_levels) {
      at.level = 0;
      target.store(chunk, at, state);
    }
  }
};

/// Throws unless a walk of `x` can write to `output`. Returns whether it goes from centres to
/// faces.
template <class Output, class X>
bool check_walk(const char* name, const Output& output, const X& x) {
  using Space = typename Output::space_type;
  using From = typename X::space_type;
  const Site from = x.space().site(), to = output.space().site();
  if constexpr (is_rectilinear<From>) {
    static_assert(
        std::is_same_v<typename Space::template At<Reduced<LocationOf<Output>, dir::z>>,
                       typename From::template At<Reduced<LocationOf<X>, dir::z>>>,
        "The output and the values differ in precision, or in their places along x or y.");
    if (!share_cells(from, to)) fail_on_spaces(name, output.name(), to, x.name(), from);
  } else {
    static_assert(types_combine<Space, From>,
                  "The output and the values are on different kinds of space: their precision, Nq, "
                  "mesh or ground differs.");
    check_share_grid(name, operand_of(output), operand_of(x));
    if (from.is_masked()) check_same_mask(name, operand_of(output), operand_of(x));
  }
  const bool onto_faces = has_columns<Space> && from.staggering != to.staggering;
  if (onto_faces && (to.staggering == Staggering::centres || from.vertical->levels.is_periodic())) {
    fail(name, ": wrong staggering. \"", x.name(), "\" is on ", name_of(from.staggering),
         ", and \"", output.name(), "\" on ", name_of(to.staggering),
         ". A scan keeps its staggering, or goes from the centres of a bounded column to its "
         "faces.");
  }
  return onto_faces;
}

/// The first state of a walk that goes up, for `Inward` = 1, or down.
template <int Inward, class Space, class X>
auto walk_start(const char* name, const Space& space, const X& x) {
  return value_at_end<Inward>(name, space, x);
}

template <int Inward, class T, class L, class X>
auto walk_start(const char* name, const RectilinearGrid<T, L>& grid, const X& x) {
  const auto at_end = [](const auto& y) { return Inward > 0 ? bottom_level(y) : top_level(y); };
  if constexpr (is_value<X>) {
    return staggered_as(grid, as_number<T>(x));
  } else if constexpr (!is_spatial<X>) {
    const auto points = coordinates(grid.at(WithPlace<L, dir::z, Place::face>{}));
    return walk_start<Inward>(name, grid, detail::apply("position", x, at_end(points)));
  } else if constexpr (has_columns<typename X::space_type>) {
    return walk_start<Inward>(name, grid, at_end(x));
  } else {
    return placed_on(name, named_operand(grid.site(), "the operand"), grid, as_number(x));
  }
}

/// A field without levels is written as one level is.
template <class From, class Output>
auto walk_target(const Output& output) {
  using Space = typename Output::space_type;
  if constexpr (is_rectilinear<Space>) {
    return stored(output);
  } else {
    using Written = std::conditional_t<is_extruded<Space>, From, LevelSpace<From>>;
    return for_each_item(stored_in<typename Output::value_type, Written>(runs_of(output)), output);
  }
}

/// Walks the columns of `x` from the state `start`, which is given as a boundary value is.
template <class State, class Output, class Step, class X, class Start>
void walk_columns(const char* name, const Output& output, const Step& step, const X& x,
                  const Start& start) {
  static_assert(is_stored<Output>, "This writes to a field or a FieldList.");
  using Result = typename Output::value_type;
  using From = typename X::space_type;
  static_assert(has_columns<From>, "This needs values on an extruded space or a rectilinear grid.");
  const Site from = x.space().site();
  const bool onto_faces = check_walk(name, output, x);
  const auto source = evaluated_on(name, x.space(), as_number(x));
  const auto first = step.goes_down(0) ? walk_start<-1>(name, x.space(), start)
                                       : walk_start<1>(name, x.space(), start);
  using Together = Apply<MakeTuple, int>;
  const Expr<Together, Plain<decltype(source)>, Plain<decltype(first)>> inputs({{name}, {}}, source,
                                                                               first);
  inputs_of(inputs).check_overlap(name, FieldInternals::part(output));

  const KernelEpilogue epilogue;
  const auto target = walk_target<From>(output);
  using Body = WalkBody<Step, State, typename decltype(source)::value_type, Result,
                        KernelEvaluatorOf<Plain<decltype(source)>>, EvaluatorOf<decltype(first)>,
                        Plain<decltype(target)>>;
  const auto part = FieldInternals::part(output);
  const Label label{name, part.storage.name().c_str()};
  KernelLevels levels = levels_of(from);
  levels.items = levels_of(&part, 1).items;
  if (!from.is_masked()) save_masked(&part, 1);
  sweep(label, inputs, Body{step, kernel_evaluator(source), first.evaluator(), target, onto_faces},
        levels, {&part, 1});
  if (!from.is_masked()) restore_masked(&part, 1);
  after_write(label, part);
  epilogue.run(label);
}

}  // namespace gnomon::detail
