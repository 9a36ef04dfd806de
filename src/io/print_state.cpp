// A state file as a tree.
#include <cmath>
#include <gnomon/io/state_tools.hpp>

#include "../space/node_geometry.hpp"
#include "formats.hpp"
#include "frames.hpp"

namespace gnomon {
namespace {

using namespace detail;

// Text from a file must not steer the terminal, or pass for another line.
std::string printable(std::string text) {
  for (char& letter : text) {
    if (static_cast<unsigned char>(letter) < ' ' || letter == '\x7f') letter = ' ';
  }
  return text;
}

// The area or volume that each point stands for: none where it is masked.
std::vector<double> point_weights(const Site& site) {
  const Recipe& horizontal = *site.horizontal;
  const std::vector<double> nodes = quadrature_weights(horizontal);
  std::vector<double> metric(4 * nodes.size() *
                             static_cast<std::size_t>(element_count(horizontal.mesh))),
      weights;
  const std::vector<double> jacobians = compute_metric(horizontal, metric.data());
  const CellSizes cells(site);
  for (std::size_t column = 0; column < jacobians.size(); ++column) {
    for (int k = 0; k < site.level_count(); ++k) {
      const CellSize cell = cells(k, static_cast<Index>(column));
      const double volume = jacobians[column] * nodes[column % nodes.size()] * cell.scale *
                            cell.scale * (site.has_levels() ? cell.thickness * cell.portion : 1);
      weights.push_back(site.is_active(static_cast<Index>(column)) ? volume : 0);
    }
  }
  return weights;
}

// Of one component of `count`, whose values come in runs of `run`.
std::string statistics(const std::vector<double>& values, const std::vector<double>& weights,
                       std::size_t run, std::size_t component, std::size_t count) {
  double least = HUGE_VAL, greatest = -HUGE_VAL;
  long double total = 0, volume = 0;
  Index non_finite = 0;
  for (std::size_t point = 0; point < weights.size(); ++point) {
    const double value = values[(point / run * count + component) * run + point % run];
    if (weights[point] == 0) continue;
    if (!std::isfinite(value)) {
      ++non_finite;
      continue;
    }
    least = std::min(least, value);
    greatest = std::max(greatest, value);
    total += static_cast<long double>(value * weights[point]);
    volume += static_cast<long double>(weights[point]);
  }
  if (volume == 0) return "no finite value";
  return concatenate("min ", least, ", mean ", static_cast<double>(total / volume), ", max ",
                     greatest,
                     non_finite > 0 ? concatenate(", and ", non_finite, " not finite") : "");
}

Tree field_tree(const StateFile& file, const std::string& name, const StoredSpace& space) {
  const StoredMember member = file.catalog().member(name);
  const ValueType local = in_frame(Frame::local, space.site(), member.type);
  const std::vector<double> values = member.read(space, local),
                            weights = point_weights(space.site());
  const auto units = file.info().units.find(name);
  Tree tree{printable(
      concatenate(name, " (", member.field.is_single() ? "Float32" : "Float64",
                  units == file.info().units.end() ? "" : ", " + units->second,
                  member.field.is_for_restart ? ", for a restart" : "",
                  local.leaves == member.type.leaves ? "" : ", shown in the local frame", ")"))};
  const std::vector<std::string> components = local.names();
  for (std::size_t k = 0; k < components.size(); ++k) {
    const std::string line =
        statistics(values, weights, member.field.array.component_size, k, components.size());
    if (components[k].empty()) {
      tree.text += ": " + line;
    } else {
      tree.branches.push_back({printable(components[k]) + ": " + line});
    }
  }
  for (std::size_t wall = 0; member.field.walls && wall < member.field.walls->size(); ++wall) {
    const WallRule rule = member.field.walls->at(wall).rule;
    if (rule != WallRule::none)
      tree.branches.push_back(
          {concatenate("condition at the ", wall_name(wall), ": ", name_of(rule))});
  }
  return tree;
}

}  // namespace

std::ostream& operator<<(std::ostream& out, const StateFile& file) {
  const StateInfo& info = file.info();
  Tree tree{
      printable(concatenate(file.path(), " (", file.catalog().origin, ")")),
      {{printable(concatenate("time: ", info.time, " ", info.time_units, ", step ", info.step))}}};
  if (!info.notes.empty()) tree.branches.push_back({"notes"});
  for (const auto& [topic, text] : info.notes) {
    tree.branches.back().branches.push_back({printable(concatenate(topic, ": ", text))});
  }
  const auto branch = [](Tree& from, const std::string& text) -> Tree& {
    for (Tree& known : from.branches) {
      if (known.text == text) return known;
    }
    return from.branches.emplace_back(Tree{text});
  };
  for (const auto& [name, field] : file.catalog().fields) {
    const StoredSpace space = field.site.load();
    Tree* parent = &branch(tree, "space: " + space.horizontal.description());
    if (space.mask) parent = &branch(*parent, "mask: " + space.mask->description());
    if (space.vertical && space.site().lattice() == nullptr) {
      parent = &branch(branch(*parent, "levels: " + space.vertical->description()),
                       (space.level < 0 ? "" : concatenate("level ", space.level, " of the ")) +
                           name_of(space.staggering));
    }
    parent->branches.push_back(field_tree(file, name, space));
  }
  return out << tree;
}

}  // namespace gnomon
