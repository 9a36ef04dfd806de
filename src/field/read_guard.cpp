#include <gnomon/field/detail/read_guard.hpp>
#include <gnomon/field/detail/walls.hpp>
#include <mutex>

namespace gnomon::detail {
namespace {

struct StrayRead {
  int index[3];
  int lanes;
  Readable readable;
  std::string name;
};

struct StrayReads {
  std::mutex mutex;
  bool is_watched = false;
  std::optional<StrayRead> first;
};

StrayReads& stray_reads() {
  static StrayReads reads;
  return reads;
}

[[noreturn]] void fail_on_stray_read(const std::string& kernel, const StrayRead& read) {
  int d = 0;
  const auto last = [&] { return read.index[d] + (d == dir::z ? read.lanes - 1 : 0); };
  const IndexRange* const ranges = read.readable.ranges;
  while (d < dir::z && ranges[d].holds(read.index[d])) ++d;
  const int end = int{last() >= ranges[d].end};
  if ((read.readable.unknown_walls >> wall_number(d, end) & 1) != 0)
    fail_on_unknown_wall(kernel.c_str(), read.name, d, end);
  if (read.readable.is_output) {
    fail(kernel, ": the output \"", read.name, "\" is also read at other points, by a function ",
         "whose reach is 0. Write to another field, and declare the function's true reach.");
  }
  fail(kernel, ": a function indexes \"", read.name, "\" at ", "ijk"[d], " = ",
       end == 0 ? read.index[d] : last(), ", but only ", ranges[d].first, " to ", ranges[d].end - 1,
       " are up to date. To read a halo, pass the field to kernel, with a reach and a grid's halo ",
       "that cover the stencil.");
}

}  // namespace

void note_stray_read(int i, int j, int k, int lanes, Readable readable) {
  StrayReads& reads = stray_reads();
  const std::lock_guard lock(reads.mutex);
  if (reads.first) return;
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  const auto* const name = reinterpret_cast<const std::string*>(~readable.name);
  reads.first = {{i, j, k}, lanes, readable, readable.name != 0 ? *name : "an expression"};
  if (reads.is_watched) return;
  try {
    fail_on_stray_read("Gnomon", *reads.first);
  } catch (const Error& error) {
    Kokkos::abort(error.what());
  }
}

void watch_stray_reads() {
  const std::lock_guard lock(stray_reads().mutex);
  stray_reads().is_watched = true;
}

void check_stray_reads(const Label& kernel, const Communicator& comm) {
  if (!device_is_host) return;
  std::optional<StrayRead> found;
  {
    const std::lock_guard lock(stray_reads().mutex);
    stray_reads().is_watched = false;
    found.swap(stray_reads().first);
  }
  comm.together([&] {
    if (found) fail_on_stray_read(kernel.kernel, *found);
  });
}

}  // namespace gnomon::detail
