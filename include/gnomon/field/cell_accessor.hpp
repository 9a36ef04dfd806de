// A field on a rectilinear grid as a kernel sees it.
#pragma once

#include <gnomon/space/rectilinear_grid.hpp>

namespace gnomon {
namespace detail {

/// A direction that is flat or reduced has the stride 0. Otherwise that of k is 1.
template <class T>
struct CellMemory {
  /// This rank's first value.
  T* data;
  /// What the indices of that value add up to.
  Index origin;
  Index i_stride, j_stride;
  int k_stride, component_stride;

  GNOMON_INLINE T* column(int i, int j, int component) const {
    return data + (i * i_stride + j * j_stride + component * component_stride - origin);
  }
  GNOMON_INLINE T& operator()(GridIndex<int> p, int component) const {
    return column(p.i, p.j, component)[p.k * k_stride];
  }
};

}  // namespace detail

/// Plain data, to be captured by value. It owns nothing. As an argument of `kernel` it reads the
/// halo too; one made with `device_view(field)` has only this rank's own points.
template <class V, class L>
struct CellAccessor {
  using Real = detail::ScalarOf<V>;
  using location_type = L;
  detail::CellMemory<Real> memory;
#if GNOMON_DETAIL_STRICT
  detail::IndexRange readable[3];
#endif

  template <class K>
  GNOMON_INLINE auto operator()(GridIndex<K> p) const {
    constexpr int lanes = detail::lanes_of<K>;
    using S = detail::Lanes<Real, lanes>;
    const int k = detail::first_level(p.k);
    return detail::generate<detail::Rebind<V, S>>([&](auto c) GNOMON_DETAIL_INLINED {
      if constexpr (lanes == 1 || detail::is_reduced<L, dir::z>) {
        return S(*readable_at(p.i, p.j, k, c.value, 1));
      } else {
        return S::load(readable_at(p.i, p.j, k, c.value, lanes));
      }
    });
  }

  /// The whole value at a point.
  template <class K>
  GNOMON_INLINE auto operator()(int i, int j, K k) const {
    return (*this)(GridIndex<K>{i, j, k});
  }

  /// One component, in place.
  GNOMON_INLINE Real& operator()(int i, int j, int k, int component) const {
#if GNOMON_DETAIL_STRICT
    using detail::strict::check_range;
    if (memory.i_stride != 0) check_range(memory.data, "i", i, readable[0].first, readable[0].end);
    if (memory.j_stride != 0) check_range(memory.data, "j", j, readable[1].first, readable[1].end);
    if (memory.k_stride != 0) check_range(memory.data, "k", k, readable[2].first, readable[2].end);
    detail::strict::check_index(memory.data, "the component", component,
                                detail::component_count<V>);
#endif
    return memory({i, j, k}, component);
  }

  GNOMON_INLINE void set(int i, int j, Index k, const V& value) const {
    detail::static_for<detail::component_count<V>>([&](auto c) GNOMON_DETAIL_INLINED {
      (*this)(i, j, static_cast<int>(k), c.value) = detail::scalar_at(value, c);
    });
  }

 private:
#if GNOMON_DETAIL_STRICT
  GNOMON_DETAIL_CALLED const Real* readable_at(int i, int j, int k, int component,
                                               int lanes) const {
    detail::strict::check_written((*this)(i, j, k + lanes - 1, component));
    return &detail::strict::check_written((*this)(i, j, k, component));
  }
#else
  GNOMON_INLINE const Real* readable_at(int i, int j, int k, int component, int lanes) const {
    return lanes == 1 ? &memory({i, j, k}, component) : memory.column(i, j, component) + k;
  }
#endif
};

namespace detail {

/// `runs` are the block's own points.
template <class T>
CellMemory<T> cell_memory(const CellBlock& block, const Runs<T>& runs) {
  const Lattice& lattice = block.lattice();
  const Index i_stride = lattice.varies(dir::x) ? runs.element_stride : 0;
  const Index j_stride =
      lattice.varies(dir::y) ? block.own[0].count() * runs.element_stride + runs.row_gap : 0;
  return {runs.data,
          block.own[0].first * i_stride + block.own[1].first * j_stride,
          i_stride,
          j_stride,
          int{lattice.varies(dir::z)},
          static_cast<int>(runs.column_stride)};
}

template <class V, class T, class L>
CellAccessor<V, L> accessor_of(const RectilinearGrid<T, L>& space, const Runs<T>& runs,
                               [[maybe_unused]] bool with_halo = false) {
  const CellBlock& block = space.grid();
  CellAccessor<V, L> accessor{};
  accessor.memory = cell_memory(block, runs);
#if GNOMON_DETAIL_STRICT
  for (int d = 0; d < 3; ++d)
    accessor.readable[d] = block.own[d].widened(with_halo ? block.halo(d) : 0);
#endif
  return accessor;
}

}  // namespace detail
}  // namespace gnomon
