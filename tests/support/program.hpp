// The base of tests that run a model of the program as its users do.
#pragma once

#include <gnomon/io/state_tools.hpp>
#include <iomanip>

#include "errors.hpp"
#include "process.hpp"

namespace gnomon::test {

/// A name such as state_000012.hdf5.
inline std::string numbered_name(const std::string& prefix, int digits, Index number,
                                 const char* extension) {
  return concatenate(prefix, std::setfill('0'), std::setw(digits), number, extension);
}

/// Runs `gnomon m_model` in a scratch folder, to which all paths are relative. `Base` is
/// testing::Test, or ReferenceTest for a test that needs the reference data.
template <class Base>
class InFolder : public Base {
 protected:
  Outcome run(const std::string& arguments, const Setting& setting = {}) const {
    return run_gnomon(m_folder, m_model + " " + arguments, setting);
  }

  Outcome succeed(const std::string& arguments, const Setting& setting = {}) const {
    Outcome outcome = run(arguments, setting);
    EXPECT_EQ(outcome.status, 0) << arguments;
    EXPECT_EQ(outcome.err, "") << arguments;
    return outcome;
  }

  void expect_refusal(const std::string& arguments, const Names& phrases,
                      const Setting& setting = {}) const {
    const Outcome outcome = run(arguments, setting);
    EXPECT_TRUE(outcome.status == 1 || outcome.status == 2) << arguments << ": " << outcome.status;
    EXPECT_TRUE(mentions(outcome.err, phrases));
  }

  /// Writes p.toml, and returns the flag that reads it, after a space.
  std::string toml_flag(const std::string& parameters) const {
    return " --toml " + m_folder.write("p.toml", parameters);
  }

  bool exists(const std::string& file) const { return std::filesystem::exists(m_folder / file); }

  double time_of(const std::string& file) const { return StateFile(m_folder / file).info().time; }

  /// The names of the states in a folder, with half-written ones.
  Names states_in(const std::string& folder) const {
    Names names;
    for (const std::string& name : m_folder.list(folder)) {
      if (name.rfind("state_", 0) == 0) names.push_back(name);
    }
    return names;
  }

  bool same_bytes(const std::string& a, const std::string& b) const {
    return read_file(m_folder / a) == read_file(m_folder / b);
  }

  std::string latest_state(const std::string& folder) const {
    std::string latest;
    for (const std::string& name : m_folder.list(folder)) {
      if (std::filesystem::path(name).extension() == ".hdf5") latest = std::max(latest, name);
    }
    return folder + "/" + latest;
  }

  /// The largest difference between two states, or "" if there is none.
  std::string difference(const std::string& a, const std::string& b) const {
    const std::vector<StateDifference> found =
        compare_states(StateFile(m_folder / a), StateFile(m_folder / b));
    return found.empty() ? "" : found[0].name + ": " + found[0].description;
  }

  const Folder m_folder;
  std::string m_model = "shallow-water";
};

}  // namespace gnomon::test
