// A rectilinear grid's own data as expressions, at the grid's location.
#pragma once

#include <gnomon/expression/geometry.hpp>

namespace gnomon {
namespace detail {

template <class T, int D, AxisRow Row, Place P>
struct AxisValue : Unstaged {
  static constexpr Needs needs = Needs{}.with(&Needs::has_levels, D == dir::z);
  AxisTable<T> table;

  template <class Element, class At>
  GNOMON_INLINE auto at(const Element&, At at, int) const {
    return table.template read<D>(Row, P, index_of(at));
  }
};

template <class T, class L, int D, AxisRow Row>
struct ReadAxis {
  using value_type = T;
  using space_type = RectilinearGrid<T, L>;
  space_type owner;
  const char* label;

  const space_type& space() const { return owner; }
  std::string name() const { return concatenate(label, '<', direction_names[D], '>'); }
  AxisValue<T, D, Row, place_of<L, D>> evaluator() const {
    return {{}, owner.grid().cells.template table<T>(D)};
  }
  void for_each_input(const InputVisitor<T>&, const Reach& reach) const {
    check_within_tables(label, owner.grid(), reach);
  }
};

template <int D, AxisRow Row, class T, class L>
Expr<ReadAxis<T, L, D, Row>> read_axis(const RectilinearGrid<T, L>& grid, const char* name) {
  return Expr<ReadAxis<T, L, D, Row>>({grid, name});
}

template <AxisRow Row, class T, class L>
auto product_over_axes(const RectilinearGrid<T, L>& grid, const char* name) {
  return read_axis<dir::x, Row>(grid, name) * read_axis<dir::y, Row>(grid, name) *
         read_axis<dir::z, Row>(grid, name);
}

struct MakePoint : Rearranges {
  template <class S>
  GNOMON_INLINE XYZPoint<S> operator()(const S& x, const S& y, const S& z) const {
    return {x, y, z};
  }
};

}  // namespace detail

/// The coordinate of each point of a rectilinear grid along the direction `D`, as an expression.
template <int D, class T, class L>
auto position(const RectilinearGrid<T, L>& grid) {
  return detail::read_axis<D, detail::AxisRow::position>(grid, "position");
}

/// The spacing of a rectilinear grid along `D`, as an expression. At a centre it is the size of the
/// cell, and at a face the distance between the centres.
template <int D, class T, class L>
auto spacing(const RectilinearGrid<T, L>& grid) {
  return detail::read_axis<D, detail::AxisRow::spacing>(grid, "spacing");
}

/// The position of each point of a rectilinear grid, as an expression of XYZPoint.
template <class T, class L>
auto coordinates(const RectilinearGrid<T, L>& grid) {
  return detail::apply("coordinates", detail::MakePoint{}, position<dir::x>(grid),
                       position<dir::y>(grid), position<dir::z>(grid));
}

/// The volume that each point stands for in an integral. A face on a wall stands for half a cell,
/// and a flat or reduced direction counts as 1.
template <class T, class L>
auto node_volume(const RectilinearGrid<T, L>& grid) {
  return detail::product_over_axes<detail::AxisRow::weight>(grid, "weight");
}

/// The size of each cell, as an expression: the geometric mean of its spacings in the directions
/// that are not flat.
template <class T, class L>
auto cell_size(const RectilinearGrid<T, L>& grid) {
  return detail::product_over_axes<detail::AxisRow::size_factor>(grid, "cell_size");
}

}  // namespace gnomon
