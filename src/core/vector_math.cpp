#include <algorithm>
#include <cmath>
#include <gnomon/core/detail/vector_math.hpp>
#include <gnomon/core/math.hpp>

// These are SLEEF's forms that give the same bits at any width, to 1 unit in the last place. With
// narrower registers or no fused multiply-add, the C library is as fast.
#if GNOMON_DETAIL_AVX512
#define GNOMON_SLEEF_float(name) Sleef_finz_##name##f16_u10avx512f
#define GNOMON_SLEEF_double(name) Sleef_finz_##name##d8_u10avx512f
#define GNOMON_SLEEF_BYTES 64
#elif GNOMON_DETAIL_AVX && defined(__AVX2__) && defined(__FMA__)
#define GNOMON_SLEEF_float(name) Sleef_finz_##name##f8_u10avx2
#define GNOMON_SLEEF_double(name) Sleef_finz_##name##d4_u10avx2
#define GNOMON_SLEEF_BYTES 32
#endif

#ifdef GNOMON_SLEEF_BYTES
#include <sleef.h>
#endif

namespace gnomon::detail::vector_math {

#ifdef GNOMON_SLEEF_BYTES

namespace {

template <class OnPack, class OnNumber, class T, class... Ys>
GNOMON_INLINE void replace_all(const OnPack& on_pack, const OnNumber& on_number, int count, T* x,
                               const Ys*... y) {
  constexpr int width = GNOMON_SLEEF_BYTES / sizeof(T);
  using S = Pack<T, width>;
  for (int first = 0; first < count; first += width) {
    const int lanes = std::min(width, count - first);
    const auto load = [&](const T* from) {
      return lanes == width ? S::load(from + first) : S::load(from + first, lanes);
    };
    S result = S::of(on_pack(load(x).lanes, load(y).lanes...));
    // Some of SLEEF's overflow before their results do, as asinh does past 1e154.
    if (math::any_lane(!math::isfinite(result))) {
      for (int k = 0; k < lanes; ++k) {
        if (!std::isfinite(result[k])) result.set(k, on_number(x[first + k], y[first + k]...));
      }
    }
    if (lanes == width) {
      result.store(x + first);
    } else {
      result.store(x + first, lanes);
    }
  }
}

}  // namespace

#define GNOMON_REPLACE(name, T, ...)                                  \
  replace_all([](auto... v) { return GNOMON_SLEEF_##T(name)(v...); }, \
              [](auto... v) { return std::name(v...); }, count, __VA_ARGS__)

#else

namespace {

template <class OnNumber, class T, class... Ys>
void replace_all(const OnNumber& on_number, int count, T* x, const Ys*... y) {
  for (int k = 0; k < count; ++k) x[k] = on_number(x[k], y[k]...);
}

}  // namespace

#define GNOMON_REPLACE(name, T, ...) \
  replace_all([](auto... v) { return std::name(v...); }, count, __VA_ARGS__)

#endif

#define GNOMON_DEFINE(name)                                                   \
  void name(float* x, int count) noexcept { GNOMON_REPLACE(name, float, x); } \
  void name(double* x, int count) noexcept { GNOMON_REPLACE(name, double, x); }
GNOMON_DETAIL_VECTOR_FUNCTIONS(GNOMON_DEFINE)
#undef GNOMON_DEFINE

void pow(float* x, const float* y, int count) noexcept { GNOMON_REPLACE(pow, float, x, y); }
void pow(double* x, const double* y, int count) noexcept { GNOMON_REPLACE(pow, double, x, y); }
void atan2(float* x, const float* y, int count) noexcept { GNOMON_REPLACE(atan2, float, x, y); }
void atan2(double* x, const double* y, int count) noexcept { GNOMON_REPLACE(atan2, double, x, y); }

#undef GNOMON_REPLACE

}  // namespace gnomon::detail::vector_math
