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
  check_is_surface("Remapper", recipe.mesh);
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
  if (method == RemapMethod::bilinear && site.lattice() == nullptr)
    return bilinear_weights(recipe, grid, kind.spin);
  return on_sphere ? sphere_weights(recipe, grid, method, kind)
                   : flat_weights(site, grid, method, kind.by_patches);
}

Index columns_on(const Site& site) {
  return site.horizontal->nodes() *
         (site.block != nullptr ? site.block->elements : site.horizontal->part().count());
}

}  // namespace

void check_is_surface(const char* operation, const AnyMesh& mesh) {
  if (!std::holds_alternative<PointCloud>(mesh)) return;
  fail(operation, ": the ", description(mesh), " has no values between its points. Read them as ",
       "they are, or convert their file to CSV.");
}

RemapMatrix::RemapMatrix(const Site& site, const MapGrid& grid, RemapMethod method, WeightKind kind)
    : m_comm(site.horizontal->comm),
      m_places(grid.size()),
      m_nodes(site.horizontal->nodes()),
      m_elements(columns_on(site) / m_nodes) {
  std::vector<Arrival> own;
  m_comm.together([&] {
    std::vector<WeightRow> rows = weights_for(site, grid, method, kind);
    std::stable_sort(rows.begin(), rows.end(),
                     [](const WeightRow& a, const WeightRow& b) { return a.place < b.place; });
    std::vector<int> starts = {0}, elements, nodes;
    std::vector<double> weights, imaginary;
    for (const WeightRow& row : rows) {
      for (std::size_t n = 0; n < row.weights.size(); ++n) {
        // A masked column is NaN, which must not reach further than its weight.
        if (row.weights[n] == 0 && (kind.spin == 0 || row.imaginary[n] == 0)) continue;
        nodes.push_back(static_cast<int>(n));
        weights.push_back(row.weights[n]);
        if (kind.spin > 0) imaginary.push_back(row.imaginary[n]);
      }
      if (std::max(static_cast<Index>(weights.size()), m_elements * m_nodes) >
          std::numeric_limits<int>::max())
        fail("Remapper: a rank has over 2^31 weights or columns. Use more ranks.");
      own.push_back({row.place, site.mesh_element(row.element),
                     static_cast<std::size_t>(m_comm.rank()), own.size()});
      m_row_places.push_back(row.place);
      elements.push_back(static_cast<int>(row.element));
      starts.push_back(static_cast<int>(weights.size()));
    }
    m_rows = {to_device("gnomon::remap", starts), to_device("gnomon::remap", elements),
              to_device("gnomon::remap", nodes), m_nodes};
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
  return apply(Runs<double>{values.data(), levels, m_nodes, m_elements, 1, m_nodes},
               m_elements * m_nodes, outside);
}

Remapped RemapMatrix::apply(const RemapSource& source, std::size_t component) const {
  return std::visit(
      [&](auto runs) {
        runs.data += static_cast<Index>(component) * m_nodes * runs.column_stride;
        return apply(runs, 1, std::nan(""));
      },
      source.runs);
}

template <class T>
Remapped RemapMatrix::apply(const Runs<T>& columns, Index level_stride, double outside) const {
  const auto levels = static_cast<std::size_t>(columns.levels);
  // Places go a batch at a time. With no message or copy to wait for, one fits the cache.
  const std::size_t batch_values = std::size_t{1}
                                   << (device_is_host && m_comm.size() == 1 ? 15 : 24);
  const std::size_t batch = std::max<std::size_t>(1, batch_values / levels);
  const auto row_of = [&](std::size_t place) {
    return static_cast<int>(std::lower_bound(m_row_places.begin(), m_row_places.end(), place) -
                            m_row_places.begin());
  };
  Buffer<double> products;
  m_comm.together([&] {
    int most = 0;
    for (std::size_t first = 0; first < m_places; first += batch)
      most = std::max(most, row_of(first + batch) - row_of(first));
    products = allocate<Buffer<double>>("gnomon::remapped", most * columns.levels);
  });
  Remapped result;
  std::vector<double> own;
  for (std::size_t which = 0; which < m_weights.size(); ++which) {
    if (m_comm.is_root()) result[which].assign(levels * m_places, outside);
    for (std::size_t first = 0; first < m_places; first += batch) {
      const int row = row_of(first), count = row_of(first + batch) - row;
      m_comm.together([&] {
        m_rows.multiply(m_weights[which], columns, level_stride, row, count, products.data());
        own.resize(static_cast<std::size_t>(count) * levels);
        if (count > 0)
          download(Runs<double>::contiguous(products.data(), count * columns.levels), own.data());
      });
      std::vector<std::vector<double>> parts = gathered(m_comm, std::exchange(own, {}));
      if (!m_comm.is_root()) continue;
      assemble(parts, first, first + batch, levels, result[which]);
      // Its memory is in the cache, and need not be cleared again.
      own = std::move(parts.front());
    }
  }
  return result;
}

void RemapMatrix::assemble(const std::vector<std::vector<double>>& parts, std::size_t first,
                           std::size_t end, std::size_t levels, LevelValues& sums) const {
  const auto arrival_at = [&](std::size_t place) {
    return std::partition_point(m_arrivals.begin(), m_arrivals.end(),
                                [&](const Arrival& a) { return a.place < place; });
  };
  const auto begin = arrival_at(first), stop = arrival_at(end);
  std::vector<std::size_t> first_rows(parts.size(), SIZE_MAX);
  for (auto a = begin; a != stop; ++a) first_rows[a->rank] = std::min(first_rows[a->rank], a->row);
  // The sums of a few places are turned from columns into levels while they are in the cache.
  constexpr std::size_t together = 64;
  std::vector<double> columns(together * levels);
  for (auto a = begin; a != stop;) {
    const std::size_t place = a->place;
    std::size_t count = 0;
    for (; count < together && a != stop && a->place == place + count; ++count) {
      double* const sum = &columns[count * levels];
      for (const auto opening = a; a != stop && a->place == place + count; ++a) {
        const double* const term = &parts[a->rank][(a->row - first_rows[a->rank]) * levels];
        if (a == opening) {
          std::copy_n(term, levels, sum);
        } else {
          for (std::size_t level = 0; level < levels; ++level) sum[level] += term[level];
        }
      }
    }
    for (std::size_t level = 0; level < levels; ++level) {
      double* const row = &sums[level * m_places + place];
      for (std::size_t k = 0; k < count; ++k) row[k] = columns[k * levels + level];
    }
  }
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
