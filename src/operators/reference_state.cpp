#include <gnomon/core/detail/collectives.hpp>
#include <gnomon/operators/rectilinear/reference_state.hpp>
#include <numeric>

namespace gnomon::detail {
namespace {

struct FluidCell {
  double buoyancy, volume, parcel;
  int level, rank;
};

struct SortedParcel {
  double height, energy;
};

// The fluid in layers of one buoyancy each, from the bottom up.
class SortedFluid {
 public:
  // Sums go in an order that depends on the values alone, and so not on the ranks.
  SortedFluid(std::vector<FluidCell> cells, const std::vector<double>& faces)
      : m_faces(faces), m_volumes(faces.size()) {
    std::sort(cells.begin(), cells.end(), [](const FluidCell& a, const FluidCell& b) {
      return std::tie(a.buoyancy, a.volume) < std::tie(b.buoyancy, b.volume);
    });
    std::vector<std::pair<int, double>> by_level;
    by_level.reserve(cells.size());
    for (const FluidCell& cell : cells) by_level.emplace_back(cell.level, cell.volume);
    std::sort(by_level.begin(), by_level.end());
    for (const auto& [level, volume] : by_level)
      m_volumes[static_cast<std::size_t>(level) + 1] += volume;
    std::partial_sum(m_volumes.begin(), m_volumes.end(), m_volumes.begin());

    m_least = cells.front().buoyancy;
    double volume = 0, bottom = height_over(0), integral = 0;
    for (auto cell = cells.begin(); cell != cells.end();) {
      const double buoyancy = cell->buoyancy, before = volume;
      for (; cell != cells.end() && cell->buoyancy == buoyancy; ++cell) volume += cell->volume;
      m_layers.push_back({buoyancy, bottom, height_over((before + volume) / 2), integral});
      const double top = height_over(volume);
      integral += (buoyancy - m_least) * (top - bottom);
      bottom = top;
    }
    m_layers.push_back({HUGE_VAL, bottom, bottom, integral});
    for (std::size_t k = 0; k + 1 < faces.size(); ++k)
      m_integrals.push_back(integral_to(centre(k)));
  }

  SortedParcel place(double buoyancy, int level) const {
    const Layer& layer =
        *std::partition_point(m_layers.begin(), m_layers.end(),
                              [&](const Layer& one) { return one.buoyancy < buoyancy; });
    const auto k = static_cast<std::size_t>(level);
    const double energy =
        m_integrals[k] - layer.integral - (buoyancy - m_least) * (centre(k) - layer.bottom);
    return {layer.buoyancy == buoyancy ? layer.middle : layer.bottom, std::max(energy, 0.0)};
  }

 private:
  struct Layer {
    double buoyancy, bottom, middle;
    // Of the buoyancy less the least, up to its bottom.
    double integral;
  };

  double centre(std::size_t k) const { return (m_faces[k] + m_faces[k + 1]) / 2; }

  // That under which lies so much of the fluid.
  double height_over(double volume) const {
    const auto full = std::lower_bound(m_volumes.begin(), m_volumes.end(), m_volumes.back());
    const auto k = static_cast<std::size_t>(std::upper_bound(m_volumes.begin(), full, volume) -
                                            m_volumes.begin());
    const double share = (volume - m_volumes[k - 1]) / (m_volumes[k] - m_volumes[k - 1]);
    return m_faces[k - 1] + share * (m_faces[k] - m_faces[k - 1]);
  }

  double integral_to(double height) const {
    const Layer& layer =
        *(std::partition_point(m_layers.begin() + 1, m_layers.end() - 1,
                               [&](const Layer& one) { return one.bottom <= height; }) -
          1);
    return layer.integral + (layer.buoyancy - m_least) * (height - layer.bottom);
  }

  const std::vector<double>& m_faces;
  // Of the fluid under each face, and the layers' integral up to each centre.
  std::vector<double> m_volumes, m_integrals;
  std::vector<Layer> m_layers;
  double m_least;
};

template <class Record>
std::vector<Record> deliver_records(const Communicator& comm, const std::vector<Record>& records,
                                    const std::vector<int>& counts) {
  const auto* const first = reinterpret_cast<const char*>(records.data());
  const std::vector<char> bytes =
      deliver(comm, {first, first + records.size() * sizeof(Record)}, sizeof(Record), counts);
  std::vector<Record> arrived(bytes.size() / sizeof(Record));
  std::copy(bytes.begin(), bytes.end(), reinterpret_cast<char*>(arrived.data()));
  return arrived;
}

template <class T>
std::vector<T> values_on_host(const FieldPart<T>& field) {
  std::vector<T> values(static_cast<std::size_t>(field.runs().size()));
  download(field.runs(), values.data());
  return values;
}

}  // namespace

template <class T>
void sort_by_buoyancy(const FieldPart<T>& height, const FieldPart<T>& energy,
                      const FieldPart<T>& buoyancy) {
  const CellBlock& block = *buoyancy.site.block;
  const Lattice& lattice = block.lattice();
  const Communicator& comm = block.cells.comm;
  const std::vector<T> values = values_on_host(buoyancy);
  std::vector<T> heights = values_on_host(height), energies = values_on_host(energy);
  const auto size = [&](int d, int index) { return lattice.axis(d).spacing(Place::centre, index); };
  std::vector<FluidCell> cells;
  bool is_finite = true;
  std::size_t n = 0;
  for (int j = block.own[1].first; j < block.own[1].end; ++j) {
    for (int i = block.own[0].first; i < block.own[0].end; ++i) {
      const double area = size(dir::x, i) * size(dir::y, j);
      for (int k = 0; k < block.own[2].end; ++k, ++n) {
        if (energies[n] == 0) continue;
        cells.push_back({values[n], area * size(dir::z, k), heights[n], k, comm.rank()});
        is_finite = is_finite && std::isfinite(values[n]) && std::isfinite(heights[n]);
      }
    }
  }
  if (comm.any(!is_finite))
    fail("reference_state: the buoyancy is not finite, so it has no order.");
  const double all = static_cast<double>(lattice.element_count()) * lattice.count(dir::z);
  comm.on_root([&] { require_host_memory(5 * sizeof(FluidCell) * all, "sorting the buoyancy"); });

  std::vector<int> counts(static_cast<std::size_t>(comm.size()));
  counts[0] = static_cast<int>(cells.size());
  cells = deliver_records(comm, cells, counts);
  counts[0] = 0;
  std::vector<SortedParcel> parcels;
  if (comm.is_root()) {
    const SortedFluid sorted(cells, lattice.axis(dir::z).cells().faces());
    for (const FluidCell& cell : cells) {
      parcels.push_back(sorted.place(cell.parcel, cell.level));
      ++counts[static_cast<std::size_t>(cell.rank)];
    }
  }
  parcels = deliver_records(comm, parcels, counts);

  auto parcel = parcels.begin();
  for (n = 0; n < values.size(); ++n) {
    const SortedParcel own = energies[n] == 0 ? SortedParcel{0, 0} : *parcel++;
    heights[n] = static_cast<T>(own.height);
    energies[n] = static_cast<T>(own.energy);
  }
  upload(heights.data(), height.runs());
  upload(energies.data(), energy.runs());
  after_write({"reference_state"}, height);
  after_write({"reference_state"}, energy);
}

template void sort_by_buoyancy(const FieldPart<float>&, const FieldPart<float>&,
                               const FieldPart<float>&);
template void sort_by_buoyancy(const FieldPart<double>&, const FieldPart<double>&,
                               const FieldPart<double>&);

}  // namespace gnomon::detail
