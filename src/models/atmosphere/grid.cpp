#include "grid.hpp"

#include <cmath>

#include "models/driver/stability.hpp"
#include "thick_levels.hpp"

namespace gnomon::atmosphere {
namespace {

template <class T>
Surface<T> surface_of(const Setup& setup, const Communicator& comm) {
  const Index count = setup.options.panel_size;
  const auto on = [&](const auto& mesh) {
    return space_cast<Surface<T>>(SpectralSpace<T, dynamic, std::decay_t<decltype(mesh)>>(
        mesh, Quadrature::gauss_lobatto(setup.options.poly_nodes), comm));
  };
  const auto across = [](double length, Index elements) {
    return Interval::periodic(-length / 2, length / 2, elements);
  };
  switch (setup.domain) {
    case Domain::sphere: return on(CubedSphere(setup.radius, count));
    case Domain::box:
      return on(Rectangle(across(setup.width, count),
                          across(setup.breadth, size_of(setup).elements_along_y)));
    case Domain::slice: return on(across(setup.width, count));
    default: return space_cast<Surface<T>>(point_space<T>(1, comm));
  }
}

// The ground is worked out in double, whatever the model's precision.
struct Ground {
  Field<double, Surface<double>> height;
  Field<UVVector<double>, Surface<double>> slope;
  double inverse_spacing = 0;
};

template <class Mesh>
void differentiate(Ground& ground) {
  using Space = SpectralSpace<double, dynamic, Mesh>;
  const auto height = space_cast<Space>(ground.height);
  dss(height);
  assign_dss(space_cast<Space>(ground.slope), UVVector<double>{} + grad(height));
  ground.inverse_spacing = max(pointwise(driver::InverseSpacing{}, metric(height.space())));
}

Ground ground_of(const Setup& setup, const Surface<double>& surface) {
  const auto height = [&](const Position& p) { return setup.ground ? setup.ground(p) : 0; };
  Ground ground{scalars_from(surface, height, "ground"),
                zeros<Field<UVVector<double>, Surface<double>>>(surface, "slope")};
  if (setup.domain == Domain::slice) {
    differentiate<Interval>(ground);
  } else if (setup.domain != Domain::column) {
    differentiate<AnySurface>(ground);
  }
  return ground;
}

}  // namespace

GridSize size_of(const Setup& setup) {
  const driver::RunOptions& options = setup.options;
  const auto along_x = static_cast<double>(options.panel_size),
             nodes = static_cast<double>(options.poly_nodes);
  double columns = 1, element = 0, along_y = 1;
  if (setup.domain == Domain::sphere) {
    columns = 6 * math::square(along_x * nodes);
    element = std::sqrt(4 * math::pi / 6) * setup.radius / along_x;
  } else if (setup.domain != Domain::column) {
    columns = along_x * nodes;
    element = setup.width / along_x;
  }
  if (setup.domain == Domain::box) {
    along_y = std::round(std::clamp(setup.breadth / setup.width * along_x, 1.0, 1e15));
    columns *= along_y * nodes;
    element = std::min(element, setup.breadth / along_y);
  }
  const double resolution = element / (nodes - 1);
  return {static_cast<Index>(along_y), columns * options.levels, resolution,
          setup.hyperdiffusion_speed * std::pow(resolution, 3)};
}

template <class T>
Grid<T> make_grid(const Setup& setup, const Communicator& comm) {
  const Surface<T> surface = surface_of<T>(setup, comm);
  const Ground ground = [&] {
    if constexpr (std::is_same_v<T, double>) {
      return ground_of(setup, surface);
    } else {
      return ground_of(setup, surface_of<double>(setup, comm));
    }
  }();
  const Levels levels = levels_of(setup.options, setup.lowest_cell);
  const Columns<T> space = setup.ground ? Columns<T>(surface, levels, linear_terrain(ground.height))
                                        : Columns<T>(surface, levels);
  const auto depth = materialize(levels.top() - ground.height);
  const auto quotient = [&](const auto& x, const Field<double, Surface<double>>& by,
                            const char* name) {
    return change_precision(materialize(x / by, name), surface);
  };
  const auto flat_depth = make_field(depth.space(), levels.top());
  const auto coriolis = [&](const Position& p) {
    const double latitude = setup.domain == Domain::sphere ? p.y : setup.latitude;
    return 2 * setup.rotation_rate * std::sin(math::radians(latitude));
  };
  return {space,
          bool{setup.ground},
          ground.inverse_spacing,
          quotient(ground.slope, depth, "tilt"),
          quotient(ground.height, depth, "lift"),
          quotient(depth, flat_depth, "stretch"),
          quotient(flat_depth, depth, "inverse stretch"),
          scalars_from(surface, coriolis, "coriolis")};
}

template Grid<float> make_grid(const Setup&, const Communicator&);
template Grid<double> make_grid(const Setup&, const Communicator&);

}  // namespace gnomon::atmosphere
