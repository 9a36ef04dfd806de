// Fields in self-describing HDF5 files. docs/reference/files.md gives the formats.
#pragma once

#include <gnomon/evaluation/host.hpp>
#include <gnomon/evaluation/state.hpp>
#include <gnomon/io/any_field.hpp>
#include <map>

namespace gnomon {

/// What a file says besides its fields.
struct StateInfo {
  /// The time of the state, in `time_units`.
  double time = 0;
  /// The number of steps that led to the state.
  Index step = 0;
  /// The units of each field that has any, by its name.
  std::map<std::string, std::string> units = {};
  /// Any free text, by its topic.
  std::map<std::string, std::string> notes = {};
  /// The units of the time. A run with a date has "seconds since" that date.
  std::string time_units = "s";
  /// The units of heights, and of coordinates that are not angles.
  std::string length_units = "m";

  /// The note on a topic, or nothing if there is none.
  std::optional<std::string> note(const std::string& topic) const {
    const auto found = notes.find(topic);
    return found == notes.end() ? std::nullopt : std::optional(found->second);
  }
};

/// The layout of a state in an HDF5 file.
enum class FileFormat {
  gnomon,     ///< The file is in Gnomon's own layout, which holds any space.
  climacore,  ///< The file is in the layout of ClimaCore.jl's HDF5Writer.
};

/// How a state is written.
struct WriteOptions {
  /// The layout of the file.
  FileFormat format = FileFormat::gnomon;
  /// Whether the values are compressed, without loss.
  bool compress = false;
  /// Fields that only a restart needs, such as means in progress. `StateFile::read` finds them by
  /// name, but they are not among its `field_names`, so no tool converts or draws them.
  std::vector<AnyField> restart = {};
};

namespace detail {

struct Catalog;

void write_state(const std::string& path, const std::vector<FieldToWrite>& fields,
                 const StateInfo& info, const WriteOptions& options);

/// What a stored field's space is built from.
struct StoredSpace {
  Recipe horizontal;
  std::optional<VerticalRecipe> vertical;
  Staggering staggering;
  int level;
  std::optional<Mask> mask = {};

  Site site() const {
    return {&horizontal, vertical ? &*vertical : nullptr, staggering, level,
            nullptr,     mask ? &*mask : nullptr};
  }
};

}  // namespace detail

/// Writes a state's fields, on any spaces of one communicator, each under its own name. The file
/// appears whole or not at all. Collective; the root's `info` is the one stored.
void write_state(const std::string& path, const std::vector<AnyField>& fields,
                 const StateInfo& info = {}, const WriteOptions& options = {});
/// Writes a field, or any bundle or state of fields, as the overload for a list of AnyFields does.
template <class Fields, detail::Requires<detail::is_state<Fields>> = 0>
void write_state(const std::string& path, const Fields& fields, const StateInfo& info = {},
                 const WriteOptions& options = {}) {
  std::vector<AnyField> all;
  for_each_field([&](const auto& field) { all.emplace_back(field); }, fields);
  write_state(path, all, info, options);
}

/// A state file in either format, open for reading. Wherever a field is named, "state.u" is the
/// member `u` of the field "state"; where the name is optional, the default is the first field.
class StateFile {
 public:
  /// Opens a file. Throws DamagedFile or UnsupportedFile, or a plain Error if it cannot be opened.
  /// Given a communicator it is collective, and if one rank throws, all throw the same type.
  explicit StateFile(const std::string& path, const Communicator& comm = {});

  /// The path that the file was opened by.
  const std::string& path() const;
  /// The layout that the file has.
  FileFormat format() const;
  /// The time, the step, the units and the notes.
  const StateInfo& info() const;
  /// The names of the fields, in alphabetical order.
  const std::vector<std::string>& field_names() const;
  /// The names of the fields that were written as `WriteOptions::restart`, in alphabetical order.
  const std::vector<std::string>& restart_names() const;

  /// The mesh of a field's horizontal space.
  const AnyMesh& mesh(const std::string& field = "") const { return recipe(field).mesh; }
  /// The nodes and weights along each direction of a field's elements.
  const Quadrature& quadrature(const std::string& field = "") const {
    return recipe(field).quadrature;
  }
  /// How the metric of a field's space is adjusted to the elements' true areas.
  AreaCorrection area_correction(const std::string& field = "") const {
    return recipe(field).correction;
  }
  /// The levels of a field's space, or nothing if that is horizontal.
  std::optional<Levels> levels(const std::string& field = "") const;
  /// Whether the levels of a field's space follow a terrain.
  bool has_terrain(const std::string& field = "") const;
  /// Whether a field is stored as `float`.
  bool is_single_precision(const std::string& field = "") const;

  /// The names of a field's components. A scalar's one component has an empty name.
  std::vector<std::string> components(const std::string& field) const;
  /// All of a field's values, indexed (level, i, j, component, element) with the first fastest.
  /// Elements are in the mesh's order.
  std::vector<double> values(const std::string& field) const;

  /// Collective: reads everything, and throws DamagedFile unless each checksum holds.
  void verify(const Communicator& comm = {}) const;

  /// Collective: builds a field's space, with its terrain, depth and mask. A rectilinear grid comes
  /// at the location that `Space` names.
  template <class Space>
  Space space(const std::string& field = "", const Communicator& comm = {}) const {
    static_assert(detail::is_space<Space>, "StateFile::space takes the type of a space.");
    using Extruded = typename detail::ExtrudedOf<Space>::type;
    const detail::StoredSpace stored = stored_space(
        field, comm, detail::kind_of<Space>,
        std::holds_alternative<typename Space::Mesh>(mesh(field)), detail::is_sloped<Extruded>);
    const auto& own = std::get<typename Space::Mesh>(mesh(field));
    if constexpr (detail::is_rectilinear<Space>) {
      return Space(own.axis(dir::x), own.axis(dir::y), own.axis(dir::z), comm, own.halo());
    } else {
      typename Space::Horizontal horizontal(own, quadrature(field), comm, area_correction(field));
      if (stored.mask) horizontal = horizontal.with_mask({stored.mask->active});
      if constexpr (detail::is_horizontal<Space>) {
        return horizontal;
      } else if constexpr (detail::is_extruded<Space>) {
        return Extruded(horizontal, *stored.vertical).on(stored.staggering);
      } else {
        return {Extruded(horizontal, *stored.vertical).on(stored.staggering), stored.level};
      }
    }
  }

  /// Collective: sets a field to the stored one of its own name, or of `name`. Their spaces and
  /// members must agree (see SpaceMismatch); their precisions, rank counts and vectors' frames need
  /// not.
  void read(const AnyField& field, const std::string& name = "") const;
  /// Collective: sets each field of a bundle or a state to the stored one of its own name.
  template <class Fields,
            detail::Requires<detail::is_state<Fields> && !detail::is_field<Fields>> = 0>
  void read(const Fields& fields) const {
    for_each_field([&](const auto& field) { read(field); }, fields);
  }

  /// @cond
  // For the library's own use.
  const detail::Catalog& catalog() const { return *m_catalog; }
  /// @endcond

 private:
  const detail::Recipe& recipe(const std::string& field) const;
  detail::StoredSpace stored_space(const std::string& field, const Communicator& comm,
                                   detail::SpaceKind kind, bool mesh_fits, bool is_sloped) const;
  template <class T>
  void read_into(const detail::FieldPart<T>& part, const std::vector<detail::Component>& components,
                 const std::string& name) const;

  std::shared_ptr<const detail::Catalog> m_catalog;
};

}  // namespace gnomon
