// A space as a kernel sees it, and the vertical geometry at a pack of its levels.
#pragma once

#include <gnomon/core/launch.hpp>
#include <gnomon/space/detail/cell_tiles.hpp>
#include <gnomon/space/detail/column_shape.hpp>

namespace gnomon::detail {

/// The device view of a space. A kernel holds it once, however many operators use it.
template <class T>
struct Geometry {
  const T* metric;
  const T* strong;
  const T* weak;
  int ni, nj;
};

/// layers.hpp says what these hold.
template <class T>
struct ColumnGeometry : Geometry<T> {
  const T* table;
  const T* ground;
  const std::uint8_t* active;
  T inverse_radius;
  int cells;
  bool periodic;
};

template <class Space>
using GeometryOf =
    std::conditional_t<is_horizontal<Space>, Geometry<typename Space::Real>,
                       std::conditional_t<is_rectilinear<Space>, CellGeometry<static_nodes<Space>>,
                                          ColumnGeometry<typename Space::Real>>>;

template <class Space>
GeometryOf<Space> geometry_of(const Space& space) {
  using T = typename Space::Real;
  const Grid<T>& grid = space.grid();
  const Geometry<T> horizontal{grid.metric.data(), grid.strong.data(), grid.weak.data(), grid.ni,
                               grid.nj};
  if constexpr (is_horizontal<Space>) {
    return horizontal;
  } else {
    const Layers<T>& layers = space.layers();
    return {horizontal,
            layers.table.data(),
            layers.ground.data(),
            space.horizontal().active(),
            static_cast<T>(layers.recipe.inverse_radius),
            layers.recipe.levels.cell_count(),
            layers.recipe.levels.is_periodic()};
  }
}

/// For code that takes horizontal spaces too, which have no table and no ground.
template <class Space>
ColumnGeometry<typename Space::Real> column_geometry_of(const Space& space) {
  ColumnGeometry<typename Space::Real> geometry{};
  static_cast<GeometryOf<Space>&>(geometry) = geometry_of(space);
  return geometry;
}

/// For each column on the device, or null if all are active.
template <class Space>
const std::uint8_t* mask_of([[maybe_unused]] const Space& space) {
  if constexpr (is_rectilinear<Space>) {
    return nullptr;
  } else {
    return space.horizontal().active();
  }
}

/// Each quantity is read when it is asked for: from a table, or over terrain from two numbers.
template <class Space, class Shape, class At>
struct Layer {
  using Real = typename Space::Real;
  using Scalar = typename Shape::template ScalarAt<At>;
  static constexpr bool sloped = is_sloped<Space>, gal_chen = is_gal_chen<Space>;

  const ColumnGeometry<Real>& geometry;
  const Shape& shape;
  Index element;
  At at;

  GNOMON_INLINE Scalar height() const {
    return over_ground(LevelRow::height, LevelRow::height_per_rise);
  }
  /// Of a cell; or at a face, the distance between the centres on its two sides.
  GNOMON_INLINE Scalar thickness() const {
    if constexpr (gal_chen) return row(LevelRow::thickness) * stretch();
    return over_ground(LevelRow::thickness, LevelRow::thickness_per_rise);
  }
  GNOMON_INLINE Scalar inverse_thickness() const {
    if constexpr (gal_chen) return row(LevelRow::inverse_thickness) * inverse_stretch();
    if constexpr (sloped) return Real(1) / thickness();
    return row(LevelRow::inverse_thickness);
  }

  // On GalChen ground: the thickness over that of a flat level.

  GNOMON_INLINE Scalar stretch() const { return ground(GroundPart::stretch); }
  GNOMON_INLINE Scalar inverse_stretch() const { return ground(GroundPart::inverse_stretch); }

  // These compare a level with the horizontal space: in length, area, and volume for each area.

  GNOMON_INLINE Scalar scale() const {
    if constexpr (gal_chen) return Scalar(Real(1));
    if constexpr (sloped) return Real(1) + height() * geometry.inverse_radius;
    return row(LevelRow::scale);
  }
  GNOMON_INLINE Scalar inverse_scale() const {
    if constexpr (gal_chen) return Scalar(Real(1));
    if constexpr (sloped) return Real(1) / scale();
    return row(LevelRow::inverse_scale);
  }
  GNOMON_INLINE Scalar area() const {
    if constexpr (gal_chen) return Scalar(Real(1));
    if constexpr (sloped) return scale() * scale();
    return row(LevelRow::area);
  }
  GNOMON_INLINE Scalar inverse_volume() const {
    if constexpr (gal_chen) return inverse_thickness();
    if constexpr (sloped) return Real(1) / (area() * thickness());
    return row(LevelRow::inverse_volume);
  }
  /// The volume that a point stands for in an integral.
  GNOMON_INLINE Scalar weight() const {
    if constexpr (gal_chen) return row(LevelRow::weight) * stretch();
    if constexpr (sloped) return area() * thickness() * row(LevelRow::portion);
    return row(LevelRow::weight);
  }

  GNOMON_INLINE auto slope() const {
    if constexpr (sloped) {
      const Scalar share = row(LevelRow::height_per_rise) * inverse_scale();
      return generate<Vector<Scalar, typename Space::Axes>>([&](auto k) GNOMON_DETAIL_INLINED {
        return share * ground(GroundPart::slope + k.value);
      });
    } else {
      return Zero{};
    }
  }

 private:
  GNOMON_INLINE Scalar row(int number) const {
    const int first = at.on_faces ? int{LevelRow::count} : 0;
    return shape.load_levels(geometry.table, (first + number) * (geometry.cells + 1), at);
  }

  GNOMON_INLINE Scalar ground(int component) const {
    return shape.load(geometry.ground + (GroundPart::count * element + component) * shape.nodes(),
                      at);
  }

  GNOMON_INLINE Scalar over_ground(int flat, [[maybe_unused]] int per_rise) const {
    if constexpr (sloped) return row(flat) + row(per_rise) * ground(GroundPart::rise);
    return row(flat);
  }
};

}  // namespace gnomon::detail
