#include <gnomon/core/runtime.hpp>
#include <gnomon/evaluation/detail/tile_sweep.hpp>

namespace gnomon::detail {
namespace {

int even_share(int count, int most) {
  const int parts = std::max(1, (count + most - 1) / most);
  return std::max(1, (count + parts - 1) / parts);
}

}  // namespace

// The larger a tile, the fewer values round it are computed twice. A CPU's is to stay in its second
// cache. The bits of a result depend on the levels of a tile, which no count of ranks changes.
TileLayout lay_out_tiles(const StagePlan& plan, const CellBlock& block, int levels, bool folds,
                         Schedule schedule, int value_bytes) {
  const bool is_cpu = schedule == Schedule::cpu;
  const Lattice& lattice = block.lattice();
  const int alignment = is_cpu && lattice.varies(dir::z) ? 64 / value_bytes : 1;
  const auto aligned = [&](int count) { return (count + alignment - 1) / alignment * alignment; };
  const Index budget =
      is_cpu ? 384 << 10
             : static_cast<Index>(std::min(shared_memory_bytes, device_shared_memory_bytes()));

  TileLayout layout{};
  int* const sizes = layout.sizes;
  sizes[dir::z] = folds ? levels : aligned(even_share(levels, is_cpu ? 1024 : GpuSizes::chunk + 1));
  layout.leads[dir::x] = plan.margin(dir::x);
  layout.leads[dir::y] = plan.margin(dir::y);
  layout.leads[dir::z] = aligned(plan.margin(dir::z));
  layout.pitch =
      layout.leads[dir::z] + aligned(std::min(sizes[dir::z], levels) + plan.margin(dir::z));
  const int column = layout.pitch * plan.slabs();
  const auto side = [&](int d) { return sizes[d] + 2 * layout.leads[d]; };
  const auto is_too_large = [&] {
    const Index columns = Index{sizes[dir::x]} * sizes[dir::y];
    return Index{side(dir::x)} * side(dir::y) * column * value_bytes > budget ||
           (is_cpu
                ? columns > 16 && concurrency() > 1 && 4 * concurrency() * columns > block.elements
                : columns * sizes[dir::z] > 8 * GpuSizes::tile_team);
  };
  for (const int d : {dir::x, dir::y}) sizes[d] = std::clamp(block.own[d].count(), 1, 256);
  while (sizes[dir::x] * sizes[dir::y] > 1 && is_too_large()) {
    // A CPU reads ahead along x, where columns are adjacent.
    int& longer = sizes[sizes[dir::x] > (is_cpu ? 4 : 1) * sizes[dir::y] ? dir::x : dir::y];
    longer -= std::max(1, longer / 8);
  }
  for (const int d : {dir::x, dir::y}) sizes[d] = even_share(block.own[d].count(), sizes[d]);

  layout.k_stride = int{lattice.varies(dir::z)};
  layout.i_stride = lattice.varies(dir::x) ? column : 0;
  layout.j_stride = lattice.varies(dir::y) ? column * side(dir::x) : 0;
  layout.values = column * side(dir::x) * side(dir::y);
  return layout;
}

}  // namespace gnomon::detail
