// What a Remapper adds to its weights: components, and levels.
#include <cmath>

#include "../io/value_type.hpp"
#include "../space/node_geometry.hpp"
#include "bracket.hpp"
#include "plan.hpp"

namespace gnomon {
namespace detail {
namespace {

using Values = std::vector<double>;

bool varies_with_height(const Site& site) {
  return site.has_levels() && (site.lattice() == nullptr || site.lattice()->varies(2));
}

// East and north turn abruptly at a pole, so a vector travels as its Cartesian components.
std::array<Values, 2> remap_tangents(const RemapPlan& plan, const RemapSource& source, int first) {
  const Values places = compute_coordinates<double>(plan.recipe);
  const auto nodes = static_cast<std::size_t>(plan.recipe.nodes());
  std::array<Mixture, 3> mixtures = {{{first, true}, {first, true}, {first, true}}};
  for (std::size_t column = 0; column < places.size() / 2; ++column) {
    const std::size_t lon = column / nodes * 2 * nodes + column % nodes;
    const auto axes = local_axes(LonLat<double>{places[lon], places[lon + nodes]});
    for (int d = 0; d < 3; ++d) {
      Values& factors = mixtures[static_cast<std::size_t>(d)].factors;
      factors.insert(factors.end(), {axes[0][d], axes[1][d]});
    }
  }
  const Values x = plan.apply(source, mixtures[0]), y = plan.apply(source, mixtures[1]),
               z = plan.apply(source, mixtures[2]);
  std::array<Values, 2> local = {Values(x.size()), Values(x.size())};
  for (std::size_t place = 0; place < plan.grid.size() && !x.empty(); ++place) {
    const auto axes =
        local_axes(LonLat<double>{plan.grid.point(place).x, plan.grid.point(place).y});
    for (std::size_t k = place; k < x.size(); k += plan.grid.size()) {
      const XYZVector<double> vector = {{x[k], y[k], z[k]}};
      local[0][k] = dot(axes[0], vector);
      local[1][k] = dot(axes[1], vector);
    }
  }
  return local;
}

bool has_columns_of(const Recipe& a, const Recipe& b) {
  const auto *first = std::get_if<Lattice>(&a.mesh), *second = std::get_if<Lattice>(&b.mesh);
  if (first == nullptr || second == nullptr) return a == b;
  return first->at({first->place(0), first->place(1), second->place(2)}) == *second &&
         a.comm == b.comm;
}

std::vector<Values> remap_components(const RemapPlan& plan, const RemapSource& source) {
  if (!has_columns_of(*source.site.horizontal, plan.recipe)) {
    fail("Remapper: \"", source.name, "\" is on ", source.site.description(),
         ", but the weights are for ", plan.recipe.description(),
         ". Make a Remapper for its space.");
  }
  std::vector<Values> all;
  const ValueType type = ValueType::of(source.components).value();
  for (const Leaf& leaf : type.leaves) {
    for (const AxisSet& index : leaf.indices) {
      if (index.frame == Frame::covariant || index.frame == Frame::contravariant)
        fail("Remapper: the components of \"", source.name,
             "\" mean something else in each element. Convert it with to_local.");
    }
    const std::size_t end = all.size() + leaf.size();
    if (plan.grid.on_sphere() && leaf.indices.size() == 1 &&
        leaf.indices[0].frame == Frame::local && (leaf.indices[0].axes & 3U) == 3) {
      for (Values& part : remap_tangents(plan, source, static_cast<int>(all.size())))
        all.push_back(std::move(part));
    }
    while (all.size() < end) all.push_back(plan.apply(source, {static_cast<int>(all.size())}));
  }
  return all;
}

/// The heights of a space's levels over each place.
class Heights {
 public:
  /// Collective.
  Heights(const RemapPlan& plan, const Site& site)
      : m_site(site), m_table(level_table(*site.vertical)) {
    if (!site.vertical->terrain) return;
    const Buffer<double> ground =
        to_device("gnomon::remap", site.vertical->terrain->surface.values);
    const Index nodes = plan.recipe.nodes();
    m_ground = plan.apply({"ground",
                           {site.horizontal},
                           {},
                           Runs<double>{ground.data(), 1, nodes, plan.columns / nodes, 1, nodes}},
                          {});
  }

  double ground(std::size_t place) const {
    return m_ground.empty() ? levels().bottom() : m_ground[place];
  }
  double lid() const { return levels().top(); }

  Values over(std::size_t place) const {
    const double rise = ground(place) - levels().bottom();
    Values heights(static_cast<std::size_t>(m_site.level_count()));
    for (int k = 0; k < m_site.level_count(); ++k) {
      const auto entry = [&](int row) {
        return m_table[level_table_index(levels(), m_site.staggering, row, k)];
      };
      heights[static_cast<std::size_t>(k)] =
          entry(LevelRow::height) + rise * entry(LevelRow::height_per_rise);
    }
    return heights;
  }

 private:
  const Levels& levels() const { return m_site.vertical->levels; }

