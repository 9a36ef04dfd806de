// A remap packs the columns that it reads into records, trades those that other ranks need,
// multiplies them by the weights, and unpacks the products.
#include <gnomon/core/names.hpp>
#include <gnomon/field/checks.hpp>

#include "../io/frames.hpp"
#include "../space/node_geometry.hpp"
#include "leaves.hpp"
#include "space_weights.hpp"
#include "sparse_product.hpp"

namespace gnomon {
namespace detail {

/// A record is a column in `double`, indexed (level, slot). Each component has the slot of its own
/// number. East and north turn from node to node, so those two slots and a further one hold the
/// Cartesian components of their vector.
template <class T, bool IsPacking>
struct MoveRecords {
  Runs<T> field;
  const int* columns;
  /// For each component that is an eastward one, the further slot. For any other, 0.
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

struct CopyRecords {
  const double* from;
  double* to;

  GNOMON_INLINE void operator()(Index item) const { to[item] = from[item]; }
};

namespace {

const Site& site_of(const RemapOperand& x) {
  return std::visit([](const auto& part) -> const Site& { return part.site; }, x.part);
}
int component_count_of(const RemapOperand& x) {
  return std::visit([](const auto& part) { return part.count; }, x.part);
}
std::string operand_name(const RemapOperand& x) {
  return std::visit([](const auto& part) { return part.name(); }, x.part);
}
std::string quoted_name(const RemapOperand& x) { return '"' + operand_name(x) + '"'; }

bool same_components(const std::vector<Component>& a, const std::vector<Component>& b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](const Component& x, const Component& y) {
                      return x.name == y.name && x.indices == y.indices;
                    });
}

std::string describe_components(const RemapOperand& x) {
  std::vector<std::string> names;
  names.reserve(x.components.size());
  for (const Component& component : x.components) names.push_back(component.name);
  const std::string listed = join_names(names);
  const int count = component_count_of(x);
  return concatenate(quoted_name(x), " has ", count, count == 1 ? " component" : " components",
                     listed.empty() ? "" : " (" + listed + ")");
}

void check_can_remap(const Site& target, const Site& source) {
  for (const Site* site : {&target, &source}) {
    const AnyMesh& mesh = site->horizontal->mesh;
    const auto* const line = std::get_if<Interval>(&mesh);
    if (line != nullptr ? line->is_points()
                        : !std::holds_alternative<Rectangle>(mesh) &&
                              !std::holds_alternative<CubedSphere>(mesh)) {
      fail("SpaceRemapper: ", site->description(), " has no spectral elements. Go through a map, ",
           "with a Remapper and fill.");
    }
  }
  const Recipe &to = *target.horizontal, &from = *source.horizontal;
  const auto* const sphere = std::get_if<CubedSphere>(&to.mesh);
  if (to.mesh.index() != from.mesh.index() ||
      (sphere != nullptr && sphere->radius() != std::get<CubedSphere>(from.mesh).radius())) {
    fail("SpaceRemapper: the target is on the ", description(to.mesh), ", and the source on the ",
         description(from.mesh), ". Give two lines, two rectangles, or two spheres of one radius.");
  }
  if (to.comm != from.comm)
    fail("SpaceRemapper: the spaces are on different ranks. Build both on one Communicator.");
}

void check_same_levels(const RemapOperand& target, const RemapOperand& source) {
  const Site &to = site_of(target), &from = site_of(source);
  if (to.has_levels() == from.has_levels() &&
      (!to.has_levels() ||
       (to.vertical->levels == from.vertical->levels && to.staggering == from.staggering)))
    return;
  fail("SpaceRemapper: ", quoted_name(target), " is on ", to.description(), ", but ",
       quoted_name(source), " is on ", from.description(),
       ". Give both the same levels and staggering, or take one level.");
}

}  // namespace

/// The slots of one kind of field, as MoveRecords has them.
struct RecordSlots {
  RecordSlots(const RemapOperand& field, bool on_sphere)
      : components(field.components), component_count(component_count_of(field)) {
    const ValueType type = ValueType::with_frames("SpaceRemapper", operand_name(field), components);
    std::vector<int> further;
    count = component_count;
    while (static_cast<int>(further.size()) < component_count) {
      for (const Leaf& leaf : type.leaves) {
        const std::size_t first = further.size();
        further.resize(first + leaf.size());
        if (turns(field, leaf, on_sphere)) further[first] = count++;
      }
    }
    further_slots = to_device("gnomon::remap", further);
  }

