// The kernel that solves a band system in each column. A chunk of rows is staged with adjacent
// levels together. Then a GPU thread takes a column, and a CPU a pack of columns.
#pragma once

#include <gnomon/evaluation/detail/store.hpp>
#include <gnomon/operators/detail/column_pack.hpp>
#include <gnomon/solve/detail/pivoting.hpp>

namespace gnomon::detail {

/// `Source` gives a row's entries and then its right-hand sides, which are a `V`. `Verdict` is what
/// the policy makes of a solution of 1.
template <class Steps, class V, class Source, class Policy, class Verdict, class Target, int Nodes>
struct BandSolveBody {
  using Real = ScalarOf<V>;
  using Pivoted = PivotedColumn<Steps, Real>;
  static constexpr int inputs = Steps::width + Steps::sides;
  /// A slab has room for at least 4 values for each column. A CPU's pack may be wider than an
  /// element of unknown size, and there is then room for 2 packs.
  static constexpr int in_slab = Nodes == dynamic && has_cpu_schedule ? 2 : 4;
  static constexpr int kept = Steps::states + component_count<Verdict>,
                       state_slots = (kept + in_slab - 1) / in_slab;
  static constexpr Needs needs = Source::needs.with(&Needs::has_items, writes_items<Target>) +
                                 Needs{inputs + state_slots}
                                     .with(&Needs::traversal, Traversal::walk)
                                     .with(&Needs::cpu_slots, Steps::factors);
  static constexpr int source_slots = Source::needs.slots;

  Source source;
  Policy policy;
  Target target;
  Real tolerance;
  /// Whether scratch holds the factors, as only a CPU's can.
  bool fits = false;
  /// Room for `spilled()` numbers at each point.
  Real* spill = nullptr;

  /// What pivoting needs, and then the factors unless they fit.
  GNOMON_INLINE int spilled() const { return Pivoted::extra + (fits ? 0 : Steps::factors); }

  template <class Element>
  GNOMON_INLINE void operator()(const Element& element, int slot) const {
    constexpr int lanes = columns_in_pack(Element::Shape::lanes, Nodes);
    // A row waits for the division of the one before, so a CPU eliminates two packs at once. An
    // element of unknown size most often has 16 columns.
    constexpr int together = lanes > 1 && (Nodes > 0 ? Nodes : 16) % (2 * lanes) == 0 ? 2 : 1;
    const int own = slot + source_slots, nodes = element.shape.nodes();
    const int stride = (nodes + lanes - 1) / lanes * lanes, levels = element.last_level;
    Real* const extras = spill + element.index * levels * spilled() * stride;
    const Memory memory{std::is_same_v<typename Element::Worker, Solo> && fits
                            ? element.slab(own + inputs + state_slots)
                            : extras + levels * Pivoted::extra * stride,
                        extras, element.slab(own + inputs), stride, own};
    element.for_each_chunk([&](const Element& chunk) GNOMON_DETAIL_INLINED {
      source.stage(chunk, slot);
      chunk.stage_active(own,
                         [&](auto at) GNOMON_DETAIL_INLINED { return source.at(chunk, at, slot); });
      chunk.worker.barrier();
      for_each_group<lanes, together>(
          chunk, [&](const auto& packs) GNOMON_DETAIL_INLINED { forward(packs, memory); });
    });
    element.worker.for_each_column(element.shape, [&](int node) GNOMON_DETAIL_INLINED {
      if (element.is_active(node)) judge(element, node, memory);
    });
    element.for_each_chunk(
        [&](const Element& chunk) GNOMON_DETAIL_INLINED {
          for_each_group<lanes, 1>(
              chunk, [&](const auto& packs) GNOMON_DETAIL_INLINED { back(packs[0], memory); });
          chunk.worker.barrier();
          chunk.for_each_active([&](auto at) GNOMON_DETAIL_INLINED {
            const auto verdict = with_scalar<ScalarAt<Element, decltype(at)>>(
                gather<Verdict>(verdict_of(chunk.shape.node(at), memory), stride));
            target.store(chunk, at, with_verdict(chunk.template read<V>(own, at), verdict));
          });
        },
        true);
  }

 private:
  /// The factors are indexed (column, factor, level), and the states (column, state).
  struct Memory {
    Real *factors, *extras, *states;
    int stride, slot;
  };

