#include <algorithm>
#include <cmath>
#include <gnomon/core/error.hpp>
#include <gnomon/field/detail/halo.hpp>

#include "../core/environment.hpp"

namespace gnomon {
namespace {

bool& finite_check_switch() {
  static bool on = detail::is_switched_on("GNOMON_CHECK_FINITE");
  return on;
}

// Describes the first value outside the mask that `is_wrong`, in values on the host that are in
// the order of `part`'s.
template <class T, class Test>
std::string find_first(const detail::FieldPart<T>& part, const detail::Runs<T>& values,
                       const Test& is_wrong) {
  const Index nodes = values.columns / std::max(part.count, 1);
  for (Index element = 0; element < values.elements; ++element) {
    for (Index run = 0; run < values.columns; ++run) {
      const T* const first = values.run(element, run);
      const T* const found = std::find_if(first, first + values.levels, is_wrong);
      if (found == first + values.levels) continue;
      const Index column = element * nodes + run % nodes, component = run / nodes;
      if (!part.site.is_active(column)) continue;
      const std::string name =
          part.storage.components()[static_cast<std::size_t>(part.first + component)];
      const int whole = part.count / std::max(part.items, 1);
      const int first_of_item = part.first + static_cast<int>(component) / whole * whole;
      return concatenate("the field \"", part.storage.name_of(first_of_item, whole),
                         "\", component ", component % whole, name.empty() ? "" : " (" + name + ")",
                         ", ", part.site.describe_point(column, static_cast<int>(found - first)));
    }
  }
  return "";
}

}  // namespace

void set_finite_check(bool on) { finite_check_switch() = on; }

bool finite_check() { return finite_check_switch(); }

namespace detail {

template <class T>
static void check_finite(const Label& writer, const FieldPart<T>& output) {
  const Runs<T> runs = output.runs();
  std::vector<T> host(static_cast<std::size_t>(runs.size()));
  download(runs, host.data());
  T found = 0;
  const std::string place = find_first<T>(output, runs.without_gaps(host.data()),
                                          [&](T value) { return !std::isfinite(found = value); });
  if (!place.empty()) fail("The kernel \"", writer.text(), "\" wrote ", found, " to ", place, ".");
}

template <class T>
void after_write(const Label& writer, const FieldPart<T>* outputs, std::size_t count) {
  for (std::size_t k = 0; k < count; ++k) {
    if (outputs[k].storage.halo() != nullptr) outdate_halo(outputs[k]);
  }
  for (std::size_t k = 0; k < count && finite_check(); ++k) check_finite(writer, outputs[k]);
}

template <class T>
void check_written(const Label& reader, const FieldPart<T>& input) {
  if (!strict::is_enabled()) return;
  const strict::Override open(true);
  const std::string place = find_first(input, input.runs(), strict::is_unwritten<T>);
  if (!place.empty()) {
    fail("Gnomon strict mode: the kernel \"", reader.text(),
         "\" reads a value that was never written: ", place, ". Assign to the field first.");
  }
}

template void after_write(const Label&, const FieldPart<float>*, std::size_t);
template void after_write(const Label&, const FieldPart<double>*, std::size_t);
template void check_written(const Label&, const FieldPart<float>&);
template void check_written(const Label&, const FieldPart<double>&);

}  // namespace detail
}  // namespace gnomon
