// What keeps a user's function to the points of a rectilinear grid whose values are up to date.
#pragma once

#include <gnomon/core/launch.hpp>
#include <gnomon/space/detail/cells.hpp>

namespace gnomon::detail {

/// The indices at which a field or an expression may be read, and what an error says of it.
struct Readable {
  static constexpr int far = 1 << 30;
  /// A direction along which nothing varies takes any index.
  IndexRange ranges[3] = {{-far, far}, {-far, far}, {-far, far}};
  /// The address of a field's name, or 0. It is inverted, since no kernel may hold a host's
  /// address.
  std::uintptr_t name = 0;
  /// A bit for each wall whose condition is not known, at `2 * direction + end`.
  int unknown_walls = 0;
  /// Whether the kernel writes it too.
  bool is_output = false;
};

/// Keeps the first index that a guard refuses for `check_stray_reads`, since a kernel cannot throw.
/// It aborts if nothing is watching.
[[gnu::cold]] void note_stray_read(int i, int j, int k, int lanes, Readable readable);
/// Says, before a launch, that `check_stray_reads` will follow it.
void watch_stray_reads();
/// Collective, after a launch: throws on every rank if any noted a stray read.
void check_stray_reads(const Label& kernel, const Communicator& comm);

/// An index is accepted if it is in range, or within `radius` of `centre`. Where a stencil's
/// offsets and the radius are constants, the compiler settles that, and leaves no check.
struct ReadGuard {
  Readable readable;
  /// How far from each of the kernel's points all may be read. It is -1 if not even that point may.
  int margin = -1;
  GridIndex<int> centre = {};
  int radius = -1;

  /// For something at the location `L`.
  template <class L, class K>
  GNOMON_INLINE bool allows(GridIndex<K> p) const {
    const int k = first_level(p.k);
    const bool is_allowed = (is_reduced<L, dir::x> || holds(dir::x, p.i, centre.i, 1)) &&
                            (is_reduced<L, dir::y> || holds(dir::y, p.j, centre.j, 1)) &&
                            (is_reduced<L, dir::z> || holds(dir::z, k, centre.k, lanes_of<K>));
    if (!is_allowed) {
#if GNOMON_DETAIL_GPU_COMPILER
      Kokkos::abort(
          "Gnomon: a kernel indexed a field past its reach, its halo, or a wall whose condition is "
          "not known. A build for a CPU says which.");
#else
      note_stray_read(p.i, p.j, k, lanes_of<K>, readable);
#endif
    }
    return is_allowed;
  }

 private:
  GNOMON_INLINE bool holds(int direction, int index, int middle, int lanes) const {
    const IndexRange range = readable.ranges[direction];
    return (index >= range.first && index <= range.end - lanes) ||
           (index - middle <= radius && middle - index <= radius);
  }
};

}  // namespace gnomon::detail
