// Gives horizontal operators the wrong kind of value or space.
#include <gnomon/gnomon.hpp>

using namespace gnomon;

using Sphere = SpectralSpace<double, 4>;
using Air = ExtrudedSpace<Sphere>;

void mistakes(const Field<double, Sphere>& h, const Field<UVVector<double>, Sphere>& u,
              const Field<double, Air>& rho,
              const Field<double, SpectralSpace<double, 4, Rectangle>>& flat,
              const Field<double, RectilinearGrid<double>>& cells,
              const Field<double, SpectralSpace<double, 1, NoMesh>>& points) {
  // expect: div takes vectors
  assign(h, h - 2 * weak_div(h));
  // expect: div takes vectors
  sum(materialize(div(h * h)));
  // expect: div takes vectors
  assign_dss(tie(h, u), -weak_div(h + 1), grad(h));
  // expect: div takes vectors
  assign(flat, weak_div(flat, side("west", SetFlux(1))));
  // expect: curl takes vectors
  assign(u, u + cross(u, curl(h)));
  // expect: curl takes vectors
  assign(u, weak_curl(weak_curl(outer(u, u))));
  // expect: axes of this vector turn
  assign(u, div(grad(u)));
  // expect: axes of this tensor's second index turn
  assign(u, weak_div(outer(u, u)));
  // expect: grad takes scalars or vectors
  assign(u, weak_grad(outer(u, u)));
  // expect: grad takes scalars or vectors
  assign(u, laplacian(2 * outer(u, u)));
  // expect: split_div takes a vector first
  assign(h, split_div(h, u));
  // expect: split_div carries a scalar
  assign(u, split_div(u, u));
  // expect: all levels or none
  assign(h, laplacian(level(rho, 0)));
  // expect: On a RectilinearGrid, use ddx
  assign(cells, weak_div(weak_grad(cells)));
  // expect: NoMesh is a set of columns
  assign(points, laplacian(points));
  // expect: both extruded
  assign(h, interpolate(rho, h.space()));
  // expect: the same mesh
  assign(h, restrict_to(flat, h.space()));
  // expect: needs vectors or tensors
  assign(u, to_local(h));
  // expect: on a RectilinearGrid
  assign(h, ddx(h) + h);
}
