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
using Links = std::vector<std::array<Link, 4>>;

Links link_elements(const AnyMesh& mesh) {
  Links links(static_cast<std::size_t>(element_count(mesh)));
  launch_on_host({"neighbours"}, element_count(mesh), [&](Index element) {
    const auto around = neighbours(mesh, element);
    for (std::size_t face = 0; face < 4; ++face) {
      const Neighbour next = around[face].value_or(Neighbour{-1, 0, false});
      links[static_cast<std::size_t>(element)][face] = {static_cast<std::int32_t>(next.element),
                                                        static_cast<std::int8_t>(next.face),
                                                        next.reversed};
    }
  });
  return links;
}

const Link& link_at(const Links& links, std::int32_t element, int face) {
  return links[static_cast<std::size_t>(element)][static_cast<std::size_t>(face)];
}

// Bit 0 of a corner's number is set at xi = 1, and bit 1 at eta = 1.
using Corner = std::pair<std::int32_t, int>;

// All the corners at the same vertex as `start`, in rising order.
void gather_corners(const Links& links, Corner start, std::vector<Corner>& corners) {
  corners.assign(1, start);
  for (std::size_t known = 0; known < corners.size(); ++known) {
    const auto [element, corner] = corners[known];
    for (const int axis : {0, 1}) {
      const Link& link = link_at(links, element, 2 * axis + (corner >> axis & 1));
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
  SharedEdge edge = {{link.element, element}, {}, {}};
  const auto set_side = [&](int side, int its_face, bool reversed) {
    const int along = its_face < 2 ? nq : 1, across = its_face < 2 ? 1 : nq;
    edge.first[side] = static_cast<std::int16_t>(its_face % 2 * (nq - 1) * across +
                                                 (reversed ? nq - 2 : 1) * along);
    edge.step[side] = static_cast<std::int16_t>(reversed ? -along : along);
  };
  set_side(0, link.face, link.reversed);
  set_side(1, face, false);
  return edge;
}

// Lists each edge and vertex once, under the last element that touches it.
class Collector {
 public:
  Collector(const Recipe& recipe, const Links& links) : m_recipe(recipe), m_links(links) {}

  void add_element(std::int32_t element, Index patch_start, SharedNodes& within) {
    const int nq = m_recipe.ni(), faces = 2 * dimension(m_recipe.mesh);
    for (int face = 0; face < faces; ++face) {
      const Link& link = link_at(m_links, element, face);
      if (faces == 4 && nq > 2 && link.element >= 0 &&
          Corner{link.element, link.face} < Corner{element, face}) {
        (link.element >= patch_start ? within : between)
            .edges.push_back(edge_of(element, face, link, nq));
      }
    }
    // An element has as many corners as faces.
    for (int corner = 0; corner < faces; ++corner) {
      gather_corners(m_links, {element, corner}, m_corners);
      if (m_corners.size() > 1 && m_corners.back() == Corner{element, corner}) {
        (m_corners.front().first >= patch_start ? within : between)
            .vertices.push_back(vertex_of(m_corners, nq));
      }
    }
  }

  SharedNodes between;

 private:
  const Recipe& m_recipe;
  const Links& m_links;
  std::vector<Corner> m_corners;
};

}  // namespace

SharedNodes find_shared_nodes(const Recipe& recipe, const Patches& patches) {
  const Links links = link_elements(recipe.mesh);
  SharedNodes shared;
  for (const auto& faces : links) {
    unsigned bits = 0;
    for (std::size_t face = 0; face < 4; ++face) bits |= faces[face].element < 0 ? 1U << face : 0;
    shared.boundary_faces.push_back(static_cast<std::uint8_t>(bits));
  }

  const bool has_shared_nodes = recipe.quadrature.kind() == Quadrature::Kind::gauss_lobatto;
  const auto mark_block = [&] {
    shared.starts.push_back(
        {static_cast<Index>(shared.edges.size()), static_cast<Index>(shared.vertices.size())});
  };
  shared.edges.reserve(2 * links.size());
  shared.vertices.reserve(links.size() + 2);
  Collector collector(recipe, links);
  for (Index patch = 0; patch < patches.count; ++patch) {
    const Index start = patches.first_block(patch) * Patches::block_size;
    const Index end =
        std::min(patches.elements, patches.first_block(patch + 1) * Patches::block_size);
    for (Index element = start; element < end; ++element) {
      if (element % Patches::block_size == 0) mark_block();
      if (has_shared_nodes)
        collector.add_element(static_cast<std::int32_t>(element), start, shared);
    }
  }
  mark_block();

  const SharedNodes& between = collector.between;
  shared.edges.insert(shared.edges.end(), between.edges.begin(), between.edges.end());
  shared.vertices.insert(shared.vertices.end(), between.vertices.begin(), between.vertices.end());
  return shared;
}

}  // namespace gnomon::detail
