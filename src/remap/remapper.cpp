// What a Remapper adds to its weights: components, gaps and levels.
#include <cmath>

#include "../io/frames.hpp"
#include "leaves.hpp"
#include "level_change.hpp"

namespace gnomon {
namespace detail {
namespace {

/// Collective: one of a source's components, through the weights of a spin.
using RemapOne = std::function<Remapped(std::size_t component, int spin)>;

bool varies_with_height(const Site& site) {
  return site.has_levels() && (site.lattice() == nullptr || site.lattice()->varies(2));
}

bool has_terrain(const Site& site) { return varies_with_height(site) && site.vertical->terrain; }

void check_columns(const RemapPlan& plan, const std::string& name, const Site& site) {
  const Recipe &a = *site.horizontal, &b = plan.recipe;
  const auto *first = std::get_if<Lattice>(&a.mesh), *second = std::get_if<Lattice>(&b.mesh);
  if (first == nullptr || second == nullptr
          ? a == b
          : first->at({first->place(0), first->place(1), second->place(2)}) == *second &&
                a.comm == b.comm)
    return;
  fail("Remapper: \"", name, "\" is on ", site.description(), ", but the weights are for ",
       b.description(), ". Make a Remapper for its space.");
}

LevelValues combined(LevelValues a, double sign, const LevelValues& b, double scale = 1) {
  for (std::size_t k = 0; k < a.size(); ++k) a[k] = (a[k] + sign * b[k]) * scale;
  return a;
}

// Of `east` + i `north`, given each alone.
Remapped as_one_number(Remapped east, Remapped north) {
  return {combined(std::move(east[0]), -1, north[1]), combined(std::move(east[1]), 1, north[0])};
}

// The trace and the antisymmetric part do not turn. The rest turns twice as fast as a vector.
std::array<LevelValues, 4> remap_tensor(const RemapOne& one, const std::array<std::size_t, 4>& c) {
  const LevelValues trace = combined(one(c[0], 0)[0], 1, one(c[3], 0)[0]),
                    skew = combined(one(c[1], 0)[0], -1, one(c[2], 0)[0]);
  const auto turned = [&](std::size_t a, double sign, std::size_t b) {
    const Remapped first = one(a, 2), second = one(b, 2);
    return Remapped{combined(first[0], sign, second[0]), combined(first[1], sign, second[1])};
  };
  Remapped stretching = turned(c[0], -1, c[3]);
  const Remapped rest = as_one_number(std::move(stretching), turned(c[1], 1, c[2]));
  return {combined(trace, 1, rest[0], 0.5), combined(rest[1], 1, skew, 0.5),
          combined(rest[1], -1, skew, 0.5), combined(trace, -1, rest[0], 0.5)};
}

// East and north turn abruptly at a pole, so those components of a leaf go together.
void remap_leaf(const RemapOne& one, const Leaf& leaf, bool on_sphere,
                std::vector<LevelValues>& all) {
  const auto turns = [&](std::size_t index, std::size_t axis) {
    return on_sphere && index < leaf.indices.size() && has_east_and_north(leaf.indices[index]) &&
           axis < 2;
  };
  const std::size_t first = all.size(), row = leaf.indices.size() == 2 ? leaf.indices[1].size() : 1;
  all.resize(first + leaf.size());
  for (std::size_t c = first; c < all.size(); ++c) {
    const std::size_t i = (c - first) / row, j = (c - first) % row;
    const bool by_first = turns(0, i), by_second = turns(1, j);
    if ((by_first && i == 1) || (by_second && j == 1)) continue;
    if (by_first && by_second) {
      const std::array<std::size_t, 4> block = {c, c + 1, c + row, c + row + 1};
      std::array<LevelValues, 4> parts = remap_tensor(one, block);
      for (std::size_t k = 0; k < 4; ++k) all[block[k]] = std::move(parts[k]);
    } else if (by_first || by_second) {
      const std::size_t north = c + (by_first ? row : 1);
      Remapped east = one(c, 1);
      Remapped both = as_one_number(std::move(east), one(north, 1));
      all[c] = std::move(both[0]);
      all[north] = std::move(both[1]);
    } else {
      all[c] = std::move(one(c, 0)[0]);
    }
  }
}

std::vector<LevelValues> remap_components(const RemapPlan& plan, const RemapSource& source,
                                          const RemapOne& one) {
  std::vector<LevelValues> all;
  const ValueType type = ValueType::with_frames("Remapper", source.name, source.components);
  for (const Leaf& leaf : type.leaves) {
    if (follows_elements(leaf))
      fail("Remapper: the components of \"", source.name,
           "\" mean something else in each element. Convert it with to_local.");
    remap_leaf(one, leaf, plan.grid.on_sphere(), all);
  }
  return all;
}

RemapOne along_levels(const RemapPlan& plan, const RemapSource& source) {
  return [&](std::size_t component, int spin) {
    const RemapMatrix& matrix = plan.matrix(source.site, {spin});
    if (!source.site.is_masked()) return matrix.apply(source, component);
    return matrix.apply(plan.component(source, component), source.site.level_count(), std::nan(""));
  };
}

// `is_known` has an entry for each of this rank's columns on each of `levels`.
PartialMeans means_where_active(const RemapPlan& plan, const Site& site, std::vector<bool> is_known,
                                std::size_t levels) {
  for (std::size_t k = 0; k < is_known.size(); ++k) {
    if (!site.is_active(static_cast<Index>(k) % plan.columns)) is_known[k] = false;
  }
  return {plan, site, std::move(is_known), static_cast<Index>(levels)};
}

PartialMeans means_where_active(const RemapPlan& plan, const Site& site, std::size_t levels) {
  const std::size_t size = static_cast<std::size_t>(plan.columns) * levels;
  return means_where_active(plan, site, std::vector<bool>(size, true), levels);
}

// Its height at each place, on the root.
std::vector<double> remap_ground(const RemapPlan& plan, const Site& site) {
  if (!has_terrain(site)) {
    std::vector<double> flat(plan.recipe.comm.is_root() ? plan.grid.size() : 0,
                             site.vertical->levels.bottom());
    return flat;
  }
  const std::vector<double>& own = site.vertical->terrain->surface.values;
  if (plan.method == RemapMethod::conservative && site.is_masked())
    return means_where_active(plan, site, 1)(own, 0)[0];
  return plan.matrix(site).apply(to_device("gnomon::remap", own), 1, std::nan(""))[0];
}

std::vector<LevelValues> on_own_levels(const RemapPlan& plan, const RemapSource& source) {
  if (plan.method != RemapMethod::conservative || !source.site.is_masked())
    return remap_components(plan, source, along_levels(plan, source));
  const PartialMeans means =
      means_where_active(plan, source.site, static_cast<std::size_t>(source.site.level_count()));
  return remap_components(plan, source, [&](std::size_t component, int spin) {
    return means(to_host(plan.component(source, component)), spin);
  });
}

// For values at places, and for means over cells whose columns all have the same heights.
std::vector<LevelValues> moved_after(const RemapPlan& plan, const RemapSource& source,
                                     const MapLevels& onto, const RemapSource* pressure) {
  std::vector<LevelValues> components = on_own_levels(plan, source);
  LevelValues pressures = pressure != nullptr ? on_own_levels(plan, *pressure)[0] : LevelValues();
  const LevelChange change(source.site, remap_ground(plan, source.site), onto.values,
                           pressure != nullptr ? &pressure->site : nullptr, std::move(pressures),
                           plan.method);
  for (std::size_t c = 0; c < components.size(); ++c)
    components[c] = change(components[c], source.components[c].indices == 0);
  return components;
}

// A level may lie at many heights within a cell, so each column is moved before the mean is taken.
std::vector<LevelValues> moved_before(const RemapPlan& plan, const RemapSource& source,
                                      const MapLevels& onto, const RemapSource* pressure) {
  const Site& site = source.site;
  const LevelChange change(
      site,
      has_terrain(site) ? site.vertical->terrain->surface.values
                        : std::vector<double>(static_cast<std::size_t>(plan.columns),
                                              site.vertical->levels.bottom()),
      onto.values, pressure != nullptr ? &pressure->site : nullptr,
      pressure != nullptr ? to_host(plan.component(*pressure, 0)) : LevelValues(), plan.method);
  const PartialMeans means = means_where_active(plan, site, change.is_inside(), onto.count());
  return remap_components(plan, source, [&](std::size_t c, int spin) {
    return means(change(to_host(plan.component(source, c)), source.components[c].indices == 0),
                 spin);
  });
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

RemapSource remap_source(const AnyField& field) {
  RemapSource source = field.erased().visit([&](const auto& part) {
    if (part.site.block != nullptr) refresh_walls(part);
    return RemapSource{part.name(), part.site, field.erased().components, part.runs()};
  });
  const ValueType type = ValueType::with_frames("Remapper", source.name, source.components);
  if (source.site.block != nullptr ||
      std::none_of(type.leaves.begin(), type.leaves.end(), follows_elements))
    return source;
  const ValueType local = in_frame(Frame::local, source.site, type);
  std::vector<double> values = field.values();
  change_frames(source.site, type, local, values);
  return remap_source_of(source.name, source.site, local.components(), values);
}

}  // namespace

RemapSource remap_source_of(const std::string& name, const Site& site,
                            const std::vector<Component>& components,
                            const std::vector<double>& values) {
  const Buffer<double> copy = to_device(name, values);
  const Index levels = site.level_count(),
              runs = site.horizontal->nodes() * static_cast<Index>(components.size());
  return {name, site, components,
          Runs<double>{copy.data(), levels, runs, site.horizontal->part().count(), levels,
                       levels * runs},
          copy};
}

MapLevels own_levels(const Site& site) {
  if (!varies_with_height(site)) return {};
  const LevelHeights heights(site);
  MapLevels levels{MapLevels::Kind::height, heights.over(site.vertical->levels.bottom())};
  if (has_terrain(site)) levels = {MapLevels::Kind::following, heights.over(0), heights.shares()};
  if (site.staggering == Staggering::faces) levels.suffix = "_face";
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

MapValues Remapper::active_share(const AnyField& like) const {
  const detail::Site& site = like.erased().site;
  detail::check_columns(*m_plan, like.name(), site);
  if (m_plan->method != RemapMethod::conservative)
    fail("Remapper: only cells have an active share. Use RemapMethod::conservative.");
  std::vector<double> shares = detail::means_where_active(*m_plan, site, 1).shares();
  // Without a mask, the means themselves hold the error of the space's own area.
  for (double& share : shares) {
    if (!site.is_masked() && share > 0) share = 1;
  }
  return {"active_share", "1", m_plan->grid, {}, std::move(shares)};
}

std::vector<MapValues> Remapper::remap(const detail::RemapSource& source, const MapLevels& onto,
                                       const detail::RemapSource* pressure) const {
  using namespace detail;
  const RemapPlan& plan = *m_plan;
  const bool moves = onto.kind != MapLevels::Kind::none;
  if (moves) check_levels(source, onto, pressure);
  for (const RemapSource* one : {&source, pressure}) {
    if (one != nullptr) check_columns(plan, one->name, one->site);
  }
  const double level_count = static_cast<double>(onto.values.size()) + source.site.level_count();
  plan.recipe.comm.on_root([&] {
    require_host_memory(
        8 * level_count *
            static_cast<double>(plan.grid.size() * (2 * source.components.size() + 2)),
        "the remapped \"" + source.name + '"');
  });
  const bool is_uneven =
      plan.method == RemapMethod::conservative && (pressure != nullptr || has_terrain(source.site));
  std::vector<LevelValues> components = !moves      ? on_own_levels(plan, source)
                                        : is_uneven ? moved_before(plan, source, onto, pressure)
                                                    : moved_after(plan, source, onto, pressure);
  MapLevels levels = moves ? onto : own_levels(source.site);
  if (levels.kind == MapLevels::Kind::following) levels.ground = remap_ground(plan, source.site);
  std::vector<MapValues> maps;
  maps.reserve(components.size());
  for (std::size_t c = 0; c < components.size(); ++c) {
    maps.push_back({flat_name(source.name, source.components[c], plan.grid.on_sphere()), "",
                    plan.grid, levels, std::move(components[c])});
  }
  return maps;
}

}  // namespace gnomon
