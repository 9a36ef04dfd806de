#include <gnomon/operators/galerkin/positivity.hpp>

#include "node_weight.hpp"

namespace gnomon::detail {

// A thread takes one level of one element. Most have nothing to change, and only read the depth.
template <class T>
struct LimitPositivity {
  Runs<T> fields[most_limited_fields];
  int count, nodes;
  NodeWeights<T> weights;
  T thin;

  GNOMON_INLINE void operator()(Index item) const {
    const Division place = divide(item, static_cast<int>(fields[0].levels));
    const Index element = place.quotient;
    const int level = place.remainder;
    const auto value = [&](int field, Index column) GNOMON_DETAIL_INLINED -> T& {
      const Runs<T>& runs = fields[field];
      return runs.data[element * runs.element_stride + column * runs.column_stride + level];
    };
    T least = value(0, 0);
    for (int node = 1; node < nodes; ++node)
      least = value(0, node) < least ? value(0, node) : least;
    if (!(least < thin)) return;

    const auto weight = [&](int node) GNOMON_DETAIL_INLINED {
      return weights.template at<1>(element, node, level);
    };
    T volume = 0;
    for (int node = 0; node < nodes; ++node) volume += weight(node);
    const auto mean_of = [&](int field, Index first) GNOMON_DETAIL_INLINED {
      T total = 0;
      for (int node = 0; node < nodes; ++node) total += weight(node) * value(field, first + node);
      return total / volume;
    };
    const T depth = mean_of(0, 0);
    if (least < 0) {
      // Written so, the least node becomes exactly 0.
      for (int node = 0; node < nodes; ++node)
        value(0, node) = depth > 0 ? (value(0, node) - least) * (depth / (depth - least)) : depth;
    }
    for (int field = 1; field < count; ++field) {
      for (Index first = 0; first < fields[field].columns; first += nodes) {
        const T mean = mean_of(field, first);
        for (int node = 0; node < nodes; ++node)
          value(field, first + node) = depth > 0 ? mean * (value(0, node) / depth) : mean;
      }
    }
  }
};

template <class T>
void limit_positivity(const Grid<T>& grid, const ColumnGeometry<T>& geometry,
                      const FieldPart<T>* fields, int count, double thin) {
  constexpr const char* name = "limit_positivity";
  if (!(thin >= 0)) fail(name, ": the thin depth must be 0 or more, not ", thin, ".");
  const Site& site = fields[0].site;
  LimitPositivity<T> kernel{{},
                            count,
                            grid.recipe.nodes(),
                            NodeWeights<T>::of(grid, geometry, site),
                            static_cast<T>(thin)};
  for (int k = 0; k < count; ++k) {
    const FieldPart<T>& field = fields[k];
    if (!share_grid(site, field.site) || site.level_count() != field.site.level_count() ||
        site.staggering != field.site.staggering)
      fail_on_spaces(name, fields[0].name(), site, field.name(), field.site);
    const auto name_of = [](const Operand& self) {
      return static_cast<const FieldPart<T>*>(self.object)->name();
    };
    check_has_neighbours(name, {field.site, &field, name_of});
    for (int earlier = 0; earlier < k; ++earlier) {
      if (overlap(fields[earlier].footprint(), field.footprint()) == Overlap::none) continue;
      fail(name, ": \"", fields[earlier].name(), "\" and \"", field.name(),
           "\" share memory. Give each field once.");
    }
    check_written({name}, field);
    kernel.fields[k] = field.runs();
  }
  launch({name}, Items{grid.elements * site.level_count()}, kernel);
  after_write({name}, fields, static_cast<std::size_t>(count));
}

template void limit_positivity(const Grid<float>&, const ColumnGeometry<float>&,
                               const FieldPart<float>*, int, double);
template void limit_positivity(const Grid<double>&, const ColumnGeometry<double>&,
                               const FieldPart<double>*, int, double);

}  // namespace gnomon::detail
