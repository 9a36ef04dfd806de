// FieldList: fields of one type and space, whose number is known only at run time.
#pragma once

#include <gnomon/field/space_cast.hpp>
#include <iterator>

namespace gnomon {
namespace detail {

/// "name[0]", "name[1]" and so on. Throws if the count is negative.
std::vector<std::string> numbered_names(std::string_view name, Index count);

}  // namespace detail

/// A FieldList as one's own kernel sees it: `[k]` gives the accessor of a field.
template <class V, bool HasLevels>
struct ListAccessor {
  /// The type of one field's accessor.
  using Item = std::conditional_t<HasLevels, ExtrudedAccessor<V>, Accessor<V>>;
  /// The accessor of field 0.
  Item first;
  ///@{
  /// The number of fields, and the distance from each to the next in numbers.
  int size, stride;
  ///@}

  /// The accessor of field `k`, counted from 0.
  GNOMON_INLINE Item operator[](int k) const {
    detail::strict::check_index(nullptr, "the field of a list", k, size);
    Item item = first;
    if constexpr (HasLevels) {
      item.lowest.data += k * stride;
    } else {
      item.data += k * stride;
    }
    return item;
  }
};

/// Fields of one type and space, whose number is known only at run time. They lie in one block of
/// memory, as components of one field would. In an expression the list stands for each of them in
/// turn, so that they share a kernel, a DSS and its messages. It is a handle, as a Field is.
template <class V, class Space>
class FieldList {
  static_assert(detail::is_horizontal<Space> || detail::is_extruded<Space>,
                "A FieldList is on a SpectralSpace or an ExtrudedSpace. Elsewhere, use a "
                "std::vector of fields.");

 public:
  /// What each field holds at each point.
  using value_type = V;
  /// The type of the fields' space.
  using space_type = Space;
  /// The precision of the fields' components: `float` or `double`.
  using Real = typename Space::Real;
  /// The type of the Kokkos View that the list lies in.
  using View = typename Field<V, Space>::View;
  /// The number of scalars in each value of each field.
  static constexpr int component_count = detail::component_count<V>;

  /// New fields with these names, to be written before they are read. There may be none.
  FieldList(const Space& space, const std::vector<std::string>& names,
            std::string_view name = "list")
      : FieldList(
            Field<V, Space>(detail::new_field(space, name, detail::NamesOf<V>::table, names), 0),
            static_cast<int>(names.size())) {}

  /// Makes `count` new fields, named "name[0]", "name[1]" and so on, to be written before they are
  /// read.
  template <class Count, detail::Requires<std::is_integral_v<Count>> = 0>
  FieldList(const Space& space, Count count, std::string_view name = "list")
      : FieldList(space, detail::numbered_names(name, static_cast<Index>(count)), name) {}

  /// A list of that one field, which shares its memory.
  explicit FieldList(const Field<V, Space>& only) : FieldList(only, 1) {}

  /// The space that all the fields are on.
  const Space& space() const { return m_first.space(); }
  /// The name of the list in errors and profiles.
  std::string name() const { return detail::FieldInternals::part(*this).name(); }
  /// The number of fields.
  std::size_t size() const { return static_cast<std::size_t>(m_size); }
  /// Whether the list has no fields.
  bool empty() const { return m_size == 0; }

  /// Field `k`, counted from 0, which shares the list's memory.
  Field<V, Space> operator[](std::size_t k) const { return slice(k, 1).m_first; }

  /// A list of `count` of the fields, from number `first` on, which shares this one's memory.
  FieldList slice(std::size_t first, std::size_t count) const {
    if (first > size() || count > size() - first) {
      fail("FieldList: \"", name(), "\" has ", size(), " fields, so it has not ", count,
           " from number ", first, " on. They count from 0.");
    }
    return {Field<V, Space>(m_first.m_shared,
                            m_first.m_first + static_cast<int>(first) * component_count),
            static_cast<int>(count)};
  }

  /// The list's memory, as a Kokkos View that shares it. It is indexed as a field's, with the
  /// components of each field after those of the one before.
  View view() const {
    return detail::FieldInternals::part(*this).template view<detail::is_extruded<Space>>();
  }

  /// What a kernel gets for the list: a ListAccessor.
  auto device_view() const {
    detail::FieldPart<Real> whole = detail::FieldInternals::part(*this);
    // The function chooses its fields, so a kernel does not run through them.
    whole.items = -1;
    const auto runs = whole.runs();
    const auto first = detail::accessor_of<V>(space(), runs, detail::note_adapted(whole));
    const Index stride = component_count * space().nodes_per_element() * runs.column_stride;
    return ListAccessor<V, detail::is_extruded<Space>>{first, m_size, static_cast<int>(stride)};
  }

  /// @cond
  struct Iterator {
    using iterator_category = std::input_iterator_tag;
    using value_type = Field<V, Space>;
    using difference_type = std::ptrdiff_t;
    using pointer = void;
    using reference = value_type;
    const FieldList* list;
    std::size_t place;

    value_type operator*() const { return (*list)[place]; }
    Iterator& operator++() { return *this = {list, place + 1}; }
    bool operator==(const Iterator& other) const { return place == other.place; }
    bool operator!=(const Iterator& other) const { return place != other.place; }
  };
  /// @endcond

  ///@{
  /// The ends of the range of fields, for `for (const auto& field : list)`.
  Iterator begin() const { return {this, 0}; }
  Iterator end() const { return {this, size()}; }
  ///@}

 private:
  friend struct detail::FieldInternals;

  FieldList(const Field<V, Space>& first, int size) : m_first(first), m_size(size) {}

  Field<V, Space> m_first;
  int m_size;
};

/// Views a list on its space cast to the type `To`. The result shares the list's memory.
template <class To, class V, class From>
FieldList<V, To> space_cast(const FieldList<V, From>& list) {
  return detail::FieldInternals::list_from(space_cast<To>(detail::FieldInternals::first_of(list)),
                                           list.size());
}

}  // namespace gnomon
