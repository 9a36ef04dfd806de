#include <cmath>
#include <cstdlib>
#include <gnomon/core/error.hpp>
#include <gnomon/field/checks.hpp>

namespace gnomon {
namespace {

bool& finite_check_switch() {
  static bool on = [] {
    const char* const setting = std::getenv("GNOMON_CHECK_FINITE");
    return setting != nullptr && *setting != '\0' && std::string(setting) != "0";
  }();
  return on;
}

std::string describe(const XPoint<double>& point) { return concatenate("x ", point.x); }

std::string describe(const XYPoint<double>& point) {
  return concatenate("x ", point.x, ", y ", point.y);
}

std::string describe(const LonLat<double>& point) {
  return concatenate("longitude ", point.lon, ", latitude ", point.lat);
}

// Describes the first value that `is_wrong`, in values on the host that are laid out as `part`.
// A horizontal space is one level, at the surface.
template <class T, class Test>
std::string find_first(const detail::FieldPart<T>& part, const detail::Runs<T>& values,
                       const Test& is_wrong) {
  for (Index element = 0; element < values.count; ++element) {
    for (Index k = 0; k < values.length; ++k) {
      if (!is_wrong(values.data[element * values.stride + k])) continue;
      const auto ni = static_cast<std::size_t>(part.grid.ni),
                 nj = static_cast<std::size_t>(part.grid.nj);
      const auto offset = static_cast<std::size_t>(k);
      const std::size_t i = offset % ni, j = offset / ni % nj, component = offset / (ni * nj);
      const std::vector<double>& xi = part.grid.recipe.quadrature.nodes();
      const std::string place = std::visit(
          [&](const auto& mesh) { return describe(point_in(mesh, element, xi[i], xi[j])); },
          part.grid.recipe.mesh);
      const std::string name =
          part.storage.components[static_cast<std::size_t>(part.first) + component];
      return concatenate("the field \"", part.storage.name_of(part.first, part.count),
                         "\", component ", component, name.empty() ? "" : " (" + name + ")",
                         ", element ", element, ", node (", i, ", ", j, "), level 0: ", place,
                         ", height 0");
    }
  }
  return "";
}

}  // namespace

void set_finite_check(bool on) { finite_check_switch() = on; }

bool finite_check() { return finite_check_switch(); }

namespace detail {

template <class T>
void check_finite(const Label& writer, const FieldPart<T>& output) {
  if (!finite_check()) return;
  const Runs<T> runs = output.runs();
  std::vector<T> host(static_cast<std::size_t>(runs.length * runs.count));
  download(runs, host.data());
  T found = 0;
  const std::string place =
      find_first<T>(output, {host.data(), runs.length, runs.length, runs.count},
                    [&](T value) { return !std::isfinite(found = value); });
  if (!place.empty()) fail("The kernel \"", writer.text(), "\" wrote ", found, " to ", place, ".");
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

template void check_finite(const Label&, const FieldPart<float>&);
template void check_finite(const Label&, const FieldPart<double>&);
template void check_written(const Label&, const FieldPart<float>&);
template void check_written(const Label&, const FieldPart<double>&);

}  // namespace detail
}  // namespace gnomon
