#include <gnomon/field/detail/host_values.hpp>
#include <gnomon/operators/rectilinear/wall_condition.hpp>

namespace gnomon::detail {

template <class T>
struct ScaleSurface {
  Runs<T> pattern, surface;
  T factor;

  GNOMON_INLINE void operator()(Index item) const { surface[item] = factor * pattern[item]; }
};

template <class T>
void set_condition(const FieldPart<T>& field, const WallCondition& condition,
                   const std::shared_ptr<const void>& grid) {
  const int direction = condition.side / 2, end = condition.side % 2;
  if (field.storage.halo()->walls.is_derived) {
    fail("set_condition: \"", field.name(), "\" takes its conditions from what is assigned to it. ",
         "Make it with make_field.");
  }
  const Site site = wall_site(field.site, direction);
  const Levels& cells = field.site.lattice()->axis(direction).cells();
  const std::function<double(XYZPoint<double>)> given = [&](XYZPoint<double> point) {
    double* const coordinates[] = {&point.x, &point.y, &point.z};
    *coordinates[direction] = end == 1 ? cells.top() : cells.bottom();
    return condition.amount * (condition.pattern ? condition.pattern(point) : 1);
  };
  const auto write = [](const void* erased, const double* below, double z, T* value, Index) {
    *value = static_cast<T>((*static_cast<decltype(&given)>(erased))({below[0], below[1], z}));
  };
  const Storage<T> pattern = wall_storage(field, direction, end);
  fill_from_host<T>({site, pattern, 0, 1}, {write, &given});

  WallSurface<T> surface{pattern, {}, condition.amount == 0};
  if (condition.factor) {
    surface.storage = wall_storage(field, direction, end);
    surface.update = [grid, site, pattern, scaled = surface.storage, factor = condition.factor] {
      const Runs<T> runs = scaled.runs_of(0, 1);
      launch({"halo", "condition"}, Items{runs.size()},
             ScaleSurface<T>{pattern.runs_of(0, 1), runs, static_cast<T>(factor())});
      after_write<T>({"condition"}, {site, scaled, 0, 1});
    };
    surface.update();
  }
  constexpr WallRule rules[] = {WallRule::value, WallRule::gradient, WallRule::flux};
  set_wall(field, direction, end, rules[condition.kind], surface);
  outdate_halo(field);
}

template void set_condition(const FieldPart<float>&, const WallCondition&,
                            const std::shared_ptr<const void>&);
template void set_condition(const FieldPart<double>&, const WallCondition&,
                            const std::shared_ptr<const void>&);

}  // namespace gnomon::detail
