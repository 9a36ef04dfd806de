// A field on a rectilinear grid as a kernel sees it.
#pragma once

#include <gnomon/field/detail/read_guard.hpp>
#include <gnomon/space/rectilinear_grid.hpp>

namespace gnomon {
namespace detail {

/// Where a field's values lie, by the indices of the whole grid. A direction that is flat or
/// reduced has the stride 0. Otherwise that of k is 1.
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

/// A field's values, for code that is known to keep to what is up to date.
template <class V, class L>
struct CellValues {
  using Real = ScalarOf<V>;
  using location_type = L;
  CellMemory<Real> memory;
#if GNOMON_DETAIL_STRICT
  IndexRange readable[3];
#endif

  template <class K>
  GNOMON_INLINE auto operator()(GridIndex<K> p) const {
    constexpr int lanes = lanes_of<K>;
    using S = Lanes<Real, lanes>;
    const int k = first_level(p.k);
    return generate<Rebind<V, S>>([&](auto c) GNOMON_DETAIL_INLINED {
      if constexpr (lanes == 1 || is_reduced<L, dir::z>) {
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
    using strict::check_range;
    if (memory.i_stride != 0) check_range(memory.data, "i", i, readable[0].first, readable[0].end);
    if (memory.j_stride != 0) check_range(memory.data, "j", j, readable[1].first, readable[1].end);
    if (memory.k_stride != 0) check_range(memory.data, "k", k, readable[2].first, readable[2].end);
    strict::check_index(memory.data, "the component", component, component_count<V>);
#endif
    return memory({i, j, k}, component);
  }

 private:
#if GNOMON_DETAIL_STRICT
  GNOMON_DETAIL_CALLED const Real* readable_at(int i, int j, int k, int component,
                                               int lanes) const {
    strict::check_written((*this)(i, j, k + lanes - 1, component));
    return &strict::check_written((*this)(i, j, k, component));
  }
#else
  GNOMON_INLINE const Real* readable_at(int i, int j, int k, int component, int lanes) const {
    return lanes == 1 ? &memory({i, j, k}, component) : memory.column(i, j, component) + k;
  }
#endif
};

}  // namespace detail

/// A field on a rectilinear grid, as a kernel sees it. It is plain data that owns nothing, to be
/// captured by value. As an argument of `kernel` it reads the halo too; one made with
/// `device_view(field)` has only this rank's own points. Any other index is an error.
template <class V, class L>
struct CellAccessor {
  /// The precision of the field's components.
  using Real = detail::ScalarOf<V>;
  /// Whether the values are at centres or on faces, along each direction.
  using location_type = L;
  /// The field's memory, with no guard. It is for the library's own use.
  detail::CellValues<V, L> values;
  /// The check of each index against what may be read. It is for the library's own use.
  detail::ReadGuard guard;

  /// The whole value at a point, or a pack of values if the level is a LevelPack.
  template <class K>
  GNOMON_INLINE auto operator()(GridIndex<K> p) const {
    return guard.allows<L>(p) ? values(p) : decltype(values(p)){};
  }

  /// The whole value at a point.
  template <class K>
  GNOMON_INLINE auto operator()(int i, int j, K k) const {
    return (*this)(GridIndex<K>{i, j, k});
  }

  /// One component of the value at a point, in place.
  GNOMON_INLINE Real& operator()(int i, int j, int k, int component) const {
    return guard.allows<L>(GridIndex<int>{i, j, k}) ? values(i, j, k, component) : stray();
  }

  /// Writes the whole value at a point.
  GNOMON_INLINE void set(int i, int j, Index k, const V& value) const {
    if (!guard.allows<L>(GridIndex<int>{i, j, static_cast<int>(k)})) return;
    detail::static_for<detail::component_count<V>>([&](auto c) GNOMON_DETAIL_INLINED {
      values(i, j, static_cast<int>(k), c.value) = detail::scalar_at(value, c);
    });
  }

 private:
  /// Where a refused index leads. A GPU has stopped by then.
  GNOMON_INLINE Real& stray() const {
#if GNOMON_DETAIL_GPU_COMPILER
    return *values.memory.data;
#else
    static thread_local Real nowhere;
    return nowhere;
#endif
  }
};

namespace detail {

/// The CellMemory of a field, from the `runs` that hold the block's own points.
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
  accessor.values.memory = cell_memory(block, runs);
#if GNOMON_DETAIL_STRICT
  for (int d = 0; d < 3; ++d)
    accessor.values.readable[d] = block.own[d].widened(with_halo ? block.halo(d) : 0);
#endif
  return accessor;
}

}  // namespace detail
}  // namespace gnomon
