#include <fstream>
#include <gnomon/core/kokkos.hpp>
#include <gnomon/core/runtime.hpp>

namespace gnomon {

std::string device_name() {
  [[maybe_unused]] int device = 0;
#if defined(KOKKOS_ENABLE_CUDA)
  cudaDeviceProp properties{};
  if (cudaGetDevice(&device) == cudaSuccess &&
      cudaGetDeviceProperties(&properties, device) == cudaSuccess) {
    return properties.name;
  }
#elif defined(KOKKOS_ENABLE_HIP)
  hipDeviceProp_t properties{};
  if (hipGetDevice(&device) == hipSuccess &&
      hipGetDeviceProperties(&properties, device) == hipSuccess) {
    return properties.name;
  }
#else
  std::ifstream processors("/proc/cpuinfo");
  for (std::string line; std::getline(processors, line);) {
    if (line.rfind("model name", 0) == 0) return line.substr(line.find(':') + 2);
  }
#endif
  return "unknown";
}

}  // namespace gnomon
