#include "same_space.hpp"

#include <algorithm>
#include <cmath>

namespace gnomon::detail {
namespace {

struct Likeness {
  double tolerance;

  bool near(double a, double b, double scale) const { return std::abs(a - b) <= tolerance * scale; }

  bool near(const std::vector<double>& a, const std::vector<double>& b, double scale) const {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                      [&](double x, double y) { return near(x, y, scale); });
  }

  bool operator()(const Interval& a, const Interval& b) const {
    if (a.element_count() != b.element_count() || a.is_periodic() != b.is_periodic()) return false;
    const double scale = std::max(std::abs(a.start()), std::abs(a.end()));
    return a.is_stretched() || b.is_stretched()
               ? near(a.edges(), b.edges(), scale)
               : near({a.start(), a.end()}, {b.start(), b.end()}, scale);
  }

  bool operator()(const Rectangle& a, const Rectangle& b) const {
    return (*this)(a.x(), b.x()) && (*this)(a.y(), b.y());
  }

  bool operator()(const CubedSphere& a, const CubedSphere& b) const {
    return a.panel_size() == b.panel_size() && a.panel_map() == b.panel_map() &&
           a.element_map() == b.element_map() && near(a.radius(), b.radius(), a.radius());
  }

  bool operator()(const PointCloud& a, const PointCloud& b) const { return a == b; }

  // The halo may differ.
  bool operator()(const Lattice& a, const Lattice& b) const {
    for (int d = 0; d < 3; ++d) {
      if (a.axis(d).topology() != b.axis(d).topology() ||
          !(*this)(VerticalRecipe{a.axis(d).cells()}, VerticalRecipe{b.axis(d).cells()})) {
        return false;
      }
    }
    return a.places() == b.places();
  }

  template <class A, class B>
  bool operator()(const A&, const B&) const {
    return false;
  }

  bool operator()(const VerticalRecipe& a, const VerticalRecipe& b) const {
    const double height = std::max(std::abs(a.levels.bottom()), std::abs(a.levels.top()));
    if (a.terrain.has_value() != b.terrain.has_value()) return false;
    if (a.terrain &&
        !(near(a.terrain->surface.values, b.terrain->surface.values, height) &&
          near(a.terrain->flat_above, b.terrain->flat_above, 1) &&
          near(a.terrain->decay_scale, b.terrain->decay_scale, a.terrain->decay_scale))) {
      return false;
    }
    return near(a.levels.faces(), b.levels.faces(), height) &&
           a.levels.is_periodic() == b.levels.is_periodic() &&
           near(a.inverse_radius, b.inverse_radius, a.inverse_radius);
  }
};

}  // namespace

bool nearly_same_space(const Site& a, const Site& b, bool in_single_precision) {
  const Likeness same{in_single_precision ? 1e-6 : 1e-13};
  const Recipe &first = *a.horizontal, &second = *b.horizontal;
  bool holds = std::visit(same, first.mesh, second.mesh) && first.quadrature == second.quadrature &&
               first.correction == second.correction &&
               (a.vertical == nullptr) == (b.vertical == nullptr);
  holds = holds && same_mask(a.mask, b.mask);
  if (holds && a.vertical != nullptr) {
    holds = a.staggering == b.staggering && a.level == b.level && same(*a.vertical, *b.vertical);
  }
  return !first.comm.any(!holds);
}

}  // namespace gnomon::detail
