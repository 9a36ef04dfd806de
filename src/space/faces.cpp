#include <algorithm>
#include <gnomon/core/error.hpp>
#include <gnomon/core/launch.hpp>
#include <gnomon/space/detail/faces.hpp>
#include <set>

namespace gnomon::detail {

// Copies a record for each of some faces: of those that are `listed`, or else of all in turn.
template <class T>
struct CopyRecords {
  const Index* listed;
  const T* from;
  Index from_stride;
  T* to;
  Index to_stride;
  int width = 0, per_item = 0;

  GNOMON_INLINE void operator()(Index item) const {
    const auto [k, part] = divide(item, width / per_item);
    const T* const source = from + (listed == nullptr ? k : listed[k]) * from_stride;
    for (int n = part * per_item; n < (part + 1) * per_item; ++n) to[k * to_stride + n] = source[n];
  }
};

namespace {

template <class T>
void copy_records(const char* name, Index faces, Index width, CopyRecords<T> copy) {
  copy.width = static_cast<int>(width);
  copy.per_item = static_cast<int>(values_per_item(width));
  launch({name}, Items{faces * (width / copy.per_item)}, copy);
}

Index total_width(const TraceBlock* blocks, int count) {
  Index width = 0;
  for (int k = 0; k < count; ++k) width += blocks[k].width;
  return width;
}

}  // namespace

void check_has_face_nodes(const char* operation, const Recipe& recipe) {
  if (recipe.quadrature.kind() == Quadrature::Kind::gauss_lobatto) return;
  fail(operation, " needs Gauss-Lobatto nodes, and this space is the ", recipe.description(),
       ". Move the values with interpolate.");
}

template <class T>
const Faces<T>& Faces<T>::of(const char* operation, const Grid<T>& grid) {
  std::shared_ptr<const FaceLinks>& kept = grid.connectivity.faces;
  if (!kept) {
    const Recipe& recipe = grid.recipe;
    check_has_face_nodes(operation, recipe);
    if (recipe.correction == AreaCorrection::bubble && recipe.ni() == 2) {
      fail(operation, ": with 2 nodes, the bubble correction gives the two sides of a face ",
           "different lengths, so nothing would be conserved. Use more nodes, or no correction.");
    }
    kept = std::make_shared<const Faces>(recipe);
  }
  return static_cast<const Faces&>(*kept);
}

// Both ends of a route sort the faces by the mesh's numbers, so they need not tell each other the
// order.
template <class T>
Faces<T>::Faces(const Recipe& recipe) {
  const Partition part = recipe.part();
  const Index faces = 2 * Index{dimension(recipe.mesh)};
  const Index own = part.count() * faces, first = part.first() * faces;
  std::vector<Index> links(static_cast<std::size_t>(own));
  launch_on_host({"faces"}, part.count(), [&](Index element) {
    const auto around = neighbours(recipe.mesh, part.first() + element);
    for (Index face = element * faces; face < (element + 1) * faces; ++face) {
      const std::optional<Neighbour>& next = around[static_cast<std::size_t>(face % faces)];
      links[static_cast<std::size_t>(face)] =
          next ? 2 * (next->element * faces + next->face) + Index{next->reversed}
               : 2 * (first + face);
    }
  });

  std::map<int, std::vector<Index>> outgoing;
  std::map<Index, Index> arriving;
  std::set<std::int32_t> on_border;
  for (Index face = 0; face < own; ++face) {
    const Index other = links[static_cast<std::size_t>(face)] / 2;
    if (part.owns(other / faces)) continue;
    outgoing[part.owner(other / faces)].push_back(face);
    arriving[other] = 0;
    on_border.insert(static_cast<std::int32_t>(face / faces));
  }
  for (auto& [face, number] : arriving) number = own + m_received++;
  for (Index& link : links) {
    link = part.owns(link / 2 / faces) ? link - 2 * first : 2 * arriving.at(link / 2) + link % 2;
  }
  std::vector<Index> sent;
  std::vector<Route> routes;
  for (const auto& [rank, its] : outgoing) {
    routes.push_back({rank, static_cast<Index>(its.size()), static_cast<Index>(its.size())});
    sent.insert(sent.end(), its.begin(), its.end());
  }
  std::vector<std::int32_t> rest;
  for (std::int32_t element = 0; element < part.count(); ++element) {
    if (on_border.count(element) == 0) rest.push_back(element);
  }

  m_own = own;
  links.resize(static_cast<std::size_t>(own + spare_elements * faces));
  across = to_device("gnomon::faces_across", links);
  border = to_device("gnomon::face_border", std::vector(on_border.begin(), on_border.end()));
  interior = to_device("gnomon::face_interior", rest);
  m_sent = to_device("gnomon::sent_faces", sent);
  m_exchange.emplace(recipe.comm, routes);
}

template <class T>
std::shared_ptr<TraceRecords<T>> Faces<T>::lend(Index width) const {
  const Index size = (m_own + m_received) * width + 2 * TraceRecords<T>::margin;
  const auto size_of = [](const auto* records) {
    return static_cast<Index>((*records)->buffer.size());
  };
  // The smallest that is large enough; or failing that, any that is free, to be replaced.
  std::shared_ptr<TraceRecords<T>>* best = nullptr;
  for (auto& records : m_pool) {
    if (records.use_count() > 1) continue;
    if (best == nullptr || size_of(best) < size ||
        (size_of(&records) >= size && size_of(&records) < size_of(best)))
      best = &records;
  }
  if (best == nullptr) best = &m_pool.emplace_back(std::make_shared<TraceRecords<T>>());
  if (size_of(best) < size) {
    (*best)->buffer = {};
    (*best)->buffer = allocate<Buffer<T>>("gnomon::traces", size);
  }
  return *best;
}

template <class T>
void Faces<T>::send(const TraceBlock* blocks, int count) const {
  const Index width = total_width(blocks, count);
  T* place = m_exchange->outgoing(width);
  for (const TraceBlock* block = blocks; block != blocks + count; place += block++->width) {
    const T* const records = static_cast<T*>(block->records);
    copy_records<T>("traces_pack", static_cast<Index>(m_sent.size()), block->width,
                    {m_sent.data(), records, block->width, place, width});
  }
  m_exchange->start();
}

template <class T>
void Faces<T>::progress() const {
  m_exchange->has_arrived();
}

template <class T>
void Faces<T>::receive(const TraceBlock* blocks, int count) const {
  const Index width = total_width(blocks, count);
  const T* place = m_exchange->finish();
  for (const TraceBlock* block = blocks; block != blocks + count; place += block++->width) {
    T* const records = static_cast<T*>(block->records) + m_own * block->width;
    copy_records<T>("traces_unpack", m_received, block->width,
                    {nullptr, place, width, records, block->width});
  }
}

template class Faces<float>;
template class Faces<double>;

void TraceMessages::add(const FaceLinks& faces, const TraceBlock& block) {
  if (faces.border.size() == 0 || block.width == 0) return;
  if (m_count == most || (m_count > 0 && m_faces != &faces)) {
    start();
    finish();
  }
  m_faces = &faces;
  m_blocks[m_count++] = block;
}

void TraceMessages::start() {
  if (m_count > 0) m_faces->send(m_blocks, m_count);
}

void TraceMessages::finish() {
  if (m_count > 0) m_faces->receive(m_blocks, m_count);
  m_faces = nullptr;
  m_count = 0;
}

}  // namespace gnomon::detail
