#include <algorithm>
#include <gnomon/core/names.hpp>

#include "radiation_kernel.hpp"

namespace gnomon::physics_detail {
namespace {

template <int W, bool IsLongwave, class T>
void launch_columns(radiation::Job<T> job,
                    const Kokkos::View<radiation::Strip*, MemorySpace>& strips) {
  using Kernel = radiation::ColumnKernel<T, W, IsLongwave>;
  job.strips = strips.data();
  job.strip_count = static_cast<int>(strips.size());
  const int threads = W > 1 ? 1 : std::min(Kernel::most_threads, (job.strip_count + 31) / 32 * 32);
  const Accessor<T>& surface = job.columns.is_active;
  launch({"radiation", IsLongwave ? "longwave" : "shortwave"},
         Teams{Index{surface.elements} * surface.ni * surface.nj, threads,
               static_cast<std::size_t>(radiation::ScratchLayout<T, W>(job, threads).bytes)},
         Kernel{job});
}

template <bool IsLongwave, class T>
void solve_spectrum(radiation::Job<T> job,
                    const typename radiation::DeviceTables<T>::Strips& strips) {
  job.points = static_cast<int>(strips.single.size());
  if (schedule() == Schedule::gpu) {
    launch_columns<1, IsLongwave>(job, strips.single);
  } else {
    launch_columns<pack_width<T>, IsLongwave>(job, strips.packed);
  }
}

}  // namespace

template <class T>
struct RadiationSolver<T>::Shared {
  Shared(const RadiationTables& given, const RadiationOptions& chosen)
      : tables(given),
        options(chosen),
        names(given.gases),
        sources(names.size()),
        owners(names.size()) {
    sources[0].ratio = 1;
    on_device = to_device("gases", sources);
  }

  radiation::DeviceTables<T> tables;
  RadiationOptions options;
  std::vector<std::string> names;
  std::vector<GasSource<T>> sources;
  std::vector<std::shared_ptr<void>> owners;
  Kokkos::View<GasSource<T>*, MemorySpace> on_device;
};

template <class T>
RadiationSolver<T>::RadiationSolver(const RadiationTables& tables, const RadiationOptions& options)
    : m_shared(std::make_shared<Shared>(tables, options)) {}

template <class T>
void RadiationSolver<T>::set_gas(const std::string& name, const GasSource<T>& source,
                                 std::shared_ptr<void> owner) const {
  Shared& all = *m_shared;
  const auto found = std::find(all.names.begin() + 1, all.names.end(), name);
  if (found == all.names.end()) {
    fail("set_gas: the tables have no gas \"", name, "\". ",
         suggest_name(name, {all.names.begin() + 1, all.names.end()}));
  }
  const auto gas = static_cast<std::size_t>(found - all.names.begin());
  all.sources[gas] = source;
  // The copy waits for any kernel that still reads the old field.
  all.on_device = to_device("gases", all.sources);
  all.owners[gas] = std::move(owner);
}

template <class T>
void RadiationSolver<T>::solve(const RadiativeColumns<T>& columns, std::uint64_t seed) const {
  const Shared& all = *m_shared;
  constexpr int most_levels = 2000;
  if (columns.fluxes.levels != columns.pressure.levels + 1 || columns.pressure.levels > most_levels)
    fail("RadiativeTransfer: a column must have a bottom and a top, and at most ", most_levels,
         " cells.");
  const Longwave longwave = all.options.longwave;
  radiation::Job<T> job{
      all.tables.tables,
      columns,
      all.on_device.data(),
      nullptr,
      0,
      0,
      columns.pressure.levels + int{all.options.has_layer_above},
      longwave == Longwave::one_angle ? 1 : (longwave == Longwave::three_angles ? 3 : 0),
      radiation::scrambled(static_cast<std::uint32_t>(seed) ^
                           radiation::scrambled(static_cast<std::uint32_t>(seed >> 32U) + 1))};
  solve_spectrum<true>(job, all.tables.longwave);
  job.seed = radiation::scrambled(job.seed + 1);
  solve_spectrum<false>(job, all.tables.shortwave);
}

template class RadiationSolver<float>;
template class RadiationSolver<double>;

}  // namespace gnomon::physics_detail
