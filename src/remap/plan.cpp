#include "plan.hpp"

#include <cmath>
#include <cstring>
#include <gnomon/core/detail/collectives.hpp>

namespace gnomon::detail {

template <class T>
struct GatherColumns {
  Runs<T> runs;
  int nodes, component;
  /// For each column 1, or NaN if it is masked. Null without a mask.
  const double* factors;
  double* gathered;

  GNOMON_INLINE void operator()(Index item) const {
    const auto [column, level] = divide(item, static_cast<int>(runs.levels));
    const auto [element, node] = divide(column, nodes);
    auto value = static_cast<double>(runs.run(element, component * nodes + node)[level]);
    if (factors != nullptr) value *= factors[column];
    gathered[level * runs.elements * nodes + column] = value;
  }
};

namespace {

// On the root, each rank's.
template <class T>
std::vector<std::vector<T>> gathered(const Communicator& comm, std::vector<T> own) {
  std::vector<std::vector<T>> all;
  if (comm.size() == 1) {
    all.push_back(std::move(own));
    return all;
  }
  // MPI counts bytes in an int, so it goes in pieces. An empty one ends each rank's.
  constexpr std::size_t most = (std::size_t{1} << 30) / sizeof(T);
  std::vector<std::vector<char>> pieces;
  for (std::size_t first = 0; first < own.size(); first += most) {
    const auto* const bytes = reinterpret_cast<const char*>(&own[first]);
    pieces.emplace_back(bytes, bytes + std::min(most, own.size() - first) * sizeof(T));
  }
  pieces.emplace_back();
  std::vector<T> values;
  funnel(comm, pieces, [&](const std::vector<char>& piece) {
    if (piece.empty()) return all.push_back(std::exchange(values, {}));
    const std::size_t before = values.size();
    values.resize(before + piece.size() / sizeof(T));
    std::memcpy(&values[before], piece.data(), piece.size());
  });
  return all;
}

std::vector<WeightRow> weights_for(const Site& site, const MapGrid& grid, RemapMethod method,
                                   WeightKind kind) {
  const Recipe& recipe = *site.horizontal;
  const bool on_sphere = std::holds_alternative<CubedSphere>(recipe.mesh);
  if (on_sphere != grid.on_sphere()) {
    fail("Remapper: the mesh is a ", description(recipe.mesh), ". Use MapGrid::",
         on_sphere ? "lon_lat, or points of LonLat." : "plane, or points of XYPoint.");
  }
  if (method == RemapMethod::conservative &&
      (grid.is_list() || (on_sphere && !(grid.area(0) > 0)))) {
    fail("Remapper: a conservative remap needs cells with an area. Use RemapMethod::spectral.");
  }
  const double rows = static_cast<double>(grid.size());
  require_host_memory(
      rows * (64 + (kind.spin > 0 ? 48.0 : 24.0) * recipe.nodes() / recipe.comm.size()),
      "the weights of a Remapper");
  return on_sphere ? sphere_weights(recipe, grid, method, kind)
                   : flat_weights(site, grid, method, kind.by_patches);
}

Index columns_on(const Site& site) {
  return site.horizontal->nodes() *
         (site.block != nullptr ? site.block->elements : site.horizontal->part().count());
}

}  // namespace

RemapMatrix::RemapMatrix(const Site& site, const MapGrid& grid, RemapMethod method, WeightKind kind)
    : m_comm(site.horizontal->comm), m_places(grid.size()) {
  std::vector<Arrival> own;
  m_comm.together([&] {
    const Index nodes = site.horizontal->nodes(), columns = columns_on(site);
    std::vector<int> starts = {0}, entries;
    std::vector<double> weights, imaginary;
    for (const WeightRow& row : weights_for(site, grid, method, kind)) {
      for (std::size_t n = 0; n < row.weights.size(); ++n) {
        // A masked column is NaN, which must not reach further than its weight.
        if (row.weights[n] == 0 && (kind.spin == 0 || row.imaginary[n] == 0)) continue;
        entries.push_back(static_cast<int>(row.element * nodes + static_cast<Index>(n)));
        weights.push_back(row.weights[n]);
        if (kind.spin > 0) imaginary.push_back(row.imaginary[n]);
      }
      if (std::max(static_cast<Index>(weights.size()), columns) > std::numeric_limits<int>::max())
        fail("Remapper: a rank has over 2^31 weights or columns. Use more ranks.");
      own.push_back({row.place, site.mesh_element(row.element),
                     static_cast<std::size_t>(m_comm.rank()), own.size()});
      starts.push_back(static_cast<int>(weights.size()));
    }
    m_row_starts = to_device("gnomon::remap", starts);
    m_entries = to_device("gnomon::remap", entries);
    m_weights.push_back(to_device("gnomon::remap", weights));
    if (kind.spin > 0) m_weights.push_back(to_device("gnomon::remap", imaginary));
  });
  for (const std::vector<Arrival>& some : gathered(m_comm, std::move(own)))
    m_arrivals.insert(m_arrivals.end(), some.begin(), some.end());
  std::stable_sort(m_arrivals.begin(), m_arrivals.end(), [](const Arrival& a, const Arrival& b) {
    return std::pair(a.place, a.element) < std::pair(b.place, b.element);
  });
}

Remapped RemapMatrix::apply(const Buffer<double>& values, Index levels, double outside) const {
  const auto count = static_cast<std::size_t>(levels);
  Remapped result;
  for (std::size_t which = 0; which < m_weights.size(); ++which) {
    std::vector<double> own;
    m_comm.together([&] { own = product(m_weights[which], values, levels); });
    const std::vector<std::vector<double>> parts = gathered(m_comm, std::move(own));
    if (!m_comm.is_root()) continue;
    LevelValues sums(count * m_places, outside);
    for (std::size_t level = 0; level < count; ++level) {
      for (std::size_t k = 0; k < m_arrivals.size(); ++k) {
        const Arrival& arrival = m_arrivals[k];
        const std::vector<double>& part = parts[arrival.rank];
        double& value = sums[level * m_places + arrival.place];
        if (k == 0 || m_arrivals[k - 1].place != arrival.place) value = 0;
        value += part[level * (part.size() / count) + arrival.row];
      }
    }
    result[which] = std::move(sums);
  }
  return result;
}

RemapPlan::RemapPlan(const Site& site, MapGrid places, RemapMethod how)
    : recipe(*site.horizontal), grid(std::move(places)), method(how), columns(columns_on(site)) {
  matrix(site);
}

const RemapMatrix& RemapPlan::matrix(const Site& site, WeightKind kind) const {
  return m_matrices.try_emplace(kind, site, grid, method, kind).first->second;
}

Buffer<double> RemapPlan::component(const RemapSource& source, std::size_t number) const {
  std::vector<double> masking;
  for (Index column = 0; column < columns && source.site.is_masked(); ++column)
    masking.push_back(source.site.is_active(column) ? 1 : std::nan(""));
  const Index size = columns * source.site.level_count();
  Buffer<double> values;
  recipe.comm.together([&] {
    values = allocate<Buffer<double>>("gnomon::remap", size);
    const Buffer<double> factors = to_device("gnomon::remap", masking);
    std::visit(
        [&](const auto& runs) {
          using T = std::remove_pointer_t<decltype(runs.data)>;
          launch({"remap", source.name.c_str()}, Items{size},
                 GatherColumns<T>{runs, recipe.nodes(), static_cast<int>(number),
                                  masking.empty() ? nullptr : factors.data(), values.data()});
        },
        source.runs);
  });
  return values;
}

PartialMeans::PartialMeans(const RemapPlan& plan, const Site& site, std::vector<bool> is_known,
                           Index levels)
    : m_plan(plan), m_site(site), m_is_known(std::move(is_known)), m_levels(levels) {
  m_shares = std::move(integrals(LevelValues(m_is_known.size(), 1), 0)[0]);
  // Where the edges of a cell and an element coincide, rounding leaves a sliver.
  for (double& share : m_shares) {
    if (share < 1e-9) share = 0;
  }
}

Remapped PartialMeans::operator()(const LevelValues& values, int spin) const {
  Remapped means = integrals(values, spin);
  for (LevelValues& part : means) {
    for (std::size_t k = 0; k < part.size(); ++k)
      part[k] = m_shares[k] > 0 ? part[k] / m_shares[k] : std::nan("");
  }
  return means;
}

Remapped PartialMeans::integrals(const LevelValues& values, int spin) const {
  const auto nodes = static_cast<std::size_t>(m_plan.recipe.nodes());
  const auto over = [&](bool by_patches) {
    Buffer<double> on_device;
    m_plan.recipe.comm.together([&] {
      LevelValues chosen(values.size());
      for (std::size_t first = 0; first < values.size(); first += nodes) {
        bool has_gap = false;
        for (std::size_t k = first; k < first + nodes; ++k) has_gap = has_gap || !m_is_known[k];
        for (std::size_t k = first; k < first + nodes && has_gap == by_patches; ++k)
          chosen[k] = m_is_known[k] ? values[k] : 0;
      }
      on_device = to_device("gnomon::remap", chosen);
    });
    return m_plan.matrix(m_site, {spin, by_patches})
        .apply(on_device, m_levels, by_patches ? 0 : std::nan(""));
  };
  Remapped sums = over(false);
  if (nodes == 1) return sums;
  const Remapped rest = over(true);
  for (std::size_t which = 0; which < 2; ++which) {
    for (std::size_t k = 0; k < sums[which].size(); ++k) sums[which][k] += rest[which][k];
  }
  return sums;
}

}  // namespace gnomon::detail
