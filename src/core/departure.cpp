#include "departure.hpp"

#include <chrono>
#include <gnomon/core/error.hpp>
#include <gnomon/core/runtime.hpp>
#include <iostream>
#include <limits>
#include <map>
#include <set>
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

constexpr int question = 0, answer = 1;

// That a rank has left, with its last error or none.
struct Notice {
  std::string error;
  double heard_at;
};

struct Departure {
  /// Null unless Gnomon started MPI.
  MPI_Comm ranks = MPI_COMM_NULL;
  bool has_arrived = false;
  MPI_Request meeting = MPI_REQUEST_NULL;
  /// The first rank that has reported an error, and the first that has not.
  int first[2] = {};
  std::string farewell;
  /// By their ranks in the world: those that this one has asked, and those that have answered.
  std::set<int> asked;
  std::map<int, Notice> notices;
};

// Never destroyed: it is used as the program exits.
Departure& departure() {
  static auto* const only = new Departure;
  return *only;
}

constexpr int nobody = std::numeric_limits<int>::max();

// Each is short enough to be sent whether or not it is ever received.
void post(const std::string& text, int to, int tag) {
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Isend(text.data(), static_cast<int>(text.size()), MPI_CHAR, to, tag, departure().ranks,
            &request);
  MPI_Request_free(&request);
}

template <class Take>
void collect(int tag, const Take& take) {
  MPI_Comm ranks = departure().ranks;
  MPI_Status status;
  for (int found = 0; MPI_Iprobe(MPI_ANY_SOURCE, tag, ranks, &found, &status), found != 0;) {
    int size = 0;
    MPI_Get_count(&status, MPI_CHAR, &size);
    std::string text(static_cast<std::size_t>(size), ' ');
    MPI_Recv(text.data(), size, MPI_CHAR, status.MPI_SOURCE, tag, ranks, MPI_STATUS_IGNORE);
    take(status.MPI_SOURCE, text);
  }
}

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
    collect(question, [&](int from, const std::string&) { post(d.farewell, from, answer); });
    std::this_thread::sleep_for(std::chrono::microseconds(100));
  }
  return true;
}

int world_rank_of(MPI_Comm ranks, int rank) {
  MPI_Group all = MPI_GROUP_NULL, some = MPI_GROUP_NULL;
  MPI_Comm_group(MPI_COMM_WORLD, &all);
  MPI_Comm_group(ranks, &some);
  int found = MPI_UNDEFINED;
  MPI_Group_translate_ranks(some, 1, &rank, all, &found);
  MPI_Group_free(&all);
  MPI_Group_free(&some);
  return found;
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
  constexpr std::size_t longest = 1000;
  departure().farewell = last_error().substr(0, longest);
  meet(false, std::numeric_limits<double>::infinity());
  end_mpi();
}

void depart_after_failure() {
  if (!mpi_is_running()) return;
  if (!meet(false, patience_seconds)) MPI_Abort(MPI_COMM_WORLD, 1);
  end_mpi();
}

// In a collective each rank watches the next, so that none gets a question from all the others.
void end_if_abandoned(MPI_Comm ranks, int peer) {
  Departure& d = departure();
  if (d.ranks == MPI_COMM_NULL) return;
  if (peer == MPI_ANY_SOURCE) {
    int size = 0;
    MPI_Comm_rank(ranks, &peer);
    MPI_Comm_size(ranks, &size);
    peer = (peer + 1) % size;
  }
  const int watched = world_rank_of(ranks, peer);
  if (watched == MPI_UNDEFINED) return;
  static const std::string nothing;
  if (d.asked.insert(watched).second) post(nothing, watched, question);
  collect(answer, [&](int from, const std::string& error) {
    d.notices[from] = {error, MPI_Wtime()};
  });
  const auto gone = d.notices.find(watched);
  if (gone == d.notices.end()) return;
  // It may have done its part first, and its messages be still on their way.
  const auto& [error, heard_at] = gone->second;
  if (MPI_Wtime() - heard_at < patience_seconds * (error.empty() ? 4 : 0.5)) return;
  print_error(with_rank(error.empty() ? "One rank left the program while others waited for it. "
                                        "Make every collective call on all of them."
                                      : error,
                        watched));
  MPI_Abort(MPI_COMM_WORLD, 1);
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
