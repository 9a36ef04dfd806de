#include <gnomon/core/launch.hpp>
#include <gnomon/evaluation/schedule.hpp>
#include <gnomon/operators/detail/border_sum.hpp>
#include <utility>

namespace gnomon::detail {

// One component of one field, on the levels `first`, `first + step` and so on.
template <class T>
struct BorderSlab {
  Columns<T> field;
  int first, step;
  int place;  ///< of its level 0 in a record

  GNOMON_INLINE T* column(Index element, int node) const {
    return field.data + (element * field.element_stride + node * field.column_stride);
  }
};

template <class T>
struct PackCopy {
  const NodeCopy* copies;
  T* records;
  Index width;

  GNOMON_INLINE void operator()(Index k, const BorderSlab<T>& slab) const {
    const T* const column = slab.column(copies[k].element, copies[k].node);
    T* const record = records + k * width + slab.place;
    for (int level = slab.first; level < slab.field.levels; level += slab.step) {
      record[level] = column[level];
    }
  }
};

template <class T>
struct SumBorderPoint {
  const SharedVertex* points;
  const T* records;
  Index width;

  GNOMON_INLINE void operator()(Index k, const BorderSlab<T>& slab) const {
    const SharedVertex& point = points[k];
    for (int level = slab.first; level < slab.field.levels; level += slab.step) {
      T total = 0;
      for (int n = 0; n < 4 && point.element[n] >= 0; ++n) {
        const T copy = point.node[n] < 0 ? records[point.element[n] * width + slab.place + level]
                                         : slab.column(point.element[n], point.node[n])[level];
        // Starting from 0 would lose the sign of a zero, which a single rank keeps.
        total = n == 0 ? copy : total + copy;
      }
      for (int n = 0; n < 4 && point.element[n] >= 0; ++n) {
        if (point.node[n] >= 0) slab.column(point.element[n], point.node[n])[level] = total;
      }
    }
  }
};

// Gives `lanes` threads to each node, for several fields. Fields without levels have loops that
// the compiler can drop.
template <class T, class Work, bool HasLevels>
struct BorderKernel {
  static constexpr int most_fields = 8;
  Work work;
  int nodes, lanes;
  int first_place;
  Columns<T> fields[most_fields] = {};
  int components[most_fields] = {};

  GNOMON_INLINE void operator()(Index item) const {
    const auto [k, lane] = divide(item, HasLevels ? lanes : 1);
    int place = first_place;
    for (int f = 0; f < most_fields && components[f] > 0; ++f) {
      BorderSlab<T> slab{fields[f], lane, HasLevels ? lanes : 1, place};
      if constexpr (!HasLevels) slab.field.levels = 1;
      for (int component = 0; component < components[f]; ++component) {
        work(k, slab);
        slab.field.data += nodes * slab.field.column_stride;
        slab.place += slab.field.levels;
      }
      place = slab.place;
    }
  }
};

template <bool HasLevels, class T, class Work>
void launch_kernels(const char* name, Index count, const Work& work, int nodes,
                    const Columns<T>* fields, const int* components, int field_count) {
  using Kernel = BorderKernel<T, Work, HasLevels>;
  const int lanes = schedule() == Schedule::gpu ? fields[0].levels : 1;
  int place = 0;
  for (int first = 0; first < field_count; first += Kernel::most_fields) {
    Kernel kernel{work, nodes, lanes, place};
    for (int f = 0; f < Kernel::most_fields && first + f < field_count; ++f) {
      kernel.fields[f] = fields[first + f];
      kernel.components[f] = components[first + f];
      place += kernel.components[f] * kernel.fields[f].levels;
    }
    launch({name}, Items{count * lanes}, kernel);
  }
}

template <class T>
BorderSum<T>::BorderSum(const Grid<T>& grid, const Columns<T>* fields, const int* components,
                        int count)
    : m_grid(grid), m_fields(fields), m_components(components), m_count(count) {
  if (grid.exchange->is_empty()) return;
  for (int f = 0; f < count; ++f) m_width += components[f] * fields[f].levels;
  m_send = [this] {
    if (std::exchange(m_has_sent, true)) {
      // The sooner the sum, the more of the border is still in cache.
      if (!m_has_added && m_grid.exchange->has_arrived()) finish();
      return;
    }
    const Buffer<NodeCopy>& sent = m_grid.connectivity.border.sent;
    launch_on("dss_pack", static_cast<Index>(sent.size()),
              PackCopy<T>{sent.data(), m_grid.exchange->outgoing(m_width), m_width});
    m_grid.exchange->start();
  };
}

template <class T>
BorderSum<T>::~BorderSum() = default;

template <class T>
void BorderSum<T>::finish() {
  if (!m_send || std::exchange(m_has_added, true)) return;
  const Buffer<SharedVertex>& points = m_grid.connectivity.border.points;
  launch_on("dss_sum_border", static_cast<Index>(points.size()),
            SumBorderPoint<T>{points.data(), m_grid.exchange->finish(), m_width});
}

template <class T>
template <class Work>
void BorderSum<T>::launch_on(const char* name, Index count, const Work& work) const {
  const bool has_levels = std::any_of(m_fields, m_fields + m_count,
                                      [](const Columns<T>& field) { return field.levels > 1; });
  (has_levels ? launch_kernels<true, T, Work>
              : launch_kernels<false, T, Work>)(name, count, work, m_grid.recipe.nodes(), m_fields,
                                                m_components, m_count);
}

template class BorderSum<float>;
template class BorderSum<double>;

}  // namespace gnomon::detail
