// Where the nodes of a cursor lie in their element, for operators that treat its rows, columns and
// faces apart. It hides whether the cursor is one node, or a pack of a CPU that spans several.
#pragma once

#include <gnomon/expression/detail/element.hpp>

namespace gnomon::detail {

/// The metric of `Space`, which may be the horizontal space of the kernel's own.
template <class Space, class Element, class At>
GNOMON_INLINE auto metric_at(const Element& element, At at) {
  if constexpr (is_horizontal<Space>) {
    return element.metric(at);
  } else {
    return element.extruded_metric(at);
  }
}

/// J a^1 or J a^2.
template <int Axis, class M>
GNOMON_INLINE auto normal_along(const M& metric) {
  if constexpr (Axis == 0) {
    return metric.normal1();
  } else {
    return metric.normal2();
  }
}

/// Divides a node's number by a count of nodes, with a product and a shift.
struct RowLength {
  int nodes, inverse;

  static GNOMON_INLINE constexpr RowLength of(int nodes) {
    return {nodes, ((1 << 16) + nodes - 1) / nodes};
  }
  template <class Numbers>
  GNOMON_INLINE Numbers rows_in(Numbers number) const {
    return (number * inverse) >> 16;
  }
};

/// Axis 0 runs along a row, and axis 1 along a column. The face at the start of an axis is its side
/// 0. A pack is some whole rows, or a piece of one.
template <class Element, class At>
class PackNodes {
 public:
  using Real = typename Element::Real;
  using S = ScalarAt<Element, At>;
  static constexpr bool is_one = !is_pack<S> || Element::Shape::has_levels;

  /// `given` is read only if the space's type does not fix Nq.
  GNOMON_INLINE PackNodes(const Element& element, At at, RowLength given)
      : m_shape(element.shape),
        m_at(at),
        m_row(static_nq > 0 ? RowLength::of(static_nq > 0 ? static_nq : 1) : given) {
    const int node = m_shape.node(at), row = Element::dimension == 2 ? m_row.rows_in(node) : 0;
    m_first[0] = node - row * nq();
    m_first[1] = row;
    if constexpr (!is_one) {
      m_count = m_shape.nodes_in(at);
      m_extent[0] = math::min(m_count, nq());
      m_extent[1] = m_row.rows_in(m_count - 1) + 1;
    }
  }

  GNOMON_INLINE int nq() const { return m_row.nodes; }
  /// The nodes on a face.
  GNOMON_INLINE int face_length() const { return Element::dimension == 2 ? nq() : 1; }

  /// Whether any of the nodes lies on a side.
  template <int Axis>
  GNOMON_INLINE bool touches(int side) const {
    return side == 0 ? m_first[Axis] == 0 : m_first[Axis] + m_extent[Axis] == nq();
  }

  /// `value` at the nodes that lie on a side which is touched, and `rest` at the others.
  template <int Axis, class V>
  GNOMON_INLINE V on_side([[maybe_unused]] int side, const V& value,
                          [[maybe_unused]] const V& rest) const {
    if constexpr (is_one) {
      return value;
    } else {
      const typename S::Truth is_on{offsets<Axis>() == side * (m_extent[Axis] - 1)};
      return math::select(is_on, value, rest);
    }
  }

  /// For each node, the value at its place along a face of this axis. The face's values start at
  /// `face`, with `levels` for each place if it `HasLevels`.
  template <int Axis, bool HasLevels>
  GNOMON_INLINE S load_face(const Real* face, [[maybe_unused]] int levels, bool is_reversed) const {
    const int first = m_first[1 - Axis];
    if constexpr (is_one) {
      const int place = is_reversed ? face_length() - 1 - first : first;
      if constexpr (HasLevels) {
        return m_shape.load_levels(face, place * levels, m_at);
      } else {
        return S(face[place]);
      }
    } else {
      constexpr int lanes = LaneTraits<S>::count;
      return S::load(face + (is_reversed ? face_length() - first - lanes : first))
          .permuted(offsets<1 - Axis>() ^ (is_reversed ? lanes - 1 : 0));
    }
  }

  /// The reverse, from the nodes that lie on a side which is touched.
  template <int Axis>
  GNOMON_INLINE void store_face(Real* face, [[maybe_unused]] int levels, [[maybe_unused]] int side,
                                const S& value) const {
    const int first = m_first[1 - Axis];
    if constexpr (Element::Shape::has_levels) {
      m_shape.store_levels(face, first * levels, m_at, value);
    } else if constexpr (is_one) {
      face[first] = value;
    } else {
      const int across = side * (m_extent[Axis] - 1);
      value
          .permuted(Axis == 0 ? S::lane_numbers() * nq() + across
                              : S::lane_numbers() + across * nq())
          .store(face + first, m_extent[1 - Axis]);
    }
  }

  /// For each node, the entry of a node matrix in its row along the axis, and column `k`.
  template <int Axis>
  GNOMON_INLINE S entry(const Real* matrix, int k) const {
    const Real* const first = matrix + k * matrix_pitch(nq()) + m_first[Axis];
    if constexpr (is_one) {
      return S(*first);
    } else {
      return S::load(first, m_extent[Axis]).permuted(offsets<Axis>());
    }
  }

  /// For each node, what a slab holds for the `k`th node of its row, or of its column.
  template <int Axis>
  GNOMON_INLINE S in_line(const Real* slab, int k) const {
    const int i = Axis == 0 ? k : m_first[0], j = Axis == 0 ? m_first[1] : k;
    if constexpr (is_one) {
      At other = m_at;
      other.i = i;
      other.j = j;
      return m_shape.read(slab, other);
    } else if constexpr (Axis == 1) {
      return S::load(slab + m_shape.place(i, j), m_extent[0]).permuted(offsets<0>());
    } else {
      if (m_extent[1] == 1) return S(slab[m_shape.place(i, j)]);
      return m_shape.read(slab, m_at).permuted(offsets<1>() * nq() + k);
    }
  }

 private:
  static constexpr int static_nq = Element::SpaceType::static_nq;

  /// Of each lane's node from the first, along an axis.
  template <int Axis>
  GNOMON_INLINE auto offsets() const {
    const auto numbers = S::lane_numbers();
    const auto nodes = numbers < m_count ? numbers : numbers * 0 + (m_count - 1);
    return Axis == 0 ? nodes - m_row.rows_in(nodes) * nq() : m_row.rows_in(nodes);
  }

  const typename Element::Shape& m_shape;
  At m_at;
  RowLength m_row;
  int m_first[2] = {}, m_extent[2] = {1, 1}, m_count = 1;
};

}  // namespace gnomon::detail
