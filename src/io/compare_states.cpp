// How two state files differ.
#include <cmath>
#include <gnomon/core/names.hpp>
#include <gnomon/io/state_tools.hpp>
#include <iomanip>

#include "formats.hpp"
#include "frames.hpp"
#include "same_space.hpp"

namespace gnomon {
namespace {

using namespace detail;

double distance(double a, double b) {
  if (a == b || (std::isnan(a) && std::isnan(b))) return 0;
  return std::isfinite(a - b) ? std::abs(a - b) : HUGE_VAL;
}

double finite_size(double value) { return std::isfinite(value) ? std::abs(value) : 0; }

std::string both(double a, double b) {
  return concatenate(std::setprecision(17), a, " against ", b);
}

struct Comparison {
  Index points = 0, differing = 0;
  double largest = 0, magnitude = 0;
  std::string place;
};

Comparison compare(const Site& site, const std::vector<double>& a, const std::vector<double>& b,
                   std::size_t component, std::size_t count) {
  const auto levels = static_cast<std::size_t>(site.level_count());
  const std::size_t run = levels * static_cast<std::size_t>(site.horizontal->nodes());
  const auto offset = [&](std::size_t point) {
    return (point / run * count + component) * run + point % run;
  };
  Comparison found;
  std::size_t worst = 0;
  for (std::size_t point = 0; point < a.size() / count; ++point) {
    if (!site.is_active(static_cast<Index>(point / levels))) continue;
    const double x = a[offset(point)], y = b[offset(point)], gap = distance(x, y);
    ++found.points;
    found.differing += gap > 0 ? 1 : 0;
    found.magnitude = std::max({found.magnitude, finite_size(x), finite_size(y)});
    if (gap > found.largest) worst = point;
    found.largest = std::max(found.largest, gap);
  }
  found.place =
      both(a[offset(worst)], b[offset(worst)]) + " at " +
      site.describe_point(static_cast<Index>(worst / levels), static_cast<int>(worst % levels));
  return found;
}

void compare_field(const std::string& name, const StoredMember& a, const StoredMember& b,
                   std::vector<StateDifference>& found) {
  const StoredSpace space = a.field.site.load(), other = b.field.site.load();
  const Site site = space.site();
  if (!nearly_same_space(site, other.site(), a.field.is_single() || b.field.is_single())) {
    return found.push_back(
        {name, HUGE_VAL,
         "the spaces differ: " + site.description() + "; against " + other.site().description()});
  }
  // Values of one type are compared as they are stored, so that no bit is lost.
  const bool is_verbatim =
      a.type.is_climacores == b.type.is_climacores && a.type.names() == b.type.names();
  const ValueType type = is_verbatim ? a.type : in_frame(Frame::local, site, a.type);
  if (!is_verbatim && !can_change_frames(site, b.type, type)) {
    return found.push_back({name, HUGE_VAL,
                            concatenate("the components differ: (", join_names(a.type.names()),
                                        ") against (", join_names(b.type.names()), ")")});
  }
  const std::vector<double> first = a.read(space, type),
                            second = b.read(other, is_verbatim ? b.type : type);
  const std::vector<std::string> names = type.names();
  std::size_t component = 0;
  for (const Leaf& leaf : type.leaves) {
    // A vector's components share its magnitude, for one of them may be all round-off.
    std::vector<Comparison> parts;
    double magnitude = 0;
    for (std::size_t k = 0; k < leaf.size(); ++k) {
      parts.push_back(compare(site, first, second, component + k, names.size()));
      magnitude = std::max(magnitude, parts.back().magnitude);
    }
    for (const Comparison& part : parts) {
      const std::string full = joined(name, names[component++]);
      if (part.differing == 0) continue;
      const double relative =
          std::max(part.largest / magnitude, std::numeric_limits<double>::denorm_min());
      found.push_back({full, relative,
                       concatenate(std::setprecision(3), part.differing, " of ", part.points,
                                   " values differ, by up to ", part.largest, " (relative ",
                                   relative, "): ", part.place)});
    }
  }
}

// A file that kept no conditions, as one of format 2, is compared by its values alone.
void compare_walls(const std::string& name, const StoredMember& a, const StoredMember& b,
                   std::vector<StateDifference>& found) {
  if (!a.field.walls || !b.field.walls) return;
  for (std::size_t wall = 0; wall < a.field.walls->size(); ++wall) {
    const std::string place = name + " at the " + wall_name(wall);
    const WallRule first = a.field.walls->at(wall).rule, second = b.field.walls->at(wall).rule;
    const std::optional<StoredMember> values = a.on_wall(wall), others = b.on_wall(wall);
    if (first != second) {
      found.push_back(
          {place, HUGE_VAL,
           concatenate("the conditions differ: ", name_of(first), " against ", name_of(second))});
    } else if (values && others) {
      compare_field(place, *values, *others, found);
    }
  }
}

}  // namespace

std::vector<StateDifference> compare_states(const StateFile& a, const StateFile& b) {
  std::vector<StateDifference> found;
  const double first = a.info().time, second = b.info().time;
  if (distance(first, second) > 0) {
    found.push_back({"time",
                     distance(first, second) / std::max(finite_size(first), finite_size(second)),
                     both(first, second)});
  }
  const auto has = [](const StateFile& file, const std::string& name) {
    return std::binary_search(file.field_names().begin(), file.field_names().end(), name);
  };
  for (const std::string& name : a.field_names()) {
    if (has(b, name)) {
      compare_field(name, a.catalog().member(name), b.catalog().member(name), found);
      compare_walls(name, a.catalog().member(name), b.catalog().member(name), found);
    } else {
      found.push_back({name, HUGE_VAL, "only in \"" + a.path() + '"'});
    }
  }
  for (const std::string& name : b.field_names()) {
    if (!has(a, name)) found.push_back({name, HUGE_VAL, "only in \"" + b.path() + '"'});
  }
  std::stable_sort(
      found.begin(), found.end(),
      [](const StateDifference& x, const StateDifference& y) { return x.relative > y.relative; });
  return found;
}

}  // namespace gnomon
