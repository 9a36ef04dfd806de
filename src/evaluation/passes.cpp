#include <algorithm>
#include <gnomon/core/launch.hpp>
#include <gnomon/evaluation/detail/passes.hpp>

namespace gnomon::detail {
namespace {

// MPI moves a long message only during its own calls, so a CPU pauses for it, if there is work
// enough on so many levels of elements to be worth the launches.
int slices_for(Index element_levels, const Patches& patches) {
  return static_cast<int>(
      std::clamp<Index>(element_levels / (256 * std::max<Index>(patches.count, 1)), 1, 8));
}

}  // namespace

KernelLevels levels_of(const Site& site) {
  return {site.level_count(), site.has_levels() && site.staggering == Staggering::faces};
}

template <class T>
KernelLevels levels_of(const FieldPart<T>* outputs, std::size_t count) {
  KernelLevels all = levels_of(outputs[0].site);
  for (std::size_t k = 1; k < count; ++k) {
    const KernelLevels own = levels_of(outputs[k].site);
    all = {std::max(all.count, own.count), all.on_faces && own.on_faces};
  }
  if (outputs[0].is_list()) all.items = outputs[0].items;
  return all;
}

template KernelLevels levels_of(const FieldPart<float>*, std::size_t);
template KernelLevels levels_of(const FieldPart<double>*, std::size_t);

Passes::Passes(const Elements& grid, const Connectivity& shared, int levels, Schedule schedule,
               const Messages& messages)
    : m_elements{grid.elements}, m_after_border(messages.after_border) {
  if (const FaceLinks* const faces = messages.traces.waiting()) {
    const Selection interior{static_cast<Index>(faces->interior.size()), faces->interior.data(),
                             false},
        border{static_cast<Index>(faces->border.size()), faces->border.data()};
    // A DSS needs the border first, and a kernel on one column has other elements.
    if (m_after_border == nullptr && interior.count + border.count == grid.elements) {
      m_traces = &messages.traces;
      m_elements = interior;
      m_rest = border;
      if (schedule == Schedule::cpu)
        m_elements.slices = slices_for(interior.count * levels, grid.patches);
      return;
    }
    messages.traces.finish();
  }
  if (m_after_border == nullptr) return;
  m_elements = shared.border.first();
  m_rest = shared.border.second();
  if (schedule == Schedule::cpu) m_rest.slices = slices_for(m_rest.count * levels, grid.patches);
}

Passes::Passes(const CellBlock& columns, int levels, Schedule schedule, const Messages& messages)
    : m_elements{columns.elements} {
  if (messages.halos.waiting_depth() > 0)
    *this = Passes(CellTiles::of(columns, 1, 1), levels, schedule, messages);
}

Passes::Passes(const CellTiles& tiles, int levels, Schedule schedule, const Messages& messages)
    : m_elements{tiles.elements} {
  if (messages.halos.waiting_depth() == 0) return;
  m_halos = &messages.halos;
  std::tie(m_elements, m_rest) = tiles.interior_and_border(m_halos->waiting_depth());
  // A spectral element, for which the slices are reckoned, has 16 columns.
  if (schedule == Schedule::cpu)
    m_elements.slices = slices_for(m_elements.count * tiles.ni * levels / 16, tiles.patches);
}

bool Passes::next() {
  const bool ends_its_elements = m_elements.slice + 1 == m_elements.slices;
  if (m_elements.is_last && ends_its_elements) return false;
  if (m_traces != nullptr) {
    ends_its_elements ? m_traces->finish() : m_traces->waiting()->progress();
  } else if (m_halos == nullptr) {
    (*m_after_border)();
  } else {
    ends_its_elements ? m_halos->finish() : m_halos->progress();
  }
  if (ends_its_elements) {
    m_elements = m_rest;
  } else {
    ++m_elements.slice;
  }
  return true;
}

}  // namespace gnomon::detail
