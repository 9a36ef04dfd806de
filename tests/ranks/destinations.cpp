// Notes where messages go, through MPI's profiling interface.
#include "spread.hpp"

namespace {
std::multiset<int>* destinations = nullptr;
}  // namespace

std::multiset<int> gnomon::test::destinations_of(const std::function<void()>& action) {
  std::multiset<int> sent;
  destinations = &sent;
  action();
  destinations = nullptr;
  return sent;
}

int MPI_Isend(const void* values, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm,
              MPI_Request* request) {
  if (destinations != nullptr) destinations->insert(to);
  return PMPI_Isend(values, count, type, to, tag, comm, request);
}