  static bool turns(const RemapOperand& field, const Leaf& leaf, bool on_sphere) {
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

  bool has_vectors() const { return count > component_count; }

  std::vector<Component> components;
  int component_count, count = 0;
  Buffer<int> further_slots;
};

/// The target or the source of a remap. Its tables are built when first asked for, and kept.
class RemapEnd {
 public:
  RemapEnd(const Site& site, const char* role)
      : m_recipe(*site.horizontal),
        m_mask(mask_of(site)),
        m_description(site.with_levels().description()),
        m_role(role) {}

  const Recipe& recipe() const { return m_recipe; }

  void check(const RemapOperand& field) const {
    const Site& site = site_of(field);
    if (*site.horizontal == m_recipe && mask_of(site) == m_mask) return;
    fail("SpaceRemapper: the ", m_role, ' ', quoted_name(field), " is on ", site.description(),
         ", but the weights are for ", m_description,
         ". Give the target first, and make a SpaceRemapper for each pair of spaces and masks.");
  }

  const double* axes() {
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

  /// What each point of a site counts for in `sum`, for a unit of its node's area; or the inverse.
  const double* volumes(const Site& site, bool inverse) {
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

 private:
  struct Volumes {
    VerticalRecipe vertical;
    Staggering staggering;
    Buffer<double> factors;
  };

  static std::optional<Fingerprint> mask_of(const Site& site) {
    return site.is_masked() ? std::optional(site.mask->fingerprint) : std::nullopt;
  }

  Recipe m_recipe;
  std::optional<Fingerprint> m_mask;
  std::string m_description;
  const char* m_role;
  Buffer<double> m_axes;
  std::vector<Volumes> m_volumes;
};

class SpaceRemapPlan {
 public:
  /// Collective.
  SpaceRemapPlan(const Site& target, const Site& source, const SpaceRemapOptions& options)
      : m_target(target, "target"),
        m_source(source, "source"),
        m_keeps_integral(options.normalization == RemapNormalization::target_area) {
    const SpaceWeights built = space_weights(target, source, options);
    comm().together([&] {
      const auto copy = [](const auto& values) { return to_device("gnomon::remap", values); };
      // All the records count as the nodes of one element.
      m_matrix = {copy(built.row_starts), copy(std::vector<int>(built.rows.size())),
                  copy(built.entry_places)};
      m_weights = copy(built.weights);
      m_shares = copy(built.shares);
      m_rows = copy(built.rows);
      m_own = copy(built.own);
      m_sent = copy(built.sent);
    });
    for (const Route& route : built.routes) m_arriving += route.received;
    m_exchange.emplace(comm(), built.routes);
  }

  void apply(const RemapOperand& target, const RemapOperand& source) {
    m_target.check(target);
    m_source.check(source);
    check_same_levels(target, source);
    if (!same_components(target.components, source.components) ||
        component_count_of(target) != component_count_of(source)) {
      fail("SpaceRemapper: ", describe_components(target), ", but ", describe_components(source),
           ". Give both one type of value.");
    }
    if (component_count_of(source) == 0) return;
    std::visit([](const auto& part) { check_written({"remap"}, part); }, source.part);
    const Site &to = site_of(target), &from = site_of(source);
    const RecordSlots& slots = slots_of(source);
    const Index width = Index{slots.count} * to.level_count(), own = size_of(m_own);
    make_room(width);
    // Otherwise the two have the same factor on each level, which cancels.
    const bool by_volume = m_keeps_integral && to.has_levels() &&
                           (to.vertical->terrain || from.vertical->terrain ||
                            to.vertical->inverse_radius != from.vertical->inverse_radius);

    move<true>(source, slots, by_volume, m_sent, m_exchange->outgoing(width));
    m_exchange->start();
    move<true>(source, slots, by_volume, m_own, m_records.data());
    launch({"remap", "arrivals"}, Items{m_arriving * width},
           CopyRecords{m_exchange->finish(), m_records.data() + own * width});
    m_matrix.multiply(m_weights,
                      Runs<double>{m_records.data(), width, own + m_arriving, 1, width, 0}, 1, 0,
                      static_cast<int>(m_rows.size()), m_products.data());
    move<false>(target, slots, by_volume, m_rows, m_products.data());
  }

  void write_share(const RemapOperand& share) {
    m_target.check(share);
    if (component_count_of(share) != 1 || site_of(share).has_levels()) {
      fail("fill_active_share: ", describe_components(share), " on ", site_of(share).description(),
           ". Give a field of scalars without levels.");
    }
    move<false>(share, slots_of(share), false, m_rows, m_shares.data());
  }

 private:
  static Index size_of(const Buffer<int>& list) { return static_cast<Index>(list.size()); }
  const Communicator& comm() const { return m_target.recipe().comm; }

  const RecordSlots& slots_of(const RemapOperand& field) {
    for (const RecordSlots& known : m_slots) {
      if (known.component_count == component_count_of(field) &&
          same_components(known.components, field.components))
        return known;
    }
    return m_slots.emplace_back(field, std::holds_alternative<CubedSphere>(m_source.recipe().mesh));
  }

  void make_room(Index width) {
    if (width <= m_width) return;
    comm().together([&] {
      m_records = allocate<Buffer<double>>("gnomon::remap", (size_of(m_own) + m_arriving) * width);
      m_products = allocate<Buffer<double>>("gnomon::remap", size_of(m_rows) * width);
      m_exchange->outgoing(width);
    });
    m_width = width;
  }

  template <bool IsPacking>
  void move(const RemapOperand& field, const RecordSlots& slots, bool by_volume,
            const Buffer<int>& columns, double* records) {
    RemapEnd& end = IsPacking ? m_source : m_target;
    std::visit(
        [&](const auto& part) {
          const auto runs = part.runs();
          using T = std::remove_pointer_t<decltype(runs.data)>;
          const auto levels_per_item = static_cast<int>(values_per_item(runs.levels)),
                     items = static_cast<int>(runs.levels) / levels_per_item;
          const Label label{"remap", part.storage.name().c_str()};
          launch(label, Items{size_of(columns) * items},
                 MoveRecords<T, IsPacking>{runs, columns.data(), slots.further_slots.data(),
                                           slots.has_vectors() ? end.axes() : nullptr,
                                           by_volume ? end.volumes(part.site, !IsPacking) : nullptr,
                                           records, slots.count * runs.levels, end.recipe().nodes(),
                                           part.count, levels_per_item, items});
          if (!IsPacking) after_write(label, part);
        },
        field.part);
  }

  RemapEnd m_target, m_source;
  bool m_keeps_integral;
  // These are as in SpaceWeights.
  SparseRows m_matrix;
  Buffer<double> m_weights, m_shares;
  Buffer<int> m_rows, m_own, m_sent;
  std::optional<Exchange<double>> m_exchange;
  Index m_arriving = 0;

  std::vector<RecordSlots> m_slots;
  /// They have room for records of `m_width`, which only ever grows.
  Buffer<double> m_records, m_products;
  Index m_width = 0;
};

RemapOperand remap_operand(const AnyField& field) {
  const ErasedField& erased = field.erased();
  return erased.visit([&](const auto& part) { return RemapOperand{part, erased.components}; });
}

}  // namespace detail

SpaceRemapper::SpaceRemapper(const detail::Site& target, const detail::Site& source,
                             const SpaceRemapOptions& options) {
  detail::check_can_remap(target, source);
  m_plan = std::make_shared<detail::SpaceRemapPlan>(target, source, options);
}

void SpaceRemapper::apply(const detail::RemapOperand& target,
                          const detail::RemapOperand& source) const {
  m_plan->apply(target, source);
}

void SpaceRemapper::write_share(const detail::RemapOperand& share) const {
  m_plan->write_share(share);
}

}  // namespace gnomon
