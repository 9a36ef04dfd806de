// The part of DSS that crosses ranks: the copies of the points that they share go in one message
// to each neighbour, and every rank adds them in the same order.
#pragma once

#include <functional>
#include <gnomon/space/detail/grid.hpp>

namespace gnomon::detail {

/// A field's memory as DSS needs it: a run of levels for each node.
template <class T>
struct Columns {
  T* data;
  int element_stride, column_stride, levels;
};

template <class T>
Columns<T> columns_of(const Runs<T>& runs) {
  return {runs.data, static_cast<int>(runs.element_stride), static_cast<int>(runs.column_stride),
          static_cast<int>(runs.levels)};
}

/// One DSS's messages, and its sums at the points that ranks share.
template <class T>
class BorderSum {
 public:
  /// It keeps the pointers to the `count` fields and their numbers of components.
  BorderSum(const Grid<T>& grid, const Columns<T>* fields, const int* components, int count);
  BorderSum(const BorderSum&) = delete;
  BorderSum& operator=(const BorderSum&) = delete;
  ~BorderSum();

  /// What to call once the border's elements are stored, and now and then after that. Null if this
  /// rank has no neighbour.
  const std::function<void()>* sender() const { return m_send ? &m_send : nullptr; }
  /// Waits for the neighbours' copies, and adds.
  void finish();

 private:
  template <class Work>
  void launch_on(const char* name, Index count, const Work& work) const;

  const Grid<T>& m_grid;
  const Columns<T>* m_fields;
  const int* m_components;
  int m_count;
  /// The values of all the fields at one node.
  int m_width = 0;
  bool m_has_sent = false, m_has_added = false;
  std::function<void()> m_send;
};

extern template class BorderSum<float>;
extern template class BorderSum<double>;

}  // namespace gnomon::detail
