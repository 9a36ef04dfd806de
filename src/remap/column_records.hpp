// The columns of fields as the records that a SpaceRemapper trades and multiplies.
#pragma once

#include <gnomon/remap/space_remapper.hpp>

namespace gnomon::detail {

inline const Site& site_of(const RemapOperand& x) {
  return std::visit([](const auto& part) -> const Site& { return part.site; }, x.part);
}
inline int component_count_of(const RemapOperand& x) {
  return std::visit([](const auto& part) { return part.count; }, x.part);
}
inline std::string operand_name(const RemapOperand& x) {
  return std::visit([](const auto& part) { return part.name(); }, x.part);
}
inline std::string quoted_name(const RemapOperand& x) { return '"' + operand_name(x) + '"'; }

/// A record is a column in `double`, indexed (level, slot). Each component has the slot of its own
/// number. East and north turn from node to node, so those two slots and a further one hold the
/// Cartesian components of their vector.
struct RecordSlots {
  /// Throws if such a field cannot be remapped.
  RecordSlots(const RemapOperand& field, bool on_sphere);

  bool has_vectors() const { return count > component_count; }

  std::vector<Component> components;
  int component_count, count = 0;
  /// For each component that is an eastward one, the further slot. For any other, 0.
  Buffer<int> further_slots;
};

/// The target or the source of a remap. Its tables are built when first asked for, and kept.
class RemapEnd {
 public:
  RemapEnd(const Site& site, const char* role);

  const Recipe& recipe() const { return m_recipe; }
  /// Throws unless the field has this end's columns and mask.
  void check(const RemapOperand& field) const;

  /// Packs some columns of a field into records, or else unpacks them. If `by_volume`, a record
  /// holds each value times its point's volume.
  template <bool IsPacking>
  void move(const RemapOperand& field, const RecordSlots& slots, bool by_volume,
            const Buffer<int>& columns, double* records);

 private:
  struct Volumes {
    VerticalRecipe vertical;
    Staggering staggering;
    Buffer<double> factors;
  };

  /// East and north at each column.
  const double* axes();
  /// What each point of a site counts for in `sum`, for a unit of its node's area; or the inverse.
  const double* volumes(const Site& site, bool inverse);

  Recipe m_recipe;
  std::optional<Fingerprint> m_mask;
  std::string m_description;
  const char* m_role;
  Buffer<double> m_axes;
  std::vector<Volumes> m_volumes;
};

}  // namespace gnomon::detail
