// Kernels on a rectilinear grid of 160 x 160 x 64 cells, between walls in z.
#include "cases.hpp"

namespace gnomon::perf {
namespace {

template <class T>
struct Tank {
  using Space = RectilinearGrid<T>;
  GridAxis side = GridAxis::periodic(0, 1, static_cast<int>(scaled(160)));
  Space space{side, side, GridAxis::bounded(0, 1, 64, Stretching::exponential(1)),
              Communicator::world()};
  Field<T, Space> c = make_field(space, [](auto p) { return p.x + 2 * p.y + 3 * p.z; });
};

template <class T>
bool add_all() {
  using In = const Tank<T>&;
  add_case<Tank<T>>("cells/laplacian", {2, 14}, [](In in) {
    return assigning(ddx(ddx(in.c)) + ddy(ddy(in.c)) + ddz(ddz(in.c)));
  });
  add_case<Tank<T>>("cells/advection", {5, 17}, [](In in) {
    const auto u = make_field(in.space.at(loc::fcc), 1);
    const auto v = make_field(in.space.at(loc::cfc), 2);
    const auto w = make_field(in.space.at(loc::ccf), 3);
    return assigning(-ddx(u * in.c) - ddy(v * in.c) - ddz(w * in.c));
  });
  return true;
}

[[maybe_unused]] const bool added = add_all<double>() && add_all<float>();

}  // namespace
}  // namespace gnomon::perf
