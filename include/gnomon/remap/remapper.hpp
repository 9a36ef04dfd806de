// From any space to a MapGrid, by weights that are built once and applied on the device.
#pragma once

#include <gnomon/evaluation/assign.hpp>
#include <gnomon/io/any_field.hpp>
#include <gnomon/remap/map_values.hpp>
#include <gnomon/remap/remap_method.hpp>

namespace gnomon {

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

/// A remap from a space to a MapGrid. It is a handle: copies share the weights. All of it is
/// collective, and each call gives one MapValues for each of a field's components, whose `values`
/// only the root has.
class Remapper {
 public:
  /// Builds weights that serve every field on the columns of `space`, on any levels or none.
  template <class Space, detail::Requires<detail::is_space<Space>> = 0>
  Remapper(const Space& space, const MapGrid& grid, RemapMethod method = RemapMethod::spectral)
      : Remapper(space.site(), grid, method) {}
  /// Builds the weights for the space of a field.
  Remapper(const AnyField& like, const MapGrid& grid, RemapMethod method = RemapMethod::spectral)
      : Remapper(like.erased().site, grid, method) {}

  /// Remaps a field on its own levels.
  std::vector<MapValues> operator()(const AnyField& field) const;
  /// Remaps a field to heights over the sea. It is linear between levels, and NaN under the ground
  /// and over the lid. From the end levels to those it is of second order, or constant if the
  /// method is `bilinear`.
  std::vector<MapValues> at_heights(const AnyField& field,
                                    const std::vector<double>& heights) const;
  /// Remaps a field as `at_heights` does, to where `pressure` has these values. The pressure may be
  /// on centres or on faces.
  std::vector<MapValues> at_pressures(const AnyField& field, const AnyField& pressure,
                                      const std::vector<double>& pressures) const;
  /// The share of each cell that a field's mask leaves active. The method must be `conservative`.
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
