#include "departure.hpp"

#include <chrono>
#include <gnomon/core/error.hpp>
#include <gnomon/core/runtime.hpp>
#include <iostream>
#include <limits>
#include <map>
#include <thread>

#include "channel.hpp"

namespace gnomon {
namespace {

bool can_end_mpi = true;

void print_error(const std::string& message) {
  std::cout.flush();
  std::cerr << concatenate("error: ", message, '\n');
}

}  // namespace

void detail::avoid_ending_mpi() { can_end_mpi = false; }

#ifdef GNOMON_HAS_MPI

namespace detail {
namespace {

struct Departure {
  /// Null unless Gnomon started MPI.
  MPI_Comm ranks = MPI_COMM_NULL;
  bool has_arrived = false;
  MPI_Request meeting = MPI_REQUEST_NULL;
  /// The first rank that has reported an error, and the first that has not.
  int first[2] = {};
  std::string farewell;
  /// The last errors of the ranks that have left.
  std::map<int, std::string> notices;
};

// Never destroyed: it is used as the program exits.
Departure& departure() {
  static auto* const only = new Departure;
  return *only;
}

constexpr int nobody = std::numeric_limits<int>::max();

// Whether all the ranks come within `seconds`.
bool meet(bool with_error, double seconds) {
  Departure& d = departure();
  if (!d.has_arrived) {
    d.has_arrived = true;
    d.first[with_error ? 0 : 1] = Communicator::world().rank();
    d.first[with_error ? 1 : 0] = nobody;
    MPI_Iallreduce(MPI_IN_PLACE, d.first, 2, MPI_INT, MPI_MIN, d.ranks, &d.meeting);
  }
  const double start = MPI_Wtime();
  for (int done = 0; MPI_Test(&d.meeting, &done, MPI_STATUS_IGNORE), done == 0;) {
    if (MPI_Wtime() - start > seconds) return false;
    std::this_thread::sleep_for(std::chrono::microseconds(100));
  }
  return true;
}

void send_farewell() {
  Departure& d = departure();
  const Communicator world = Communicator::world();
  for (int other = 0; other < world.size(); ++other) {
    if (other == world.rank()) continue;
    MPI_Request request = MPI_REQUEST_NULL;
    MPI_Isend(d.farewell.data(), static_cast<int>(d.farewell.size()), MPI_CHAR, other, 0, d.ranks,
              &request);
    MPI_Request_free(&request);
  }
}

void receive_notices() {
  Departure& d = departure();
  MPI_Status status;
  for (int found = 0; MPI_Iprobe(MPI_ANY_SOURCE, 0, d.ranks, &found, &status), found != 0;) {
    int size = 0;
    MPI_Get_count(&status, MPI_CHAR, &size);
    std::string& text = d.notices[status.MPI_SOURCE];
    text.resize(static_cast<std::size_t>(size));
    MPI_Recv(text.data(), size, MPI_CHAR, status.MPI_SOURCE, 0, d.ranks, MPI_STATUS_IGNORE);
  }
}

int rank_within(MPI_Comm ranks, int world_rank) {
  MPI_Group all = MPI_GROUP_NULL, some = MPI_GROUP_NULL;
  MPI_Comm_group(MPI_COMM_WORLD, &all);
  MPI_Comm_group(ranks, &some);
  int rank = MPI_UNDEFINED;
  MPI_Group_translate_ranks(all, 1, &world_rank, some, &rank);
  MPI_Group_free(&all);
  MPI_Group_free(&some);
  return rank;
}

std::string with_rank(const std::string& message, int rank) {
  return concatenate(message, " (on rank ", rank, ")");
}

void end_mpi() {
  // A launcher ends the others as soon as one rank exits with an error, so all must have spoken.
  MPI_Barrier(departure().ranks);
  MPI_Comm_free(&departure().ranks);
  if (can_end_mpi) MPI_Finalize();
}

}  // namespace

void prepare_departure() { MPI_Comm_dup(MPI_COMM_WORLD, &departure().ranks); }

void depart() {
  // Short enough to be sent whether or not it is ever received.
  constexpr std::size_t longest = 1000;
  departure().farewell = last_error().substr(0, longest);
  if (!departure().farewell.empty() && !meet(false, patience_seconds)) send_farewell();
  meet(false, std::numeric_limits<double>::infinity());
  end_mpi();
}

void depart_after_failure() {
  if (!mpi_is_running()) return;
  if (!meet(false, patience_seconds)) MPI_Abort(MPI_COMM_WORLD, 1);
  end_mpi();
}

// A notice must be old, or the rank's last messages could still be on their way.
void end_if_abandoned(MPI_Comm ranks, int peer) {
  if (departure().ranks == MPI_COMM_NULL) return;
  for (const auto& [gone, message] : departure().notices) {
    const int rank = rank_within(ranks, gone);
    if (rank == MPI_UNDEFINED || (peer != MPI_ANY_SOURCE && peer != rank)) continue;
    print_error(with_rank(message, gone));
    MPI_Abort(MPI_COMM_WORLD, 1);
  }
  receive_notices();
}

}  // namespace detail

void report_error(const std::string& message) {
  const Communicator world = Communicator::world();
  if (world.size() == 1) return print_error(message);
  const detail::Departure& d = detail::departure();
  if (d.ranks == MPI_COMM_NULL || !detail::meet(true, detail::patience_seconds)) {
    print_error(detail::with_rank(message, world.rank()));
    MPI_Abort(MPI_COMM_WORLD, 1);
  }
  if (d.first[0] != world.rank()) return;
  print_error(d.first[1] == detail::nobody ? message : detail::with_rank(message, world.rank()));
}

#else

void report_error(const std::string& message) { print_error(message); }

#endif

}  // namespace gnomon
