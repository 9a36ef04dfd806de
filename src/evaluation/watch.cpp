#include <gnomon/core/launch.hpp>
#include <gnomon/evaluation/watch.hpp>

namespace gnomon::detail {

template <class T>
struct RecordSightings {
  double* records;
  Index* found;
  double count;
  const T* partials;

  GNOMON_INLINE void operator()(Index element) const {
    const T* const seen = partials + 3 * element;
    double* const record = records + 3 * element;
    if (!(seen[0] > 0) || record[0] > 0) return;
    record[0] = count;
    record[1] = static_cast<double>(seen[1]);
    record[2] = static_cast<double>(seen[2]);
    Kokkos::atomic_add(found, Index{1});
  }
};

Sightings::Sightings(Index elements)
    : m_records(allocate<Buffer<double>>("gnomon::watch", 3 * elements)),
      m_found(allocate<Buffer<Index>>("gnomon::watch", 1)) {
  clear();
}

void Sightings::clear() const {
  const std::vector<double> none(m_records.size(), -1);
  upload(none.data(), Runs<double>::contiguous(m_records.data(), static_cast<Index>(none.size())));
  zero_fill("watch", m_found.data(), 1);
}

template <class T>
void Sightings::record(Index step, const T* partials) const {
  if (step < 0) fail("Watch: steps count from 0, so there is no step ", step, ".");
  launch({"watch"}, Items{static_cast<Index>(m_records.size()) / 3},
         RecordSightings<T>{m_records.data(), m_found.data(), static_cast<double>(step + 1),
                            partials});
}

bool Sightings::any(const Communicator& comm) const {
  Index found = 0;
  download(Runs<Index>::contiguous(m_found.data(), 1), &found);
  return comm.any(found > 0);
}

template void Sightings::record(Index, const float*) const;
template void Sightings::record(Index, const double*) const;

}  // namespace gnomon::detail
