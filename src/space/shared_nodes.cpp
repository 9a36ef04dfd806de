#include "shared_nodes.hpp"

#include <algorithm>
#include <gnomon/core/launch.hpp>

namespace gnomon::detail {
namespace {

// A Neighbour, small enough to keep for every face. The element is -1 at a boundary.
struct Link {
  std::int32_t element;
  std::int8_t face;
  bool reversed;
};
using Faces = std::array<Link, 4>;

Faces links_of(const AnyMesh& mesh, Index element) {
  const auto around = neighbours(mesh, element);
  Faces faces{};
  for (std::size_t face = 0; face < 4; ++face) {
    const Neighbour next = around[face].value_or(Neighbour{-1, 0, false});
    faces[face] = {static_cast<std::int32_t>(next.element), static_cast<std::int8_t>(next.face),
                   next.reversed};
  }
  return faces;
}

// By the mesh's numbers. Those of the halo are found when they are asked for.
class Links {
 public:
  Links(const AnyMesh& mesh, const Partition& part)
      : m_mesh(mesh), m_first(part.first()), m_own(static_cast<std::size_t>(part.count())) {
    launch_on_host({"neighbours"}, part.count(), [&](Index element) {
      m_own[static_cast<std::size_t>(element)] = links_of(mesh, m_first + element);
    });
  }

  Link at(std::int32_t element, int face) const {
    const auto own = static_cast<std::size_t>(element - m_first),
               k = static_cast<std::size_t>(face);
    if (own < m_own.size()) return m_own[own][k];
    const auto [found, is_new] = m_halo.try_emplace(element);
    if (is_new) found->second = links_of(m_mesh, element);
    return found->second[k];
  }

 private:
  const AnyMesh& m_mesh;
  Index m_first;
  std::vector<Faces> m_own;
  mutable std::map<std::int32_t, Faces> m_halo;
};

// Bit 0 of a corner's number is set at xi = 1, and bit 1 at eta = 1.
using Corner = std::pair<std::int32_t, int>;

// All the corners at the same vertex as `start`, in rising order.
void gather_corners(const Links& links, Corner start, std::vector<Corner>& corners) {
  corners.assign(1, start);
  for (std::size_t known = 0; known < corners.size(); ++known) {
    const auto [element, corner] = corners[known];
    for (const int axis : {0, 1}) {
      const Link link = links.at(element, 2 * axis + (corner >> axis & 1));
      if (link.element < 0) continue;
      const int along = (corner >> (1 - axis) & 1) ^ (link.reversed ? 1 : 0);
      const int next_axis = link.face / 2;
      const Corner next = {link.element, (link.face % 2) << next_axis | along << (1 - next_axis)};
      if (std::find(corners.begin(), corners.end(), next) == corners.end()) corners.push_back(next);
    }
  }
  std::sort(corners.begin(), corners.end());
}

SharedVertex vertex_of(const std::vector<Corner>& corners, int nq) {
  SharedVertex vertex = {{-1, -1, -1, -1}, {}};
  for (std::size_t k = 0; k < corners.size(); ++k) {
    const auto [element, corner] = corners[k];
    vertex.element[k] = element;
    vertex.node[k] = static_cast<std::int16_t>((nq - 1) * (corner % 2 + corner / 2 * nq));
  }
  return vertex;
}

SharedEdge edge_of(std::int32_t element, int face, const Link& link, int nq) {
  SharedEdge edge = {};
  const auto set_side = [&](int side, std::int32_t its_element, int its_face, bool reversed) {
    const int along = its_face < 2 ? nq : 1, across = its_face < 2 ? 1 : nq;
    edge.element[side] = its_element;
    edge.first[side] = static_cast<std::int16_t>(its_face % 2 * (nq - 1) * across +
                                                 (reversed ? nq - 2 : 1) * along);
    edge.step[side] = static_cast<std::int16_t>(reversed ? -along : along);
  };
  const int own_side = link.element > element ? 0 : 1;
  set_side(1 - own_side, link.element, link.face, link.reversed);
  set_side(own_side, element, face, false);
  return edge;
}

// Lists each edge and vertex once, under the last of the rank's elements that touches it.
class Collector {
 public:
  Collector(const Recipe& recipe, const Partition& part, const Links& links)
      : m_nq(recipe.ni()),
        m_faces(2 * dimension(recipe.mesh)),
        m_first(static_cast<std::int32_t>(part.first())),
        m_end(static_cast<std::int32_t>(part.first() + part.count())),
        m_links(links) {}

