// The mean of a field in time, which builds up on the device.
#pragma once

#include <gnomon/io/any_field.hpp>

namespace gnomon {

/// What rounding drops from the mean is kept, so a long one does not stall in single precision.
class RunningMean {
 public:
  /// For fields with the space, components and name of `like`.
  explicit RunningMean(const AnyField& like);

  /// Counts the field's present values with that weight, such as the length of a step.
  void add(double weight, const AnyField& field);
  /// The weighted mean of all that was added. The next `add` changes it.
  const AnyField& value() const;
  /// Forgets all that was added.
  void clear() { m_weight = 0; }

 private:
  AnyField m_mean, m_dropped;
  double m_weight = 0;
};

}  // namespace gnomon