  /// Calls `f` with an array of `Count` packs, 1 or 2. One that is all masked repeats the other.
  template <int W, int Count, class Element, class F>
  static GNOMON_INLINE void for_each_group(const Element& chunk, const F& f) {
    using Pack = ColumnPack<Element, W>;
    chunk.worker.for_each_column(chunk.shape, [&](int node) GNOMON_DETAIL_INLINED {
      if (node % (Count * W) != 0) return;
      const Pack packs[1] = {Pack(chunk, node)};
      if constexpr (Count == 1) {
        if (packs[0].is_active()) f(packs);
      } else {
        const Pack &one = packs[0], other(chunk, node + W);
        const Pack both[2] = {one.is_active() ? one : other, other.is_active() ? other : one};
        if (both[0].is_active()) f(both);
      }
    });
  }

  /// A transpose is long, so a CPU keeps one copy of it. A GPU has none, and keeps its tiles in
  /// registers only if every index into them is a constant.
  template <int Count, int W, class F>
  static GNOMON_INLINE void for_each_tile(const F& f) {
    if constexpr (W == 1) {
      static_for<Count>([&](auto c) GNOMON_DETAIL_INLINED { f(c.value); });
    } else {
      GNOMON_DETAIL_ROLLED
      for (int c = 0; c < Count; ++c) f(c);
    }
  }

  /// A pack's state lies in scratch between chunks.
  template <class S>
  static GNOMON_INLINE void load_state(S (&state)[std::size_t{Steps::states}], int node,
                                       const Memory& memory, bool opens) {
    static_for<Steps::states>([&](auto k) GNOMON_DETAIL_INLINED {
      state[k.value] = opens ? S(0) : load_lanes<S>(memory.states + k.value * memory.stride + node);
    });
  }

  template <class S>
  static GNOMON_INLINE void store_state(const S (&state)[std::size_t{Steps::states}], int node,
                                        const Memory& memory) {
    static_for<Steps::states>([&](auto k) GNOMON_DETAIL_INLINED {
      store_lanes(memory.states + k.value * memory.stride + node, state[k.value]);
    });
  }

  template <class Element, int W, std::size_t Count>
  GNOMON_INLINE void forward(const ColumnPack<Element, W> (&packs)[Count],
                             const Memory& memory) const {
    using S = Lanes<Real, W>;
    const LevelRange levels = packs[0].chunk.shape.levels;
    const int all = packs[0].chunk.last_level;
    S states[Count][std::size_t{Steps::states}];
    static_for<int{Count}>([&](auto p) GNOMON_DETAIL_INLINED {
      load_state(states[p.value], packs[p.value].first, memory, levels.first == 0);
    });
    GNOMON_DETAIL_GPU_UNROLL(4)
    for (int place = (levels.first - levels.origin) / W * W; place < levels.last - levels.origin;
         place += W) {
      read_ahead(packs[0].chunk.worker);
      S tiles[Count][std::size_t{inputs}][std::size_t{W}];
      for_each_tile<int{Count}, W>([&](int p) GNOMON_DETAIL_INLINED {
        for_each_tile<inputs, W>([&](int c) GNOMON_DETAIL_INLINED {
          packs[p].read(memory.slot + c, place, tiles[p][c]);
        });
      });
      const int lowest = place + levels.origin;
      for (int level = math::max(lowest, levels.first); level < math::min(lowest + W, levels.last);
           ++level) {
        const int in_tile = W == 1 ? 0 : level - lowest;
        static_for<int{Count}>([&](auto p) GNOMON_DETAIL_INLINED {
          eliminate(states[p.value], tiles[p.value], in_tile, packs[p.value].first, level, all,
                    memory);
        });
      }
    }
    static_for<int{Count}>([&](auto p) GNOMON_DETAIL_INLINED {
      store_state(states[p.value], packs[p.value].first, memory);
    });
    GNOMON_DETAIL_ROLLED
    for (int p = 0; p < int{Count}; ++p) {
      if (p == 0 || packs[p].first != packs[0].first) pivot_where_unsound(packs[p], memory);
    }
  }

