// One check of every kind of kernel against an answer from mathematics.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace gnomon::selftest {

struct Check {
  std::string name;
  double tolerance;
  std::function<double()> error;
};

/// Each is in the file of its name, which is compiled once for each precision.
template <class Real>
std::vector<Check> checks();
template <class T>
std::vector<Check> column_checks();
template <class T>
std::vector<Check> cell_checks();

}  // namespace gnomon::selftest
