// How a sweep is divided: its levels, and the elements of each launch.
#pragma once

#include <functional>
#include <gnomon/evaluation/schedule.hpp>
#include <gnomon/field/detail/halo.hpp>
#include <gnomon/space/detail/cell_tiles.hpp>
#include <gnomon/space/detail/faces.hpp>

namespace gnomon::detail {

/// The levels of a kernel. If its outputs differ in staggering, it has as many as the faces, but
/// counts as on centres, whose top end comes first.
struct KernelLevels {
  int count = 1;
  bool on_faces = false;
  /// The length of the FieldLists that the kernel writes, or 1.
  int items = 1;
};

KernelLevels levels_of(const Site& site);
template <class T>
KernelLevels levels_of(const FieldPart<T>* outputs, std::size_t count);

/// The launches of a sweep. There is one for all elements, unless messages can travel meanwhile.
class Passes {
 public:
  /// What travels. With an `after_border`, the elements that touch other ranks go first, and it is
  /// called before each part of the rest. While `halos` or `traces` wait, those that do not read
  /// them go first.
  struct Messages {
    const std::function<void()>* after_border;
    HaloRefresh& halos;
    TraceMessages& traces;
  };

  /// `levels` is 0 for a kernel that cannot take a slice of its elements.
  template <class T>
  Passes(const Grid<T>& grid, int levels, Schedule schedule, const Messages& messages)
      : Passes(grid, grid.connectivity, levels, schedule, messages) {}
  Passes(const CellBlock& columns, int levels, Schedule schedule, const Messages& messages);
  Passes(const CellTiles& tiles, int levels, Schedule schedule, const Messages& messages);

  const Selection& elements() const { return m_elements; }
  /// Moves on, unless every element has been done.
  bool next();

 private:
  Passes(const Elements& grid, const Connectivity& shared, int levels, Schedule schedule,
         const Messages& messages);

  Selection m_elements, m_rest = {0};
  const std::function<void()>* m_after_border = nullptr;
  HaloRefresh* m_halos = nullptr;
  TraceMessages* m_traces = nullptr;
};

}  // namespace gnomon::detail
