// From any space to a MapGrid, by weights that are built once and applied on the device.
#pragma once

#include <gnomon/evaluation/assign.hpp>
#include <gnomon/io/any_field.hpp>
#include <gnomon/remap/map_values.hpp>

namespace gnomon {

enum class RemapMethod {
  spectral,      ///< the value at each place: of an element's polynomial, or linear between columns
  conservative,  ///< the mean over each cell, or over its part that has values
};

namespace detail {

class RemapPlan;

/// Values in device memory, whatever their type. It points into its field.
struct RemapSource {
  std::string name;
  Site site;
  std::vector<Component> components;
  std::variant<Runs<float>, Runs<double>> runs;
  /// What `runs` points into instead, if the values are a copy.
  Buffer<double> copy = {};
};

}  // namespace detail

/// A handle: copies share the weights. All of it is collective, and each call gives one MapValues
/// for each of a field's components, whose `values` only the root has.
class Remapper {
 public:
  /// It serves every field on the columns of `space`, on any levels or none.
  template <class Space, detail::Requires<detail::is_space<Space>> = 0>
  Remapper(const Space& space, const MapGrid& grid, RemapMethod method = RemapMethod::spectral)
      : Remapper(space.site(), grid, method) {}
  /// The same, for the space of a field.
  Remapper(const AnyField& like, const MapGrid& grid, RemapMethod method = RemapMethod::spectral)
      : Remapper(like.erased().site, grid, method) {}

  /// On the field's own levels.
  std::vector<MapValues> operator()(const AnyField& field) const;
  /// At heights over the sea. It is linear between levels, of second order from the end levels to
  /// the ground and the lid, and NaN past those.
  std::vector<MapValues> at_heights(const AnyField& field,
                                    const std::vector<double>& heights) const;
  /// The same, at the heights where `pressure` has these values. It may be on centres or on faces.
  std::vector<MapValues> at_pressures(const AnyField& field, const AnyField& pressure,
                                      const std::vector<double>& pressures) const;
  /// For a conservative remap: the share of each cell that the field's mask leaves active.
  MapValues active_share(const AnyField& like) const;

  /// @cond
  // The rest is for the library's own use.

  Remapper(const detail::Site& site, const MapGrid& grid, RemapMethod method);
  std::vector<MapValues> remap(const detail::RemapSource& source, const MapLevels& onto = {},
                               const detail::RemapSource* pressure = nullptr) const;
  /// @endcond

 private:
  std::shared_ptr<const detail::RemapPlan> m_plan;
};

}  // namespace gnomon
