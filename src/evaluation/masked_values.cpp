#include <gnomon/core/launch.hpp>
#include <gnomon/evaluation/detail/masked_values.hpp>

namespace gnomon::detail {
namespace {

template <class T>
struct CopyMasked {
  Runs<T> from, to;
  const std::uint8_t* active;
  int nodes;

  GNOMON_INLINE void operator()(Index column) const {
    if (active[column] != 0) return;
    const Index element = column / nodes;
    for (Index run = column % nodes; run < from.columns; run += nodes) {
      for (Index k = 0; k < from.levels; ++k) to.run(element, run)[k] = from.run(element, run)[k];
    }
  }
};

template <class T>
void copy_masked(const FieldPart<T>* fields, std::size_t count, bool is_back) {
  const Mask* keeper = nullptr;
  Index size = 0;
  for (std::size_t k = 0; k < count; ++k) {
    if (!fields[k].site.is_masked()) continue;
    keeper = fields[k].site.mask;
    size += fields[k].runs().size();
  }
  if (size == 0) return;
  if (static_cast<Index>(keeper->saved.size()) < size)
    keeper->saved = allocate<Buffer<double>>("gnomon::masked_values", size);
  T* next = reinterpret_cast<T*>(keeper->saved.data());
  for (std::size_t k = 0; k < count; ++k) {
    const Site& site = fields[k].site;
    if (!site.is_masked()) continue;
    const Runs<T> own = fields[k].runs(), saved = own.without_gaps(next);
    const int nodes = site.horizontal->nodes();
    launch({"masked_values"}, Items{own.elements * nodes},
           CopyMasked<T>{is_back ? saved : own, is_back ? own : saved, site.mask->on_device.data(),
                         nodes});
    next += own.size();
  }
}

}  // namespace

template <class T>
void save_masked(const FieldPart<T>* fields, std::size_t count) {
  copy_masked(fields, count, false);
}

template <class T>
void restore_masked(const FieldPart<T>* fields, std::size_t count) {
  copy_masked(fields, count, true);
}

template void save_masked(const FieldPart<float>*, std::size_t);
template void save_masked(const FieldPart<double>*, std::size_t);
template void restore_masked(const FieldPart<float>*, std::size_t);
template void restore_masked(const FieldPart<double>*, std::size_t);

}  // namespace gnomon::detail
