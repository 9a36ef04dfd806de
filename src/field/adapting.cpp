#include <gnomon/field/detail/adapting.hpp>
#include <gnomon/field/detail/halo.hpp>

namespace gnomon::detail {
namespace {

thread_local const Adapting* current = nullptr;
// The cells that UnderStencil has counted, or -1 outside all.
thread_local int nesting = -1;

}  // namespace

Adapting::Adapting() : m_outer(current) { current = this; }

Adapting::Adapting(const Reading& reading) : Adapting() {
  m_reading = reading;
  m_nesting = nesting;
  m_is_for_launch = m_outer == nullptr || m_outer->m_is_for_launch;
}

Adapting::Adapting(int cells) : Adapting() {
  if (m_outer == nullptr) return;
  m_visitors = m_outer->m_visitors;
  m_above = m_outer->m_above;
  m_reading = m_outer->m_reading;
  m_reading.cells = cells;
  m_nesting = m_outer->m_nesting;
  m_listens = m_outer->m_listens;
  m_is_for_launch = m_outer->m_is_for_launch;
}

Adapting::Adapting(int cells, AsCoefficient) : Adapting(cells) {
  m_reading.is_guarded = m_above.is_guarded = false;
  m_above.is_coefficient = true;
}

Adapting::~Adapting() { current = m_outer; }

bool Adapting::is_under_way() { return current != nullptr; }

bool Adapting::is_for_launch() { return current != nullptr && current->m_is_for_launch; }

const Adapting* Adapting::listener() {
  return current != nullptr && current->m_listens ? current : nullptr;
}

// A guard cannot know how far out a stencil above will call the function, so it allows the whole
// halo there.
Reach Adapting::reach() const {
  Reach reach = m_above;
  reach.is_guarded = reach.is_guarded || m_reading.is_guarded;
  reach.is_unknown = reach.is_unknown || (m_reading.is_guarded && reach.is_nested);
  reach.is_nested = true;
  if (m_reading.cells == 0) return reach;
  reach.across = "kernel";
  reach.leaves_column = true;
  reach.is_unknown = reach.is_unknown || m_reading.cells == any_distance;
  for (int d = 0; d < 3; ++d) {
    reach.below[d] += std::max(m_reading.cells, 0);
    reach.above[d] += std::max(m_reading.cells, 0);
  }
  return reach;
}

bool Adapting::wants_guards() {
  return current == nullptr || (current->m_reading.is_guarded && !current->m_listens);
}

bool Adapting::is_pointwise() { return current != nullptr && current->m_reading.cells == 0; }

// Outside a kernel's arguments nothing refreshes a halo, so only a rank's own points may be read.
ReadGuard Adapting::guard(const CellBlock& own, const Reach& inner) {
  ReadGuard guard;
  if (!wants_guards()) return guard;
  const Lattice& lattice = own.lattice();
  const Reading reading = current != nullptr ? current->m_reading : Reading{};
  const int outer = current != nullptr ? current->m_nesting : -1;
  const bool is_declared = reading.cells != any_distance;
  guard.margin = is_declared ? reading.cells : lattice.halo();
  for (int d = 0; d < 3; ++d) {
    if (!lattice.varies(d)) continue;
    const int extra = int{is_shorter(lattice, reading.result, d)};
    const int below = lattice.halo() - inner.below[d], above = lattice.halo() - inner.above[d];
    const bool is_whole = !is_declared || outer >= 0;
    guard.readable.ranges[d] = {
        own.own[d].first - (is_whole ? below : std::min(below, reading.cells)),
        own.own[d].end + (is_whole ? above : std::min(above, reading.cells + extra))};
    // A declared reach is checked against the halo before the launch.
    if (!is_declared)
      guard.margin = std::min(guard.margin, std::min(below, above - extra) - std::max(outer, 0));
  }
  guard.margin = std::max(guard.margin, -1);
  return guard;
}

UnderStencil::UnderStencil(int cells) : m_before(nesting) {
  nesting = std::max(nesting, 0) + (cells == Adapting::any_distance ? Lattice::max_halo : cells);
}

UnderStencil::~UnderStencil() { nesting = m_before; }

template <class T>
void guard_input(ReadGuard& guard, const FieldPart<T>& input, const Reach& reach) {
  const Halo<T>& halo = *input.storage.halo();
  Readable& readable = guard.readable;
  const int unknown = unknown_walls(input, reach);
  const bool is_output = halo.is_output && Adapting::is_pointwise();
  if (readable.name == 0 || unknown != 0 || is_output)
    readable.name = ~reinterpret_cast<std::uintptr_t>(&halo.name);
  readable.unknown_walls |= unknown;
  for (int d = 0; d < 3; ++d) {
    IndexRange& range = readable.ranges[d];
    if ((unknown >> wall_number(d, 0) & 1) != 0)
      range.first = std::max(range.first, reach.below[d]);
    if ((unknown >> wall_number(d, 1) & 1) != 0)
      range.end = std::min(range.end, input.site.lattice()->count(d) - reach.above[d]);
  }
  if (unknown != 0) guard.margin = -1;
  readable.is_output = (readable.is_output || is_output) && guard.margin >= 0;
}

template <class T>
ReadGuard guard_of(const FieldPart<T>& field) {
  ReadGuard guard = Adapting::guard(*field.site.block);
  if (!Adapting::wants_guards()) return guard;
  Reach own;
  own.is_guarded = !Adapting::is_under_way();
  guard_input(guard, field, own);
  return guard;
}

template <class T>
const InputVisitor<T>& Adapting::visitor() const {
  const InputVisitor<T>* const visit = std::get<const InputVisitor<T>*>(m_visitors);
  if (visit == nullptr) {
    fail("kernel: an argument is in ", precision_name<T>, ", but the kernel's space is not. ",
         "Convert it with change_precision.");
  }
  return *visit;
}

template <class T>
bool note_adapted(const FieldPart<T>& field) {
  if (const Adapting* const listener = Adapting::listener()) {
    listener->visitor<T>()(field, listener->reach());
  }
  if (current == nullptr && field.storage.halo() != nullptr)
    field.storage.halo()->is_exposed = true;
  return current != nullptr;
}

template const InputVisitor<float>& Adapting::visitor() const;
template const InputVisitor<double>& Adapting::visitor() const;
template void guard_input(ReadGuard&, const FieldPart<float>&, const Reach&);
template void guard_input(ReadGuard&, const FieldPart<double>&, const Reach&);
template ReadGuard guard_of(const FieldPart<float>&);
template ReadGuard guard_of(const FieldPart<double>&);
template bool note_adapted(const FieldPart<float>&);
template bool note_adapted(const FieldPart<double>&);

}  // namespace gnomon::detail
