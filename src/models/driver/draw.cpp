#include "draw.hpp"

#include <gnomon/core/names.hpp>

#include "output_folder.hpp"
#include "report.hpp"

namespace gnomon::driver {

void draw(const std::string& input, std::string output, const plot::Request& request) {
  namespace fs = std::filesystem;
  plot::check_can_draw();
  const std::vector<std::string> states = states_at(input);
  if (output.empty()) {
    output = states.front() == input ? fs::path(input).replace_extension(".png")
                                     : fs::path(input) / RunFile{RunFile::animation}.name();
  }
  const std::string extension = fs::path(output).extension();
  if (same_name(extension, ".gif")) {
    plot::animate_states(states, output, request);
  } else if (same_name(extension, ".png")) {
    plot::draw_state(states.back(), output, request);
  } else {
    fail("End the name \"", output, "\" in .png for a picture, or in .gif for an animation.");
  }
  report("picture", fs::absolute(output).lexically_normal().string());
}

}  // namespace gnomon::driver
