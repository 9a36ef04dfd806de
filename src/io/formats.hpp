// Each format, to and from the terms that all share. docs/reference/files.md describes them.
#pragma once

#include "catalog.hpp"
#include "document.hpp"

namespace gnomon::detail {

constexpr const char* gnomon_format_name = "gnomon state";
/// Each version only adds to the one before, so one reader serves them all.
constexpr Index oldest_format_version = 2, gnomon_format_version = 3;
/// By a Component's `indices`.
constexpr const char* component_kinds[] = {"scalar", "vector", "tensor"};
/// By WallRule.
constexpr const char* rule_names[] = {"none", "value",        "gradient",
                                      "flux", "unknown flux", "unknown"};
inline const char* name_of(WallRule rule) { return rule_names[static_cast<int>(rule)]; }
/// By its place in a WallSet.
inline const char* wall_name(std::size_t wall) {
  return wall_name(static_cast<int>(wall / 2), static_cast<int>(wall % 2));
}
constexpr const char* climacore_marker = "ClimaCore version";
/// ClimaCore's names for each PanelMap, and for each Quadrature::Kind.
constexpr const char* climacore_spheres[] = {"EquiangularCubedSphere", "EquidistantCubedSphere",
                                             "ConformalCubedSphere"};
constexpr const char* climacore_quadratures[] = {"GLL", "GL", "Uniform", "ClosedUniform"};

Catalog read_gnomon(const hdf5::Node& file, const std::string& path);
Catalog read_climacore(const hdf5::Node& file, const std::string& path);

// Collective. A document points into its fields.
Document gnomon_document(const std::vector<FieldToWrite>& fields, const StateInfo& info);
Document climacore_document(const std::vector<FieldToWrite>& fields, const StateInfo& info);

/// The time, the step and the notes, which both formats keep in the same places.
void add_info(Document& document, const StateInfo& info);
StateInfo read_info(const hdf5::Node& file);

/// Numbers the distinct spaces of a file's fields from 0, alike on every rank.
class SpaceNumbers {
 public:
  /// Each also says whether the space is new.
  std::pair<std::size_t, bool> horizontal(const Site& site);
  std::pair<std::size_t, bool> vertical(const Site& site);
  std::pair<std::size_t, bool> mask(const Site& site);

 private:
  std::vector<Site> m_horizontal, m_vertical, m_masks;
};

/// `name`, then `name_2` and so on.
std::string numbered(const std::string& name, std::size_t number);

/// Runs `build`, and blames the file for an argument that a constructor refuses.
template <class Build>
auto built_from(const std::string& path, const Build& build) {
  try {
    return build();
  } catch (const DamagedFile&) {
    throw;
  } catch (const UnsupportedFile&) {
    throw;
  } catch (const Error& error) {
    throw DamagedFile(
        concatenate('"', path, "\" is corrupt: its space is not valid. ", error.what()));
  }
}

}  // namespace gnomon::detail
