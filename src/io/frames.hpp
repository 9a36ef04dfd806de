// Changing the frames of stored vectors and tensors, on the host and whatever their type.
#pragma once

#include "value_type.hpp"

namespace gnomon::detail {

/// `type` in Gnomon's convention, with each index in the frame `to` if it can move there.
ValueType in_frame(Frame to, const Site& site, ValueType type);

/// Whether `change_frames` can turn one into the other.
bool can_change_frames(const Site& site, const ValueType& from, const ValueType& to);
/// `values` are this rank's part of a field.
void change_frames(const Site& site, const ValueType& from, const ValueType& to,
                   std::vector<double>& values);

/// What ExtrudedMetric calls scale and thickness, and LevelRow a portion.
struct CellSize {
  double scale = 1, thickness = 1, portion = 1;
};

class CellSizes {
 public:
  explicit CellSizes(const Site& site);
  CellSize operator()(int k, Index column) const;

 private:
  Site m_site;
  std::vector<double> m_table;
};

}  // namespace gnomon::detail
