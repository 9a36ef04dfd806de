// Fields on the host: mirrors to read and write node by node, and fields from functions of
// position.
#pragma once

#include <gnomon/evaluation/assign.hpp>
#include <gnomon/field/detail/host_values.hpp>

namespace gnomon {
namespace detail {

/// Whether a function of the point also takes the height of the ground under it, as a map does.
template <class F, class Point, class = void>
constexpr bool takes_ground = false;
template <class F, class Point>
constexpr bool takes_ground<
    F, Point, std::void_t<decltype(std::declval<const F&>().over_ground(Point{}, 0.0))>> = true;

template <class Space, class F>
void write_at_point(const void* erased, const double* below, [[maybe_unused]] double z,
                    typename Space::Real* value, Index stride) {
  const auto on_mesh = gather<typename Space::Mesh::template Point<double>>(below, 1);
  typename Space::Point point{};
  if constexpr (is_horizontal<Space>) {
    point = on_mesh;
  } else {
    point = with_height(on_mesh, z);
  }
  // A pointer to the pointer, since `F` may be the type of a plain function.
  const F& function = **static_cast<const F* const*>(erased);
  if constexpr (takes_ground<F, typename Space::Point>) {
    scatter(with_scalar<typename Space::Real>(function.over_ground(point, below[2])), value,
            stride);
  } else {
    scatter(with_scalar<typename Space::Real>(function(point)), value, stride);
  }
}

}  // namespace detail

/// A field's values in host memory. It is a separate copy on every backend, so a program that
/// forgets `copy_to` is as wrong on a CPU as on a GPU.
template <class V, class Space>
class HostMirror {
 public:
  /// The precision of the values' components.
  using Real = typename Space::Real;
  /// The type of the Kokkos View, in host memory, that the values lie in.
  using View = detail::HostValues<Real, detail::is_extruded<Space>>;
  /// The type of a value that has been read, which is a copy.
  using Value = typename Accessor<V>::Value;

  /// Makes a mirror of zeros, for fields on this space.
  explicit HostMirror(const Space& space)
      : m_space(space),
        m_view(detail::zeros_on_host<Real, detail::is_extruded<Space>>(
            space.site(), detail::component_count<V>)) {}

  /// The space whose points the mirror has values for.
  const Space& space() const { return m_space; }
  /// What messages call the mirror.
  std::string name() const { return "host mirror"; }
  /// The mirror's memory, indexed as a field's View is.
  const View& view() const { return m_view; }

  // NOLINTBEGIN(readability-const-return-type)
  /// The value at a node of one of this rank's elements. On a rectilinear grid the indices are (i,
  /// j, k), numbered over the whole grid. It throws if there is no such point.
  Value operator()(int i, int j, Index element) const {
    return checked(0, i, j, element)(i, j, element);
  }
  /// The value at one level of a node, on an extruded space. It throws if there is no such point.
  Value operator()(int level, int i, int j, Index element) const {
    return checked(level, i, j, element)(level, i, j, element);
  }
  // NOLINTEND(readability-const-return-type)

  ///@{
  /// Writes the value at a point, which is indexed as for reading. A field changes only with
  /// `copy_to`.
  void set(int i, int j, Index element, const V& value) const {
    checked(0, i, j, element).set(i, j, element, value);
  }
  void set(int level, int i, int j, Index element, const V& value) const {
    checked(level, i, j, element).set(level, i, j, element, value);
  }
  ///@}

  /// Copies a field's values to the mirror, and waits for them.
  void copy_from(const Field<V, Space>& field) const {
    detail::check_same_space("copy_from", *this, field);
    if constexpr (detail::is_rectilinear<Space>)
      detail::refresh_walls(detail::FieldInternals::part(field));
    detail::download(detail::runs_of(field), m_view.data());
  }

  /// Copies the mirror's values to a field, in masked columns too.
  void copy_to(const Field<V, Space>& field) const {
    detail::check_same_space("copy_to", *this, field);
    detail::upload<Real>(m_view.data(), detail::runs_of(field));
    detail::after_write({"copy_to"}, detail::FieldInternals::part(field));
  }

