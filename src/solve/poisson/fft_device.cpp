// Transforms by cuFFT, or by hipFFT, which has the same calls.
#include <gnomon/core/runtime.hpp>

#include "fft.hpp"

#ifdef KOKKOS_ENABLE_CUDA
#include <cufft.h>
#define GNOMON_FFT(name) cufft##name
#define GNOMON_FFT_CONSTANT(name) CUFFT_##name
#define GNOMON_FFT_STREAM cuda_stream
#define GNOMON_FFT_NAME "cuFFT"
#else
#include <hipfft/hipfft.h>
#define GNOMON_FFT(name) hipfft##name
#define GNOMON_FFT_CONSTANT(name) HIPFFT_##name
#define GNOMON_FFT_STREAM hip_stream
#define GNOMON_FFT_NAME "hipFFT"
#endif

namespace gnomon {

std::string fft_library() { return GNOMON_FFT_NAME; }

namespace detail {
namespace {

void check_fft(GNOMON_FFT(Result) result, const char* action) {
  if (result == GNOMON_FFT_CONSTANT(SUCCESS)) return;
  fail(GNOMON_FFT_NAME " could not ", action, " a transform: its error is ",
       static_cast<int>(result),
       ". If the device is short of memory, use more ranks or fewer cells.");
}

}  // namespace

template <class T>
struct Fft<T>::Plan {
  Plan(int length, int lines) {
    // Without extents to embed it in, the strides would be ignored.
    int extent = length;
    check_fft(GNOMON_FFT(PlanMany)(
                  &handle, 1, &length, &extent, lines, 1, &extent, lines, 1,
                  sizeof(T) == 4 ? GNOMON_FFT_CONSTANT(C2C) : GNOMON_FFT_CONSTANT(Z2Z), lines),
              "plan");
  }
  Plan(const Plan&) = delete;
  Plan& operator=(const Plan&) = delete;
  ~Plan() { GNOMON_FFT(Destroy)(handle); }

  GNOMON_FFT(Handle) handle = {};
};

template <class T>
Fft<T>::Fft(int length, Index lanes) : m_length(length), m_lanes(lanes) {
  if (lanes > 0) m_plan = std::make_shared<Plan>(length, static_cast<int>(lanes / 2));
}

template <class T>
void Fft<T>::of_all(T* given, T* result) const {
  if (!m_plan) return;
  check_fft(GNOMON_FFT(SetStream)(m_plan->handle, execution_space().GNOMON_FFT_STREAM()), "queue");
  const auto run = [&](auto execute, auto* complex) {
    check_fft(execute(m_plan->handle, reinterpret_cast<decltype(complex)>(given),
                      reinterpret_cast<decltype(complex)>(result), GNOMON_FFT_CONSTANT(FORWARD)),
              "run");
  };
  if constexpr (sizeof(T) == 4) {
    run(GNOMON_FFT(ExecC2C), static_cast<GNOMON_FFT(Complex)*>(nullptr));
  } else {
    run(GNOMON_FFT(ExecZ2Z), static_cast<GNOMON_FFT(DoubleComplex)*>(nullptr));
  }
}

template class Fft<float>;
template class Fft<double>;

}  // namespace detail
}  // namespace gnomon
