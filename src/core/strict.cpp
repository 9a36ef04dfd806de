// Follows Kokkos through its Tools callbacks, to know which memory a GPU would hold and when a
// kernel or a copy is running.
#include <dlfcn.h>
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <gnomon/core/error.hpp>
#include <gnomon/core/strict.hpp>
#include <map>
#include <mutex>

namespace gnomon {
namespace detail::strict {
namespace {

namespace tools = Kokkos::Tools::Experimental;
using Address = std::uintptr_t;

struct Region {
  Address end;
  std::string name;
};
using Regions = std::map<Address, Region>;

enum Access { by_activity, always_open, always_shut };

struct State {
  bool enabled = false;
  std::mutex allocating;  ///< OpenMP's threads each allocate their own scratch
  Regions device, guarded;
  std::string kernel;  ///< the one that is running, or else the last
  int running = 0;
  int access = by_activity;
  bool is_open = false;
  tools::EventSet next = {};
  struct sigaction next_on_fault = {};
};

// Never destroyed: Views may be freed after static destructors have run.
State& state() {
  static auto* const only = new State;
  return *only;
}

Address address_of(const void* pointer) { return reinterpret_cast<Address>(pointer); }

void* pointer_to(Address address) {
  return reinterpret_cast<void*>(address);  // NOLINT(performance-no-int-to-ptr)
}

Address page_of(Address address) { return address / guard_margin() * guard_margin(); }

const Region* find(const Regions& regions, const void* pointer) {
  auto after = regions.upper_bound(address_of(pointer));
  if (after == regions.begin()) return nullptr;
  --after;
  return address_of(pointer) < after->second.end ? &after->second : nullptr;
}

void protect(const Regions::value_type& region, bool open) {
  mprotect(pointer_to(region.first), region.second.end - region.first,
           open ? PROT_READ | PROT_WRITE : PROT_NONE);
}

void update_protection() {
  State& s = state();
  const bool open = s.access == by_activity ? s.running > 0 : s.access == always_open;
  if (open == s.is_open) return;
  s.is_open = open;
  for (const auto& region : s.guarded) protect(region, open);
}

// The callbacks replace those in `Slot`, and pass each event on.
template <auto Slot, int Change, class... Arguments>
void on_activity(Arguments... arguments) {
  state().running += Change;
  update_protection();
  if (state().next.*Slot != nullptr) (state().next.*Slot)(arguments...);
}

template <auto Slot>
void on_kernel(const char* name, std::uint32_t device, std::uint64_t* id) {
  state().kernel = name;
  on_activity<Slot, 1>(name, device, id);
}

void on_allocate(Kokkos::Tools::SpaceHandle space, const char* name, const void* start,
                 std::uint64_t size) {
  // Kokkos reports the address of its header, and the size of what follows that.
  constexpr Address largest_header = 256;
  if (std::strcmp(name, "gnomon::host_mirror") != 0) {
    const std::lock_guard<std::mutex> lock(state().allocating);
    state().device[address_of(start)] = {address_of(start) + largest_header + size, name};
  }
  if (state().next.allocate_data != nullptr) state().next.allocate_data(space, name, start, size);
}

void on_deallocate(Kokkos::Tools::SpaceHandle space, const char* name, const void* start,
                   std::uint64_t size) {
  State& s = state();
  const std::lock_guard<std::mutex> lock(s.allocating);
  const auto inside = s.guarded.lower_bound(address_of(start));
  if (inside != s.guarded.end() && inside->first < address_of(start) + size) {
    protect(*inside, true);
    s.guarded.erase(inside);
  }
  s.device.erase(address_of(start));
  if (s.next.deallocate_data != nullptr) s.next.deallocate_data(space, name, start, size);
}

std::string running_kernel() {
  return state().running > 0 ? "the kernel \"" + state().kernel + '"' : "host code";
}

std::string name_of(const void* data) {
  if (const Region* field = find(state().guarded, data)) return "the field \"" + field->name + '"';
  if (const Region* view = find(state().device, data)) return "the View \"" + view->name + '"';
  return data == nullptr ? "an Array" : "a View";
}

[[noreturn]] void stop(const std::string& message) {
  std::fflush(stdout);
  std::fprintf(stderr, "Gnomon strict mode: %s\n", message.c_str());
  std::abort();
}

// The fault comes from a plain load or store in the user's code, so it is safe to build a string.
void on_fault(int signal, siginfo_t* info, void*) {
  if (find(state().guarded, info->si_addr) != nullptr) {
    stop(concatenate("host code touched the memory of ", name_of(info->si_addr),
                     " after the kernel \"", state().kernel,
                     "\". On a GPU, only kernels can. Use gnomon::host_mirror and its copy_to."));
  }
  // Not ours: the instruction faults again, into the handler that was there before.
  sigaction(signal, &state().next_on_fault, nullptr);
  if (info->si_code <= 0) raise(signal);
}

bool is_on_this_stack(Address address) {
  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) return false;
  void* bottom = nullptr;
  std::size_t size = 0;
  pthread_attr_getstack(&attributes, &bottom, &size);
  pthread_attr_destroy(&attributes);
  return address - address_of(bottom) < size;
}

}  // namespace

bool enable() {
  if (state().enabled) return true;
  state().enabled = true;
  struct sigaction action = {};
  action.sa_sigaction = on_fault;
  action.sa_flags = SA_SIGINFO;
  sigaction(SIGSEGV, &action, &state().next_on_fault);
  attach();
  return true;
}

bool is_enabled() { return state().enabled; }

void attach() {
  using Set = tools::EventSet;
  Set set = tools::get_callbacks();
  // Only before any field exists: a later tool may be passing its own events on to these.
  if (!is_enabled() || !state().guarded.empty() || set.allocate_data == on_allocate) return;
  state().next = set;
  set.begin_parallel_for = on_kernel<&Set::begin_parallel_for>;
  set.begin_parallel_reduce = on_kernel<&Set::begin_parallel_reduce>;
  set.begin_parallel_scan = on_kernel<&Set::begin_parallel_scan>;
  set.end_parallel_for = on_activity<&Set::end_parallel_for, -1>;
  set.end_parallel_reduce = on_activity<&Set::end_parallel_reduce, -1>;
  set.end_parallel_scan = on_activity<&Set::end_parallel_scan, -1>;
  set.begin_deep_copy = on_activity<&Set::begin_deep_copy, 1>;
  set.end_deep_copy = on_activity<&Set::end_deep_copy, -1>;
  set.allocate_data = on_allocate;
  set.deallocate_data = on_deallocate;
  tools::set_callbacks(set);
}

std::size_t guard_margin() { return static_cast<std::size_t>(sysconf(_SC_PAGESIZE)); }

void guard(const void* data, std::size_t bytes, const std::string& name) {
  const Address start = page_of(address_of(data));
  const Address end = page_of(address_of(data) + bytes - 1) + guard_margin();
  protect(*state().guarded.insert({start, {end, name}}).first, state().is_open);
}

Override::Override(bool open) : m_before(state().access) {
  state().access = open ? always_open : always_shut;
  update_protection();
}

Override::~Override() {
  state().access = m_before;
  update_protection();
}

const char* host_region(const void* address) {
  // Small numbers are far more often counts than addresses. The address sanitizer maps its own
  // tables over the first 2^45 bytes, where any two adjacent counts would seem to point.
  static const Address lowest = Address{1}
                                << (dlsym(RTLD_DEFAULT, "__asan_init") != nullptr ? 45 : 32);
  if (address_of(address) < lowest || find(state().device, address) != nullptr) return nullptr;
  unsigned char resident = 0;
  if (mincore(pointer_to(page_of(address_of(address))), 1, &resident) != 0) return nullptr;
  return is_on_this_stack(address_of(address)) ? "on the host's stack" : "in host memory";
}

void check_captures(const std::string& kernel, const void* bytes, std::size_t size) {
  for (std::size_t offset = 0; offset + sizeof(void*) <= size; offset += alignof(void*)) {
    const void* word = nullptr;
    std::memcpy(&word, static_cast<const char*>(bytes) + offset, sizeof word);
    if (const char* const region = host_region(word)) {
      fail("Gnomon strict mode: the kernel \"", kernel,
           "\" holds a pointer or a reference to data ", region,
           ", which a GPU cannot read. Capture by value, not with [&] or through `this`, ",
           "and keep arrays in a Kokkos::View that is still alive.");
    }
  }
}

void warn_that_captures_are_unchecked() {
  static const int once = std::fputs(
      "Gnomon strict mode: checking for captured pointers needs GCC 11 or later.\n", stderr);
  static_cast<void>(once);
}

void stop_out_of_bounds(const void* data, const char* axis, Index index, Index first, Index end) {
  stop(concatenate(running_kernel(), " indexed ", name_of(data), " out of bounds: ", axis, " is ",
                   index, ", but must be ", first, " to ", end - 1, "."));
}

void stop_unwritten(const void* data) {
  stop(concatenate(running_kernel(), " read a value of ", name_of(data),
                   " that was never written, or lies in a stale halo."));
}

}  // namespace detail::strict

void declare_device_memory(const void* data, std::size_t bytes) {
  using namespace detail::strict;
  if (is_enabled()) state().device[address_of(data)] = {address_of(data) + bytes + 1, "declared"};
}

}  // namespace gnomon
