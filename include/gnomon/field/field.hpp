// Field: a value at every node of a space, stored by component in a Kokkos View.
#pragma once

#include <gnomon/field/accessor.hpp>
#include <gnomon/field/detail/adapting.hpp>
#include <gnomon/field/detail/halo.hpp>

namespace gnomon {

template <class Op, class... Args>
class Expr;
template <class V, class Space>
class FieldList;

namespace detail {

template <class Space>
struct SharedField {
  Space space;
  Storage<typename Space::Real> storage;
  /// Its levels and its casts. They are kept, so that a time step which takes one allocates
  /// nothing.
  HandleCache views = {};
};

struct FieldInternals;

/// Allocates a field, or wraps a View. It is not inlined, so one copy serves every type of value.
template <class Space, class... View>
[[gnu::noinline]] Handle<SharedField<Space>> new_field(const Space& space, std::string_view name,
                                                       const MemberNames& value,
                                                       const View&... view) {
  return Handle<SharedField<Space>>::made_by([&] {
    return SharedField<Space>{space, {space.site(), name, value, view...}};
  });
}

}  // namespace detail

/// A value of the type `V` at every point of a space, in device memory. It is a handle, as a View
/// is: a copy shares the data, and `const` does not protect it. `a = b` makes `a` another name for
/// `b`; values are written with `assign`, `+=` and their kin.
template <class V, class Space>
class Field {
  static_assert(detail::is_space<Space>, "A field's second argument is the type of its space.");
  static_assert(detail::check_value<V, typename Space::Real>());

 public:
  /// What the field holds at each point.
  using value_type = V;
  /// The type of the field's space.
  using space_type = Space;
  /// The precision of the field's components: `float` or `double`.
  using Real = typename Space::Real;
  /// The type of the Kokkos View that the field lies in.
  using View = std::conditional_t<detail::is_extruded<Space>, ExtrudedView<Real>, FieldView<Real>>;
  /// The number of scalars in each value.
  static constexpr int component_count = detail::component_count<V>;

  /// A new field, to be written before it is read. The name appears in errors, files and profiles.
  explicit Field(const Space& space, std::string_view name = "field")
      : m_shared(detail::new_field(space, name, detail::NamesOf<V>::table)) {}

  /// Uses a View's memory without a copy, and shares in its ownership. The View has the extents
  /// (ni, nj, components, elements), after the levels if the space is extruded. Only its columns
  /// and its elements may have gaps between them. On a rectilinear grid its extents are (k,
  /// components, i, j) for this rank's points, with the grid's halo at each end or with none.
  template <class... Properties>
  Field(const Space& space, const Kokkos::View<Properties...>& view, const std::string& name = "")
      : m_shared(detail::new_field(space, name.empty() ? view.label() : name,
                                   detail::NamesOf<V>::table, as_field_view(view))) {}

  /// Makes another handle to the same values.
  Field(const Field&) = default;
  /// Makes this a handle to the other field's values. It copies none of them.
  Field& operator=(const Field&) & = default;
  /// Drops this handle. The last one frees the memory.
  ~Field() = default;

  /// @cond
  template <class X, detail::Requires<std::is_same_v<X, Field> ||
                                      !std::is_convertible_v<const X&, Field>> = 0>
  // NOLINTNEXTLINE(misc-unconventional-assign-operator)
  const Field& operator=(const X&) const& {
    static_assert(
        detail::never<X>,
        "A field is a handle, so = does not write its values. Use assign(field, values).");
    return *this;
  }
  /// @endcond

  /// The space that the field is on.
  const Space& space() const { return m_shared->space; }
  /// The name in errors, files and profiles. That of a member or a component includes its path in
  /// the value.
  std::string name() const { return m_shared->storage.name_of(m_first, component_count); }
  /// The name that the whole field was made with. Unlike `name`, it copies nothing.
  const std::string& base_name() const { return m_shared->storage.name_at(m_first); }

  /// The field's memory, as a Kokkos View that shares it. Kernels on `execution_space()` can use it
  /// at once, and any other code after a `fence()`.
  View view() const { return part().template view<detail::is_extruded<Space>>(); }

  /// The `k`th scalar of each value, as a field that shares this one's memory.
  Field<Real, Space> component(int k) const {
    if (k < 0 || k >= component_count) {
      fail("component: \"", name(), "\" has components 0 to ", component_count - 1, ", not ", k,
           ".");
    }
    return {m_shared, m_first + k};
  }

  /// The `I`th member of a struct, item of an Array or row of a Tensor, as a field that shares this
  /// one's memory.
  template <int I>
  auto member() const {
    static_assert(I >= 0 && I < detail::Members<V>::count, "The value has no such member.");
    return Field<detail::MemberType<I, V>, Space>(
        m_shared, m_first + detail::Components<V>::template first<I>);
  }

  /// What a kernel gets for the field: an Accessor, an ExtrudedAccessor or a CellAccessor, as suits
  /// the space.
  auto device_view() const {
    const detail::FieldPart<Real> own = part();
    auto accessor = detail::accessor_of<V>(space(), own.runs(), detail::note_adapted(own));
    if constexpr (detail::is_rectilinear<Space>) accessor.guard = detail::guard_of(own);
    return accessor;
  }

 private:
  template <class, class>
  friend class Field;
  friend class FieldList<V, Space>;
  friend struct detail::FieldInternals;
  using Shared = detail::SharedField<Space>;

  Field(const detail::Handle<Shared>& shared, int first) : m_shared(shared), m_first(first) {}

