#include "ghost_columns.hpp"

#include <cstring>
#include <gnomon/core/detail/collectives.hpp>
#include <gnomon/core/launch.hpp>
#include <list>
#include <set>

namespace gnomon::detail {

/// Each side is a list of (i, j) in the field, or else a buffer and the columns' places in it.
template <class T>
struct CopyColumns {
  struct Side {
    const int* listed;
    T* buffer = nullptr;
    const Index* places = nullptr;
  };
  CellMemory<T> memory;
  Side to, from;
  int components, levels, length;

  GNOMON_INLINE void operator()(Index item) const {
    const auto [run, piece] = divide(item, levels / length);
    const auto [column, component] = divide(run, components);
    T* const target = start(to, column, component) + piece * length;
    const T* const source = start(from, column, component) + piece * length;
    for (int k = 0; k < length; ++k) target[k] = source[k];
  }

  GNOMON_INLINE T* start(const Side& side, Index column, int component) const {
    if (side.listed == nullptr) return side.buffer + side.places[column] + component * levels;
    return memory.column(side.listed[2 * column], side.listed[2 * column + 1], component);
  }
};

namespace {

struct Request {
  int asker, i, j;
};

// Lists of (i, j). Those of messages are in the order of the routes, which count columns.
struct GhostColumns {
  Buffer<int> own_sources, own_ghosts, sent, received;
  std::map<int, Route> routes;
};

// The index of the point that an index is a copy of, or nothing past a wall.
std::optional<int> original(const Lattice& lattice, int direction, int index) {
  const int count = lattice.count(direction);
  if (!lattice.axis(direction).is_bounded()) return (index % count + count) % count;
  return index >= 0 && index < count ? std::optional(index) : std::nullopt;
}

GhostColumns find_ghost_columns(const CellBlock& block, int depth) {
  const Communicator& comm = block.cells.comm;
  const IndexRange across = block.own[0].widened(std::min(depth, block.halo(dir::x))),
                   rows = block.own[1].widened(std::min(depth, block.halo(dir::y)));
  std::vector<int> own_sources, own_ghosts, sent, received;
  std::map<int, std::vector<std::array<int, 4>>> wanted;
  for (int j = rows.first; j < rows.end && block.elements > 0; ++j) {
    for (int i = across.first; i < across.end; ++i) {
      if (block.own[0].holds(i) && block.own[1].holds(j)) continue;
      const auto from_i = original(block.lattice(), dir::x, i),
                 from_j = original(block.lattice(), dir::y, j);
      if (!from_i || !from_j) continue;
      const int owner = block.owner(*from_i, *from_j);
      if (owner == comm.rank()) {
        own_sources.insert(own_sources.end(), {*from_i, *from_j});
        own_ghosts.insert(own_ghosts.end(), {i, j});
      } else {
        wanted[owner].push_back({*from_i, *from_j, i, j});
      }
    }
  }

  std::map<int, Route> routes;
  std::vector<int> counts(static_cast<std::size_t>(comm.size()));
  std::vector<char> requests;
  for (const auto& [owner, columns] : wanted) {
    counts[static_cast<std::size_t>(owner)] = static_cast<int>(columns.size());
    routes[owner] = {owner, 0, static_cast<Index>(columns.size())};
    for (const auto& column : columns) {
      const Request request{comm.rank(), column[0], column[1]};
      const auto* const bytes = reinterpret_cast<const char*>(&request);
      requests.insert(requests.end(), bytes, bytes + sizeof request);
      received.insert(received.end(), {column[2], column[3]});
    }
  }
  requests = deliver(comm, std::move(requests), sizeof(Request), counts);
  for (std::size_t at = 0; at < requests.size(); at += sizeof(Request)) {
    Request request{};
    std::memcpy(&request, &requests[at], sizeof request);
    ++routes.try_emplace(request.asker, Route{request.asker, 0, 0}).first->second.sent;
    sent.insert(sent.end(), {request.i, request.j});
  }
  const char* const label = "gnomon::halo_columns";
  return {to_device(label, own_sources), to_device(label, own_ghosts), to_device(label, sent),
          to_device(label, received), std::move(routes)};
}

const GhostColumns& ghost_columns(const CellBlock& block, int depth) {
  return *block.cells.plan<GhostColumns>(&block, {depth}, [&] {
    return std::make_shared<GhostColumns>(find_ghost_columns(block, depth));
  });
}

template <class T>
void copy_columns(const Ghosted<T>& field, const Buffer<int>& columns,
                  const typename CopyColumns<T>::Side& to,
                  const typename CopyColumns<T>::Side& from) {
  const int levels = field.block->own[2].count(),
            length = static_cast<int>(values_per_item(levels));
  const Index runs = static_cast<Index>(columns.size()) / 2 * field.components;
  launch({"halo", "columns"}, Items{runs * (levels / length)},
         CopyColumns<T>{field.memory, to, from, field.components, levels, length});
}

// Grids that were built from equal arguments have blocks of their own.
template <class T>
const CellBlock& block_on(const Cells& cells, const Ghosted<T>& field) {
  return cells.block(field.block->lattice().places());
}

}  // namespace

template <class T>
void copy_own_ghost_columns(const Ghosted<T>& field) {
  const GhostColumns& columns = ghost_columns(*field.block, field.depth);
  copy_columns(field, columns.own_ghosts, {columns.own_ghosts.data()},
               {columns.own_sources.data()});
}

template <class T>
const GhostMessages<T>& GhostMessages<T>::of(const Ghosted<T>* fields, int count) {
  using Known = std::list<GhostMessages>;
  Known& known = *fields->block->cells.template plan<Known>(nullptr, {}, std::make_shared<Known>);
  for (const GhostMessages& one : known) {
    if (one.suit(fields, count)) return one;
  }
  return known.emplace_back(fields, count);
}

template <class T>
bool GhostMessages<T>::suit(const Ghosted<T>* fields, int count) const {
  return std::equal(m_parts.begin(), m_parts.end(), fields, fields + count,
                    [](const Part& part, const Ghosted<T>& field) {
                      return part.block == &block_on(part.block->cells, field) &&
                             part.components == field.components && part.depth == field.depth;
                    });
}

template <class T>
GhostMessages<T>::GhostMessages(const Ghosted<T>* fields, int count) {
  const Cells& cells = fields->block->cells;
  std::set<int> neighbours;
  for (const Ghosted<T>* field = fields; field != fields + count; ++field) {
    m_parts.push_back({&block_on(cells, *field), field->components, field->depth});
    for (const auto& route : ghost_columns(*m_parts.back().block, field->depth).routes)
      neighbours.insert(route.first);
  }
  std::vector<std::vector<Index>> sent(m_parts.size()), received(m_parts.size());
  std::vector<Route> routes;
  Index out = 0, in = 0;
  for (const int rank : neighbours) {
    const Index first_out = out, first_in = in;
    for (std::size_t k = 0; k < m_parts.size(); ++k) {
      const Part& part = m_parts[k];
      const std::map<int, Route>& own = ghost_columns(*part.block, part.depth).routes;
      if (own.count(rank) == 0) continue;
      const Index size = Index{part.components} * part.block->own[dir::z].count();
      for (Index n = 0; n < own.at(rank).sent; ++n, out += size) sent[k].push_back(out);
      for (Index n = 0; n < own.at(rank).received; ++n, in += size) received[k].push_back(in);
    }
    routes.push_back({rank, out - first_out, in - first_in});
  }
  for (std::size_t k = 0; k < m_parts.size(); ++k) {
    m_parts[k].sent = to_device("gnomon::halo_places", sent[k]);
    m_parts[k].received = to_device("gnomon::halo_places", received[k]);
  }
  m_exchange.emplace(cells.comm, std::move(routes));
}

template <class T>
void GhostMessages<T>::send(const Ghosted<T>* fields) const {
  T* const buffer = m_exchange->outgoing(1);
  for (const Part& part : m_parts) {
    const Buffer<int>& columns = ghost_columns(*part.block, part.depth).sent;
    copy_columns(*fields++, columns, {nullptr, buffer, part.sent.data()}, {columns.data()});
  }
  m_exchange->start();
}

template <class T>
void GhostMessages<T>::receive(const Ghosted<T>* fields) const {
  T* const buffer = const_cast<T*>(m_exchange->finish());
  for (const Part& part : m_parts) {
    const Buffer<int>& columns = ghost_columns(*part.block, part.depth).received;
    copy_columns(*fields++, columns, {columns.data()}, {nullptr, buffer, part.received.data()});
  }
}

template void copy_own_ghost_columns(const Ghosted<float>&);
template void copy_own_ghost_columns(const Ghosted<double>&);
template class GhostMessages<float>;
template class GhostMessages<double>;

}  // namespace gnomon::detail
