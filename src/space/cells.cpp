#include <cmath>
#include <gnomon/core/runtime.hpp>
#include <gnomon/space/detail/cells.hpp>

namespace gnomon::detail {
namespace {

// The count of ranks along x that gives the busiest rank the fewest columns, its halo included.
int ranks_along_x(const Lattice& lattice, int ranks) {
  const auto side = [&](int direction, int parts) {
    const Index longest = (lattice.count(direction) + parts - 1) / parts;
    return longest + (parts > 1 ? lattice.halo() : 0);
  };
  int best = 1;
  for (int along = 2; along <= ranks; ++along) {
    if (ranks % along != 0) continue;
    if (side(0, along) * side(1, ranks / along) < side(0, best) * side(1, ranks / best))
      best = along;
  }
  return best;
}

// The last rank along a direction always has a cell, and has the face on the wall too.
IndexRange own_range(const Cells& cells, const Lattice& lattice, int direction) {
  if (lattice.place(direction) == Place::reduced) return {0, 1};
  const Partition& part = cells.part(direction);
  const auto first = static_cast<int>(part.first());
  return {first, part.rank + 1 == part.ranks ? lattice.count(direction)
                                             : first + static_cast<int>(part.count())};
}

Levels levels_of(const Lattice& lattice) {
  const Levels& cells = lattice.axis(dir::z).cells();
  return lattice.place(dir::z) == Place::reduced ? Levels(cells.bottom(), cells.top(), 1) : cells;
}

bool has_first_copy(const Cells& cells, const Lattice& lattice, int direction) {
  return lattice.place(direction) != Place::reduced || cells.part(direction).rank == 0;
}

double entry(const Lattice& lattice, int direction, AxisRow row, Place place, int index) {
  const GridAxis& axis = lattice.axis(direction);
  switch (row) {
    case AxisRow::position: return axis.position(place, index);
    case AxisRow::spacing: return axis.spacing(place, index);
    case AxisRow::inverse_spacing: return 1 / axis.spacing(place, index);
    case AxisRow::weight: return axis.weight(place, index);
    case AxisRow::index: return index;
    case AxisRow::room:
      return !axis.is_bounded()
                 ? Levels::max_cells
                 : std::min(index + int{place == Place::centre}, axis.cell_count() - index);
    default: break;
  }
  const int sides = int{lattice.varies(0)} + int{lattice.varies(1)} + int{lattice.varies(2)};
  return axis.is_flat() ? 1 : std::pow(axis.spacing(place, index), 1.0 / sides);
}

}  // namespace

CellBlock::CellBlock(const Cells& whole, const Lattice& at_location)
    : Elements(Index{own_range(whole, at_location, 0).count()} *
                   own_range(whole, at_location, 1).count(),
               1, 1),
      cells(whole),
      recipe{at_location, Quadrature::gauss(1), AreaCorrection::none, whole.comm},
      vertical{levels_of(at_location)},
      staggering(at_location.varies(dir::z) && at_location.place(dir::z) == Place::face
                     ? Staggering::faces
                     : Staggering::centres),
      own{own_range(whole, at_location, 0), own_range(whole, at_location, 1),
          own_range(whole, at_location, 2)},
      is_primary(has_first_copy(whole, at_location, 0) && has_first_copy(whole, at_location, 1)) {}

Index CellBlock::mesh_element(Index element) const {
  return (own[1].first + element / own[0].count()) * lattice().count(0) + own[0].first +
         element % own[0].count();
}

int CellBlock::owner(int i, int j) const {
  const auto along = [&](int direction, Index index) {
    const Partition& part = cells.part(direction);
    if (lattice().place(direction) == Place::reduced) return part.rank;
    return part.owner(std::min(index, part.elements - 1));
  };
  return along(1, j) * cells.part(0).ranks + along(0, i);
}

Tree CellBlock::tree(const char* precision) const {
  const Lattice& mesh = lattice();
  Tree tree{concatenate("RectilinearGrid, ", precision, " on ", backend())};
  if (cells.comm.size() > 1) {
    tree.text += concatenate(", over ", cells.part(0).ranks, " x ", cells.part(1).ranks, " ranks");
  }
  for (int d = 0; d < 3; ++d) {
    tree.branches.push_back({concatenate(direction_names[d], ": ", mesh.axis(d).description())});
  }
  tree.branches.push_back(
      {concatenate("location: ", mesh.location(), ", ", mesh.count(0), " x ", mesh.count(1), " x ",
                   mesh.count(2), " points, halo ", mesh.halo())});
  return tree;
}

Cells::Cells(Lattice centres, Communicator ranks)
    : lattice(std::move(centres)), comm(std::move(ranks)) {
  const int along = ranks_along_x(lattice, comm.size());
  m_parts[0] = {lattice.count(0), along, comm.rank() % along};
  m_parts[1] = {lattice.count(1), comm.size() / along, comm.rank() / along};
  m_parts[2] = {lattice.count(2), 1, 0};
  const std::string own = lattice.description();
  if (comm.any(comm.broadcast(own) != own)) {
    fail("RectilinearGrid: the ranks gave different axes. Give each of them the whole grid's.");
  }
}

Cells::~Cells() = default;

const CellBlock& Cells::block(const Lattice::Places& places) const {
  auto& known = m_blocks[9 * static_cast<int>(places[2]) + 3 * static_cast<int>(places[1]) +
                         static_cast<int>(places[0])];
  if (!known) known = std::make_unique<const CellBlock>(*this, lattice.at(places));
  return *known;
}

template <class T>
AxisTable<T> Cells::table(int direction) const {
  const int lead = lattice.halo() + 1, pitch = lattice.count(direction) + 1 + 2 * lead;
  Buffer<T>& known = std::get<Buffer<T>>(m_tables[direction]);
  if (known.size() == 0) {
    std::vector<T> values;
    for (int row = 0; row < 3 * static_cast<int>(AxisRow::count); ++row) {
      for (int index = -lead; index < pitch - lead; ++index) {
        values.push_back(static_cast<T>(entry(lattice, direction, static_cast<AxisRow>(row / 3),
                                              static_cast<Place>(row % 3), index)));
      }
    }
    known = to_device("gnomon::axis", values);
  }
  return {known.data() + lead, pitch, lead};
}

template AxisTable<float> Cells::table(int) const;
template AxisTable<double> Cells::table(int) const;

}  // namespace gnomon::detail
