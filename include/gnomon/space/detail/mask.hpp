// The columns of a horizontal space that take part, with all that is built on them.
#pragma once

#include <gnomon/space/extrusion.hpp>

namespace gnomon::detail {

struct Mask {
  /// Collective: the columns that are active in `columns`, and in `outer` if there is one. Throws
  /// if that leaves none.
  Mask(const Recipe& horizontal, const ColumnMask& columns, const Mask* outer = nullptr);

  /// Columns are numbered as the nodes of a horizontal field are stored.
  bool is_active(Index column) const {
    return active.values[static_cast<std::size_t>(column)] != 0;
  }
  /// Whether the program has made any. Until it has, no expression need be searched for one.
  static bool is_in_use();
  /// Such as "2 of 4 columns masked".
  std::string description() const;

  /// 1 or 0.
  ColumnValues active;
  // Over all ranks.
  Index active_count, column_count;
  /// Of the active columns, and of all columns.
  Fingerprint fingerprint, whole;
  /// The same as `active`. Only a space fills it, for the tools that read files need no device.
  Buffer<std::uint8_t> on_device;
  /// Where `save_masked` puts values, of either precision.
  mutable Buffer<double> saved;
};

/// Each may be null, for no mask. It gives the same answer on every rank.
inline bool same_mask(const Mask* a, const Mask* b) {
  return a == b || (a != nullptr && b != nullptr && a->fingerprint == b->fingerprint);
}

}  // namespace gnomon::detail
