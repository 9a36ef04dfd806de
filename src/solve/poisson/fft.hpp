// The discrete Fourier transform of lines that lie side by side. The build picks one of fft_*.cpp.
#pragma once

#include <gnomon/operators/detail/pencils.hpp>

namespace gnomon::detail {

/// An even lane and the next are the real and the imaginary part of one line, and value m of its
/// result is the sum of value n times exp(-2 pi i m n / length). It may overwrite what it is given.
template <class T>
class Fft {
 public:
  /// `lanes` is for `of_all`.
  Fft(int length, Index lanes);

  /// On a CPU's own thread, for one group of lanes in aligned memory.
  void of_group(T* given, T* result) const;
  /// On the device, without waiting for it.
  void of_all(T* given, T* result) const;

 private:
  struct Plan;
  int m_length;
  Index m_lanes;
  std::shared_ptr<Plan> m_plan;
};

}  // namespace gnomon::detail
