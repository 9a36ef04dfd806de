// Comparing a field that is spread over ranks with the same field whole on each.
#pragma once

#include <cstring>
#include <set>

#include "support/fields.hpp"

namespace gnomon::test {

inline Communicator world() { return Communicator::world(); }

/// The rank that each message of an action goes to.
std::multiset<int> destinations_of(const std::function<void()>& action);

/// The ranks just before and after this one, which are its neighbours along a line.
inline std::multiset<int> ranks_on_each_side() {
  std::multiset<int> ranks;
  for (const int other : {world().rank() - 1, world().rank() + 1}) {
    if (other >= 0 && other < world().size()) ranks.insert(other);
  }
  return ranks;
}

/// Those of the scalars of a whole field that lie in this rank's part of `space`.
template <class Space>
std::vector<double> own_part(const std::vector<double>& whole, const Space& space) {
  const Index size = static_cast<Index>(whole.size()) / space.horizontal().mesh().element_count();
  const double* const first = whole.data() + space.first_element() * size;
  return {first, first + space.element_count() * size};
}

template <class V, class Space>
bool same_bits(const Field<V, Space>& spread, const Field<V, Space>& whole) {
  const std::vector<double> found = scalars(spread),
                            expected = own_part(scalars(whole), spread.space());
  return found.size() == expected.size() &&
         (found.empty() ||
          std::memcmp(found.data(), expected.data(), found.size() * sizeof(double)) == 0);
}

/// How many of this rank's points of a rectilinear grid differ from those of the whole field.
template <class V, class Space>
int differing_points(const Field<V, Space>& spread, const Field<V, Space>& whole) {
  const auto found = host_mirror(spread), expected = host_mirror(whole);
  const Space& grid = spread.space();
  int count = 0;
  for (int j = grid.first(dir::y); j < grid.end(dir::y); ++j) {
    for (int i = grid.first(dir::x); i < grid.end(dir::x); ++i) {
      for (int k = 0; k < grid.count(dir::z); ++k)
        count += int{!(found(i, j, k) == expected(i, j, k))};
    }
  }
  return count;
}

/// This rank's part of a whole field, on `space`.
template <class V, class Space>
Field<V, Space> spread_over(const Space& space, const Field<V, Space>& whole) {
  const HostMirror<V, Space> mirror(space);
  const std::vector<double> values = own_part(scalars(whole), space);
  std::copy(values.begin(), values.end(), mirror.view().data());
  Field<V, Space> field(space, whole.name());
  mirror.copy_to(field);
  return field;
}

}  // namespace gnomon::test
