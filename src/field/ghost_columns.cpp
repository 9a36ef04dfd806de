#include "ghost_columns.hpp"

#include <cstring>
#include <gnomon/core/detail/collectives.hpp>
#include <gnomon/core/launch.hpp>

namespace gnomon::detail {

/// Each side is a list of (i, j) in the field, or else a buffer with its columns end to end.
template <class T>
struct CopyColumns {
  struct Side {
    const int* listed;
    T* buffer;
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
    if (side.listed == nullptr) return side.buffer + (column * components + component) * levels;
    return memory.column(side.listed[2 * column], side.listed[2 * column + 1], component);
  }
};

namespace {

struct Request {
  int asker, i, j;
};

// Lists of (i, j).
template <class T>
struct Plan {
  Buffer<int> own_sources, own_ghosts, sent, received;
  Exchange<T> exchange;
};

// The index of the point that an index is a copy of, or nothing past a wall.
std::optional<int> original(const Lattice& lattice, int direction, int index) {
  const int count = lattice.count(direction);
  if (!lattice.axis(direction).is_bounded()) return (index % count + count) % count;
  return index >= 0 && index < count ? std::optional(index) : std::nullopt;
}

template <class T>
Plan<T> make_plan(const CellBlock& block, int depth) {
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
  std::vector<Route> in_order;
  in_order.reserve(routes.size());
  for (const auto& route : routes) in_order.push_back(route.second);
  const char* const label = "gnomon::halo_columns";
  return {to_device(label, own_sources), to_device(label, own_ghosts), to_device(label, sent),
          to_device(label, received), Exchange<T>(comm, std::move(in_order))};
}

}  // namespace

template <class T>
void copy_ghost_columns(const CellBlock& block, const CellMemory<T>& memory, int components,
                        int depth) {
  std::shared_ptr<const void>& known = block.cells.plans[{&block, depth, sizeof(T)}];
  if (!known) known = std::make_shared<const Plan<T>>(make_plan<T>(block, depth));
  const auto& plan = *static_cast<const Plan<T>*>(known.get());

  using Side = typename CopyColumns<T>::Side;
  const int levels = block.own[2].count(), length = static_cast<int>(values_per_item(levels));
  const auto copy = [&](const Buffer<int>& columns, const Side& to, const Side& from) {
    const Index runs = static_cast<Index>(columns.size()) / 2 * components;
    launch({"halo", "columns"}, Items{runs * (levels / length)},
           CopyColumns<T>{memory, to, from, components, levels, length});
  };
  const auto in_field = [](const Buffer<int>& columns) { return Side{columns.data(), nullptr}; };
  copy(plan.sent, {nullptr, plan.exchange.outgoing(Index{components} * levels)},
       in_field(plan.sent));
  plan.exchange.start();
  copy(plan.own_ghosts, in_field(plan.own_ghosts), in_field(plan.own_sources));
  copy(plan.received, in_field(plan.received), {nullptr, const_cast<T*>(plan.exchange.finish())});
}

template void copy_ghost_columns(const CellBlock&, const CellMemory<float>&, int, int);
template void copy_ghost_columns(const CellBlock&, const CellMemory<double>&, int, int);

}  // namespace gnomon::detail
