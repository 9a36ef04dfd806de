// What holds of every remap to a map, on every kind of space.
#include <gnomon/remap/state_mapper.hpp>

#include "spaces.hpp"

namespace gnomon::test {
namespace {

constexpr RemapMethod methods[] = {RemapMethod::spectral, RemapMethod::conservative};

Remapper remapper_for(const AnyField& field, RemapMethod method) {
  const int cells = 3 + static_cast<int>(run_seed() % 5);
  return {field, grid_over(field.mesh(), field.quadrature(), cells + 2, cells), method};
}

bool is_root() { return Communicator::world().is_root(); }

// A polynomial needs all the nodes of its element, and a mask may leave no element whole.
bool may_be_empty(const AnyField& field, RemapMethod method) {
  return method == RemapMethod::spectral && field.erased().site.is_masked() &&
         field.quadrature().size() > 1;
}

// Some value is known, and all that are lie in the range.
void expect_within(const MapValues& map, double low, double high, bool allows_none = false) {
  int known = 0;
  for (const double value : map.values) {
    if (std::isnan(value)) continue;
    ++known;
    EXPECT_TRUE(value >= low && value <= high) << value;
  }
  EXPECT_TRUE(allows_none || (known > 0) == is_root());
}

// Of one level. The spheres have the radius 100.
double integral_of(const Remapper& remap, const AnyField& field, std::size_t level = 0) {
  const MapValues map = remap(field)[0], share = remap.active_share(field);
  double total = 0;
  for (std::size_t k = 0; k < share.values.size(); ++k) {
    const double value = map.values[level * share.values.size() + k];
    EXPECT_EQ(std::isnan(value), share.values[k] == 0);
    if (share.values[k] > 0) total += value * map.grid.area(k) * share.values[k];
  }
  return total * (map.grid.on_sphere() ? 1e4 : 1);
}

// Means over whole cells keep the integral, so they have the error of a coarse sphere's own area.
bool has_error_of_area(const AnyField& field, RemapMethod method) {
  return method == RemapMethod::conservative && !field.erased().site.is_masked() &&
         std::holds_alternative<CubedSphere>(field.mesh());
}

void expect_constant(const AnyField& five, const std::vector<double>& heights) {
  for (const RemapMethod method : methods) {
    if (has_error_of_area(five, method)) continue;
    const Remapper remap = remapper_for(five, method);
    const bool allows_none = may_be_empty(five, method);
    expect_within(remap(five)[0], 5 - 1e-12, 5 + 1e-12, allows_none);
    if (!heights.empty())
      expect_within(remap.at_heights(five, heights)[0], 5 - 1e-12, 5 + 1e-12, allows_none);
  }
}

TEST(RemapProperties, ConstantsStayConstant) {
  for_each_space(horizontal_spaces<float>(),
                 [](const auto& space) { expect_constant(make_field(space, 5), {}); });
  for_each_space(extruded_spaces<double>(), [](const auto& space) {
    expect_constant(make_field(space, 5), {0, 1.2, 7, 20});
  });
  for_each_space(level_spaces<double>(),
                 [](const auto& space) { expect_constant(make_field(space, 5), {}); });
}

TEST(RemapProperties, AConservativeRemapKeepsTheIntegralOfEachLevel) {
  const auto expect_integral = [](const AnyField& field, std::size_t level, double exact) {
    const double found = integral_of(remapper_for(field, RemapMethod::conservative), field, level);
    EXPECT_NEAR(found, is_root() ? exact : 0, 1e-12 * exact);
  };
  for_each_space(horizontal_spaces<double>(), [&](const auto& space) {
    // Independent columns have no width.
    if (space.nodes_per_element() == 1) return;
    const auto f = scattered(space, 1, 2);
    expect_integral(f, 0, sum(f));
  });
  for_each_space(extruded_spaces<double>(), [&](const auto& space) {
    if (space.nodes_per_element() == 1) return;
    const auto f = scattered(space, 2, 2);
    const detail::Site site = space.site();
    // The top level's values on the horizontal space, with 0 in a masked column.
    const std::vector<double> all = AnyField(f).values();
    std::vector<double> top;
    const auto levels = static_cast<std::size_t>(space.level_count());
    for (std::size_t k = levels - 1; k < all.size(); k += levels)
      top.push_back(site.is_active(static_cast<Index>(k / levels)) ? all[k] : 0);
    const auto flat = make_field(space.horizontal(), 0);
    AnyField(flat).set_values(top);
    expect_integral(f, levels - 1, sum(flat));
  });
}

TEST(RemapProperties, OnEveryLocationOfACGridItKeepsBoundsAndItsOwnGridKeepsTheValues) {
  const auto check = [](const AnyField& field, const AnyField& on_one_rank) {
    for (const RemapMethod method : methods) {
      expect_within(remapper_for(field, method)(field)[0], 1 - 1e-13, 3 + 1e-13);
      const MapValues map =
          Remapper(field, grid_over(field.mesh(), field.quadrature()), method)(field)[0];
      const std::vector<double> own = on_one_rank.values();
      const std::size_t levels = map.levels.count();
      EXPECT_EQ(map.values.size(), is_root() ? own.size() : 0);
      for (std::size_t k = 0; k < std::min(own.size(), map.values.size()); ++k)
        EXPECT_NEAR(map.values[k % levels * map.grid.size() + k / levels], own[k], 1e-13);
    }
  };
  const auto spread = rectilinear_grids<double>(), whole = rectilinear_grids<double>({});
  for (std::size_t k = 0; k < spread.size(); ++k) {
    SCOPED_TRACE(spread[k].name);
    const auto at = [&](auto location) {
      check(scattered(spread[k].space.at(location), 3, 2),
            scattered(whole[k].space.at(location), 3, 2));
    };
    at(loc::ccc);
    at(loc::fff);
  }
}

TEST(RemapProperties, HeightsAreExactAndPositiveValuesStayPositive) {
  for_each_space(extruded_spaces<double>(), [](const auto& space) {
    if (space.levels().is_periodic() || space.level_count() < 2) return;
    const auto z = materialize(height(space));
    const auto rough = materialize(exp(5 * scattered(space, 4)));
    for (const RemapMethod method : methods) {
      if (has_error_of_area(z, method)) continue;
      const Remapper remap = remapper_for(z, method);
      for (const double level : {1.25, 8.0, 20.0})
        expect_within(remap.at_heights(z, {level})[0], level - 1e-11, level + 1e-11,
                      may_be_empty(z, method));
      const MapValues outside = remap.at_heights(z, {-0.01, 20.01})[0];
      for (const double value : outside.values) EXPECT_TRUE(std::isnan(value));
      // An element's polynomial may overshoot, but a column of its own cannot.
      if (space.nodes_per_element() == 1)
        expect_within(remap.at_heights(rough, {0, 0.1, 19.9, 20})[0], 1e-300, 2 * std::exp(5.0));
    }
  });
}

TEST(RemapProperties, TheBitsDoNotDependOnTheRanks) {
  const auto spread = extruded_spaces<double>(), whole = extruded_spaces<double>({});
  for (std::size_t k = 0; k < spread.size(); ++k) {
    const auto bits = [](const AnyExtruded<double>& space) {
      const auto wind = make_field(space, [](const XYZPoint<double>& p) {
        return UVVector<double>{{scatter_at(5, p.x, p.y, p.z), scatter_at(6, p.x, p.y, p.z)}};
      });
      const std::vector<double> values =
          remapper_for(wind, RemapMethod::conservative).at_heights(wind, {1.2, 9})[1].values;
      return std::string(reinterpret_cast<const char*>(values.data()),
                         values.size() * sizeof(double));
    };
    const std::string found = bits(spread[k].space);
    EXPECT_TRUE(found == (is_root() ? bits(whole[k].space) : "")) << spread[k].name;
  }
}

}  // namespace
}  // namespace gnomon::test
