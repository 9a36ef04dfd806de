#include "formats.hpp"

#include <gnomon/core/runtime.hpp>

namespace gnomon::detail {
namespace {

template <class Same>
std::pair<std::size_t, bool> number_among(std::vector<Site>& known, const Site& site,
                                          const Same& same) {
  for (std::size_t k = 0; k < known.size(); ++k) {
    if (same(known[k])) return {k, false};
  }
  known.push_back(site);
  return {known.size() - 1, true};
}

}  // namespace

void add_info(Document& document, const StateInfo& info) {
  document.objects["/"].attributes.insert({{"written_by", "Gnomon " + version()},
                                           {"time", info.time},
                                           {"time_units", info.time_units},
                                           {"length_units", info.length_units},
                                           {"step", info.step}});
  document.objects["/notes"].attributes.insert(info.notes.begin(), info.notes.end());
}

StateInfo read_info(const hdf5::Node& file) {
  StateInfo info;
  if (file.has("time")) info.time = file.real("time");
  if (file.has("step")) info.step = file.integer("step");
  info.time_units = file.text_or("time_units", info.time_units);
  info.length_units = file.text_or("length_units", info.length_units);
  if (!file.has_child("notes")) return info;
  const hdf5::Node notes = file.open("notes");
  for (const std::string& topic : notes.attributes()) info.notes[topic] = notes.text(topic);
  return info;
}

std::pair<std::size_t, bool> SpaceNumbers::horizontal(const Site& site) {
  return number_among(m_horizontal, site,
                      [&](const Site& other) { return *other.horizontal == *site.horizontal; });
}

std::pair<std::size_t, bool> SpaceNumbers::vertical(const Site& site) {
  return number_among(m_vertical, site, [&](const Site& other) { return share_grid(other, site); });
}

std::pair<std::size_t, bool> SpaceNumbers::mask(const Site& site) {
  return number_among(m_masks, site, [&](const Site& other) {
    return *other.horizontal == *site.horizontal && same_mask(other.mask, site.mask);
  });
}

std::string numbered(const std::string& name, std::size_t number) {
  return number == 0 ? name : concatenate(name, '_', number + 1);
}

}  // namespace gnomon::detail
