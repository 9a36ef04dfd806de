// The elementary functions of several numbers at once, which the library takes from SLEEF.
#pragma once

/// The functions of one argument that SLEEF computes.
// clang-format off
#define GNOMON_DETAIL_VECTOR_FUNCTIONS(X)                                             \
  X(cbrt) X(exp) X(exp2) X(expm1) X(log) X(log2) X(log10) X(log1p) X(sin) X(cos)      \
  X(tan) X(asin) X(acos) X(atan) X(sinh) X(cosh) X(tanh) X(asinh) X(acosh) X(atanh)   \
  X(erf)
// clang-format on

/// Each replaces the `count` values of `x`. A result depends on its own arguments alone.
namespace gnomon::detail::vector_math {

#define GNOMON_DETAIL_DECLARE(name)        \
  void name(float* x, int count) noexcept; \
  void name(double* x, int count) noexcept;
GNOMON_DETAIL_VECTOR_FUNCTIONS(GNOMON_DETAIL_DECLARE)
#undef GNOMON_DETAIL_DECLARE

void pow(float* x, const float* y, int count) noexcept;
void pow(double* x, const double* y, int count) noexcept;
void atan2(float* x, const float* y, int count) noexcept;
void atan2(double* x, const double* y, int count) noexcept;

}  // namespace gnomon::detail::vector_math
