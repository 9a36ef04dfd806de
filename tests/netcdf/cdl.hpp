// The base of tests whose files are made by NetCDF's own ncgen.
#pragma once

#include <gnomon/netcdf/netcdf.hpp>

#include "support/errors.hpp"
#include "support/process.hpp"

namespace gnomon::test {

class Netcdf : public testing::Test {
 protected:
  void SetUp() override {
    if (!is_installed("ncgen")) GTEST_SKIP() << "ncgen is not installed";
  }

  std::string file(const std::string& text, const char* kind = "classic") const {
    m_folder.write("f.cdl", "netcdf f { " + text + " }");
    const Outcome outcome = run_in(m_folder, {"ncgen", "-k", kind, "-o", "f.nc", "f.cdl"});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return m_folder / "f.nc";
  }

  const Folder m_folder;
};

}  // namespace gnomon::test
