// The model for the precision MODEL_REAL and the kind of space MODEL_KIND.
#include "model_on.hpp"
#include "models/driver/stability.hpp"

namespace gnomon::atmosphere {
namespace {

template <class Real, Kind K>
auto horizontal_space(const TestCase& test, const driver::RunOptions& options,
                      const Communicator& comm) {
  [[maybe_unused]] const Quadrature nodes = Quadrature::gauss_lobatto(options.poly_nodes);
  [[maybe_unused]] const auto across = [](double length, Index count) {
    return Interval::periodic(-length / 2, length / 2, count);
  };
  if constexpr (K == Kind::column) {
    return point_space<Real>(1, comm);
  } else if constexpr (K == Kind::slice) {
    return SpectralSpace<Real, dynamic, Interval>(across(test.width, options.panel_size), nodes,
                                                  comm);
  } else if constexpr (K == Kind::box) {
    const Rectangle mesh(across(test.width, options.panel_size),
                         across(test.breadth, elements_along_y(test, options)));
    return SpectralSpace<Real, dynamic, Rectangle>(mesh, nodes, comm);
  } else {
    constexpr int nq = K == Kind::tuned_sphere ? 4 : dynamic;
    return SpectralSpace<Real, nq>(CubedSphere(test.radius, options.panel_size), nodes, comm);
  }
}

}  // namespace

template <class Real, Kind K>
std::unique_ptr<Model> make_instance(const TestCase& test, const driver::RunOptions& options,
                                     const Communicator& comm) {
  const auto surface = horizontal_space<Real, K>(test, options, comm);
  using Space =
      ExtrudedSpace<std::decay_t<decltype(surface)>,
                    std::conditional_t<K == Kind::tuned_sphere || K == Kind::column, Flat, Sloped>>;
  const Levels levels(0, options.z_top, options.levels, test.stretching);
  Setup setup = setup_of(test, options, surface.mesh().description());
  if constexpr (K != Kind::column)
    setup.fineness = static_cast<double>(max(pointwise(driver::Fineness{}, metric(surface))));
  if constexpr (has_terrain<Space>) {
    if (test.ground) {
      const auto ground = scalars_from(surface, test.ground, "ground");
      dss(ground);
      return std::make_unique<ModelOn<Space>>(test, Space(surface, levels, linear_terrain(ground)),
                                              setup);
    }
  }
  return std::make_unique<ModelOn<Space>>(test, Space(surface, levels), setup);
}

template std::unique_ptr<Model> make_instance<MODEL_REAL, Kind::MODEL_KIND>(
    const TestCase&, const driver::RunOptions&, const Communicator&);

}  // namespace gnomon::atmosphere
