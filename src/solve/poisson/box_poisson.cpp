#include <gnomon/field/checks.hpp>
#include <gnomon/solve/detail/box_poisson.hpp>

#include "line_solve.hpp"
#include "line_transform.hpp"

namespace gnomon::detail {
namespace {

// The largest cell over the smallest, or 1 if they differ only by the rounding of their faces.
double stretching_of(const GridAxis& axis) {
  double least = HUGE_VAL, most = 0;
  for (int n = 0; n < axis.cell_count(); ++n) {
    least = std::min(least, axis.spacing(Place::centre, n));
    most = std::max(most, axis.spacing(Place::centre, n));
  }
  const double farthest = std::max(std::abs(axis.cells().bottom()), std::abs(axis.cells().top()));
  return most - least <= 16 * math::epsilon<double>() * farthest ? 1 : most / least;
}

// Of equals, the last that has several cells: no rank splits z.
int most_stretched(const Lattice& lattice) {
  const auto merit = [&](int d) {
    return lattice.count(d) > 1 ? stretching_of(lattice.axis(d)) : 0;
  };
  int best = dir::z;
  for (const int d : {dir::y, dir::x}) {
    if (merit(d) > merit(best)) best = d;
  }
  return best;
}

}  // namespace

template <class T>
struct BoxPoisson<T>::Plan {
  explicit Plan(const CellBlock& block)
      : direction(most_stretched(block.lattice())),
        lines(block, direction,
              [&, modes = eigenvalues(block.lattice())](GridIndex<int> p) {
                return modes[0].data()[p.i] + modes[1].data()[p.j] + modes[2].data()[p.k];
              }),
        room(LineSolve<T>::buffers * lines.size()) {
    for (int d = 0; d < 3; ++d) {
      if (d == direction || block.lattice().count(d) == 1) continue;
      room = std::max(room, LineTransform<T>::buffers * transforms.emplace_back(block, d).size());
      is_exact = is_exact && stretching_of(block.lattice().axis(d)) == 1;
    }
  }

  // A line starts at the index 0 of its own direction, whose eigenvalue is 0.
  static std::array<std::vector<double>, 3> eigenvalues(const Lattice& lattice) {
    std::array<std::vector<double>, 3> all;
    for (int d = 0; d < 3; ++d) {
      for (int mode = 0; mode < lattice.count(d); ++mode)
        all[static_cast<std::size_t>(d)].push_back(
            LineTransform<T>::eigenvalue(lattice.axis(d), mode));
    }
    return all;
  }

  int direction;
  LineSolve<T> lines;
  Index room;
  std::vector<LineTransform<T>> transforms = {};
  bool is_exact = true;
};

template <class T>
BoxPoisson<T>::BoxPoisson(const CellBlock& centres)
    : m_plan(centres.cells.plan<Plan>(&centres, {},
                                      [&] { return std::make_shared<Plan>(centres); })) {}

template <class T>
int BoxPoisson<T>::direction() const {
  return m_plan->direction;
}

template <class T>
bool BoxPoisson<T>::is_exact() const {
  return m_plan->is_exact;
}

template <class T>
void BoxPoisson<T>::solve(const FieldPart<T>& field) const {
  const CellBlock& block = *field.site.block;
  const CellMemory<T> memory = cell_memory(block, field.runs());
  T* const room =
      schedule() == Schedule::gpu ? block.device_workspace<T>(m_plan->room).data() : nullptr;
  const std::vector<LineTransform<T>>& transforms = m_plan->transforms;
  for (const LineTransform<T>& one : transforms) one.apply(memory, false, room);
  m_plan->lines.apply(memory, room);
  for (auto one = transforms.rbegin(); one != transforms.rend(); ++one)
    one->apply(memory, true, room);
  after_write({"poisson"}, field);
}

template class BoxPoisson<float>;
template class BoxPoisson<double>;

}  // namespace gnomon::detail
