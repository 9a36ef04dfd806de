#pragma once

#include <gnomon/remap/remap_method.hpp>
#include <optional>

#include "picture.hpp"

namespace gnomon::plot {

/// What to draw.
struct Request {
  /// A panel for each. One may be a component, such as "u_east". By default, the first.
  std::vector<std::string> fields = {};
  /// Each cuts through its direction.
  std::optional<double> height = {}, x = {}, y = {};
  /// One cuts as a height does. Several become the levels of a state.
  std::vector<double> pressures = {};
  /// Whether to take the mean along x.
  bool is_zonal = false;
  /// Of the colours, or of a curve's values. By default it spans those of all the frames.
  std::optional<Range> range = {};
  std::string title = {};
  /// From a state's nodes to the pixels. By default it is `spectral`.
  std::optional<RemapMethod> method = {};
  /// It is given the file's name, and calls what writes the file.
  std::function<void(const std::string&, const std::function<void()>&)> guard =
      [](const std::string&, const std::function<void()>& write) { write(); };
};

}  // namespace gnomon::plot
