// Timing one piece of work, and reporting it against the machine's limits.
#pragma once

#include <any>
#include <functional>
#include <gnomon/core/kokkos.hpp>
#include <string>

namespace gnomon::perf {

/// What `--scale` multiplies the elements or cells along each horizontal side by.
inline double scale = 1;

/// Cases in a row share these, since making enough to fill a GPU takes the host seconds. They must
/// be freed before Kokkos stops.
inline std::any last_fields;

inline Index scaled(int usual) { return std::max<Index>(1, std::lround(scale * usual)); }

/// What the formulas need at each node, however they are coded.
struct Needs {
  double scalars;     ///< read or written
  double operations;  ///< sums, products and quotients; 0 if they have not been counted
};

struct Work {
  Index nodes;  ///< on this rank
  Needs needs;
  std::function<void()> run;
};

/// Registers "name/Float32" or "name/Float64". `prepare` is called when its turn comes.
template <class T>
void add_benchmark(const std::string& name, const std::function<Work()>& prepare);

}  // namespace gnomon::perf
