#include <cmath>
#include <gnomon/io/noise.hpp>

#include "../space/split_mix.hpp"

namespace gnomon {
namespace {

std::uint64_t stirred_with(std::uint64_t state, Index word) {
  return detail::split_mix(state + 0x9e3779b97f4a7c15 * (static_cast<std::uint64_t>(word) + 1));
}

double from_minus_one_to_one(std::uint64_t bits) {
  return std::ldexp(static_cast<double>(bits >> 11U), -52) - 1;
}

// What a rank's element is called on any number of ranks.
Index name_of_element(const detail::Site& site, Index own) {
  if (site.block == nullptr) return site.horizontal->part().first() + own;
  const auto &x = site.block->own[0], &y = site.block->own[1];
  return (y.first + own / x.count()) * (Index{1} << 32) + x.first + own % x.count();
}

/// `change(value, bits of its node, its component)` gives each new value.
template <class Change>
void change_by_noise(const AnyField& field, std::uint64_t seed, const Change& change) {
  const detail::Site& site = field.erased().site;
  const Index levels = site.level_count(), nodes = site.horizontal->nodes(),
              components = static_cast<Index>(field.erased().components.size());
  std::vector<double> values = field.values();
  for (Index run = 0; run * levels < static_cast<Index>(values.size()); ++run) {
    const Index element = name_of_element(site, run / (nodes * components));
    const std::uint64_t column =
        stirred_with(stirred_with(stirred_with(seed, 0), element), run % nodes);
    for (Index level = 0; level < levels; ++level) {
      double& value = values[static_cast<std::size_t>(run * levels + level)];
      value = change(value, stirred_with(column, level), run / nodes % components);
    }
  }
  field.set_values(values);
}

}  // namespace

void fill_with_noise(const AnyField& field, std::uint64_t seed) {
  change_by_noise(field, seed, [](double, std::uint64_t bits, Index component) {
    return from_minus_one_to_one(stirred_with(bits, component));
  });
}

void perturb(const AnyField& field, std::uint64_t seed, double amplitude) {
  change_by_noise(field, seed, [=](double value, std::uint64_t bits, Index) {
    return value * (1 + amplitude * from_minus_one_to_one(bits));
  });
}

}  // namespace gnomon
