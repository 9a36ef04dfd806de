// Lists of names, for look-ups and for the messages that offer them.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace gnomon::driver {

/// That member of each item, or what that member function gives.
template <class Items, class Name>
std::vector<std::string> names_of(const Items& items, Name name) {
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const auto& item : items) names.push_back(std::invoke(name, item));
  return names;
}

template <class Map>
std::vector<std::string> keys_of(const Map& map) {
  return names_of(map, &Map::value_type::first);
}

}  // namespace gnomon::driver
