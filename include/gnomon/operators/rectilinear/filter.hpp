// Low-pass filters of any width on a rectilinear grid.
#pragma once

#include <gnomon/evaluation/assign.hpp>
#include <gnomon/operators/rectilinear/derivatives.hpp>

namespace gnomon {

/// A SpatialFilter takes a weighted mean along x, then y, then z. Its weights count the sizes of
/// the cells, and beside a wall those that are left are scaled to sum to 1. A face on a wall is not
/// filtered across that wall.
class SpatialFilter {
 public:
  /// A filter has one length for each of x, y and z. With 0, that direction is left alone.
  using Lengths = std::array<double, 3>;

  /// Makes the filter that takes the mean over a box with these sides.
  static SpatialFilter box(const Lengths& widths) { return {false, widths}; }
  /// Makes the filter with the weight exp(-d^2 / (2 s^2)) at the distance d, out to 4 standard
  /// deviations s.
  static SpatialFilter gaussian(const Lengths& deviations) { return {true, deviations}; }

  /// Collective: gives a new field, or bundle, with the filtered values of a field or an
  /// expression. The conditions on its walls are the filtered conditions.
  template <class X, detail::Requires<detail::lies_on_cells<X>> = 0>
  auto operator()(const X& x, std::string_view name = "") const {
    if constexpr (detail::is_bundle<X>) {
      return detail::over_bundles(
          [&](const auto& one) { return (*this)(one, detail::name_like(one, name, true)); }, x);
    } else if constexpr (detail::is_field<X>) {
      X result(x.space(), detail::name_like(x, name, false));
      apply(detail::FieldInternals::part(result), detail::FieldInternals::part(x));
      return result;
    } else {
      return (*this)(materialize(x), name);
    }
  }

 private:
  SpatialFilter(bool is_gaussian, const Lengths& lengths);

  template <class T>
  void apply(const detail::FieldPart<T>& result, const detail::FieldPart<T>& values) const;

  bool m_is_gaussian;
  Lengths m_lengths;
};

}  // namespace gnomon
