#include <cmath>
#include <gnomon/operators/detail/pencils.hpp>
#include <gnomon/operators/rectilinear/filter.hpp>
#include <numeric>

namespace gnomon {
namespace detail {

/// Each point of a line has `2 * radius + 1` weights. An item is `Width` lanes at one point.
template <class T, int Width>
struct FilterLines {
  LineSet<T> given, result;
  const T* weights;
  int radius;

  GNOMON_INLINE void operator()(Index item) const {
    // Neighbouring items read neighbouring memory.
    const bool points_first = Width > 1 || given.stride == 1;
    const auto [slow, fast] =
        divide(item, points_first ? given.length : static_cast<int>(given.lanes));
    const int point = points_first ? fast : static_cast<int>(slow);
    const Index first = (points_first ? slow : fast) * Width;
    const T* lines[std::size_t{Width}];
    T sums[std::size_t{Width}] = {};
    for (int lane = 0; lane < Width; ++lane) lines[lane] = given.start(first + lane);
    int other = ((point - radius) % given.length + given.length) % given.length;
    for (int tap = 0; tap <= 2 * radius; ++tap) {
      const T weight = weights[Index{point} * (2 * radius + 1) + tap];
      for (int lane = 0; lane < Width && weight != 0; ++lane) {
        if (lines[lane] != nullptr) sums[lane] += weight * lines[lane][other * given.stride];
      }
      other = other + 1 == given.length ? 0 : other + 1;
    }
    for (int lane = 0; lane < Width; ++lane) {
      if (T* const line = result.start(first + lane)) line[point * result.stride] = sums[lane];
    }
  }
};

namespace {

// The weights of the points from `point` outward, in the direction `step`.
std::vector<double> weights_from(const GridAxis& axis, Place place, int point, int step,
                                 bool is_gaussian, double length) {
  const Place between = place == Place::centre ? Place::face : Place::centre;
  const bool is_on_wall =
      axis.is_bounded() && place == Place::face && point % axis.cell_count() == 0;
  if (length == 0 || is_on_wall) return {1};
  std::vector<double> weights;
  double distance = 0;
  for (int n = point; !axis.is_bounded() || (n >= 0 && n < axis.count(place)); n += step) {
    const double size = axis.spacing(place, n);
    const double inside =
        std::min(distance + size / 2, length / 2) - std::max(distance - size / 2, -length / 2);
    if (is_gaussian ? distance > 4 * length * (1 + 1e-9) : inside <= 1e-9 * size && n != point)
      break;
    const double share =
        is_gaussian ? std::exp(-math::square(distance / length) / 2) : inside / size;
    weights.push_back(share * axis.weight(place, n));
    distance += axis.spacing(between, n + int{step > 0} - int{place == Place::face});
  }
  return weights;
}

template <class T>
void filter_along(int direction, bool is_gaussian, double length, const FieldPart<T>& result,
                  const FieldPart<T>& values) {
  const CellBlock& block = *values.site.block;
  const GridAxis& axis = block.lattice().axis(direction);
  const Place place = block.lattice().place(direction);
  std::vector<std::array<std::vector<double>, 2>> sides;
  std::size_t radius = 0;
  for (int point = 0; point < axis.count(place); ++point) {
    sides.push_back({weights_from(axis, place, point, -1, is_gaussian, length),
                     weights_from(axis, place, point, 1, is_gaussian, length)});
    radius = std::max({radius, sides.back()[0].size() - 1, sides.back()[1].size() - 1});
  }
  std::vector<T> table(sides.size() * (2 * radius + 1));
  for (std::size_t point = 0; point < sides.size(); ++point) {
    const auto& [below, above] = sides[point];
    const double total = std::accumulate(below.begin() + 1, below.end(),
                                         std::accumulate(above.begin(), above.end(), 0.0));
    T* const middle = &table[point * (2 * radius + 1) + radius];
    for (std::size_t n = 0; n < below.size(); ++n) *(middle - n) = static_cast<T>(below[n] / total);
    for (std::size_t n = 0; n < above.size(); ++n) middle[n] = static_cast<T>(above[n] / total);
  }
  const Buffer<T> weights = to_device("gnomon::filter", table);

  const Pencils<T> pencils(block, direction, false);
  constexpr int width = has_cpu_schedule ? group_lanes<T> : 1;
  for (int c = 0; c < values.count; ++c) {
    const auto memory_of = [&](const FieldPart<T>& field) {
      return cell_memory(block, field.storage.runs_of(field.first + c, 1));
    };
    pencils.through(memory_of(values), memory_of(result), [&](const auto& given, const auto& out) {
      launch({"filter"}, Items{given.lanes / width * given.length},
             FilterLines<T, width>{given, out, weights.data(), static_cast<int>(radius)});
    });
  }
  wait_for_device("the end of a filter");
}

}  // namespace
}  // namespace detail

SpatialFilter::SpatialFilter(bool is_gaussian, const Lengths& lengths)
    : m_is_gaussian(is_gaussian), m_lengths(lengths) {
  for (const double length : lengths) {
    if (!(length >= 0 && std::isfinite(length)))
      fail("SpatialFilter: a length is ", length, ". Give ones that are finite and not negative.");
  }
}

template <class T>
void SpatialFilter::apply(const detail::FieldPart<T>& result,
                          const detail::FieldPart<T>& values) const {
  const Lattice& lattice = *values.site.lattice();
  std::vector<std::pair<int, double>> passes;
  for (int d = 0; d < 3; ++d) {
    const double length = m_lengths[static_cast<std::size_t>(d)];
    if (!lattice.varies(d) || length == 0) continue;
    const Levels& cells = lattice.axis(d).cells();
    if (length > cells.top() - cells.bottom()) {
      fail("SpatialFilter: its length along ", detail::direction_names[d], " is ", length,
           ", but the grid's is only ", cells.top() - cells.bottom(),
           ". Use average, or a shorter one.");
    }
    passes.emplace_back(d, length);
  }
  if (passes.empty()) passes.emplace_back(dir::z, 0);  // which copies
  detail::refresh_walls(values);
  detail::check_written({"filter"}, values);

  std::optional<detail::Storage<T>> spare;
  if (passes.size() > 1) spare.emplace(*result.site.block, "filtered", result.storage.components());
  // The two take turns, so that the last pass writes the result.
  const auto output_of = [&](std::size_t pass) {
    return (passes.size() - pass) % 2 == 1
               ? result
               : detail::FieldPart<T>{result.site, *spare, 0, result.count};
  };
  for (std::size_t pass = 0; pass < passes.size(); ++pass) {
    detail::filter_along(passes[pass].first, m_is_gaussian, passes[pass].second, output_of(pass),
                         pass == 0 ? values : output_of(pass - 1));
  }
  detail::map_walls<T>(result, values,
                       [this](const auto& to, const auto& from) { apply(to, from); });
  detail::after_write({"filter"}, result);
}

template void SpatialFilter::apply(const detail::FieldPart<float>&,
                                   const detail::FieldPart<float>&) const;
template void SpatialFilter::apply(const detail::FieldPart<double>&,
                                   const detail::FieldPart<double>&) const;

}  // namespace gnomon
