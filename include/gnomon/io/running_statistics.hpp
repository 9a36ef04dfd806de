// Extremes and covariances of fields in time. Like a RunningMean, they build up on the device, and
// copies share them.
#pragma once

#include <gnomon/io/running_mean.hpp>

namespace gnomon {

/// The least or the greatest value in time of each component of a field, at each node. It builds up
/// on the device, and copies share it.
class RunningExtreme {
 public:
  /// Which extreme is kept.
  enum class Kind {
    minimum,  ///< The least value is kept.
    maximum,  ///< The greatest value is kept.
  };

  /// An empty extreme, for fields like this one. Throws for a vector that is not in the local
  /// frame, whose components nobody could compare.
  RunningExtreme(const AnyField& like, Kind kind);

  /// Compares the field's present values with the extreme so far.
  void add(const AnyField& field);
  /// The extreme of all that was added. Its components are those of the field, but are scalars:
  /// together they are no vector.
  const AnyField& value() const { return m_so_far.value(); }

  /// Forgets all that was added.
  void clear() { m_so_far.clear(); }
  /// Adds the extreme so far to what `write_state` will be given, under that name.
  void save(const std::string& name, StateInfo& info, WriteOptions& options) const;
  /// Collective: goes on from the extreme that a file has under that name. Throws if it has none.
  void load(const std::string& name, const StateFile& file);

 private:
  Kind m_kind;
  AnyField m_next;
  RunningMean m_so_far;
};

/// The mean of a' b', where a prime marks the departure from the mean in time. It builds up from
/// such departures, so a small one beside a large mean keeps its digits.
class RunningCovariance {
 public:
  /// An empty covariance, for fields like these. Each holds a scalar or a vector, on the same
  /// columns. If one is on faces and the other on centres, the first is averaged to the centres.
  /// For a variance, give one field twice.
  RunningCovariance(const AnyField& a, const AnyField& b);

  /// Counts the fields' present values with that weight, such as the length of a step.
  void add(double weight, const AnyField& a, const AnyField& b);
  /// The covariance of all that was added. It is a scalar, or a vector if one of the fields is, or
  /// a tensor if both are.
  const AnyField& value() const { return m_covariance.value(); }

  /// Forgets all that was added.
  void clear();
  /// Adds the covariance so far to what `write_state` will be given, under that name.
  void save(const std::string& name, StateInfo& info, WriteOptions& options) const;
  /// Collective: goes on from the covariance that a file has under that name. Throws if it has
  /// none.
  void load(const std::string& name, const StateFile& file);

 private:
  AnyField m_product;
  RunningMean m_first, m_second, m_covariance;
};

}  // namespace gnomon