  detail::FieldPart<Real> part() const {
    return {space().site(), m_shared->storage, m_first, component_count};
  }

  template <class Given>
  static View as_field_view(const Given& view) {
    static_assert(
        int(Given::rank) == int(View::rank) && std::is_same_v<typename Given::value_type, Real>,
        "A field wraps a writable View in the precision of its space, indexed (i, j, "
        "component, element); on an extruded space (level, i, j, component, element); or on a "
        "rectilinear grid (k, component, i, j).");
    static_assert(std::is_same_v<typename Given::memory_space, MemorySpace>,
                  "A field wraps a View in gnomon::MemorySpace.");
    return view;
  }

  detail::Handle<Shared> m_shared;
  int m_first = 0;
};

namespace detail {

template <class X>
constexpr bool is_field = false;
template <class V, class Space>
inline constexpr bool is_field<Field<V, Space>> = true;

template <class X>
constexpr bool is_field_list = false;
template <class V, class Space>
inline constexpr bool is_field_list<FieldList<V, Space>> = true;

/// Whether it has memory of its own, and so can be written.
template <class X>
constexpr bool is_stored = is_field<X> || is_field_list<X>;

struct FieldInternals {
  template <class V, class Space>
  static FieldPart<typename Space::Real> part(const FieldList<V, Space>& list) {
    const Field<V, Space>& first = list.m_first;
    return {list.space().site(), storage(first), first.m_first, list.m_size * component_count<V>,
            list.m_size};
  }

  /// The list's first field. That of an empty list has no values.
  template <class V, class Space>
  static const Field<V, Space>& first_of(const FieldList<V, Space>& list) {
    return list.m_first;
  }
  template <class V, class Space>
  static FieldList<V, Space> list_from(const Field<V, Space>& first, std::size_t size) {
    return {first, static_cast<int>(size)};
  }

  template <class V, class Space>
  static FieldPart<typename Space::Real> part(const Field<V, Space>& field) {
    return field.part();
  }

  template <class V, class Space>
  static const Storage<typename Space::Real>& storage(const Field<V, Space>& field) {
    return field.m_shared->storage;
  }

  // These give the same components of a part of the field's storage.

  template <class V, class Whole, class Part>
  static Field<V, Part> level(const Field<V, Whole>& field, const Part& space) {
    const auto make = [&] { return SharedField<Part>{space, storage(field).level(space.level())}; };
    return {field.m_shared->views.template at<SharedField<Part>>(space.level(), make),
            field.m_first};
  }

  template <class To, class V, class From, class CastSpace>
  static Field<V, To> cast(const Field<V, From>& field, int number, const CastSpace& cast_space) {
    const auto make = [&] { return SharedField<To>{cast_space(), storage(field)}; };
    return {field.m_shared->views.template at<SharedField<To>>(number, make), field.m_first};
  }

  template <class V, class Whole, class Part>
  static Field<V, Part> column(const Field<V, Whole>& field, const Part& space,
                               const Storage<typename Part::Real>& storage) {
    return over<V>(space, storage, field.m_first);
  }

  template <class V, class Space>
  static Field<V, Space> over(const Space& space, const Storage<typename Space::Real>& storage,
                              int first) {
    return {Handle<SharedField<Space>>::make(SharedField<Space>{space, storage}), first};
  }
};

template <class X, Requires<is_stored<X>> = 0>
Runs<typename X::Real> runs_of(const X& field) {
  return FieldInternals::part(field).runs();
}

template <class X, Requires<is_stored<X>> = 0>
Footprint footprint(const X& field) {
  return FieldInternals::part(field).footprint();
}

/// The Operand, for checks and their messages, of anything with a `space()` and a `name()`.
template <class X>
Operand operand_of(const X& x) {
  return {x.space().site(), &x,
          [](const Operand& self) { return static_cast<const X*>(self.object)->name(); }};
}

template <class Op, class... Args>
Operand operand_of(const Expr<Op, Args...>& x) {
  return x.outline().operand();
}

template <class Space>
struct ExtrudedOf {
  using type = Space;
};
template <class Extruded>
struct ExtrudedOf<LevelSpace<Extruded>> {
  using type = Extruded;
};

/// What of a space's type must match for its values to meet those on an `Other`.
template <class Space, class Other>
using MatchedPart = std::conditional_t<is_horizontal<Other>, typename Space::Horizontal,
                                       typename ExtrudedOf<Space>::type>;

template <class A, class B>
constexpr bool types_combine = std::is_same_v<MatchedPart<A, B>, MatchedPart<B, A>>;

/// Refuses, in plain words, spaces whose types do not combine. That of a constant is void.
template <class A, class B>
struct SpacesCombine {
  static_assert(types_combine<A, B>,
                "These operands are on different kinds of space: their precision, Nq, mesh or "
                "ground differs. Move between quadratures with interpolate or restrict_to, and "
                "between types of one space with space_cast.");
  static constexpr bool value = true;
};
template <class A>
struct SpacesCombine<A, void> : std::true_type {};

/// Throws, naming both, unless two operands are on one space, or the
/// space of one is a level or the horizontal space of the other's.
template <class A, class B>
void check_same_space(const char* operation, const A& a, const B& b) {
  static_assert(SpacesCombine<Plain<decltype(a.space())>, Plain<decltype(b.space())>>::value);
  check_combine(operation, operand_of(a), operand_of(b));
}

}  // namespace detail
}  // namespace gnomon
