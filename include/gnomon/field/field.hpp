// Field: a value at every node of a space, stored by component in a Kokkos View.
#pragma once

#include <gnomon/field/accessor.hpp>
#include <gnomon/field/checks.hpp>

namespace gnomon {
namespace detail {

template <class Space>
struct SharedField {
  Space space;
  Storage<typename Space::Real> storage;
};

struct FieldInternals;

}  // namespace detail

/// A handle, as a View is: a copy shares the data, and `const` does not protect it. `a = b` makes
/// `a` another name for `b`; values are written with `assign`, `+=` and their kin.
template <class V, class Space>
class Field {
  static_assert(detail::is_space<Space>, "A field's second argument is the type of its space.");
  static_assert(detail::check_value<V, typename Space::Real>());

 public:
  using value_type = V;
  using space_type = Space;
  using Real = typename Space::Real;
  static constexpr int component_count = detail::component_count<V>;

  /// A new field, to be written before it is read. The name appears in errors, files and profiles.
  explicit Field(const Space& space, const std::string& name = "field")
      : Field(Shared{space, {space.grid(), name, detail::component_names<V>()}}) {}

  /// Uses a View's memory without a copy, and shares in its ownership. The View has the extents
  /// (ni, nj, components, elements), and only its elements may have gaps between them.
  template <class... Properties>
  Field(const Space& space, const Kokkos::View<Properties...>& view, const std::string& name = "")
      : Field(Shared{space,
                     {space.grid(), name.empty() ? view.label() : name,
                      detail::component_names<V>(), as_field_view(view)}}) {}

  const Space& space() const { return m_shared->space; }
  std::string name() const { return m_shared->storage.name_of(m_first, component_count); }
  FieldView<Real> view() const { return m_shared->storage.view_of(m_first, component_count); }

  /// The `k`th scalar of each value, as a field that shares this one's memory.
  Field<Real, Space> component(int k) const {
    if (k < 0 || k >= component_count) {
      fail("component: \"", name(), "\" has components 0 to ", component_count - 1, ", not ", k,
           ".");
    }
    return {m_shared, m_first + k};
  }

  /// The `I`th member of a struct, item of an Array or row of a Tensor, likewise.
  template <int I>
  auto member() const {
    static_assert(I >= 0 && I < detail::Members<V>::count, "The value has no such member.");
    return Field<detail::MemberType<I, V>, Space>(
        m_shared, m_first + detail::Components<V>::template first<I>);
  }

  Accessor<V> device_view() const {
    const FieldView<Real>& whole = m_shared->storage.view;
    return {whole.data() + m_first * space().nodes_per_element(), space().ni(), space().nj(),
            static_cast<int>(whole.stride(3)), static_cast<int>(space().element_count())};
  }

 private:
  template <class, class>
  friend class Field;
  friend struct detail::FieldInternals;
  using Shared = detail::SharedField<Space>;

  explicit Field(Shared&& shared) : Field(std::make_shared<const Shared>(std::move(shared)), 0) {}
  Field(std::shared_ptr<const Shared> shared, int first)
      : m_shared(std::move(shared)), m_first(first) {}

  template <class View>
  static FieldView<Real> as_field_view(const View& view) {
    static_assert(int(View::rank) == 4 && std::is_same_v<typename View::value_type, Real>,
                  "A field wraps a writable View of rank 4, (i, j, component, element), in the "
                  "precision of its space.");
    static_assert(std::is_same_v<typename View::memory_space, MemorySpace>,
                  "A field wraps a View in gnomon::MemorySpace.");
    return view;
  }

  std::shared_ptr<const Shared> m_shared;
  int m_first;
};

namespace detail {

template <class X>
constexpr bool is_field = false;
template <class V, class Space>
inline constexpr bool is_field<Field<V, Space>> = true;

struct FieldInternals {
  template <class V, class Space>
  static FieldPart<typename Space::Real> part(const Field<V, Space>& field) {
    return {field.space().grid(), field.m_shared->storage, field.m_first, component_count<V>};
  }
};

template <class V, class Space>
Runs<typename Space::Real> runs_of(const Field<V, Space>& field) {
  return FieldInternals::part(field).runs();
}

template <class V, class Space>
Footprint footprint(const Field<V, Space>& field) {
  constexpr auto bytes = static_cast<Index>(sizeof(typename Space::Real));
  const auto runs = runs_of(field);
  return {reinterpret_cast<std::uintptr_t>(runs.data), field.space().nodes_per_element() * bytes,
          component_count<V>, runs.stride * bytes, runs.count};
}

/// Throws, naming both, unless two things with a `space()` and a `name()` are on one space.
template <class A, class B>
void check_same_space(const char* operation, const A& a, const B& b) {
  if constexpr (std::is_same_v<decltype(a.space()), decltype(b.space())>) {
    if (a.space() != b.space()) {
      fail_on_spaces(operation, a.name(), a.space().grid().recipe, b.name(),
                     b.space().grid().recipe);
    }
  } else {
    static_assert(never<A>,
                  "These operands are on different kinds of space: their precision, Nq or mesh "
                  "differs. Move between quadratures with interpolate or restrict_to.");
  }
}

}  // namespace detail
}  // namespace gnomon
