// A map or a section of a field in state files.
#pragma once

#include <optional>

#include "picture.hpp"

namespace gnomon::plot {

struct Request {
  /// A field, or a component such as "u_east". By default, the first.
  std::string field = {};
  /// A map at this height; or a section, along the other direction, at this x or y.
  std::optional<double> height = {}, x = {}, y = {};
  /// Of the colours. By default they span the values of all the states.
  std::optional<Range> range = {};
  std::string title = {};
  /// It is given the file's name, and calls what writes the file.
  std::function<void(const std::string&, const std::function<void()>&)> guard =
      [](const std::string&, const std::function<void()>& write) { write(); };
};

/// These need a Runtime.
void draw_state(const std::string& state, const std::string& png, const Request& request);
void animate_states(const std::vector<std::string>& states, const std::string& gif,
                    const Request& request);

}  // namespace gnomon::plot
