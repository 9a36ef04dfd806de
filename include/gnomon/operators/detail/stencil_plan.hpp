// Which levels a vertical stencil reads, so that the host can refuse one that would read past an
// end.
#pragma once

#include <gnomon/expression/detail/outline.hpp>
#include <gnomon/operators/conditions.hpp>

namespace gnomon::detail {

/// Offsets are in half levels: from a face, the centre above is at 1 and the next face at 2.
GNOMON_INLINE constexpr int level_at(int offset, int level, bool from_faces) {
  const int halves = offset + (from_faces ? 0 : 1);
  return level + (halves < 0 ? halves - 1 : halves) / 2;
}

/// What a formula reads for one result.
struct Reads {
  static constexpr int most_operands = 3, farthest = 4;
  /// Whether there is such a formula.
  bool exists = false;
  /// For each operand, bit `farthest + offset`.
  unsigned offsets[most_operands] = {};
};

struct StencilPlan {
  Staggering result;
  /// Bit k is set if operand k is on faces.
  unsigned face_operands;
  /// The operand for which SetValue supplies the value at or past an end, or -1.
  int substituted;
  Reads interior;
  /// The bottom, then the top.
  Rule rules[2];
  /// What replaces the interior formula on the first and second level from each end.
  Reads closures[2][2];
};

/// Follows what a stencil reads for its result on one level. Throws if that lies past an end.
void check_reads(const char* operation, const StencilPlan& plan, const Outline& expr, int level);

/// `position` counts operands from 1, and is 0 for the only one. Horizontal ones always pass.
void check_staggering(const char* name, const Operand& operand, int position, Staggering wanted);
/// Throws if a condition is given for periodic levels.
void check_has_ends(const char* name, const Levels& levels);

}  // namespace gnomon::detail
