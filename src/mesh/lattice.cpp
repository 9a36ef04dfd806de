#include <gnomon/core/error.hpp>

#include "elements.hpp"

namespace gnomon {

Lattice::Lattice(std::array<GridAxis, 3> axes, Index halo, const Places& places)
    : m_axes(std::move(axes)), m_halo(static_cast<int>(halo)), m_places(places) {
  if (halo < 1 || halo > max_halo) {
    fail("RectilinearGrid: the halo must be 1 to ", max_halo, " cells, not ", halo, ".");
  }
  const Index with_halo =
      (axis(0).cell_count() + 1 + 2 * halo) * (axis(1).cell_count() + 1 + 2 * halo);
  if (with_halo > detail::max_elements) {
    fail("RectilinearGrid: ", with_halo, " columns, with the halo, are more than the limit of ",
         detail::max_elements, ".");
  }
}

std::string Lattice::location() const {
  const auto name = [&](int d) { return detail::place_names[static_cast<int>(place(d))]; };
  return concatenate('(', name(0), ", ", name(1), ", ", name(2), ')');
}

std::string Lattice::description() const {
  return concatenate("rectilinear grid at ", location(), ", x: ", axis(0).description(),
                     ", y: ", axis(1).description(), ", z: ", axis(2).description(), ", halo ",
                     m_halo);
}

namespace detail {

LatticeElement::LatticeElement(const Lattice& mesh, Index index)
    : m_mesh(mesh),
      m_i(static_cast<int>(index % mesh.count(0))),
      m_j(static_cast<int>(index / mesh.count(0))) {}

XYPoint<double> LatticeElement::point(double, double) const {
  return {m_mesh.axis(0).position(m_mesh.place(0), m_i),
          m_mesh.axis(1).position(m_mesh.place(1), m_j)};
}

Metric<double, basis::UV> LatticeElement::metric(double, double) const {
  return {{{{{m_mesh.axis(0).weight(m_mesh.place(0), m_i) / 2, 0}},
            {{0, m_mesh.axis(1).weight(m_mesh.place(1), m_j) / 2}}}}};
}

double LatticeElement::area() const { return 4 * metric(0, 0).jacobian(); }

}  // namespace detail
}  // namespace gnomon
