// Fields in self-describing HDF5 files. docs/files.md gives the format.
#pragma once

#include <gnomon/field/host.hpp>
#include <map>

namespace gnomon {

/// What a file says besides its fields.
struct StateInfo {
  double time = 0;
  Index step = 0;
  std::map<std::string, std::string> units = {};  ///< by field name
  std::map<std::string, std::string> notes = {};  ///< free text, by topic
};

namespace detail {

template <class T>
struct FieldToWrite {
  std::string name;
  std::vector<std::string> components;
  Runs<T> values;
};

template <class T>
void write_state(const std::string& path, const StateInfo& info, const Grid<T>& grid,
                 const std::vector<FieldToWrite<T>>& fields);

}  // namespace detail

/// Writes a field, or a bundle of fields on one space, each under its own name. The file appears
/// whole or not at all.
template <class Fields, detail::Requires<detail::is_writable<Fields>> = 0>
void write_state(const std::string& path, const Fields& fields, const StateInfo& info = {}) {
  const auto bundle = detail::as_bundle(fields);
  const auto& first = get<0>(bundle);
  static_assert(detail::is_horizontal<typename detail::Plain<decltype(first)>::space_type>,
                "State files hold only fields on horizontal spaces.");
  detail::unpack(
      [&](const auto&... field) {
        (detail::check_same_space("write_state", first, field), ...);
        (detail::check_written({"write_state"}, detail::FieldInternals::part(field)), ...);
        detail::write_state(
            path, info, first.space().grid(),
            {{field.name(),
              detail::component_names<typename detail::Plain<decltype(field)>::value_type>(),
              detail::runs_of(field)}...});
      },
      bundle.members);
}

/// A file that `write_state` wrote, open for reading.
class StateFile {
 public:
  /// Throws if the file is missing, damaged, of another kind, or in a newer format.
  explicit StateFile(const std::string& path);

  const StateInfo& info() const;
  const AnyMesh& mesh() const { return recipe().mesh; }
  const Quadrature& quadrature() const { return recipe().quadrature; }
  AreaCorrection area_correction() const { return recipe().correction; }

  /// In alphabetical order.
  const std::vector<std::string>& field_names() const;
  /// The names of a field's components. A scalar's one component has an empty name.
  std::vector<std::string> components(const std::string& field) const;
  /// A field's values, indexed (i, j, component, element) with i fastest.
  std::vector<double> values(const std::string& field) const;

  /// Sets a field to the stored one of its own name, or of `name`. Their spaces and components
  /// must agree; their precisions need not.
  template <class V, class Space>
  void read(const Field<V, Space>& field, const std::string& name = "") const {
    static_assert(detail::is_horizontal<Space>,
                  "State files hold only fields on horizontal spaces.");
    const std::string stored = name.empty() ? field.name() : name;
    check_fits(stored, field.space().grid().recipe, detail::component_names<V>());
    const std::vector<double> wide = values(stored);
    const std::vector<typename Space::Real> rounded(wide.begin(), wide.end());
    detail::upload(rounded.data(), detail::runs_of(field));
  }

 private:
  struct Contents;

  const detail::Recipe& recipe() const;
  void check_fits(const std::string& field, const detail::Recipe& recipe,
                  const std::vector<std::string>& components) const;

  std::shared_ptr<const Contents> m_contents;
};

}  // namespace gnomon
