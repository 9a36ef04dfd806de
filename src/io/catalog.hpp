// What an open file holds, in terms that do not depend on its format, and reading that.
#pragma once

#include <gnomon/io/state_file.hpp>

#include "hdf5.hpp"
#include "value_type.hpp"

namespace gnomon::detail {

/// Which element each row of a dataset is.
struct RowOrder {
  /// Whether the rows go by `row_major_number`, not by the mesh's own.
  bool is_row_major = false;
  /// If there is one, it gives the row-major numbers of the rows in a slab, or -1 for a bad one.
  std::function<std::vector<Index>(Index first, Index count)> listed = {};
};

/// A dataset whose shape is known to fit its space.
struct StoredArray {
  /// `axes` has a letter for each axis, slowest first: H for elements, F for components, J and I
  /// for nodes and V for levels. Throws unless the dataset has the extents of such a field.
  StoredArray(hdf5::Node node, std::string name, const std::string& axes, const Recipe& horizontal,
              std::size_t component_count, int level_count, RowOrder row_order = {});

  /// Collective: this rank's part, laid out as a field, once its checksum holds.
  std::vector<double> read(const Recipe& horizontal) const;

  hdf5::Node dataset;
  std::string label;
  hdf5::Number number;
  std::size_t components, component_size;
  /// npos if there is none.
  std::size_t element_axis;
  bool components_come_first;
  RowOrder order;
};

/// A dataset of one axis and of up to `most` numbers, once its checksum holds.
std::vector<double> read_table(const hdf5::Node& dataset, const std::string& label,
                               Index most = Levels::max_cells + 1);

struct StoredLevels {
  Levels levels;
  double inverse_radius = 0;
  std::optional<StoredArray> terrain = {};
  double flat_above = 1, decay_scale = 0;
};

/// Where a stored field lies. Its recipe has no communicator.
struct StoredSite {
  Recipe horizontal;
  std::shared_ptr<const StoredLevels> vertical = {};
  Staggering staggering = Staggering::centres;
  int level = -1;
  std::shared_ptr<const StoredArray> mask = {};

  int level_count() const;
  /// Makes it a single level. Throws if there is no such level.
  void choose_level(Index number);
  /// Collective.
  StoredSpace load(const Communicator& comm = {}) const;
};

struct StoredField {
  StoredSite site;
  ValueType type;
  StoredArray array;
  /// Empty in Gnomon's format.
  std::string climacore_path = {};
  bool is_for_restart = false;
  WallsInFile<StoredField> walls = {};

  bool is_single() const { return array.number == hdf5::Number::real32; }
};

/// A stored field, or a member of one.
struct StoredMember {
  const StoredField& field;
  ValueType type;
  std::size_t first;

  /// Collective: this rank's part, as values of the type `wanted`.
  std::vector<double> read(const StoredSpace& space, const ValueType& wanted) const;
  /// The same member of the values on one of its walls, if that has any.
  std::optional<StoredMember> on_wall(std::size_t wall) const;
};

/// In all of a file's fields.
constexpr std::size_t most_components = 1 << 20;

struct Catalog {
  std::string path;
  FileFormat format;
  /// Such as "Gnomon, format 2".
  std::string origin;
  StateInfo info = {};
  /// With those that only a restart needs.
  std::map<std::string, StoredField> fields = {};
  /// Those that only people read.
  std::vector<std::pair<Recipe, StoredArray>> coordinates = {};
  std::vector<std::pair<std::string, hdf5::Node>> tables = {};
  std::vector<std::string> names = {}, restart_names = {};

  std::size_t component_count = 0;

  /// Throws unless the file may have so many more. A reader asks before it lists them.
  void count_components(std::size_t more);
  /// Throws if there is none. An empty name is the first field's.
  StoredMember member(const std::string& name) const;
};

}  // namespace gnomon::detail
