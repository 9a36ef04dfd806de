// The fields of state files, on a MapGrid. It runs on one process, and needs a Runtime.
#pragma once

#include <gnomon/io/state_file.hpp>
#include <gnomon/remap/remapper.hpp>

namespace gnomon {

/// A grid that covers a mesh, with `columns` by `rows` cells. Where one is 0, it has about as many
/// as the mesh has nodes along that direction; a rectilinear grid's are its own centres or faces,
/// and those of stretched elements are stretched with them.
MapGrid grid_over(const AnyMesh& mesh, const Quadrature& nodes, int columns = 0, int rows = 0);

/// A remap of the fields of state files. It keeps its weights from one file to the next.
class StateMapper {
 public:
  /// A mapper to this grid, whose weights are built at the first field on each space.
  explicit StateMapper(MapGrid grid, RemapMethod method = RemapMethod::spectral)
      : m_grid(std::move(grid)), m_method(method) {}

  /// Remaps each component of a field, in the local frame and with its units. One with levels comes
  /// at `heights`; by default, at those that its levels have where there is no terrain.
  std::vector<MapValues> operator()(const StateFile& file, const std::string& field,
                                    const std::vector<double>& heights = {});

 private:
  MapGrid m_grid;
  RemapMethod m_method;
  std::vector<std::pair<detail::Recipe, Remapper>> m_remappers;
};

}  // namespace gnomon
