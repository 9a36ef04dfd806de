// Real transforms whose modes are those of the second difference: Hartley's along a periodic
// direction, and the cosine transform between walls. Two real lines go through one complex FFT.
#pragma once

#include <cmath>

#include "fft.hpp"
#include "line_buffers.hpp"

namespace gnomon::detail {

/// Parts the two lines of a pair after the FFT, or joins them before it. With P a mode and Q that
/// of the opposite wavenumber, it gives a P + b Q + i (c P + d Q), for four weights of that mode.
template <class T>
struct MixModes {
  const T* weights;
  int length;

  /// For a GPU's thread, which has one lane.
  GNOMON_INLINE T at(const T* given, Index lanes, int mode, int lane) const {
    const T *const p = given + mode * lanes, *const q = given + opposite(mode) * lanes,
                   *const w = weights + 4 * mode;
    const T turned = w[2] * p[lane ^ 1] + w[3] * q[lane ^ 1];
    return w[0] * p[lane] + w[1] * q[lane] + (lane % 2 == 0 ? -turned : turned);
  }

  template <int Width = pack_width<T>>
  void of_group(const T* __restrict given, T* __restrict result) const {
    using S = Lanes<T, Width>;
    constexpr int group = group_lanes<T>;
    S sign(1);
    for (int lane = 0; lane < Width; lane += 2) sign.set(lane, -1);
    for (int mode = 0; mode < length; ++mode) {
      const T* const w = weights + 4 * mode;
      for (int lane = 0; lane < group; lane += Width) {
        const S p = S::load(given + mode * group + lane),
                q = S::load(given + opposite(mode) * group + lane);
        const S turned = (w[2] * p + w[3] * q).template swapped<1>();
        (w[0] * p + w[1] * q + sign * turned).store(result + mode * group + lane);
      }
    }
  }

  GNOMON_INLINE int opposite(int mode) const { return mode == 0 ? 0 : length - mode; }
};

template <class T>
struct MixAllModes {
  MixModes<T> mix;
  const T* given;
  T* result;
  Divisor lanes;

  GNOMON_INLINE void operator()(Index item) const {
    const auto [mode, lane] = divide(item, lanes);
    result[item] = mix.at(given, lanes.count, static_cast<int>(mode), lane);
  }
};

template <class T>
class LineTransform {
 public:
  /// The buffers that a GPU needs, each as large as the lines.
  static constexpr int buffers = 2;

  LineTransform(const CellBlock& block, int direction)
      : m_pencils(block, direction, true),
        m_length(block.lattice().count(direction)),
        m_has_walls(block.lattice().axis(direction).is_bounded()),
        m_fft(m_length, m_pencils.lanes()) {
    // A mode of the result is a multiple of its sum of cosines, plus another of its sum of sines.
    const auto multiples = [&](int mode) {
      const double angle = math::pi * mode / (2 * m_length);
      return m_has_walls ? std::array{std::cos(angle), -std::sin(angle)} : std::array{1.0, 1.0};
    };
    std::vector<T> forward, backward;
    for (int mode = 0; mode < m_length; ++mode) {
      const auto [cosine, sine] = multiples(mode);
      const auto [other_cosine, other_sine] = multiples((m_length - mode) % m_length);
      const double scale = (m_has_walls && mode > 0 ? 2.0 : 1.0) / m_length;
      for (const double weight : {cosine, cosine, sine, -sine})
        forward.push_back(static_cast<T>(weight / 2));
      for (const double weight : {cosine, other_cosine, sine, -other_sine})
        backward.push_back(static_cast<T>(scale * weight / 2));
    }
    m_forward = to_device("gnomon::transform", forward);
    m_backward = to_device("gnomon::transform", backward);
  }

  /// Of minus the second difference, on equal cells.
  static double eigenvalue(const GridAxis& axis, int mode) {
    const int cells = axis.cell_count();
    const double size = (axis.cells().top() - axis.cells().bottom()) / cells;
    // The nearer of a mode and its opposite gives both the same bits, and keeps the angle small.
    const double turns = axis.is_bounded() ? mode / 2.0 : std::min(mode, cells - mode);
    return math::square(2 / size * std::sin(math::pi * turns / cells));
  }

  Index size() const { return m_pencils.lanes() * m_length; }

  /// In place. `room` is a GPU's buffers.
  void apply(const CellMemory<T>& field, bool is_backward, T* room) const {
    m_pencils.through(field, field, [&](const LineSet<T>& from, const LineSet<T>& to) {
      const BufferedLines<T> given{from, m_has_walls && !is_backward},
          result{to, m_has_walls && is_backward};
      const MixModes<T> mix{(is_backward ? m_backward : m_forward).data(), m_length};
      if constexpr (has_cpu_schedule) {
        if (schedule() == Schedule::cpu) return by_groups(given, result, mix, is_backward);
      }
      T *const first = room, *const second = room + size();
      const auto mix_all = [&](const T* in, T* out) {
        launch({"poisson", "modes"}, Items{size()},
               MixAllModes<T>{mix, in, out, static_cast<int>(from.lanes)});
      };
      move_all<true>(given, first);
      is_backward ? mix_all(first, second) : m_fft.of_all(first, second);
      is_backward ? m_fft.of_all(second, first) : mix_all(second, first);
      move_all<false>(result, first);
    });
  }

 private:
  void by_groups(const BufferedLines<T>& given, const BufferedLines<T>& result,
                 const MixModes<T>& mix, bool is_backward) const {
    for_each_group({"poisson", "transform"}, given.lines, buffers, [&](Index lane, T* first) {
      T* const second = first + m_length * group_lanes<T>;
      move_group<true>(given, lane, first);
      is_backward ? mix.of_group(first, second) : m_fft.of_group(first, second);
      is_backward ? m_fft.of_group(second, first) : mix.of_group(second, first);
      move_group<false>(result, lane, first);
    });
  }

  Pencils<T> m_pencils;
  int m_length;
  bool m_has_walls;
  Fft<T> m_fft;
  Buffer<T> m_forward, m_backward;
};

}  // namespace gnomon::detail
