// Each statistic is a RunningMean of something else, which so gives it checkpoints.
#include <gnomon/core/launch.hpp>
#include <gnomon/field/checks.hpp>
#include <gnomon/io/running_statistics.hpp>
#include <map>
#include <mutex>

#include "field_like.hpp"
#include "value_type.hpp"

namespace gnomon {
namespace detail {

template <class T>
struct KeepExtreme {
  Runs<T> next, so_far, values;
  T sign;
  Index length;  ///< the adjacent values that an item takes

  GNOMON_INLINE void operator()(Index item) const {
    T* const out = &next[item * length];
    const T* const old = &so_far[item * length];
    const T* const x = &values[item * length];
    // A NaN stays.
    for (Index k = 0; k < length; ++k)
      out[k] = sign * x[k] <= sign * old[k] || math::isnan(old[k]) ? old[k] : x[k];
  }
};

/// One component of a field less its mean, on its own levels or midway between them.
template <class T>
struct DepartureFromMean {
  Runs<T> values, mean;

  GNOMON_INLINE Index place(Index run, Index level) const { return run * values.levels + level; }
};

template <class T>
struct MultiplyDepartures {
  Runs<T> product;
  DepartureFromMean<T> a, b;
  T factor;
  Index length;

  GNOMON_INLINE void operator()(Index item) const {
    const Index run = item * length / product.levels, level = item * length % product.levels;
    T* const out = &product[item * length];
    const T *const x = &a.values[a.place(run, level)], *const x_mean = &a.mean[a.place(run, level)];
    const T *const y = &b.values[b.place(run, level)], *const y_mean = &b.mean[b.place(run, level)];
    const Index i = a.values.levels - product.levels, j = b.values.levels - product.levels;
    for (Index k = 0; k < length; ++k) {
      out[k] = factor / 4 * ((x[k] - x_mean[k]) + (x[k + i] - x_mean[k + i])) *
               ((y[k] - y_mean[k]) + (y[k + j] - y_mean[k + j]));
    }
  }
};

}  // namespace detail
namespace {

using detail::ErasedField;

template <class T>
detail::FieldPart<T> part_as(const AnyField& field) {
  return field.erased().part_of(std::get<detail::Storage<T>>(field.erased().storage));
}

template <class T>
detail::Runs<T> runs_to_read(const char* reader, const AnyField& field) {
  const detail::FieldPart<T> part = part_as<T>(field);
  if (part.site.block != nullptr) detail::refresh_walls(part);
  detail::check_written({reader}, part);
  return part.runs();
}

template <class T>
detail::Runs<T> component_runs(const AnyField& field, std::size_t component) {
  const detail::FieldPart<T> part = part_as<T>(field);
  return part.storage.runs_of(part.first + static_cast<int>(component), 1);
}

void check_alike(const char* user, const AnyField& field, const AnyField& like) {
  const ErasedField &a = field.erased(), &b = like.erased();
  if (a.storage.index() == b.storage.index() && a.components.size() == b.components.size() &&
      a.site.level_count() == b.site.level_count() && detail::combine(a.site, b.site))
    return;
  fail(user, ": \"", field.name(), "\" has another space, precision or type than \"", like.name(),
       "\". Give it one of its own.");
}

AnyField as_scalars(const AnyField& like) {
  ErasedField field = like.erased();
  const detail::ValueType type = detail::ValueType::of(field.components).value();
  for (const detail::Leaf& leaf : type.leaves) {
    for (const detail::AxisSet& index : leaf.indices) {
      if (index.frame != Frame::covariant && index.frame != Frame::contravariant) continue;
      fail("The components of \"", like.name(), "\" mean something else in each element, so they ",
           "have no extremes. Convert it with to_local.");
    }
  }
  for (detail::Component& component : field.components) component.indices = 0;
  return detail::new_field_like(std::move(field), like.name());
}

template <class T>
void keep_extreme(const AnyField& next, const AnyField& so_far, const AnyField& field, T sign) {
  const detail::Runs<T> values = runs_to_read<T>("RunningExtreme", field);
  const Index length = detail::values_per_item(values.levels);
  launch({"RunningExtreme"}, Items{values.size() / length},
         detail::KeepExtreme<T>{part_as<T>(next).runs(), part_as<T>(so_far).runs(), values, sign,
                                length});
  detail::after_write({"RunningExtreme"}, part_as<T>(next));
}

// A field points to its names, so those that no type has are kept for good.
const detail::MemberNames* tensor_names(const detail::MemberNames* rows,
                                        const detail::MemberNames* columns) {
  struct Names {
    std::array<const detail::MemberNames*, 3> members;
    detail::MemberNames table;
  };
  static std::mutex guard;
  static std::map<std::pair<const void*, const void*>, Names> known;
  const std::lock_guard lock(guard);
  const auto [entry, is_new] = known.try_emplace({rows, columns});
  Names& names = entry->second;
  if (is_new)
    names = {{columns, columns, columns}, {rows->count, rows->name, names.members.data()}};
  return &names.table;
}

std::vector<detail::AxisSet> indices_of(const AnyField& field) {
  const detail::ValueType type = detail::ValueType::of(field.erased().components).value();
  if (type.leaves.size() != 1 || !type.leaves[0].path.empty() || type.leaves[0].indices.size() > 1)
    fail("\"", field.name(), "\" holds neither a scalar nor a vector, so it has no covariance.");
  return type.leaves[0].indices;
}

// On the centres, if either is.
AnyField product_field(const AnyField& a, const AnyField& b) {
  const detail::Site &first = a.erased().site, &second = b.erased().site;
  const bool is_staggered = first.block == nullptr && first.has_levels() && second.has_levels() &&
                            detail::share_grid(first, second);
  const bool is_alike =
      first.level_count() == second.level_count() && first.has_levels() == second.has_levels() &&
      (first.block == nullptr || first.horizontal->mesh == second.horizontal->mesh) &&
      detail::combine(first, second);
  if (!(is_alike || is_staggered) || a.is_single_precision() != b.is_single_precision()) {
    fail("\"", a.name(), "\" and \"", b.name(), "\" differ in their places or their precision, so ",
         "they have no covariance. Choose two that lie together, such as the ocean's w_centre and "
         "a tracer.");
  }
  detail::Leaf leaf{"", indices_of(a)};
  const bool a_is_vector = !leaf.indices.empty();
  for (const detail::AxisSet& index : indices_of(b)) leaf.indices.push_back(index);
  ErasedField field = (a.level_count() <= b.level_count() ? a : b).erased();
  field.components = detail::ValueType{{leaf}}.components();
  field.value_names = leaf.indices.size() == 2
                          ? tensor_names(a.erased().value_names, b.erased().value_names)
                          : (a_is_vector ? a : b).erased().value_names;
  return detail::new_field_like(std::move(field), a.name() + '_' + b.name());
}

template <class T>
void multiply_departures(const AnyField& product, const std::array<AnyField, 2>& fields,
                         const std::array<AnyField, 2>& means, double factor) {
  const auto departure = [&](std::size_t k, std::size_t component) {
    return detail::DepartureFromMean<T>{component_runs<T>(fields[k], component),
                                        component_runs<T>(means[k], component)};
  };
  const std::size_t row = fields[1].erased().components.size();
  for (std::size_t c = 0; c < product.erased().components.size(); ++c) {
    const detail::Runs<T> out = component_runs<T>(product, c);
    const Index length = detail::values_per_item(out.levels);
    launch({"RunningCovariance"}, Items{out.size() / length},
           detail::MultiplyDepartures<T>{out, departure(0, c / row), departure(1, c % row),
                                         static_cast<T>(factor), length});
  }
  detail::after_write({"RunningCovariance"}, part_as<T>(product));
}

}  // namespace

RunningExtreme::RunningExtreme(const AnyField& like, Kind kind)
    : m_kind(kind), m_next(as_scalars(like)), m_so_far(m_next) {}

void RunningExtreme::add(const AnyField& field) {
  check_alike("RunningExtreme", field, m_next);
  const AnyField so_far = m_so_far.weight() > 0 ? m_so_far.value() : field;
  const float sign = m_kind == Kind::maximum ? 1 : -1;
  field.is_single_precision() ? keep_extreme(m_next, so_far, field, sign)
                              : keep_extreme(m_next, so_far, field, static_cast<double>(sign));
  m_so_far.clear();
  m_so_far.add(1, m_next);
}

void RunningExtreme::save(const std::string& name, StateInfo& info, WriteOptions& options) const {
  m_so_far.save(name, info, options);
}

void RunningExtreme::load(const std::string& name, const StateFile& file) {
  m_so_far.load(name, file);
}

RunningCovariance::RunningCovariance(const AnyField& a, const AnyField& b)
    : m_product(product_field(a, b)), m_first(a), m_second(b), m_covariance(m_product) {}

// With a share s of the weight, the covariance moves by s towards (a - mean) (b - mean) / (1 - s),
// where the means already count a and b. That is Welford's update.
void RunningCovariance::add(double weight, const AnyField& a, const AnyField& b) {
  const double before = m_first.weight();
  m_first.add(weight, a);
  m_second.add(weight, b);
  (a.is_single_precision()
       ? multiply_departures<float>
       : multiply_departures<double>)(m_product, {a, b}, {m_first.value(), m_second.value()},
                                      before > 0 ? m_first.weight() / before : 0);
  m_covariance.add(weight, m_product);
}

void RunningCovariance::clear() {
  for (RunningMean* mean : {&m_first, &m_second, &m_covariance}) mean->clear();
}

void RunningCovariance::save(const std::string& name, StateInfo& info,
                             WriteOptions& options) const {
  m_covariance.save(name, info, options);
  m_first.save("first mean of " + name, info, options);
  m_second.save("second mean of " + name, info, options);
}

void RunningCovariance::load(const std::string& name, const StateFile& file) {
  m_covariance.load(name, file);
  m_first.load("first mean of " + name, file);
  m_second.load("second mean of " + name, file);
}

}  // namespace gnomon
