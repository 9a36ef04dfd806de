#include <algorithm>
#include <cmath>
#include <gnomon/core/detail/collectives.hpp>
#include <gnomon/space/detail/site.hpp>

#include "node_geometry.hpp"

namespace gnomon::detail {
namespace {

// The share of the ground's rise that a face takes.
double face_decay(const VerticalRecipe& recipe, int face) {
  if (!recipe.terrain) return 0;
  const Levels& levels = recipe.levels;
  const double eta = (levels.faces()[static_cast<std::size_t>(face)] - levels.bottom()) /
                     (levels.top() - levels.bottom()) / recipe.terrain->flat_above;
  const double s = recipe.terrain->decay_scale;
  if (eta >= 1) return 0;
  // sinh((1 - eta) / s) / sinh(1 / s), in a form that cannot overflow.
  return s == 0 ? 1 - eta : std::exp(-eta / s) * std::expm1(2 * (eta - 1) / s) / std::expm1(-2 / s);
}

// Of something that is known on faces: its value at a level, and its change across that level.
template <class F>
double value_at(Staggering staggering, int level, const F& on_face) {
  return staggering == Staggering::faces ? on_face(level)
                                         : (on_face(level) + on_face(level + 1)) / 2;
}

template <class F>
double change_at(const Levels& levels, Staggering staggering, int level, const F& on_face) {
  const auto across = [&](int cell) { return on_face(cell + 1) - on_face(cell); };
  if (staggering == Staggering::centres) return across(level);
  const int last = levels.cell_count() - 1;
  const int below = level > 0 ? level - 1 : (levels.is_periodic() ? last : 0);
  return (across(below) + across(std::min(level, last))) / 2;
}

// A cell's thickness is linear in the ground's rise, so the extremes of that decide.
void check_cells(const Recipe& horizontal, const VerticalRecipe& recipe) {
  std::vector<Index> columns = {0};
  if (recipe.terrain) {
    const std::vector<double>& surface = recipe.terrain->surface.values;
    if (surface.empty()) return;
    const auto [lowest, highest] = std::minmax_element(surface.begin(), surface.end());
    columns = {lowest - surface.begin(), highest - surface.begin()};
  }
  for (const Index column : columns) {
    const auto face = [&](int k) {
      return recipe.levels.faces()[static_cast<std::size_t>(k)] +
             face_decay(recipe, k) * recipe.rise(column);
    };
    if (1 + face(0) * recipe.inverse_radius <= 0) {
      fail("ExtrudedSpace: the bottom, at ", face(0), ", is past the sphere's centre.");
    }
    for (int k = 0; k < recipe.levels.cell_count(); ++k) {
      if (face(k + 1) > face(k)) continue;
      fail("ExtrudedSpace: the terrain reaches ", face(0), " at ",
           describe_column(horizontal, column), ", where it turns cell ", k, " inside out. ",
           "Smooth the terrain, raise the top, or let its shape fade more slowly.");
    }
  }
}

// The greatest of `sign` times the values, over all ranks.
double extreme_of(const ColumnValues& columns, double sign) {
  Candidate own{0};
  for (const double value : columns.values) {
    if (own.place < 0 || sign * value > own.value)
      own = {sign * value, columns.horizontal.comm.rank()};
  }
  return sign * greatest_candidate(columns.horizontal.comm, own).value;
}

}  // namespace

// The gradient is the discrete one within each element, so that the operators' identities hold.
std::vector<double> ground_field(const Recipe& horizontal, const VerticalRecipe& recipe) {
  const auto ni = static_cast<std::size_t>(horizontal.ni());
  const std::size_t nodes = ni * static_cast<std::size_t>(horizontal.nj());
  const auto elements = static_cast<std::size_t>(horizontal.part().count());
  const bool surface = dimension(horizontal.mesh) == 2;
  std::vector<double> metric(elements * nodes * (surface ? 4 : 1)),
      ground(GroundPart::count * elements * nodes);
  const double depth = recipe.levels.top() - recipe.levels.bottom();
  const std::vector<double> jacobians = compute_metric(horizontal, metric.data());
  const Quadrature::Matrix d = horizontal.quadrature.differentiation();
  for (std::size_t column = 0; column < elements * nodes; ++column) {
    const std::size_t element = column / nodes, n = column % nodes, i = n % ni, j = n / ni;
    const auto rise = [&](std::size_t node) {
      return recipe.rise(static_cast<Index>(element * nodes + node));
    };
    double d1 = 0, d2 = 0;
    for (std::size_t k = 0; k < ni; ++k) {
      d1 += d[i][k] * (rise(j * ni + k) - rise(n));
      if (surface) d2 += d[j][k] * (rise(k * ni + i) - rise(n));
    }
    const auto a = [&](std::size_t k) { return metric[(4 * element + k) * nodes + n]; };
    const auto part = [&](std::size_t k) -> double& {
      return ground[(GroundPart::count * element + k) * nodes + n];
    };
    part(GroundPart::rise) = rise(n);
    part(GroundPart::slope) = (surface ? d1 * a(3) - d2 * a(1) : d1) / jacobians[column];
    part(GroundPart::slope + 1) = (surface ? d2 * a(0) - d1 * a(2) : 0) / jacobians[column];
    part(GroundPart::stretch) = 1 - rise(n) / depth;
    part(GroundPart::inverse_stretch) = 1 / part(GroundPart::stretch);
  }
  return ground;
}

std::vector<double> level_table(const VerticalRecipe& recipe) {
  const Levels& levels = recipe.levels;
  const auto height = [&](int k) { return levels.faces()[static_cast<std::size_t>(k)]; };
  const auto decay = [&](int k) { return face_decay(recipe, k); };
  const int pitch = levels.cell_count() + 1;
  std::vector<double> table(static_cast<std::size_t>(2 * LevelRow::count * pitch));
  for (const Staggering staggering : {Staggering::centres, Staggering::faces}) {
    const int count = recipe.count(staggering);
    for (int k = 0; k < count; ++k) {
      const auto set = [&](int row, double value) {
        table[level_table_index(levels, staggering, row, k)] = value;
      };
      const double z = value_at(staggering, k, height), scale = 1 + z * recipe.inverse_radius;
      const double thickness = change_at(levels, staggering, k, height);
      set(LevelRow::height, z);
      set(LevelRow::thickness, thickness);
      const double portion = count == pitch && (k == 0 || k == count - 1) ? 0.5 : 1;
      set(LevelRow::portion, portion);
      set(LevelRow::inverse_thickness, 1 / thickness);
      set(LevelRow::scale, scale);
      set(LevelRow::inverse_scale, 1 / scale);
      set(LevelRow::area, scale * scale);
      set(LevelRow::inverse_volume, 1 / (scale * scale * thickness));
      set(LevelRow::weight, scale * scale * thickness * portion);
      set(LevelRow::height_per_rise, value_at(staggering, k, decay));
      set(LevelRow::thickness_per_rise, change_at(levels, staggering, k, decay));
    }
  }
  return table;
}

void VerticalRecipe::add(const Recipe& horizontal, Depth depth) {
  const std::optional<double> radius = sphere_radius(horizontal.mesh);
  if (depth == Depth::deep && (!radius || levels.is_periodic())) {
    fail("ExtrudedSpace: only a sphere with bounded levels can be deep. Leave out Depth::deep.");
  }
  inverse_radius = depth == Depth::deep ? 1 / *radius : 0;
}

void VerticalRecipe::add(const Recipe& horizontal, const Terrain& ground) {
  ground.surface.check_is_on(horizontal, "terrain");
  if (levels.is_periodic()) fail("ExtrudedSpace: periodic levels have no ground for a terrain.");
  if (!(ground.flat_above > 0 && ground.flat_above <= 1 && ground.decay_scale >= 0) ||
      std::isinf(ground.decay_scale)) {
    fail("ExtrudedSpace: a terrain's levels must turn flat at a fraction in (0, 1] of the column, ",
         "with a positive decay scale, but these are ", ground.flat_above, " and ",
         ground.decay_scale, ".");
  }
  const std::vector<double>& surface = ground.surface.values;
  horizontal.comm.together([&] {
    const auto bad =
        std::find_if(surface.begin(), surface.end(), [](double z) { return !std::isfinite(z); });
    if (bad == surface.end()) return;
    fail("ExtrudedSpace: the terrain is ", *bad, " at ",
         describe_column(horizontal, bad - surface.begin()), ". It must be finite.");
  });
  terrain = ground;
  terrain_fingerprint = ground.surface.fingerprint();
  const double lowest = extreme_of(ground.surface, -1), highest = extreme_of(ground.surface, 1);
  terrain_summary = concatenate(", ", ground.decay_scale > 0 ? "SLEVE" : "linear", " terrain from ",
                                lowest, " to ", highest);
}

double VerticalRecipe::height(Staggering staggering, int level, Index column) const {
  if (level < 0 || level >= count(staggering)) {
    fail("There is no level ", level, ": the ", name_of(staggering), " are 0 to ",
         count(staggering) - 1, ".");
  }
  return value_at(staggering, level, [&](int k) {
    return levels.faces()[static_cast<std::size_t>(k)] + face_decay(*this, k) * rise(column);
  });
}

VerticalRecipe VerticalRecipe::of_column(Index column) const {
  if (!terrain) return {levels, inverse_radius};
  std::vector<double> faces(levels.faces().size());
  for (std::size_t k = 0; k < faces.size(); ++k) {
    faces[k] = height(Staggering::faces, static_cast<int>(k), column);
  }
  return {Levels::from_faces(std::move(faces)), inverse_radius};
}

bool VerticalRecipe::operator==(const VerticalRecipe& other) const {
  if (!(levels == other.levels) || inverse_radius != other.inverse_radius) return false;
  if (!terrain || !other.terrain) return !terrain && !other.terrain;
  return terrain_fingerprint == other.terrain_fingerprint &&
         terrain->flat_above == other.terrain->flat_above &&
         terrain->decay_scale == other.terrain->decay_scale;
}

std::string VerticalRecipe::description() const {
  return concatenate(levels.description(), inverse_radius > 0 ? ", deep" : "", terrain_summary);
}

template <class T>
Layers<T>::Layers(const Recipe& horizontal, VerticalRecipe vertical) : recipe(std::move(vertical)) {
  horizontal.comm.together([&] { check_cells(horizontal, recipe); });
  table = rounded_on_device<T>("gnomon::levels", level_table(recipe));
}

template <class T>
void Layers<T>::prepare_ground(const char* operation, const Recipe& horizontal,
                               GroundKind kind) const {
  const bool is_linear =
      !recipe.terrain || (recipe.terrain->decay_scale == 0 && recipe.terrain->flat_above == 1);
  if (kind == GroundKind::flat && recipe.terrain) {
    fail(operation, ": Flat ground has no terrain, but the space has ", recipe.description(),
         ". Ask for Sloped ground.");
  }
  if (kind == GroundKind::gal_chen && (!is_linear || recipe.inverse_radius != 0)) {
    fail(operation,
         ": GalChen ground is shallow, with a linear terrain or none, but the space has ",
         recipe.description(), ". Ask for Sloped ground.");
  }
  if (kind != GroundKind::flat && ground.use_count() == 0)
    ground = rounded_on_device<T>("gnomon::ground", ground_field(horizontal, recipe));
}

template struct Layers<float>;
template struct Layers<double>;

}  // namespace gnomon::detail
