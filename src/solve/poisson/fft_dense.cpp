// Transforms as plain sums, for a build with no FFT library. The cost of a point is in proportion
// to the length of its line.
#include <cmath>
#include <gnomon/core/math.hpp>
#include <gnomon/core/runtime.hpp>

#include "fft.hpp"

namespace gnomon {

std::string fft_library() { return "none"; }

namespace detail {

/// An item is `Width` lanes of one mode.
template <class T, int Width>
struct SumMode {
  const T* given;
  T* result;
  /// The cosine and the sine of each multiple of a turn over the length.
  const T* phases;
  int length;
  Index lanes;

  GNOMON_INLINE void operator()(Index item) const {
    const auto [mode, number] = divide(item, static_cast<int>(lanes / Width));
    const Index first = Index{number} * Width;
    T by_cosine[std::size_t{Width}] = {}, by_sine[std::size_t{Width}] = {};
    for (int n = 0, turn = 0; n < length; ++n) {
      for (int lane = 0; lane < Width; ++lane) {
        by_cosine[lane] += phases[2 * turn] * given[n * lanes + first + lane];
        by_sine[lane] += phases[2 * turn + 1] * given[n * lanes + first + lane];
      }
      turn += static_cast<int>(mode) - (turn + mode >= length ? length : 0);
    }
    for (int lane = 0; lane < Width; lane += 2) {
      result[mode * lanes + first + lane] = by_cosine[lane] + by_sine[lane + 1];
      result[mode * lanes + first + lane + 1] = by_cosine[lane + 1] - by_sine[lane];
    }
  }
};

template <class T>
struct Fft<T>::Plan {
  Buffer<T> phases;
};

template <class T>
Fft<T>::Fft(int length, Index lanes) : m_length(length), m_lanes(lanes) {
  std::vector<T> phases;
  for (int n = 0; n < length; ++n) {
    const double angle = 2 * math::pi * n / length;
    phases.insert(phases.end(), {static_cast<T>(std::cos(angle)), static_cast<T>(std::sin(angle))});
  }
  m_plan = std::make_shared<Plan>(Plan{to_device("gnomon::phases", phases)});
}

template <class T>
void Fft<T>::of_group(T* given, T* result) const {
  const SumMode<T, group_lanes<T>> sum{given, result, m_plan->phases.data(), m_length,
                                       group_lanes<T>};
  for (int mode = 0; mode < m_length; ++mode) sum(mode);
}

template <class T>
void Fft<T>::of_all(T* given, T* result) const {
  launch({"poisson", "sums"}, Items{m_lanes / 2 * m_length},
         SumMode<T, 2>{given, result, m_plan->phases.data(), m_length, m_lanes});
}

template class Fft<float>;
template class Fft<double>;

}  // namespace detail
}  // namespace gnomon
