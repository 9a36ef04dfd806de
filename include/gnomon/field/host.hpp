// Fields on the host: mirrors to read and write node by node, and fields from functions of
// position.
#pragma once

#include <gnomon/field/assign.hpp>

namespace gnomon {

/// A field's values in host memory. It is a separate copy on every backend, so a program that
/// forgets `copy_to` is as wrong on a CPU as on a GPU.
template <class V, class Space>
class HostMirror {
 public:
  using Real = typename Space::Real;
  using View = Kokkos::View<Real****, Kokkos::LayoutLeft, Kokkos::HostSpace>;

  /// All zeros.
  explicit HostMirror(const Space& space)
      : m_space(space),
        m_view("gnomon::host_mirror", static_cast<std::size_t>(space.ni()),
               static_cast<std::size_t>(space.nj()), std::size_t{detail::component_count<V>},
               static_cast<std::size_t>(space.element_count())) {}

  const Space& space() const { return m_space; }
  std::string name() const { return "host mirror"; }
  /// Indexed (i, j, component, element).
  const View& view() const { return m_view; }

  auto operator()(int i, int j, Index element) const -> decltype(Accessor<V>{}(i, j, element)) {
    return checked(i, j, element)(i, j, element);
  }

  void set(int i, int j, Index element, const V& value) const {
    checked(i, j, element).set(i, j, element, value);
  }

  void copy_from(const Field<V, Space>& field) const {
    detail::check_same_space("copy_from", *this, field);
    detail::download(detail::runs_of(field), m_view.data());
  }

  void copy_to(const Field<V, Space>& field) const {
    detail::check_same_space("copy_to", *this, field);
    detail::upload<Real>(m_view.data(), detail::runs_of(field));
    detail::check_finite({"copy_to"}, detail::FieldInternals::part(field));
  }

 private:
  Accessor<V> checked(int i, int j, Index element) const {
    const int ni = m_space.ni(), nj = m_space.nj();
    if (i < 0 || i >= ni || j < 0 || j >= nj || element < 0 || element >= m_space.element_count()) {
      fail("HostMirror: there is no node (", i, ", ", j, ") of element ", element, " in ",
           m_space.element_count(), " elements of ", ni, " x ", nj, " nodes.");
    }
    return {m_view.data(), ni, nj, ni * nj * detail::component_count<V>,
            static_cast<int>(m_space.element_count())};
  }

  Space m_space;
  View m_view;
};

/// The values of a field or an expression, copied to the host.
template <class X, detail::Requires<detail::is_spatial<X>> = 0>
auto host_mirror(const X& x) {
  if constexpr (detail::is_field<X>) {
    HostMirror<typename X::value_type, typename X::space_type> mirror(x.space());
    mirror.copy_from(x);
    return mirror;
  } else {
    return host_mirror(materialize(x));
  }
}

/// Sets a field to `function(point)` at every node. The function runs on the host, on several
/// threads at once, so it may use any C++. It gets the point in double, and its result is rounded
/// once.
template <class V, class Space, class F>
void fill(const Field<V, Space>& field, const F& function) {
  using Point = typename Space::Point;
  using Real = typename Space::Real;
  static_assert(!detail::is_value<F>,
                "fill takes a function of the point. Set a constant with assign.");
  static_assert(std::is_same_v<detail::Rebind<detail::Plain<decltype(function(Point{}))>, Real>, V>,
                "The function must return the field's type of value, in any precision.");
  const Space& space = field.space();
  const HostMirror<V, Space> mirror(space);
  const int ni = space.ni(), nodes = space.nodes_per_element();
  detail::launch_on_host({"fill"}, space.element_count(), [&](Index element) {
    double points[2 * Quadrature::max_nodes * Quadrature::max_nodes];
    detail::map_points(space.grid().recipe.mesh, element, space.quadrature().nodes(), points);
    for (int n = 0; n < nodes; ++n) {
      const auto point = detail::gather<Point>(points + n, nodes);
      mirror.set(n % ni, n / ni, element, detail::with_scalar<Real>(function(point)));
    }
  });
  mirror.copy_to(field);
}

/// A new field with the same values on a space of the other precision, by way of the host.
template <class V, class From, class To>
auto change_precision(const Field<V, From>& field, const To& space) {
  if (!(field.space().grid().recipe == space.grid().recipe)) {
    detail::fail_on_spaces("change_precision", field.name(), field.space().grid().recipe,
                           "the result", space.grid().recipe);
  }
  using Result = detail::Rebind<V, typename To::Real>;
  const auto source = host_mirror(field).view();
  const HostMirror<Result, To> mirror(space);
  for (std::size_t k = 0; k < source.size(); ++k) {
    mirror.view().data()[k] = static_cast<typename To::Real>(source.data()[k]);
  }
  Field<Result, To> result(space, field.name());
  mirror.copy_to(result);
  return result;
}

/// A new field that holds a constant, or a function of the point as in `fill`.
template <class T, int Nq, class Mesh, class Source>
auto make_field(const SpectralSpace<T, Nq, Mesh>& space, const Source& source,
                const std::string& name = "field") {
  using Space = SpectralSpace<T, Nq, Mesh>;
  if constexpr (detail::is_value<Source>) {
    Field<detail::Rebind<Source, T>, Space> field(space, name);
    assign(field, source);
    return field;
  } else {
    static_assert(std::is_invocable_v<const Source&, typename Space::Point>,
                  "make_field takes a constant, or a function of the space's Point: a LonLat, "
                  "XYPoint or XPoint of double.");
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
