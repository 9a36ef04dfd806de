// Gives arithmetic and functions the wrong kind of value or space.
#include <gnomon/gnomon.hpp>

using namespace gnomon;

using Sphere = SpectralSpace<double, 4>;
using Air = ExtrudedSpace<Sphere>;

void mistakes(const Field<double, Sphere>& h, const Field<UVVector<double>, Sphere>& u,
              const Field<double, SpectralSpace<double, 3>>& coarse,
              const Field<double, Air>& rho) {
  // expect: Use dot for their inner product, or outer
  assign(h, h + 0.5 * u * u);
  // expect: A scalar does not add to a vector
  assign(u, -(u + h) / 2);
  // expect: does not take values of these types
  assign(u, sqrt(u) + u);
  // expect: does not take values of these types
  assign(h, dot(h, u));
  // expect: does not take values of these types
  assign(h, where(u > 0, h, 0));
  // expect: does not take values of these types
  assign(h, where(h < u && h > 0, h, 0));
  // expect: does not take values of these types
  assign(h, pointwise([](double x) { return x; }, u));
  // expect: different kinds of space
  assign(h, coarse * h);
  // expect: another type or precision than their destination
  assign(h, 2 * u);
  // expect: where takes a condition first
  assign(h, where(h, h, 0));
  // expect: in different frames
  assign(u, u + to_covariant(u));
  // expect: A dot product needs
  assign(h, dot(u, to_covariant(u)));
  // expect: do not give a length
  assign(h, norm(to_covariant(u)));
  // expect: cross needs two local vectors
  materialize(cross(u, to_covariant(u)));
  // expect: no such member
  assign(h, member<2>(2 * u));
  // expect: does not take values of these types
  assign(u, as_vector<basis::UV>(u, h));
  // expect: does not take values of these types
  assign(u, project<basis::UV>(h));
  // expect: have levels, and their destination has none
  assign(h, rho);
}
