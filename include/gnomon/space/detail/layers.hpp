// The vertical part of an extruded space. Even over terrain, a point's geometry is a number for its
// level plus another times a number for its column, so nothing is stored for each point.
#pragma once

#include <gnomon/mesh/levels.hpp>
#include <gnomon/space/extrusion.hpp>
#include <optional>

namespace gnomon::detail {

/// What the vertical part is built from.
struct VerticalRecipe {
  Levels levels;
  /// The sphere's in a deep atmosphere, else 0.
  double inverse_radius = 0;
  std::optional<Terrain> terrain = {};
  // Of the terrain, over all ranks.
  std::string terrain_summary = {};
  Fingerprint terrain_fingerprint = 0;

  // These are collective.
  void add(const Recipe& horizontal, Depth depth);
  void add(const Recipe& horizontal, const Terrain& ground);

  int count(Staggering staggering) const {
    return levels.cell_count() + (staggering == Staggering::faces && !levels.is_periodic() ? 1 : 0);
  }
  /// Columns are numbered as the nodes of a horizontal field are stored.
  double height(Staggering staggering, int level, Index column) const;
  /// Of the ground, above the bottom of the levels.
  double rise(Index column) const {
    return terrain ? terrain->surface.values[static_cast<std::size_t>(column)] - levels.bottom()
                   : 0;
  }
  /// The recipe for one column on its own.
  VerticalRecipe of_column(Index column) const;

  bool operator==(const VerticalRecipe& other) const;
  std::string description() const;
};

/// The rows of a space's table of levels. Those for centres come first, then those for faces.
struct LevelRow {
  enum : int {
    height,
    thickness,
    /// The part of its thickness that a point stands for in an integral: half at an end face.
    portion,
    // Without terrain:
    inverse_thickness,
    scale,
    inverse_scale,
    area,
    inverse_volume,
    weight,
    // Over terrain, what each unit of the ground's rise adds:
    height_per_rise,
    thickness_per_rise,
    count
  };
};

/// The contents of `Layers::table`, and where one of its entries lies.
std::vector<double> level_table(const VerticalRecipe& recipe);
inline std::size_t level_table_index(const Levels& levels, Staggering staggering, int row,
                                     int level) {
  const int first = staggering == Staggering::faces ? LevelRow::count : 0;
  const int index = (first + row) * (levels.cell_count() + 1) + level;
  return static_cast<std::size_t>(index);
}

/// The components of `Layers::ground`.
struct GroundPart {
  enum : int {
    rise,   ///< above the bottom
    slope,  ///< the two components of that rise's gradient
    /// Over a linear terrain: the thickness of the column's cells over that of flat ones.
    stretch = slope + 2,
    inverse_stretch,
    count
  };
};

enum class GroundKind { flat, gal_chen, sloped };

template <class T>
struct Layers {
  /// Collective.
  Layers(const Recipe& horizontal, VerticalRecipe vertical);

  /// Throws unless a space with this kind of ground can have these levels. Builds the `ground`
  /// for any but a flat one.
  void prepare_ground(const char* operation, const Recipe& horizontal, GroundKind kind) const;

  const VerticalRecipe recipe;
  /// Each row has room for every face.
  Buffer<T> table;
  /// A horizontal field of the GroundParts.
  mutable Buffer<T> ground;
};

extern template struct Layers<float>;
extern template struct Layers<double>;

}  // namespace gnomon::detail