 private:
  decltype(std::declval<Field<V, Space>>().device_view()) checked([[maybe_unused]] int level, int i,
                                                                  int j, Index element) const {
    const detail::Site site = m_space.site();
    if constexpr (detail::is_rectilinear<Space>) {
      detail::check_cell("HostMirror", *site.block, i, j, element);
    } else {
      detail::check_node("HostMirror", site, level, i, j, element);
    }
    const Index levels = site.level_count();
    const Index columns = m_space.nodes_per_element() * detail::component_count<V>;
    return detail::accessor_of<V>(m_space, {m_view.data(), levels, columns, m_space.element_count(),
                                            levels, levels * columns});
  }

  Space m_space;
  View m_view;
};

/// The values of a field or an expression, copied to the host.
template <class X, detail::Requires<detail::is_spatial<X>> = 0>
auto host_mirror(const X& x) {
  if constexpr (decltype(detail::as_number(x))::has_items) {
    static_assert(detail::never<X>,
                  "host_mirror takes one field of a FieldList. Take it with [k].");
  } else if constexpr (detail::is_field<X>) {
    HostMirror<typename X::value_type, typename X::space_type> mirror(x.space());
    mirror.copy_from(x);
    return mirror;
  } else {
    return host_mirror(materialize(x));
  }
}

/// Sets a field to `function(point)` at every node outside the mask. The function runs on the host,
/// on several threads at once, so it may use any C++. It gets the point in double, and its result
/// is rounded once.
template <class V, class Space, class F>
void fill(const Field<V, Space>& field, const F& function) {
  using Point = typename Space::Point;
  using Real = typename Space::Real;
  static_assert(!detail::is_value<F>,
                "fill takes a function of the point. Set a constant with assign.");
  static_assert(std::is_same_v<detail::Rebind<detail::Plain<decltype(function(Point{}))>, Real>, V>,
                "The function must return the field's type of value, in any precision.");
  const F* const address = &function;
  detail::fill_from_host<Real>(detail::FieldInternals::part(field),
                               {detail::write_at_point<Space, F>, &address});
}

/// A new field with the same values on a space of the other precision, by way of the host.
template <class V, class From, class To>
auto change_precision(const Field<V, From>& field, const To& space) {
  static_assert(detail::kind_of<From> == detail::kind_of<To>,
                "change_precision needs the same kind of space.");
  const detail::Operand target = detail::named_operand(space.site(), "the result");
  detail::check_combine("change_precision", detail::operand_of(field), target);
  detail::check_same_mask("change_precision", detail::operand_of(field), target);
  using Result = detail::Rebind<V, typename To::Real>;
  const auto source = host_mirror(field).view();
  const HostMirror<Result, To> mirror(space);
  for (std::size_t k = 0; k < source.size(); ++k) {
    mirror.view().data()[k] = static_cast<typename To::Real>(source.data()[k]);
  }
  Field<Result, To> result(space, field.name());
  detail::convert_walls(detail::FieldInternals::part(result), detail::FieldInternals::part(field));
  mirror.copy_to(result);
  return result;
}

/// A new field that holds a constant, or a function of the point as in `fill`.
template <class Space, class Source, detail::Requires<detail::is_space<Space>> = 0>
auto make_field(const Space& space, const Source& source, std::string_view name = "field") {
  using T = typename Space::Real;
  if constexpr (detail::is_value<Source>) {
    Field<detail::Rebind<Source, T>, Space> field(space, name);
    assign(field, source);
    return field;
  } else {
    static_assert(std::is_invocable_v<const Source&, typename Space::Point>,
                  "make_field takes a constant, or a function of the space's Point, such as "
                  "a LonLat or an XYZPoint of double.");
    using Result = detail::Plain<std::invoke_result_t<const Source&, typename Space::Point>>;
    static_assert(detail::is_value<Result>,
                  "The function must return a number, a Vector, Tensor or Array, or a struct with "
                  "GNOMON_MEMBERS.");
    Field<detail::Rebind<Result, T>, Space> field(space, name);
    gnomon::fill(field, source);
    return field;
  }
}

}  // namespace gnomon
