// The faces of a rank's elements: what lies across each, and the memory and the messages by which
// the two sides of a face show each other their values, or traces.
#pragma once

#include <gnomon/space/detail/grid.hpp>

namespace gnomon::detail {

/// Throws unless the elements have nodes on their faces, with which they sum by parts.
void check_has_face_nodes(const char* operation, const Recipe& recipe);

/// A record for each face, in which its element leaves its traces. Those of the faces that other
/// ranks own follow the rank's own.
template <class T>
struct TraceRecords {
  /// A pack may be loaded from this far before the first record, or end as far past the last.
  static constexpr Index margin = 16;
  Buffer<T> buffer;
  /// The last kernel that they were taken for.
  Index launch = 0;

  T* data() const { return buffer.data() + margin; }
};

/// Records of `width` values, in the precision of their Faces.
struct TraceBlock {
  void* records;
  Index width;
};

/// The part of Faces that has no precision. Face f of element e has the number e * faces + f.
class FaceLinks {
 public:
  FaceLinks() = default;
  FaceLinks(const FaceLinks&) = delete;
  FaceLinks& operator=(const FaceLinks&) = delete;
  virtual ~FaceLinks() = default;

  /// For each face, twice the number of the face across it, plus 1 if that runs the other way. On
  /// the boundary it is the face itself. Zeros follow for so many more elements, to be read ahead.
  static constexpr int spare_elements = 8;
  Buffer<Index> across;
  /// The elements with a face on another rank, and the rest.
  Buffer<std::int32_t> border, interior;

  /// Starts one message to each neighbouring rank, for all the blocks.
  virtual void send(const TraceBlock* blocks, int count) const = 0;
  /// Lets MPI move the messages along.
  virtual void progress() const = 0;
  /// Waits for them, and fills the records of other ranks' faces.
  virtual void receive(const TraceBlock* blocks, int count) const = 0;
};

template <class T>
class Faces final : public FaceLinks {
 public:
  /// Those of a grid, which keeps them. Throws, naming `operation`, if its elements have no nodes
  /// on their faces, or disagree on the faces' lengths.
  static const Faces& of(const char* operation, const Grid<T>& grid);

  explicit Faces(const Recipe& recipe);

  /// Records of `width` values, which are lent to no one else while a copy of the pointer lives.
  /// They are kept for the next to ask, so that a time step allocates nothing.
  std::shared_ptr<TraceRecords<T>> lend(Index width) const;

  void send(const TraceBlock* blocks, int count) const override;
  void progress() const override;
  void receive(const TraceBlock* blocks, int count) const override;

 private:
  /// The faces that go to each neighbouring rank in turn.
  Buffer<Index> m_sent;
  Index m_own = 0, m_received = 0;
  std::optional<Exchange<T>> m_exchange;
  mutable std::vector<std::shared_ptr<TraceRecords<T>>> m_pool;
};

extern template class Faces<float>;
extern template class Faces<double>;

/// The traces that one kernel needs from other ranks. All of it is collective.
class TraceMessages {
 public:
  void add(const FaceLinks& faces, const TraceBlock& block);
  void start();
  /// Null unless messages are under way.
  const FaceLinks* waiting() const { return m_faces; }
  void finish();

 private:
  static constexpr int most = 16;
  const FaceLinks* m_faces = nullptr;
  TraceBlock m_blocks[most];
  int m_count = 0;
};

}  // namespace gnomon::detail
