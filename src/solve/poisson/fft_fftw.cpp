// Transforms by FFTW. One plan serves every group, and it is chosen without timing, so the bits of
// a line depend on neither the run nor the ranks.
#include <fftw3.h>

#include <gnomon/core/runtime.hpp>

#include "fft.hpp"

namespace gnomon {

std::string fft_library() { return fftw_version; }

namespace detail {

template <class T>
struct Fftw;
template <>
struct Fftw<float> {
  using Complex = fftwf_complex;
  using Plan = fftwf_plan;
  static constexpr auto plan = fftwf_plan_many_dft;
  static constexpr auto execute = fftwf_execute_dft;
  static constexpr auto destroy = fftwf_destroy_plan;
};
template <>
struct Fftw<double> {
  using Complex = fftw_complex;
  using Plan = fftw_plan;
  static constexpr auto plan = fftw_plan_many_dft;
  static constexpr auto execute = fftw_execute_dft;
  static constexpr auto destroy = fftw_destroy_plan;
};

template <class T>
auto* as_complex(T* values) {
  return reinterpret_cast<typename Fftw<T>::Complex*>(values);
}

template <class T>
struct alignas(scratch_alignment) GroupRow {
  T lanes[group_lanes<T>];
};

template <class T>
struct Fft<T>::Plan {
  explicit Plan(int length)
      : given(static_cast<std::size_t>(length)), result(given), plan(nullptr, Fftw<T>::destroy) {
    constexpr int lines = group_lanes<T> / 2;
    plan.reset(Fftw<T>::plan(1, &length, lines, as_complex(given[0].lanes), nullptr, lines, 1,
                             as_complex(result[0].lanes), nullptr, lines, 1, FFTW_FORWARD,
                             FFTW_ESTIMATE | FFTW_DESTROY_INPUT));
  }

  std::vector<GroupRow<T>> given, result;
  std::unique_ptr<std::remove_pointer_t<typename Fftw<T>::Plan>, void (*)(typename Fftw<T>::Plan)>
      plan;
};

template <class T>
Fft<T>::Fft(int length, Index lanes)
    : m_length(length), m_lanes(lanes), m_plan(std::make_shared<Plan>(length)) {}

template <class T>
void Fft<T>::of_group(T* given, T* result) const {
  Fftw<T>::execute(m_plan->plan.get(), as_complex(given), as_complex(result));
}

// Only the GPU's schedule, on a CPU, comes here.
template <class T>
void Fft<T>::of_all(T* given, T* result) const {
  GroupRow<T>*const from = m_plan->given.data(), *const to = m_plan->result.data();
  for (Index first = 0; first < m_lanes; first += group_lanes<T>) {
    for (int n = 0; n < m_length; ++n)
      std::copy_n(given + n * m_lanes + first, group_lanes<T>, from[n].lanes);
    of_group(from->lanes, to->lanes);
    for (int n = 0; n < m_length; ++n)
      std::copy_n(to[n].lanes, group_lanes<T>, result + n * m_lanes + first);
  }
}

template class Fft<float>;
template class Fft<double>;

}  // namespace detail
}  // namespace gnomon
