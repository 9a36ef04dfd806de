// The mean of a field in time, which builds up on the device.
#pragma once

#include <gnomon/io/state_file.hpp>

namespace gnomon {

/// The weighted mean of a field in time, which builds up on the device. What rounding drops from
/// the mean is kept, so a long one does not stall in single precision. Copies share it.
class RunningMean {
 public:
  /// An empty mean, for fields with the space, components and name of `like`.
  explicit RunningMean(const AnyField& like);

  /// Counts the field's present values with that weight, such as the length of a step.
  void add(double weight, const AnyField& field);
  /// The weighted mean of all that was added. The next `add` changes it.
  const AnyField& value() const;
  /// The sum of the weights so far.
  double weight() const { return m_shared->weight; }
  /// Forgets all that was added.
  void clear() { m_shared->weight = 0; }

  /// Adds the mean so far to what `write_state` will be given, under that name.
  void save(const std::string& name, StateInfo& info, WriteOptions& options) const;
  /// Collective: goes on from a saved mean, to the bit; on a rectilinear grid, the next `add` is
  /// collective too. Throws if the file has no mean of that name.
  void load(const std::string& name, const StateFile& file);
  /// Whether a file has a saved mean of that name.
  static bool is_in(const StateFile& file, const std::string& name);

 private:
  struct Shared {
    double weight = 0;
    bool was_loaded = false;  ///< since the last `add`
  };

  AnyField m_mean, m_dropped;
  std::shared_ptr<Shared> m_shared = std::make_shared<Shared>();
};

}  // namespace gnomon
