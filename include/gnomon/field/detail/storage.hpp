// The memory behind a field, whatever its value type, and the checks made on it.
#pragma once

#include <gnomon/field/views.hpp>
#include <gnomon/space/detail/site.hpp>
#include <string_view>

namespace gnomon::detail {

/// A number that is different for each call, and never 0. It names a storage, a stage or a launch.
Index next_serial();

/// Where a field lies in memory, in bytes. A level or a column gives the place of the whole that
/// it is part of, and then its own number.
struct Footprint {
  std::uintptr_t start;
  Index component_size, components, element_stride, elements;
  Index column_stride;
  int level = -1, node = -1;
  /// The number of its storage, which tells fields apart on a rank that has no elements.
  Index storage = 0;
};

template <class T>
struct Halo;

/// Values that a field stands for, and that have not been written to its memory.
class DeferredValues {
 public:
  virtual ~DeferredValues() = default;
  /// Writes those of `count` components from the `first`, which are about to be used.
  virtual void settle(int first, int count) = 0;
  /// Forgets them, since they are about to be overwritten.
  virtual void discard(int first, int count) = 0;
  /// Whether memory is known to hold only zeros for them.
  virtual bool are_zero(int first, int count) const = 0;
};

/// A field's memory and names, shared by its copies, its members and its components.
template <class T>
class Storage {
 public:
  using Names = std::vector<std::string>;

  /// Allocates.
  Storage(const Site& site, std::string_view name, const MemberNames& value);
  /// For a FieldList: the components of each of the `items` in turn.
  Storage(const Site& site, std::string_view name, const MemberNames& value, const Names& items);
  Storage(const CellBlock& block, std::string_view name, Names components);
  /// Each adopts a View, and throws unless it is laid out as a field on this site.
  Storage(const Site& site, std::string_view name, const MemberNames& value,
          const FieldView<T>& view);
  Storage(const Site& site, std::string_view name, const MemberNames& value,
          const ExtrudedView<T>& view);

  // In the library, so that no type of field compiles them again.
  Storage(const Storage& other);
  Storage& operator=(const Storage& other);
  ~Storage();

  /// These share the memory.
  Storage level(int level) const;
  Storage column(int i, int j, Index element) const;

  const std::string& name() const { return m_name; }
  /// That of the FieldList's item that has this component, or else the same.
  const std::string& name_at(int component) const;
  const Names& components() const { return m_components; }
  /// Null unless it is on a rectilinear grid.
  Halo<T>* halo() const { return m_halo.get(); }

  // Each of these is for the member that is `count` components from the `first`.

  /// Such as "flow.u".
  std::string name_of(int first, int count) const;
  FieldView<T> view_of(int first, int count) const;
  ExtrudedView<T> extruded_view_of(int first, int count) const;
  Footprint footprint_of(int first, int count) const;
  Runs<T> runs_of(int first, int count) const {
    settle(first, count);
    return layout_of(first, count);
  }
  /// The same, but with deferred values still unwritten.
  Runs<T> layout_of(int first, int count) const {
    Runs<T> part = m_runs;
    if (part.elements > 0) part.data += first * m_nodes * part.column_stride;
    part.columns = count * m_nodes;
    return part;
  }

  /// Makes it stand for these values. Call it before any level, column or cast of it is taken.
  void defer_to(std::shared_ptr<DeferredValues> values) const { m_deferred = std::move(values); }
  DeferredValues* deferred() const { return m_deferred.get(); }
  void settle(int first, int count) const {
    if (m_deferred) m_deferred->settle(first, count);
  }

 private:
  template <class View>
  void adopt(const Site& site, const View& view);
  void allocate_on(const Site& site);
  // These three are in cell_storage.hpp.
  void allocate_cells(const CellBlock& block);
  void adopt_cells(const CellBlock& block);
  /// `own` are the rank's points, within `whole`.
  void place_cells(const CellBlock& block, const FieldView<T>& whole, const FieldView<T>& own);

  std::string m_name, m_suffix;
  Names m_components;
  std::shared_ptr<const Names> m_items;
  /// One of the two owns the memory.
  FieldView<T> m_view;
  ExtrudedView<T> m_extruded_view;
  Runs<T> m_runs = {};
  Index m_nodes = 0;
  /// Where all the components together lie.
  Footprint m_footprint = {};
  std::shared_ptr<Halo<T>> m_halo;
  mutable std::shared_ptr<DeferredValues> m_deferred;
};

extern template class Storage<float>;
extern template class Storage<double>;

/// `count` components of a field's storage, from the `first`.
template <class T>
struct FieldPart {
  Site site;
  const Storage<T>& storage;
  int first, count;
  /// The length of the FieldList whose components these are, or -1 for one field.
  int items = -1;

  bool is_list() const { return items >= 0; }
  std::string name() const { return is_list() ? storage.name() : storage.name_of(first, count); }
  Footprint footprint() const { return storage.footprint_of(first, count); }
  Runs<T> runs() const { return storage.runs_of(first, count); }

  /// `HasLevels` is for an extruded space alone.
  template <bool HasLevels>
  std::conditional_t<HasLevels, ExtrudedView<T>, FieldView<T>> view() const {
    if constexpr (HasLevels) {
      return storage.extruded_view_of(first, count);
    } else {
      return storage.view_of(first, count);
    }
  }
};

/// What `similar` calls a new field: `own` if no name is given, else that name, which for a member
/// of a bundle is followed by a dot and `own`.
std::string similar_name(std::string_view given, std::string_view own, bool is_in_bundle);

enum class Overlap {
  none,
  same_nodes,   ///< a byte in both belongs to the same point of each
  other_nodes,  ///< one thread could write what another reads
};

/// How two fields share memory. A rank with no elements gets the answer of the others, unless two
/// fields wrap one View.
Overlap overlap(const Footprint& a, const Footprint& b);

}  // namespace gnomon::detail
