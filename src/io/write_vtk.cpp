// State files as a VTK collection in time.
#include <cmath>
#include <filesystem>
#include <gnomon/io/atomic_file.hpp>
#include <gnomon/io/vtk.hpp>

#include "same_space.hpp"
#include "vtk_grid.hpp"

namespace gnomon {
namespace {

std::vector<std::vector<std::string>> by_space(const StateFile& file,
                                               const std::vector<std::string>& fields) {
  std::vector<detail::StoredSpace> spaces;
  std::vector<std::vector<std::string>> groups;
  for (const std::string& name : fields.empty() ? file.field_names() : fields) {
    const detail::StoredSpace space = file.catalog().member(name).field.site.load();
    std::size_t k = 0;
    while (k < spaces.size() && !nearly_same_space(spaces[k].site(), space.site(), false)) ++k;
    if (k == spaces.size()) {
      spaces.push_back(space);
      groups.emplace_back();
    }
    groups[k].push_back(name);
  }
  return groups;
}

}  // namespace

void write_vtk(const std::vector<std::string>& states, const std::string& path,
               const VtkOptions& options) {
  namespace fs = std::filesystem;
  if (states.empty()) fail("write_vtk: there is no state to write to \"", path, "\".");
  if (!(options.exaggeration > 0 && std::isfinite(options.exaggeration)))
    fail("The exaggeration of heights must be positive, not ", options.exaggeration, ".");
  write_stream_atomically(path, [&](std::ostream& collection) {
    // A new folder, so that an earlier collection of this name stays whole until it is replaced.
    const std::string stem =
        fs::path(path).replace_filename(detail::xml_letters(fs::path(path).stem()) + "_grids");
    fs::path folder = stem;
    std::error_code error;
    for (int number = 2; fs::exists(fs::symlink_status(folder)); ++number)
      folder = concatenate(stem, '_', number);
    if (!fs::create_directory(folder, error))
      fail("Cannot create \"", folder.string(), "\": ", error.message(), ".");
    collection.precision(17);
    collection
        << "<?xml version=\"1.0\"?>\n<VTKFile type=\"Collection\" version=\"1.0\">\n<Collection>\n";
    try {
      double before = -HUGE_VAL;
      for (std::size_t k = 0; k < states.size(); ++k) {
        const StateFile file(states[k]);
        // A reader would show states of one time together, and sort the others.
        if (!(file.info().time > before)) {
          fail("write_vtk: the times must rise, but \"", states[k], "\" at ", file.info().time,
               " follows ", before, ". Give the states of one run, in their order.");
        }
        before = file.info().time;
        int part = 0;
        for (const std::vector<std::string>& fields : by_space(file, options.fields)) {
          const std::string name = concatenate("space_", part, "_time_", k, ".vtu");
          write_stream_atomically(folder / name, [&](std::ostream& out) {
            detail::write_vtk_grid(out, file, fields, options.exaggeration);
          });
          collection << "<DataSet timestep=\"" << file.info().time << "\" part=\"" << part++
                     << "\" file=\"" << detail::xml_text(folder.filename() / name) << "\"/>\n";
        }
      }
    } catch (...) {
      fs::remove_all(folder, error);
      throw;
    }
    collection << "</Collection>\n</VTKFile>\n";
  });
}

}  // namespace gnomon
