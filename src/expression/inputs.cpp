#include <gnomon/expression/detail/inputs.hpp>
#include <gnomon/field/detail/adapting.hpp>
#include <gnomon/field/detail/halo.hpp>
#include <gnomon/space/detail/faces.hpp>

namespace gnomon::detail {

template <class T>
static void check_same_length(const char* operation, const FieldPart<T>& a, const FieldPart<T>& b) {
  if (a.items == b.items) return;
  fail(operation, ": the list \"", a.name(), "\" has ", a.items, " fields, and \"", b.name(),
       "\" has ", b.items, ". Give lists of one length; slice takes part of one.");
}

// Each visitor captures at most two pointers, so that its std::function does not allocate.

template <class T>
void Inputs<T>::for_each(const InputVisitor<T>& visit, const Reach& reach) const {
  m_expr.for_each_input(in_own_precision(visit), reach);
}

template <class T>
void Inputs<T>::check_overlap(const char* operation, const FieldPart<T>& output) const {
  for_each([&](const FieldPart<T>& input, const Reach& reach) {
    Footprint read = input.footprint(), written = output.footprint();
    // A kernel that writes one level reads all of a column before it writes there.
    const bool one_level = !output.site.has_levels() && !reach.leaves_column;
    if (one_level) read.level = written.level = -1;
    const Overlap found = overlap(read, written);
    if (input.is_list()) check_same_length(operation, output, input);
    const bool is_in_step = input.is_list() && read.start == written.start;
    if (found != Overlap::none && output.items > 1 && !is_in_step) {
      fail(operation, ": \"", input.name(), "\" is part of the list \"", output.name(),
           "\", whose fields are written in turn. Copy it first.");
    }
    if (found != Overlap::none && reach.across != nullptr && !one_level) {
      fail(operation, ": the output \"", output.name(), "\" is also read ",
           reach.leaves_column ? "at other points" : "on other levels", ", as \"", input.name(),
           "\" in ", reach.across, ". Write to another field, or copy the input first.");
    }
    if (found == Overlap::other_nodes) {
      fail(operation, ": the output \"", output.name(), "\" shares memory with other nodes of ",
           "the input \"", input.name(), "\". Copy the input first.");
    }
    if (found != Overlap::none && reach.is_guarded) input.storage.halo()->is_output = true;
  });
}

template <class T>
void Inputs<T>::check_apart(const char* operation, const char* role,
                            const FieldPart<T>& field) const {
  bool shared = false;
  for_each([&](const FieldPart<T>& input, const Reach&) {
    shared = shared || overlap(input.footprint(), field.footprint()) != Overlap::none;
  });
  if (shared) {
    fail(operation, ": ", role, " reads \"", field.name(), "\", which changes. Store it first.");
  }
}

template <class T>
void Inputs<T>::check_written(const Label& reader) const {
  // Once for them all: each change of protection stops every thread.
  const strict::Override open(true);
  for_each([&](const FieldPart<T>& input, const Reach&) { detail::check_written(reader, input); });
}

template <class T>
void Inputs<T>::add_to(Streams& streams, const ColumnGeometry<T>& geometry, Index elements,
                       const Outputs<T>& outputs) const {
  // A step's fields then all stay in the second cache.
  constexpr Index small_field = 16 << 10;
  const Index bytes = Index{geometry.ni} * geometry.nj * Index{sizeof(T)};
  if (elements < 3 || elements * bytes * geometry.cells < small_field) return;
  streams.add(geometry.metric, (geometry.nj > 1 ? 4 : 1) * bytes);
  streams.add(geometry.ground, GroundPart::count * bytes);
  for_each([&](const FieldPart<T>& input, const Reach&) { streams.add(input); });
  for (std::size_t k = 0; k < outputs.count; ++k) streams.add(outputs.fields[k]);
}

template <class T>
int Inputs<T>::items() const {
  int found = -1;
  for_each([&](const FieldPart<T>& input, const Reach&) {
    if (found < 0) found = input.items;
  });
  return found;
}

template <class T>
void Inputs<T>::prepare(const Label& reader, HaloRefresh& halos, TraceMessages& traces) const {
  Reach first;
  first.prepares = true;
  first.launch = next_serial();
  first.traces = &traces;
  for_each(
      [&](const FieldPart<T>& input, const Reach& reach) {
        if (input.storage.halo() != nullptr) want_halo(reader, input, reach);
      },
      first);
  bool roams = false;
  for_each([&](const FieldPart<T>& input, const Reach& reach) {
    if (input.storage.halo() != nullptr) halos.add(input);
    roams = roams || reach.is_guarded || reach.is_unknown;
  });
  halos.start();
  traces.start();
  // A guard lets a function read the halo from any column.
  if (roams) halos.finish();
}

template <class T>
void Inputs<T>::check_arguments(const Site& own) const {
  for_each([&](const FieldPart<T>& input, const Reach&) {
    const Site& given = input.site;
    const bool are_cells = own.block != nullptr && given.block != nullptr;
    if (are_cells ? !share_cells(own, given) : !share_grid(own, given)) {
      fail_on_spaces("kernel", "the result", own, input.name(), given);
    }
    for (int d = dir::x; d <= dir::y && are_cells; ++d) {
      if (own.lattice()->varies(d) || !given.lattice()->varies(d)) continue;
      fail("kernel: the result is reduced along ", direction_names[d], " and \"", input.name(),
           "\" is not, so its points may be on other ranks. Use integral or average.");
    }
  });
}

template <class T>
void Inputs<T>::note_adapted(bool needs_preparing) const {
  if (const Adapting* const listener = Adapting::listener()) {
    for_each(listener->visitor<T>(), listener->reach());
  }
  if (Adapting::is_under_way()) return;
  if (needs_preparing) {
    fail(
        "device_view: nothing would refresh the halos, conditions or arguments that this "
        "expression reads. Pass it to kernel, or store it with materialize.");
  }
}

// Outside a kernel's arguments it reads no field, so the grid's own numbers set its limits.
template <class T>
ReadGuard Inputs<T>::guard(const CellBlock& own) const {
  if (!Adapting::wants_guards()) return {};
  if (!Adapting::is_under_way()) {
    const Adapting whole(Adapting::Reading{Adapting::any_distance, true});
    return Adapting::guard(own);
  }
  struct Found {
    Reach widest;
    ReadGuard limits;
  } found;
  found.limits.margin = Lattice::max_halo;
  const bool is_pointwise = Adapting::is_pointwise();
  for_each([&found, &own](const FieldPart<T>& input, const Reach& reach) {
    if (input.storage.halo() == nullptr) return;
    const Lattice& lattice = *input.site.lattice();
    for (int d = 0; d < 3; ++d) {
      if (!lattice.varies(d)) continue;
      const int above = reach.above[d] + int{is_shorter(lattice, &own, d)};
      found.widest.below[d] = std::max(found.widest.below[d], reach.below[d]);
      found.widest.above[d] = std::max(found.widest.above[d], above);
    }
    guard_input(found.limits, input, reach);
  });
  ReadGuard guard = Adapting::guard(own, found.widest);
  Readable readable = found.limits.readable;
  for (int d = 0; d < 3; ++d) {
    if (!own.lattice().varies(d)) readable.ranges[d] = Readable{}.ranges[d];
    readable.ranges[d] = {std::max(readable.ranges[d].first, guard.readable.ranges[d].first),
                          std::min(readable.ranges[d].end, guard.readable.ranges[d].end)};
  }
  readable.is_output = readable.is_output && is_pointwise;
  guard.readable = readable;
  guard.margin = std::min(guard.margin, found.limits.margin);
  return guard;
}

template <class T>
void Inputs<T>::discard_unread(const FieldPart<T>& output) const {
  DeferredValues* const deferred = output.storage.deferred();
  if (deferred == nullptr || output.footprint().level >= 0 || output.footprint().node >= 0) return;
  for_each([](const FieldPart<T>& input, const Reach&) {
    input.storage.settle(input.first, input.count);
  });
  deferred->discard(output.first, output.count);
}

template <class T>
void check_outputs(const char* operation, const Inputs<T>& inputs, const FieldPart<T>* outputs,
                   std::size_t count) {
  for (const FieldPart<T>* second = outputs; second != outputs + count; ++second) {
    for (const FieldPart<T>* first = outputs; first != second; ++first) {
      if (!share_grid(first->site, second->site)) {
        fail_on_spaces(operation, first->name(), first->site, second->name(), second->site);
      }
      check_same_length(operation, *first, *second);
      if (overlap(first->footprint(), second->footprint()) != Overlap::none) {
        fail(operation, ": the outputs \"", first->name(), "\" and \"", second->name(),
             "\" share memory. Give each result its own field.");
      }
    }
    inputs.check_overlap(operation, *second);
  }
  for (std::size_t k = 0; k < count; ++k) inputs.discard_unread(outputs[k]);
}

template class Inputs<float>;
template class Inputs<double>;
template void check_outputs(const char*, const Inputs<float>&, const FieldPart<float>*,
                            std::size_t);
template void check_outputs(const char*, const Inputs<double>&, const FieldPart<double>*,
                            std::size_t);

}  // namespace gnomon::detail