  Site m_site;
  Values m_table, m_ground;
};

// The logarithm of pressure is taken to be linear in height, past the end levels too.
Values heights_of_pressures(const Values& wanted, const Values& heights, const double* pressure,
                            std::size_t stride) {
  Values rising, found;
  for (std::size_t k = 0; k < heights.size(); ++k)
    rising.push_back(-std::log(pressure[k * stride]));
  for (const double level : wanted)
    found.push_back(
        bracket_in(rising, -std::log(level)).blend([&](std::size_t k) { return heights[k]; }));
  return found;
}

void check_levels(const RemapSource& source, const MapLevels& onto, const RemapSource* pressure) {
  for (const RemapSource* one : {&source, pressure}) {
    if (one != nullptr && !varies_with_height(one->site))
      fail("Remapper: \"", one->name, "\" has no levels. Remap it as it is.");
  }
  if (pressure != nullptr && !share_grid(source.site, pressure->site))
    fail("Remapper: \"", source.name, "\" and \"", pressure->name, "\" are on different levels.");
  if (pressure != nullptr && pressure->site.level_count() < 2)
    fail("Remapper: \"", pressure->name,
         "\" has one level, which gives no heights. Put it on faces.");
  if (onto.values.empty()) fail("Remapper: give at least one level.");
  for (const double level : onto.values) {
    if (!std::isfinite(level) || (pressure != nullptr && level <= 0))
      fail("Remapper: there is no level at the ", pressure != nullptr ? "pressure " : "height ",
           level, ".");
  }
}

void move_to_levels(const RemapPlan& plan, const Site& site, const MapLevels& onto,
                    const RemapSource* pressure, std::vector<Values>& components) {
  const Heights own(plan, site);
  const Heights of_pressure = pressure != nullptr ? Heights(plan, pressure->site) : own;
  const Values pressures = pressure != nullptr ? remap_components(plan, *pressure)[0] : Values();
  if (!plan.recipe.comm.is_root()) return;
  const std::size_t places = plan.grid.size();
  std::vector<Values> moved(components.size(), Values(places * onto.count(), std::nan("")));
  for (std::size_t place = 0; place < places; ++place) {
    const Values from = own.over(place);
    const Values to =
        pressure == nullptr
            ? onto.values
            : heights_of_pressures(onto.values, of_pressure.over(place), &pressures[place], places);
    const double slack = 1e-12 * (own.lid() - own.ground(place));
    for (std::size_t level = 0; level < to.size(); ++level) {
      if (!(to[level] >= own.ground(place) - slack && to[level] <= own.lid() + slack)) continue;
      const Bracket pair = bracket_in(from, to[level]).clamped();
      for (std::size_t c = 0; c < components.size(); ++c) {
        moved[c][level * places + place] =
            pair.blend([&](std::size_t k) { return components[c][k * places + place]; });
      }
    }
  }
  components = std::move(moved);
}

RemapSource remap_source(const AnyField& field) {
  return field.erased().visit([&](const auto& part) {
    if (part.site.block != nullptr) refresh_walls(part);
    return RemapSource{part.name(), part.site, field.erased().components, part.runs()};
  });
}

}  // namespace

MapLevels own_levels(const Site& site) {
  if (!varies_with_height(site)) return {};
  const VerticalRecipe flat{site.vertical->levels};
  MapLevels levels{site.vertical->terrain ? MapLevels::Kind::following : MapLevels::Kind::height};
  for (int k = 0; k < site.level_count(); ++k)
    levels.values.push_back(flat.height(site.staggering, k, 0));
  return levels;
}

}  // namespace detail

Remapper::Remapper(const detail::Site& site, const MapGrid& grid, RemapMethod method)
    : m_plan(std::make_shared<const detail::RemapPlan>(site, grid, method)) {}

std::vector<MapValues> Remapper::operator()(const AnyField& field) const {
  return remap(detail::remap_source(field));
}

std::vector<MapValues> Remapper::at_heights(const AnyField& field,
                                            const std::vector<double>& heights) const {
  return remap(detail::remap_source(field), {MapLevels::Kind::height, heights});
}

std::vector<MapValues> Remapper::at_pressures(const AnyField& field, const AnyField& pressure,
                                              const std::vector<double>& pressures) const {
  const detail::RemapSource by = detail::remap_source(pressure);
  if (by.components.size() != 1)
    fail("Remapper: the pressure \"", by.name, "\" must be a field of scalars.");
  return remap(detail::remap_source(field), {MapLevels::Kind::pressure, pressures}, &by);
}

std::vector<MapValues> Remapper::remap(const detail::RemapSource& source, const MapLevels& onto,
                                       const detail::RemapSource* pressure) const {
  const bool moves = onto.kind != MapLevels::Kind::none;
  if (moves) detail::check_levels(source, onto, pressure);
  const MapGrid& grid = m_plan->grid;
  const double levels = static_cast<double>(onto.values.size()) + source.site.level_count();
  m_plan->recipe.comm.on_root([&] {
    detail::require_host_memory(
        8 * levels * static_cast<double>(grid.size() * (source.components.size() + 3)),
        "the remapped \"" + source.name + '"');
  });
  std::vector<detail::Values> components = detail::remap_components(*m_plan, source);
  if (moves) detail::move_to_levels(*m_plan, source.site, onto, pressure, components);
  std::vector<MapValues> maps;
  maps.reserve(components.size());
  for (std::size_t c = 0; c < components.size(); ++c) {
    maps.push_back({flat_name(source.name, source.components[c], grid.on_sphere()), "", grid,
                    moves ? onto : own_levels(source.site), std::move(components[c])});
  }
  return maps;
}

}  // namespace gnomon