  /// The chunk's rows are still in scratch. Until a column is judged, the place of its verdict
  /// holds the note of a PivotedColumn.
  template <class Element, int W>
  static GNOMON_INLINE void pivot_where_unsound(const ColumnPack<Element, W>& pack,
                                                const Memory& memory) {
    const Element& chunk = pack.chunk;
    const LevelRange levels = chunk.shape.levels;
    GNOMON_DETAIL_ROLLED
    for (int lane = 0; lane < W; ++lane) {
      const int node = pack.first + lane;
      const Real doubt = memory.states[Steps::history * memory.stride + node];
      Real& note = *verdict_of(node, memory);
      if (math::isfinite(doubt)) {
        note = levels.last == chunk.last_level ? Real(-1) : math::abs(doubt);
        continue;
      }
      if (levels.first == 0) note = 0;
      Pivoted{memory.factors + node, memory.extras + node, memory.stride, chunk.last_level}.take(
          chunk.slab(memory.slot) + pack.starts[lane] + (levels.first - levels.origin),
          chunk.slab_size, levels.first, levels.last, note);
    }
  }

  /// The row on `level` of `levels`, for the pack that starts at `node`.
  template <class State, class S, std::size_t W>
  GNOMON_INLINE void eliminate(State& state, const S (&tiles)[std::size_t{inputs}][W], int in_tile,
                               int node, int level, int levels, const Memory& memory) const {
    S row[std::size_t{inputs}];
    static_for<inputs>([&](auto c)
                           GNOMON_DETAIL_INLINED { row[c.value] = tiles[c.value][in_tile]; });
    Steps::forward(state, row, level, levels, tolerance);
    static_for<Steps::factors>([&](auto m) GNOMON_DETAIL_INLINED {
      store_lanes(factor_of(node, m.value, level, memory), row[inputs - Steps::factors + m.value]);
    });
  }

  template <class Element, int W>
  GNOMON_INLINE void back(const ColumnPack<Element, W>& pack, const Memory& memory) const {
    using S = Lanes<Real, W>;
    const LevelRange levels = pack.chunk.shape.levels;
    const bool opens = levels.last == pack.chunk.last_level;
    S state[std::size_t{Steps::states}];
    load_state(state, pack.first, memory, opens);
    S tiles[std::size_t{Steps::sides}][std::size_t{W}] = {};
    GNOMON_DETAIL_GPU_UNROLL(8)
    for (int place = (levels.last - 1 - levels.origin) / W * W;
         place + W > levels.first - levels.origin; place -= W) {
      read_ahead(pack.chunk.worker);
      const int lowest = place + levels.origin;
      for (int level = math::min(lowest + W, levels.last) - 1;
           level >= math::max(lowest, levels.first); --level) {
        S row[std::size_t{Steps::factors}];
        static_for<Steps::factors>([&](auto m) GNOMON_DETAIL_INLINED {
          row[m.value] = load_lanes<S>(factor_of(pack.first, m.value, level, memory));
        });
        Steps::back(state, row);
        const int in_tile = W == 1 ? 0 : level - lowest;
        static_for<Steps::sides>([&](auto c) GNOMON_DETAIL_INLINED {
          tiles[c.value][in_tile] = row[Steps::factors - Steps::sides + c.value];
        });
      }
      for_each_tile<Steps::sides, W>(
          [&](int c) GNOMON_DETAIL_INLINED { pack.write(memory.slot + c, place, tiles[c]); });
    }
    store_state(state, pack.first, memory);
  }

  /// The policy meets each column once, at the level of its first bad pivot.
  template <class Element>
  GNOMON_INLINE void judge(const Element& element, int node, const Memory& memory) const {
    const auto bad = static_cast<int>(*verdict_of(node, memory));
    const Solution<Real> one = make_solution(Real(1), bad < 0 ? element.last_level : bad,
                                             bad < 0 ? Status::converged : Status::singular);
    const auto record = [&](int i, int j, Index index) GNOMON_DETAIL_INLINED {
      scatter<Verdict>(policy(one, math::max(bad, 0), i, j, index), verdict_of(node, memory),
                       memory.stride);
    };
    if constexpr (is_rectilinear<typename Element::SpaceType>) {
      record(element.geometry.column(node).i, element.geometry.column(node).j, 0);
    } else {
      record(node % element.geometry.ni, node / element.geometry.ni, element.index);
    }
  }

  static GNOMON_INLINE Real* factor_of(int node, int number, int level, const Memory& memory) {
    return memory.factors + (level * Steps::factors + number) * memory.stride + node;
  }

  static GNOMON_INLINE Real* verdict_of(int node, const Memory& memory) {
    return memory.states + Steps::states * memory.stride + node;
  }

  template <class X, class Judged>
  static GNOMON_INLINE auto with_verdict(const X& x, Judged verdict) {
    if constexpr (is_scalar<Judged>) {
      return x * verdict;
    } else {
      verdict.value *= x;
      return verdict;
    }
  }
};

}  // namespace gnomon::detail
