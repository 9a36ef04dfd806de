// A field without its type, for code that is compiled once and serves every model.
#pragma once

#include <any>
#include <gnomon/field/space_cast.hpp>
#include <gnomon/io/detail/field_to_write.hpp>

namespace gnomon {
namespace detail {

/// The one type under which an AnyField keeps each space that `space_cast` takes.
template <class Space, class Columns = SpectralSpace<typename Space::Real, dynamic, NoMesh>>
using KeptSpace =
    std::conditional_t<is_horizontal<Space>, Columns,
                       std::conditional_t<is_extruded<Space>, ExtrudedSpace<Columns>, Space>>;

struct ErasedField {
  std::any space;
  /// These two point into the space.
  Site site;
  std::variant<const Grid<float>*, const Grid<double>*, const CellBlock*> grid;
  std::variant<Storage<float>, Storage<double>> storage;
  int first;
  std::vector<Component> components;
  const MemberNames* value_names;

  /// Calls `f` with its FieldPart, of either precision.
  template <class F>
  decltype(auto) visit(const F& f) const {
    return std::visit([&](const auto& own) { return f(part_of(own)); }, storage);
  }

  template <class T>
  FieldPart<T> part_of(const Storage<T>& own) const {
    return {site, own, first, static_cast<int>(components.size())};
  }
};

}  // namespace detail

/// A handle to a field of any type, on any space. It shares the field's memory.
class AnyField {
 public:
  /// Makes a handle to a field. Any field converts to one where an AnyField is wanted.
  template <class V, class Space>
  AnyField(const Field<V, Space>& field)  // NOLINT(google-explicit-constructor)
      : AnyField(erased(field)) {}

  /// The name of the field.
  std::string name() const;
  /// The names of its components. A scalar's one component has an empty name.
  std::vector<std::string> components() const;
  /// Whether its values are `float`.
  bool is_single_precision() const;

  /// The mesh of its horizontal space.
  const AnyMesh& mesh() const { return m_field->site.horizontal->mesh; }
  /// The nodes and weights along each direction of its elements.
  const Quadrature& quadrature() const { return m_field->site.horizontal->quadrature; }
  /// The number of its levels, which is 1 on a space without any.
  int level_count() const { return m_field->site.level_count(); }
  /// The number of its nodes, on all ranks and all levels.
  Index total_node_count() const;

  /// This rank's values, indexed (level, i, j, component, element) with the first fastest.
  std::vector<double> values() const;
  /// Sets this rank's values, in the order of `values`. Throws if there are too many or too few.
  void set_values(const std::vector<double>& values) const;

  /// The field as the type `F`, whose space may be any that `space_cast` can give. Throws if the
  /// precision, the components or the kind of space are others.
  template <class F>
  F as() const {
    static_assert(detail::is_field<F>, "AnyField::as takes the type of a Field.");
    using Space = typename F::space_type;
    using V = typename F::value_type;
    const auto* const kept = std::any_cast<detail::KeptSpace<Space>>(&m_field->space);
    check_type(sizeof(typename F::Real) == 4, detail::component_names<V>(), kept != nullptr);
    const auto& storage = std::get<detail::Storage<typename F::Real>>(m_field->storage);
    if constexpr (detail::is_horizontal<Space> || detail::is_extruded<Space>) {
      return detail::FieldInternals::over<V>(space_cast<Space>(*kept), storage, m_field->first);
    } else {
      return detail::FieldInternals::over<V>(*kept, storage, m_field->first);
    }
  }

  /// @cond
  // The rest is for the library's own use.

  explicit AnyField(detail::ErasedField field);
  const detail::ErasedField& erased() const { return *m_field; }
  /// @endcond

 private:
  template <class V, class Space>
  static detail::ErasedField erased(const Field<V, Space>& field) {
    const Space& space = field.space();
    const auto part = detail::FieldInternals::part(field);
    std::any kept;
    if constexpr (detail::is_horizontal<Space> || detail::is_extruded<Space>) {
      kept = detail::KeptSpace<Space>(detail::Retyped{}, space);
    } else {
      kept = space;
    }
    return {std::move(kept),
            part.site,
            &space.grid(),
            part.storage,
            part.first,
            detail::components_of<V>(),
            &detail::NamesOf<V>::table};
  }

  void check_type(bool is_single, const std::vector<std::string>& names, bool space_fits) const;

  std::shared_ptr<const detail::ErasedField> m_field;
};

}  // namespace gnomon
