// A remap packs the columns that it reads into records, trades those that other ranks need,
// multiplies them by the weights, and unpacks the products.
#include <gnomon/core/names.hpp>
#include <gnomon/field/checks.hpp>

#include "column_records.hpp"
#include "space_weights.hpp"
#include "sparse_product.hpp"

namespace gnomon {
namespace detail {

struct CopyArrivals {
  const double* from;
  double* to;

  GNOMON_INLINE void operator()(Index item) const { to[item] = from[item]; }
};

namespace {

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
    if (!has_spectral_elements(site->horizontal->mesh)) {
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

    m_source.move<true>(source, slots, by_volume, m_sent, m_exchange->outgoing(width));
    m_exchange->start();
    m_source.move<true>(source, slots, by_volume, m_own, m_records.data());
    launch({"remap", "arrivals"}, Items{m_arriving * width},
           CopyArrivals{m_exchange->finish(), m_records.data() + own * width});
    m_matrix.multiply(m_weights,
                      Runs<double>{m_records.data(), width, own + m_arriving, 1, width, 0}, 1, 0,
                      static_cast<int>(m_rows.size()), m_products.data());
    m_target.move<false>(target, slots, by_volume, m_rows, m_products.data());
  }

  void write_share(const RemapOperand& share) {
    m_target.check(share);
    if (component_count_of(share) != 1 || site_of(share).has_levels()) {
      fail("fill_active_share: ", describe_components(share), " on ", site_of(share).description(),
           ". Give a field of scalars without levels.");
    }
    m_target.move<false>(share, slots_of(share), false, m_rows, m_shares.data());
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
