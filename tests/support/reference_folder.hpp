// The optional folder of reference data. It needs no library, so every test program can include it.
#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>

namespace gnomon::test {

/// A file in GNOMON_REFERENCE_DIR, or "" if that is not set.
inline std::string reference_file(const std::string& name) {
  const char* const folder = std::getenv("GNOMON_REFERENCE_DIR");
  if (folder == nullptr || *folder == '\0') return "";
  return std::filesystem::path(folder) / name;
}

/// The base of tests that need the reference data. They skip without it.
class ReferenceTest : public testing::Test {
 protected:
  void SetUp() override {
    if (reference_file("").empty()) GTEST_SKIP() << "GNOMON_REFERENCE_DIR is not set";
  }
};

}  // namespace gnomon::test
