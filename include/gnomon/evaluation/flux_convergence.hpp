// The convergence of a user's fluxes on a rectilinear grid. Two cells share each side, so a costly
// flux is staged, and computed once for both.
#pragma once

#include <gnomon/evaluation/kernel.hpp>

namespace gnomon {
namespace detail {

template <class F>
struct FluxConvergence {
  static constexpr int reach = declared_reach<F>;
  static constexpr bool accepts_packs = detail::accepts_packs<F>,
                        keeps_within_reach = detail::keeps_within_reach<F>;
  F flux;

  template <class K, class Grid, class... Xs>
  GNOMON_INLINE auto operator()(int i, int j, K k, const Grid& grid, const Xs&... xs) const {
    const GridIndex<K> p{i, j, k};
    return -(along<dir::x>(p, grid, xs...) + along<dir::y>(p, grid, xs...) +
             along<dir::z>(p, grid, xs...));
  }

  template <int D, class K, class Grid, class... Xs>
  GNOMON_INLINE auto along(GridIndex<K> p, const Grid& grid, const Xs&... xs) const {
    const auto at = [&](GridIndex<K> q)
                        GNOMON_DETAIL_INLINED { return flux(Along<D>{}, q, grid, xs...); };
    return derivative_at<D>(
        located<Across<typename Grid::location_type, D>, declares_costly<F>>(at), p, grid);
  }
};

template <class T, class L, class Bound>
struct StagedFluxes;

template <class T, class L, class F, std::size_t... I, class... Views>
struct StagedFluxes<T, L, BoundFunction<F, std::index_sequence<I...>, Views...>> {
  using Plainly = CellKernel<T, L, false, BoundFunction<F, std::index_sequence<I...>, Views...>>;
  static constexpr Needs needs =
      Plainly::needs.with(&Needs::has_stages, true).with(&Needs::reads, 6);
  Plainly plainly;
  StageBox boxes[3];

  template <class Tile>
  GNOMON_INLINE void stage(const Tile& tile, int) const {
    if ((tile.done >> boxes[0].number & 1U) != 0) return;
    tile.done |= std::uint64_t{1} << boxes[0].number;
    plainly.stage(tile, 0);
    fill<dir::x>(tile);
    fill<dir::y>(tile);
    fill<dir::z>(tile);
  }

  template <class Cell, class At>
  GNOMON_INLINE Lanes<T, At::lanes> at(const Cell& cell, At at, int) const {
    if constexpr (Cell::has_tile) {
      const auto p = index_of(at);
      return -(along<dir::x>(cell, p) + along<dir::y>(cell, p) + along<dir::z>(cell, p));
    } else {
      return plainly.at(cell, at, 0);
    }
  }

 private:
  GNOMON_INLINE const auto& grid() const { return plainly.call.views.template item<0>(); }

  template <int D, class Cell, class K>
  GNOMON_INLINE auto flux(const Cell& cell, GridIndex<K> p) const {
    return plainly.call.function.flux(
        Along<D>{}, p, detail::on_tile(cell, plainly.call.views.template item<I>())...);
  }

  template <int D, class Cell, class K>
  GNOMON_INLINE auto along(const Cell& cell, GridIndex<K> p) const {
    using S = Lanes<T, lanes_of<K>>;
    if constexpr (is_zero<decltype(flux<D>(cell, p))>) {
      return S(0);
    } else {
      if (grid().is_flat[D]) return S(0);
      const auto staged = [&](GridIndex<K> q) GNOMON_DETAIL_INLINED {
        return load_lanes<S>(staged_place(cell.tile, q, boxes[D].slab));
      };
      return S(derivative_at<D>(located<Across<L, D>>(staged), p, grid()));
    }
  }

  // Stores cannot change a CPU's local copy, so its pointers are read once.
  template <int D, class Tile>
  GNOMON_DETAIL_CALLED void fill(const Tile& tile) const {
    if constexpr (!is_zero<decltype(flux<D>(tile.cell, GridIndex<int>{}))>) {
      if (grid().is_flat[D]) return;
      const std::conditional_t<device_is_host, const StagedFluxes, const StagedFluxes&> own = *this;
      const auto cell = tile.cell;
      tile.for_each(own.boxes[D], [&](auto p) GNOMON_DETAIL_INLINED {
        using S = Lanes<T, lanes_of<decltype(p.k)>>;
        store_lanes(staged_place(cell.tile, p, own.boxes[D].slab),
                    S(own.template flux<D>(cell, p)));
      });
    }
  }
};

/// `Kernel` is the operation that computes each flux at each read.
template <class Kernel>
struct StageFluxes : Kernel {
  using L = typename Kernel::space_type::location_type;
  using Evaluator = StagedFluxes<typename Kernel::Real, L, typename Kernel::Bound>;
  Index serials[3];

  void for_each_input(const InputVisitor<typename Kernel::Real>& visit, const Reach& reach) const {
    constexpr Place places[] = {L::x, L::y, L::z};
    for (int d = 0; d < 3; ++d) {
      Reach sides = reach;
      ++(places[d] == Place::face ? sides.below : sides.above)[d];
      StagePlan::add(serials[d], 1, sides);
    }
    Kernel::for_each_input(visit, reach);
  }

  Evaluator evaluator() const {
    return {Kernel::evaluator(),
            {StagePlan::box_of(serials[0]), StagePlan::box_of(serials[1]),
             StagePlan::box_of(serials[2])}};
  }
};

}  // namespace detail

/// The lazy convergence, or negative divergence, of a flux of one's own. The flux along `D` is
/// `flux(Along<D>, p, grid, arguments...)`, where `p` is the GridIndex of a cell's side. It is a
/// number, or `Zero{}`. It declares what a kernel's function may, and its `reach` counts from the
/// cell. If it also says that it `is_costly` and `keeps_within_reach`, it is computed once for each
/// side, and not twice.
template <class T, class L, class F, class... Xs>
auto flux_convergence(const RectilinearGrid<T, L>& grid, const F& flux, const Xs&... arguments) {
  const auto plain = kernel(grid, detail::FluxConvergence<F>{flux}, arguments...);
  if constexpr (declares_costly<F> && keeps_within_reach<F> && accepts_packs<F> &&
                declared_reach<F> != unknown_reach && detail::can_stage<L>) {
    using Op = detail::StageFluxes<detail::Plain<decltype(plain.op())>>;
    return Expr<Op>(
        Op{plain.op(), {detail::next_serial(), detail::next_serial(), detail::next_serial()}});
  } else {
    return plain;
  }
}

}  // namespace gnomon
