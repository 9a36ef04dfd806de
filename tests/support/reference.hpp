// ClimaCore's values at the nodes of a sphere, in the order of a field's.
#pragma once

#include "fields.hpp"
#include "files.hpp"

namespace gnomon::test {

class Reference {
 public:
  /// `space` is horizontal. The file has a row for each of `levels` at each node, from the lowest
  /// up.
  template <class Space>
  Reference(const std::string& file, const Space& space, std::size_t levels = 1)
      : m_nodes(space.nodes_per_element() * levels) {
    Table keys;
    for (Index element = 0; element < space.element_count(); ++element) {
      const LonLat<double> centre = point_in(space.mesh(), element, 0, 0);
      for (int n = 0; n < space.nodes_per_element(); ++n) {
        const LonLat<double> point = space.point(n % space.ni(), n / space.ni(), element);
        keys["lon"].push_back(point.lon);
        keys["lat"].push_back(point.lat);
        keys["elem_lon"].push_back(centre.lon);
        keys["elem_lat"].push_back(centre.lat);
      }
    }
    const Table all = read_table(reference_file(file));
    Table lowest;
    for (std::size_t row = 0; row < all.at("lon").size(); row += levels) {
      for (const auto& key : keys) lowest[key.first].push_back(all.at(key.first)[row]);
      lowest["row"].push_back(static_cast<double>(row));
    }
    lowest = in_order_of(keys, lowest);
    for (const auto& [name, values] : all) {
      for (const double row : lowest["row"]) {
        const double* const first = &values[static_cast<std::size_t>(row)];
        m_table[name].insert(m_table[name].end(), first, first + levels);
      }
    }
  }

  /// Against the column `name`, or for a horizontal vector `name_east` and `name_north`.
  template <class V, class Space>
  double error(const Field<V, Space>& field, const std::string& name) const {
    if (field.component_count == 1) return relative_error(scalars(field), m_table.at(name));
    std::vector<double> expected;
    for (std::size_t first = 0; first < m_table.at("lon").size(); first += m_nodes) {
      for (const char* suffix : {"_east", "_north"}) {
        const double* const values = &m_table.at(name + suffix)[first];
        expected.insert(expected.end(), values, values + m_nodes);
      }
    }
    return relative_error(scalars(field), expected);
  }

 private:
  std::size_t m_nodes;
  Table m_table;
};

}  // namespace gnomon::test
