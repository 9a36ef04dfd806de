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
  std::optional<ColumnMask> mask = {};
  /// What the description says of the terrain and the mask, over all ranks.
  std::string terrain_summary = {}, mask_summary = {};

  // These are collective.
  void add(const Recipe& horizontal, Depth depth);
  void add(const Recipe& horizontal, const Terrain& ground);
  void add(const Recipe& horizontal, const ColumnMask& columns);

  int count(Staggering staggering) const {
    return levels.cell_count() + (staggering == Staggering::faces && !levels.is_periodic() ? 1 : 0);
  }
  /// Columns are numbered as the nodes of a horizontal field are stored.
  double height(Staggering staggering, int level, Index column) const;
  bool is_active(Index column) const {
    return !mask || mask->active.values[static_cast<std::size_t>(column)] != 0;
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
    // Over terrain, what each unit of the ground's rise adds:
    height_per_rise,
    thickness_per_rise,
    count
  };
};

/// The contents of `Layers::table` and `Layers::ground`.
std::vector<double> level_table(const VerticalRecipe& recipe);
std::vector<double> ground_field(const Recipe& horizontal, const VerticalRecipe& recipe);

template <class T>
struct Layers {
  /// Collective. `sloped` asks for the `ground` even where there is no terrain.
  Layers(const Recipe& horizontal, VerticalRecipe vertical, bool sloped);

  const VerticalRecipe recipe;
  /// Each row has room for every face.
  Buffer<T> table;
  /// A horizontal field of three: the ground's rise above the bottom, and that rise's gradient.
  Buffer<T> ground;
  /// For each column, or empty without a mask.
  Buffer<std::uint8_t> active;
};

extern template struct Layers<float>;
extern template struct Layers<double>;

}  // namespace gnomon::detail
