#include "shown_field.hpp"

#include "../space/node_geometry.hpp"
#include "frames.hpp"
#include "same_space.hpp"

namespace gnomon::detail {
namespace {

bool is_along_levels(const StateFile& file, const std::string& name) {
  const StateInfo& info = file.info();
  // The atmosphere's states of format 2 have only the second note.
  return info.note("wind along levels") == name ||
         (name == "u" && info.note("model") == "atmosphere");
}

// The ground's slope at each column, after DSS.
std::vector<std::array<double, 2>> continuous_slopes(const StoredSpace& space) {
  const Recipe& recipe = space.horizontal;
  const auto nodes = static_cast<std::size_t>(recipe.nodes());
  const std::vector<double> ground = ground_field(recipe, *space.vertical);
  std::vector<std::array<double, 2>> slopes(ground.size() / GroundPart::count);
  for (std::size_t column = 0; column < slopes.size(); ++column) {
    const std::size_t first = column / nodes * GroundPart::count + GroundPart::slope;
    for (std::size_t axis = 0; axis < 2; ++axis)
      slopes[column][axis] = ground[(first + axis) * nodes + column % nodes];
  }
  const SharedNodes shared = find_shared_nodes(recipe, recipe.part(), {recipe.part().count(), 1});
  std::vector<double> metric(4 * slopes.size());
  const std::vector<double> weights =
      compute_dss_weights<double>(recipe, shared, compute_metric(recipe, metric.data()));
  const auto join = [&](const SharedVertex& point) {
    std::vector<std::size_t> copies;
    for (std::size_t k = 0; k < 4 && point.element[k] >= 0; ++k)
      copies.push_back(static_cast<std::size_t>(point.element[k]) * nodes +
                       static_cast<std::size_t>(point.node[k]));
    std::array<double, 2> mean = {};
    for (const std::size_t copy : copies) {
      for (std::size_t axis = 0; axis < 2; ++axis) mean[axis] += weights[copy] * slopes[copy][axis];
    }
    for (const std::size_t copy : copies) slopes[copy] = mean;
  };
  for (const SharedEdge& edge : shared.edges) {
    for (int k = 0; k < recipe.ni() - 2; ++k) join(point_on(edge, k));
  }
  for (const SharedVertex& vertex : shared.vertices) join(vertex);
  return slopes;
}

// Whether it is one local vector, with just these axes.
bool is_vector_on(const ValueType& type, unsigned axes) {
  return type.leaves == std::vector<Leaf>{{"", {{Frame::local, axes}}}};
}

std::vector<double> upward_wind(const StateFile& file, const std::string& name,
                                const StoredSpace& space, const ValueType& type) {
  if (file.catalog().fields.count("w") > 0 && space.site().has_levels() &&
      space.staggering == Staggering::centres && !space.site().lattice() &&
      (is_vector_on(type, 0b01) || is_vector_on(type, 0b11))) {
    const StoredMember w = file.catalog().member("w");
    const StoredSpace own = w.field.site.load();
    const ValueType local = in_frame(Frame::local, own.site(), w.type);
    if (is_vector_on(local, 0b100) &&
        nearly_same_space(own.site(), space.site().with_levels(&*space.vertical, Staggering::faces),
                          false))
      return w.read(own, local);
  }
  fail('"', name, "\" in \"", file.path(), "\" is the wind along sloping levels. The horizontal ",
       "wind also needs \"w\" on their faces, so use a state that has both.");
}

}  // namespace

ShownField shown_field(const StateFile& file, const std::string& name, const StoredSpace& space) {
  const StoredMember member = file.catalog().member(name);
  ShownField shown{in_frame(Frame::local, space.site(), member.type), {}};
  shown.values = member.read(space, shown.type);
  const std::string& whole_name = name.empty() ? file.field_names().front() : name;
  if (!space.vertical || !space.vertical->terrain || !is_along_levels(file, whole_name))
    return shown;

  const std::vector<double> w = upward_wind(file, whole_name, space, shown.type),
                            table = level_table(*space.vertical);
  const std::vector<std::array<double, 2>> slopes = continuous_slopes(space);
  const auto nodes = static_cast<std::size_t>(space.horizontal.nodes()),
             levels = static_cast<std::size_t>(space.site().level_count());
  const double* const shares = &table[level_table_index(space.vertical->levels, Staggering::centres,
                                                        LevelRow::height_per_rise, 0)];
  const std::size_t axes = shown.type.size();
  for (std::size_t k = 0; k < shown.values.size(); ++k) {
    const std::size_t level = k % levels, run = k / levels, axis = run / nodes % axes;
    const std::size_t column = run / nodes / axes * nodes + run % nodes;
    const double* const below = &w[column * (levels + 1) + level];
    shown.values[k] -= shares[level] * slopes[column][axis] * (below[0] + below[1]) / 2;
  }
  return shown;
}

}  // namespace gnomon::detail
