#include "plan.hpp"

#include <cmath>
#include <cstring>
#include <gnomon/core/detail/collectives.hpp>

#include "weights.hpp"

namespace gnomon::detail {

template <class T>
struct MixColumns {
  Runs<T> runs;
  int nodes, first;
  bool has_second;
  const double* factors;
  double* mixed;

  GNOMON_INLINE void operator()(Index item) const {
    const auto [column, level] = divide(item, static_cast<int>(runs.levels));
    const auto [element, node] = divide(column, nodes);
    const T* const from = runs.run(element, first * nodes + node) + level;
    auto value = static_cast<double>(*from);
    if (factors != nullptr) value *= factors[2 * column];
    if (has_second)
      value += factors[2 * column + 1] * static_cast<double>(from[nodes * runs.column_stride]);
    mixed[level * runs.elements * nodes + column] = value;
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

std::vector<WeightRow> weights_for(const Site& site, const MapGrid& grid, RemapMethod method) {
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
  require_host_memory(rows * (64 + 24.0 * recipe.nodes() / recipe.comm.size()),
                      "the weights of a Remapper");
  return on_sphere ? sphere_weights(recipe, grid, method) : flat_weights(site, grid, method);
}

}  // namespace

RemapPlan::RemapPlan(const Site& site, MapGrid places, RemapMethod method)
    : recipe(*site.horizontal),
      grid(std::move(places)),
      columns(recipe.nodes() *
              (site.block != nullptr ? site.block->elements : recipe.part().count())) {
  std::vector<Arrival> own;
  recipe.comm.together([&] {
    std::vector<int> starts = {0}, entries;
    std::vector<double> weights;
    for (const WeightRow& row : weights_for(site, grid, method)) {
      for (std::size_t n = 0; n < row.weights.size(); ++n) {
        // A masked column is NaN, which must not reach further than its weight.
        if (row.weights[n] == 0) continue;
        entries.push_back(static_cast<int>(row.element * recipe.nodes() + static_cast<Index>(n)));
        weights.push_back(row.weights[n]);
      }
      if (std::max(static_cast<Index>(weights.size()), columns) > std::numeric_limits<int>::max())
        fail("Remapper: a rank has over 2^31 weights or columns. Use more ranks.");
      own.push_back({row.place, site.mesh_element(row.element),
                     static_cast<std::size_t>(recipe.comm.rank()), own.size()});
      starts.push_back(static_cast<int>(weights.size()));
    }
    m_row_starts = to_device("gnomon::remap", starts);
    m_entries = to_device("gnomon::remap", entries);
    m_weights = to_device("gnomon::remap", weights);
  });
  for (const std::vector<Arrival>& some : gathered(recipe.comm, std::move(own)))
    m_arrivals.insert(m_arrivals.end(), some.begin(), some.end());
  std::stable_sort(m_arrivals.begin(), m_arrivals.end(), [](const Arrival& a, const Arrival& b) {
    return std::pair(a.place, a.element) < std::pair(b.place, b.element);
  });
}

std::vector<double> RemapPlan::apply(const RemapSource& source, Mixture mixture) const {
  if (source.site.is_masked()) {
    mixture.factors.resize(2 * static_cast<std::size_t>(columns), 1);
    for (Index column = 0; column < columns; ++column) {
      if (!source.site.is_active(column))
        mixture.factors[2 * static_cast<std::size_t>(column)] = std::nan("");
    }
  }
  const Index levels = source.site.level_count();
  std::vector<double> own;
  recipe.comm.together([&] {
    const auto mixed = allocate<Buffer<double>>("gnomon::remap", columns * levels);
    const Buffer<double> factors = to_device("gnomon::remap", mixture.factors);
    std::visit(
        [&](const auto& runs) {
          using T = std::remove_pointer_t<decltype(runs.data)>;
          launch({"remap", source.name.c_str()}, Items{columns * levels},
                 MixColumns<T>{runs, recipe.nodes(), mixture.first, mixture.has_second,
                               factors.size() > 0 ? factors.data() : nullptr, mixed.data()});
        },
        source.runs);
    own = product(mixed, levels);
  });
  const std::vector<std::vector<double>> parts = gathered(recipe.comm, std::move(own));
  if (!recipe.comm.is_root()) return {};
  const auto count = static_cast<std::size_t>(levels);
  std::vector<double> values(count * grid.size(), std::nan(""));
  for (std::size_t level = 0; level < count; ++level) {
    for (std::size_t k = 0; k < m_arrivals.size(); ++k) {
      const Arrival& arrival = m_arrivals[k];
      const std::vector<double>& part = parts[arrival.rank];
      double& value = values[level * grid.size() + arrival.place];
      if (k == 0 || m_arrivals[k - 1].place != arrival.place) value = 0;
      value += part[level * (part.size() / count) + arrival.row];
    }
  }
  return values;
}

}  // namespace gnomon::detail
