// Writing a shallow-water state, against one raw HDF5 dataset of as many bytes.
#include <benchmark/benchmark.h>
#include <fcntl.h>
#include <hdf5.h>
#include <unistd.h>

#include <filesystem>
#include <gnomon/models/shallow_water.hpp>

#include "timing.hpp"

namespace gnomon::perf {
namespace {

namespace fs = std::filesystem;

// Returns the seconds until HDF5 is done, and until the bytes are on the disk as a state's are.
std::pair<double, double> write_raw(const std::string& path, const std::vector<char>& bytes) {
  const Kokkos::Timer timer;
  const hsize_t size = bytes.size();
  const hid_t file = H5Fcreate(path.c_str(), H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT);
  const hid_t space = H5Screate_simple(1, &size, nullptr);
  const hid_t dataset =
      H5Dcreate2(file, "raw", H5T_NATIVE_CHAR, space, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT);
  if (H5Dwrite(dataset, H5T_NATIVE_CHAR, H5S_ALL, H5S_ALL, H5P_DEFAULT, bytes.data()) < 0)
    fail("Cannot write ", path);
  for (const hid_t id : {dataset, space, file}) H5Idec_ref(id);
  const double cached = timer.seconds();
  const int descriptor = open(path.c_str(), O_WRONLY);
  fsync(descriptor);
  close(descriptor);
  return {cached, timer.seconds()};
}

// The two take turns, in TMPDIR.
template <class T>
void write(benchmark::State& state, const WriteOptions& options) {
  const driver::RunOptions run{"RossbyHaurwitz", std::is_same_v<T, float>, state.range(0)};
  const auto model = make_model(shallow_water::definition(), run);
  model->step(0, 10);
  const std::string path =
      fs::temp_directory_path() / concatenate("gnomon-write-", getpid(), ".hdf5");
  write_state(path, model->state());
  const std::vector<char> bytes(fs::file_size(path), 1);
  std::vector<double> ours, cached, flushed;
  double size = 0;
  while (state.KeepRunning()) {
    fs::remove(path);
    const auto raw = write_raw(path, bytes);
    cached.push_back(raw.first);
    flushed.push_back(raw.second);
    fs::remove(path);
    const Kokkos::Timer timer;
    write_state(path, model->state(), {}, options);
    ours.push_back(timer.seconds());
    size = static_cast<double>(fs::file_size(path));
  }
  fs::remove(path);
  state.counters["MB"] = size / 1e6;
  state.counters["ms"] = 1e3 * median(ours);
  state.counters["over_raw"] = median(ours) / median(flushed);
  state.counters["over_raw_unflushed"] = median(ours) / median(cached);
}

void write_float(benchmark::State& state, const WriteOptions& options) {
  write<float>(state, options);
}
void write_double(benchmark::State& state, const WriteOptions& options) {
  write<double>(state, options);
}

void size(benchmark::internal::Benchmark* cases) {
  cases->Arg(128)->Iterations(15)->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(write_double, , WriteOptions{})->Name("write/Float64")->Apply(size)->Arg(32);
BENCHMARK_CAPTURE(write_float, , WriteOptions{})->Name("write/Float32")->Apply(size);
BENCHMARK_CAPTURE(write_double, , WriteOptions{FileFormat::gnomon, true})
    ->Name("write/compressed")
    ->Apply(size);
BENCHMARK_CAPTURE(write_double, , WriteOptions{FileFormat::climacore})
    ->Name("write/climacore")
    ->Apply(size);

}  // namespace
}  // namespace gnomon::perf
