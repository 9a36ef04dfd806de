#include "column_records.hpp"

#include "../io/frames.hpp"
#include "../space/node_geometry.hpp"
#include "leaves.hpp"

namespace gnomon::detail {

template <class T, bool IsPacking>
struct MoveRecords {
  Runs<T> field;
  const int* columns;
  const int* further_slots;
  /// For each of the field's columns: east and north, and any factor on each level's values.
  const double *axes, *volumes;
  double* records;
  Index width;
  int nodes, components, levels_per_item;
  Divisor items_per_column;

  GNOMON_INLINE void operator()(Index item) const {
    const Division place = divide(item, items_per_column);
    const Index column = columns[place.quotient], levels = field.levels;
    const Division node = divide(column, nodes);
    const Index first = Index{place.remainder} * levels_per_item, end = first + levels_per_item;
    double* const record = records + place.quotient * width;
    for (int c = 0; c < components; ++c) {
      T* const values = field.run(node.quotient, c * nodes + node.remainder);
      double* const slot = record + c * levels;
      if (further_slots[c] == 0) {
        for (Index k = first; k < end; ++k) move_scalar(values[k], slot[k], volume(column, k));
        continue;
      }
      T* const north = values + nodes * field.column_stride;
      double* const further = record + further_slots[c++] * levels;
      for (Index k = first; k < end; ++k) {
        move_vector(values[k], north[k], slot[k], slot[levels + k], further[k], axes + 6 * column,
                    volume(column, k));
      }
    }
  }

  GNOMON_INLINE double volume(Index column, Index level) const {
    return volumes != nullptr ? volumes[column * field.levels + level] : 1;
  }

  GNOMON_INLINE static void move_scalar(T& value, double& packed, double factor) {
    if constexpr (IsPacking) {
      packed = factor * static_cast<double>(value);
    } else {
      value = static_cast<T>(factor * packed);
    }
  }

  GNOMON_INLINE static void move_vector(T& east, T& north, double& x, double& y, double& z,
                                        const double* a, double factor) {
    if constexpr (IsPacking) {
      const double u = factor * static_cast<double>(east), v = factor * static_cast<double>(north);
      x = a[0] * u + a[3] * v;
      y = a[1] * u + a[4] * v;
      z = a[2] * u + a[5] * v;
    } else {
      east = static_cast<T>(factor * (a[0] * x + a[1] * y + a[2] * z));
      north = static_cast<T>(factor * (a[3] * x + a[4] * y + a[5] * z));
    }
  }
};

namespace {

bool turns_over_sphere(const RemapOperand& field, const Leaf& leaf, bool on_sphere) {
  if (follows_elements(leaf)) {
    fail("SpaceRemapper: the components of ", quoted_name(field),
         " mean something else in each element. Convert it with to_local.");
  }
  const bool does =
      on_sphere && std::any_of(leaf.indices.begin(), leaf.indices.end(), has_east_and_north);
  if (does && leaf.indices.size() > 1) {
    fail("SpaceRemapper: ", quoted_name(field), " holds a tensor, whose east and north turn ",
         "over a sphere. Remap its Cartesian components.");
  }
  return does;
}

std::optional<Fingerprint> mask_of(const Site& site) {
  return site.is_masked() ? std::optional(site.mask->fingerprint) : std::nullopt;
}

}  // namespace

RecordSlots::RecordSlots(const RemapOperand& field, bool on_sphere)
    : components(field.components), component_count(component_count_of(field)) {
  const ValueType type = ValueType::with_frames("SpaceRemapper", operand_name(field), components);
  std::vector<int> further;
  count = component_count;
  while (static_cast<int>(further.size()) < component_count) {
    for (const Leaf& leaf : type.leaves) {
      const std::size_t first = further.size();
      further.resize(first + leaf.size());
      if (turns_over_sphere(field, leaf, on_sphere)) further[first] = count++;
    }
  }
  further_slots = to_device("gnomon::remap", further);
}

RemapEnd::RemapEnd(const Site& site, const char* role)
    : m_recipe(*site.horizontal),
      m_mask(mask_of(site)),
      m_description(site.with_levels().description()),
      m_role(role) {}

void RemapEnd::check(const RemapOperand& field) const {
  const Site& site = site_of(field);
  if (*site.horizontal == m_recipe && mask_of(site) == m_mask) return;
  fail("SpaceRemapper: the ", m_role, ' ', quoted_name(field), " is on ", site.description(),
       ", but the weights are for ", m_description,
       ". Give the target first, and make a SpaceRemapper for each pair of spaces and masks.");
}

const double* RemapEnd::axes() {
  if (m_axes.use_count() > 0) return m_axes.data();
  const std::vector<double> points = compute_coordinates<double>(m_recipe);
  const auto nodes = static_cast<std::size_t>(m_recipe.nodes());
  std::vector<double> all;
  all.reserve(3 * points.size());
  for (std::size_t column = 0; column < points.size() / 2; ++column) {
    const std::size_t at = column + column / nodes * nodes;
    const auto own = local_axes(LonLat<double>{points[at], points[at + nodes]});
    for (int k = 0; k < 6; ++k) all.push_back(own[k / 3][k % 3]);
  }
  m_axes = to_device("gnomon::remap", all);
  return m_axes.data();
}

const double* RemapEnd::volumes(const Site& site, bool inverse) {
  for (const Volumes& known : m_volumes) {
    if (known.vertical == *site.vertical && known.staggering == site.staggering)
      return known.factors.data();
  }
  const CellSizes cells(site);
  std::vector<double> all;
  for (Index column = 0; column < m_recipe.part().count() * m_recipe.nodes(); ++column) {
    for (int k = 0; k < site.level_count(); ++k) {
      const CellSize cell = cells(k, column);
      const double volume = cell.scale * cell.scale * cell.thickness;
      all.push_back(inverse ? 1 / volume : volume);
    }
  }
  m_volumes.push_back({*site.vertical, site.staggering, to_device("gnomon::remap", all)});
  return m_volumes.back().factors.data();
}

template <bool IsPacking>
void RemapEnd::move(const RemapOperand& field, const RecordSlots& slots, bool by_volume,
                    const Buffer<int>& columns, double* records) {
  std::visit(
      [&](const auto& part) {
        const auto runs = part.runs();
        using T = std::remove_pointer_t<decltype(runs.data)>;
        const auto levels_per_item = static_cast<int>(values_per_item(runs.levels)),
                   items = static_cast<int>(runs.levels) / levels_per_item;
        const Label label{"remap", part.storage.name().c_str()};
        launch(label, Items{static_cast<Index>(columns.size()) * items},
               MoveRecords<T, IsPacking>{runs, columns.data(), slots.further_slots.data(),
                                         slots.has_vectors() ? axes() : nullptr,
                                         by_volume ? volumes(part.site, !IsPacking) : nullptr,
                                         records, slots.count * runs.levels, m_recipe.nodes(),
                                         part.count, levels_per_item, items});
        if (!IsPacking) after_write(label, part);
      },
      field.part);
}

template void RemapEnd::move<true>(const RemapOperand&, const RecordSlots&, bool,
                                   const Buffer<int>&, double*);
template void RemapEnd::move<false>(const RemapOperand&, const RecordSlots&, bool,
                                    const Buffer<int>&, double*);

}  // namespace gnomon::detail
