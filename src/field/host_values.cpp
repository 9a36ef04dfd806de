#include <gnomon/field/checks.hpp>
#include <gnomon/field/detail/host_values.hpp>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace gnomon::detail {

template <class T, bool HasLevels>
HostValues<T, HasLevels> zeros_on_host(const Site& site, int components) {
  const auto with = [](auto... extents) {
    return HostValues<T, HasLevels>("gnomon::host_mirror", static_cast<std::size_t>(extents)...);
  };
  const Recipe& horizontal = *site.horizontal;
  if constexpr (HasLevels) {
    return with(site.level_count(), horizontal.ni(), horizontal.nj(), components,
                horizontal.part().count());
  } else if (site.block != nullptr) {
    const IndexRange* const own = site.block->own;
    return with(own[dir::z].count(), components, own[dir::x].count(), own[dir::y].count());
  } else {
    return with(horizontal.ni(), horizontal.nj(), components, horizontal.part().count());
  }
}

template <class T>
void fill_from_host(const FieldPart<T>& field, const PointFunction<T>& function) {
  const Site& site = field.site;
  const Recipe& horizontal = *site.horizontal;
  const Runs<T> runs = field.runs();
  Kokkos::View<T*, Kokkos::HostSpace> values("gnomon::fill", static_cast<std::size_t>(runs.size()));
  if (site.is_masked()) download(runs, values.data());
  const int nodes = horizontal.nodes(), levels = site.level_count();
  const bool is_line = dimension(horizontal.mesh) == 1;
  const Index component_size = Index{nodes} * levels;
  launch_on_host({"fill"}, runs.elements, [&](Index element) {
    double points[2 * Quadrature::max_nodes * Quadrature::max_nodes];
    map_points(horizontal.mesh, site.mesh_element(element), horizontal.quadrature.nodes(), points);
    T* const first = values.data() + element * component_size * field.count;
    for (int n = 0; n < nodes; ++n) {
      const Index column = element * nodes + n;
      if (!site.is_active(column)) continue;
      const double ground =
          site.vertical ? site.vertical->levels.bottom() + site.vertical->rise(column) : 0;
      const double below[] = {points[n], is_line ? 0 : points[nodes + n], ground};
      for (int k = 0; k < levels; ++k) {
        function.write(function.function, below, site.height(k, column), first + n * levels + k,
                       component_size);
      }
    }
  });
  upload<T>(values.data(), runs);
  after_write({"copy_to"}, field);
#ifdef __GLIBC__
  // It would keep up to 64 MiB of these copies for the rest of the run.
  values = {};
  if (runs.size() > 1 << 19) malloc_trim(0);
#endif
}

template HostValues<float, false> zeros_on_host<float, false>(const Site&, int);
template HostValues<float, true> zeros_on_host<float, true>(const Site&, int);
template HostValues<double, false> zeros_on_host<double, false>(const Site&, int);
template HostValues<double, true> zeros_on_host<double, true>(const Site&, int);
template void fill_from_host(const FieldPart<float>&, const PointFunction<float>&);
template void fill_from_host(const FieldPart<double>&, const PointFunction<double>&);

}  // namespace gnomon::detail