  void add_element(Index own_number, Index patch_start, SharedNodes& within) {
    const auto element = static_cast<std::int32_t>(m_first + own_number);
    const auto list_for = [&](std::int32_t lowest) -> SharedNodes& {
      return lowest - m_first >= patch_start ? within : between;
    };
    for (int face = 0; face < 4 && m_faces == 4 && m_nq > 2; ++face) {
      const Link link = m_links.at(element, face);
      if (link.element < 0) continue;
      const SharedEdge edge = edge_of(element, face, link, m_nq);
      if (!owns(link.element)) {
        for (int k = 0; k < m_nq - 2; ++k) border.push_back(point_on(edge, k));
      } else if (Corner{link.element, link.face} < Corner{element, face}) {
        list_for(link.element).edges.push_back(renumbered(edge));
      }
    }
    // An element has as many corners as faces.
    for (int corner = 0; corner < m_faces; ++corner) {
      gather_corners(m_links, {element, corner}, m_corners);
      const auto last_own = std::find_if(m_corners.rbegin(), m_corners.rend(),
                                         [&](const Corner& other) { return owns(other.first); });
      if (m_corners.size() == 1 || *last_own != Corner{element, corner}) continue;
      const SharedVertex vertex = vertex_of(m_corners, m_nq);
      if (owns(m_corners.front().first) && owns(m_corners.back().first)) {
        list_for(m_corners.front().first).vertices.push_back(renumbered(vertex));
      } else {
        border.push_back(vertex);
      }
    }
  }

  SharedNodes between;
  /// The points that other ranks share, by the mesh's numbers.
  std::vector<SharedVertex> border;

 private:
  bool owns(std::int32_t element) const { return element >= m_first && element < m_end; }

  template <class Shared>
  Shared renumbered(Shared shared) const {
    for (std::int32_t& element : shared.element) element -= element < 0 ? 0 : m_first;
    return shared;
  }

  int m_nq, m_faces;
  std::int32_t m_first, m_end;
  const Links& m_links;
  std::vector<Corner> m_corners;
};

}  // namespace

SharedVertex point_on(const SharedEdge& edge, int k) {
  const auto node = [&](int side) {
    return static_cast<std::int16_t>(edge.first[side] + k * edge.step[side]);
  };
  return {{edge.element[0], edge.element[1], -1, -1}, {node(0), node(1), 0, 0}};
}

SharedNodes find_shared_nodes(const Recipe& recipe, const Partition& part, const Patches& patches) {
  const Links links(recipe.mesh, part);
  SharedNodes shared;
  for (Index element = part.first(), end = element + part.count(); element < end; ++element) {
    unsigned bits = 0;
    for (int face = 0; face < 4; ++face) {
      bits |= links.at(static_cast<std::int32_t>(element), face).element < 0 ? 1U << face : 0;
    }
    shared.boundary_faces.push_back(static_cast<std::uint8_t>(bits));
  }

  const auto mark_block = [&] {
    // A CPU adds contiguous edges in another way, and would mispredict a mixture.
    std::partition(shared.edges.begin() + (shared.starts.empty() ? 0 : shared.starts.back().edges),
                   shared.edges.end(), [](const SharedEdge& edge) { return edge.is_contiguous(); });
    shared.starts.push_back(
        {static_cast<Index>(shared.edges.size()), static_cast<Index>(shared.vertices.size())});
  };
  shared.edges.reserve(2 * shared.boundary_faces.size());
  shared.vertices.reserve(shared.boundary_faces.size() + 2);
  Collector collector(recipe, part, links);
  for (Index patch = 0; patch < patches.count; ++patch) {
    const Index start = patches.first_block(patch) * Patches::block_size;
    const Index end =
        std::min(patches.elements, patches.first_block(patch + 1) * Patches::block_size);
    for (Index element = start; element < end; ++element) {
      if (element % Patches::block_size == 0) mark_block();
      if (recipe.shares_nodes()) collector.add_element(element, start, shared);
    }
  }
  mark_block();

  const SharedNodes& between = collector.between;
  shared.edges.insert(shared.edges.end(), between.edges.begin(), between.edges.end());
  shared.vertices.insert(shared.vertices.end(), between.vertices.begin(), between.vertices.end());
  shared.border = plan_border(part, std::move(collector.border));
  return shared;
}

}  // namespace gnomon::detail
