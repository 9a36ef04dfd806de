#include <gnomon/evaluation/schedule.hpp>
#include <gnomon/operators/detail/pencils.hpp>

namespace gnomon::detail {

/// The message to each rank is its lanes side by side, at each of this rank's points along the
/// lines. An item is `width` lanes at one point.
template <class T, bool Packs>
struct CopyPieces {
  LineSet<T> pieces;
  T* messages;
  Partition share;
  Divisor items_in_row;
  int width;

  GNOMON_INLINE void operator()(Index item) const {
    const auto [point, number] = divide(item, items_in_row);
    const Index first = Index{number} * width;
    const int owner = share.owner(first / group_lanes<T>);
    const Index lowest = share.first_of(owner) * group_lanes<T>,
                count = share.first_of(owner + 1) * group_lanes<T> - lowest;
    T* const message = messages + lowest * pieces.length + point * count + (first - lowest);
    T *const front = pieces.start(first), *const back = pieces.start(first + width - 1);
    const bool are_adjacent = pieces.line_stride == 1 && front != nullptr &&
                              back == front + (width - 1) && pieces.lines_in_row >= width;
    for (int lane = 0; lane < width; ++lane) {
      T* const line = are_adjacent ? front + lane : pieces.start(first + lane);
      if constexpr (Packs) {
        message[lane] = line != nullptr ? line[point * pieces.stride] : T(0);
      } else if (line != nullptr) {
        line[point * pieces.stride] = message[lane];
      }
    }
  }
};

namespace {

template <bool Packs, class T>
void copy_pieces(const LineSet<T>& pieces, T* messages, const Partition& share) {
  const int width = schedule() == Schedule::cpu ? group_lanes<T> : 1;
  const auto items = static_cast<int>(pieces.lanes / width);
  launch({"transpose", Packs ? "pack" : "unpack"}, Items{Index{items} * pieces.length},
         CopyPieces<T, Packs>{pieces, messages, share, items, width});
}

}  // namespace

// No rank splits z, so along it the lanes of a pair are the same on all. Columns have no such
// partner, and so take a lane of padding.
template <class T>
Pencils<T>::Pencils(const CellBlock& block, int direction, bool in_pairs)
    : m_block(block),
      m_along(direction),
      m_inner(direction == dir::z ? dir::x : dir::z),
      m_outer(direction == dir::y ? dir::x : dir::y),
      m_lanes_in_row(block.own[m_inner].count()),
      m_gap(int{in_pairs && direction == dir::z}) {
  constexpr int group = group_lanes<T>;
  const int unit = direction != dir::z && m_lanes_in_row >= group ? group : (in_pairs ? 2 : 1);
  m_lanes_in_row = std::max(1, ((m_lanes_in_row << m_gap) + unit - 1) / unit * unit);
  const Partition& ranks = block.cells.part(direction);
  const Index rows = block.own[m_inner].count() > 0 ? block.own[m_outer].count() : 0;
  m_share = {(rows * m_lanes_in_row + group - 1) / group, ranks.ranks, ranks.rank};
  if (ranks.ranks == 1) return;

  std::vector<Route> there, back;
  for (int other = 0; other < ranks.ranks; ++other) {
    const Index end =
        other + 1 == ranks.ranks ? block.lattice().count(direction) : ranks.first_of(other + 1);
    const Index sent = (m_share.first_of(other + 1) - m_share.first_of(other)) * group *
                       block.own[direction].count(),
                received = lanes() * (end - ranks.first_of(other));
    const int rank =
        block.cells.comm.rank() +
        (other - ranks.rank) * (direction == dir::x ? 1 : block.cells.part(dir::x).ranks);
    there.push_back({rank, sent, received});
    back.push_back({rank, received, sent});
  }
  m_there.emplace(block.cells.comm, std::move(there));
  m_back.emplace(block.cells.comm, std::move(back));
}

template <class T>
std::optional<GridIndex<int>> Pencils<T>::origin(Index lane) const {
  const auto [row, place] = divide(m_share.first() * group_lanes<T> + lane, m_lanes_in_row);
  int index[3] = {};
  index[m_inner] = m_block.own[m_inner].first + (place >> m_gap);
  index[m_outer] = m_block.own[m_outer].first + static_cast<int>(row);
  if ((place & m_gap) != 0 || !m_block.own[m_inner].holds(index[m_inner]) ||
      !m_block.own[m_outer].holds(index[m_outer]))
    return std::nullopt;
  return GridIndex<int>{index[0], index[1], index[2]};
}

template <class T>
LineSet<T> Pencils<T>::pieces(const CellMemory<T>& memory) const {
  const Index strides[] = {memory.i_stride, memory.j_stride, memory.k_stride};
  return {memory.data,
          strides[m_along],
          m_share.elements * group_lanes<T>,
          m_block.own[m_along].count(),
          m_lanes_in_row,
          m_block.own[m_outer].count(),
          m_block.own[m_inner].count(),
          m_gap,
          strides[m_inner],
          strides[m_outer]};
}

// The messages arrive in the ranks' order, which is that of the points along the lines.
template <class T>
LineSet<T> Pencils<T>::gather(const CellMemory<T>& from) const {
  copy_pieces<true>(pieces(from), m_there->outgoing(1), m_share);
  m_there->start();
  return LineSet<T>::side_by_side(const_cast<T*>(m_there->finish()),
                                  m_block.lattice().count(m_along), lanes());
}

template <class T>
void Pencils<T>::scatter(const CellMemory<T>& to) const {
  m_back->start();
  copy_pieces<false>(pieces(to), const_cast<T*>(m_back->finish()), m_share);
}

template class Pencils<float>;
template class Pencils<double>;

}  // namespace gnomon::detail
