#include <algorithm>
#include <gnomon/core/error.hpp>
#include <gnomon/core/names.hpp>
#include <gnomon/core/runtime.hpp>
#include <gnomon/space/detail/node_matrix.hpp>

#include "node_geometry.hpp"

namespace gnomon::detail {
namespace {

template <class T>
Buffer<T> field_on_device(const std::string& label, const std::vector<T>& values) {
  const auto size = static_cast<Index>(values.size());
  Buffer<T> buffer = allocate<Buffer<T>>(label, size);
  upload(values.data(), Runs<T>::contiguous(buffer.data(), size));
  return buffer;
}

Quadrature::Matrix transposed(const Quadrature::Matrix& matrix) {
  Quadrature::Matrix result(matrix.front().size());
  for (const std::vector<double>& row : matrix) {
    for (std::size_t k = 0; k < row.size(); ++k) result[k].push_back(row[k]);
  }
  return result;
}

}  // namespace

bool Recipe::operator==(const Recipe& other) const {
  return mesh == other.mesh && quadrature == other.quadrature && correction == other.correction &&
         comm == other.comm;
}

std::string Recipe::description() const {
  const bool has_nodes =
      !std::holds_alternative<Lattice>(mesh) && !std::holds_alternative<PointCloud>(mesh);
  return concatenate(detail::description(mesh),
                     has_nodes ? ", " + quadrature.description() + " nodes" : "",
                     correction == AreaCorrection::bubble ? ", bubble correction" : "",
                     comm.size() > 1 ? concatenate(", over ", comm.size(), " ranks") : "");
}

double grid_bytes(const Recipe& recipe, std::size_t real_bytes) {
  const int d = dimension(recipe.mesh);
  const int reals = recipe.ni() * recipe.nj() * (d * d + 1);
  const std::size_t tables = 2 * sizeof(SharedEdge) + sizeof(SharedVertex) + 2;
  return static_cast<double>(recipe.part().count()) *
         static_cast<double>(static_cast<std::size_t>(reals) * real_bytes + tables);
}

template <class T>
Grid<T>::Grid(Recipe recipe_to_build)
    : Elements(recipe_to_build.part().count(), recipe_to_build.ni(), recipe_to_build.nj()),
      recipe(std::move(recipe_to_build)),
      m_sides(side_names(recipe.mesh)) {
  if (std::holds_alternative<PointCloud>(recipe.mesh) &&
      !(recipe.quadrature == Quadrature::gauss(1))) {
    fail("SpectralSpace: each point of a cloud is one node, not ", recipe.quadrature.description(),
         " ones. Build the space with point_space.");
  }
  const Index nodes = elements * ni * nj;
  const int metric_size = dimension(recipe.mesh) * dimension(recipe.mesh);
  // The host holds a copy of everything, and J, while it builds.
  require_memory(2 * grid_bytes(recipe, sizeof(T)) + static_cast<double>(nodes) * sizeof(double),
                 "The space (" + recipe.description() + ")", recipe.comm);

  const SharedNodes shared = find_shared_nodes(recipe, recipe.part(), patches);
  connectivity = {to_device("gnomon::shared_edges", shared.edges),
                  to_device("gnomon::shared_vertices", shared.vertices),
                  to_device("gnomon::block_starts", shared.starts),
                  shared.starts.back(),
                  to_device("gnomon::boundary_faces", shared.boundary_faces),
                  {to_device("gnomon::border_elements", shared.border.elements),
                   to_device("gnomon::interior_elements", shared.border.interior),
                   to_device("gnomon::border_copies", shared.border.sent),
                   to_device("gnomon::border_points", shared.border.points)}};
  exchange.emplace(recipe.comm, shared.border.routes);

  std::vector<T> host_metric(static_cast<std::size_t>(nodes * metric_size));
  const std::vector<double> jacobians = compute_metric(recipe, host_metric.data());
  metric = field_on_device("gnomon::metric", host_metric);
  dss_weights =
      field_on_device("gnomon::dss_weights", compute_dss_weights<T>(recipe, shared, jacobians));
  node_weights = rounded_on_device<T>("gnomon::node_weights", quadrature_weights(recipe));
  face_weights = rounded_on_device<T>("gnomon::face_weights", detail::face_weights(recipe));
  strong = to_node_matrix<T>("gnomon::strong_derivative", recipe.quadrature.differentiation());
  weak = to_node_matrix<T>("gnomon::weak_derivative", recipe.quadrature.weak_differentiation());
}

template <class T>
const T* Grid<T>::coordinates() const {
  if (m_coordinates.use_count() == 0) {
    // In pieces, since a whole copy on the host would raise a model's peak memory by a twelfth.
    constexpr Index piece = 4096;
    const Index values = dimension(recipe.mesh) * ni * nj;
    const auto all = allocate<Buffer<T>>("gnomon::coordinates", elements * values);
    for (Index first = 0; first < elements; first += piece) {
      const Index count = std::min(piece, elements - first);
      upload(compute_coordinates<T>(recipe, first, count).data(),
             Runs<T>::contiguous(all.data() + first * values, count * values));
    }
    m_coordinates = all;
  }
  return m_coordinates.data();
}

template <class T>
const T* Grid<T>::two_coordinates() const {
  if (dimension(recipe.mesh) == 2) return coordinates();
  if (m_two_coordinates.use_count() == 0) {
    const std::vector<T> along = compute_coordinates<T>(recipe, 0, elements);
    std::vector<T> both(2 * along.size());
    const auto nodes = static_cast<std::size_t>(ni);
    for (std::size_t k = 0; k < along.size(); ++k) both[k + k / nodes * nodes] = along[k];
    m_two_coordinates = field_on_device("gnomon::coordinates", both);
  }
  return m_two_coordinates.data();
}

// From the rounded metric, since that is the J which the operators conserve.
template <class T>
const T* Grid<T>::node_areas() const {
  if (m_node_areas.use_count() == 0) {
    const bool is_surface = dimension(recipe.mesh) == 2;
    const std::vector<double> weights = quadrature_weights(recipe);
    const std::size_t nodes = weights.size();
    std::vector<T> areas(static_cast<std::size_t>(elements) * nodes), tangents(metric.size());
    download(Runs<T>::contiguous(metric.data(), static_cast<Index>(metric.size())),
             tangents.data());
    for (std::size_t k = 0; k < areas.size(); ++k) {
      const auto a = [&](std::size_t part) {
        return static_cast<double>(tangents[(k / nodes * 4 + part) * nodes + k % nodes]);
      };
      const double jacobian =
          is_surface ? a(0) * a(3) - a(1) * a(2) : static_cast<double>(tangents[k]);
      areas[k] = static_cast<T>(weights[k % nodes] * jacobian);
    }
    m_node_areas = field_on_device("gnomon::node_areas", areas);
  }
  return m_node_areas.data();
}

template <class T>
const T* Grid<T>::interpolation_to(const Quadrature& other) const {
  return transfer(other, false);
}

template <class T>
const T* Grid<T>::restriction_to(const Quadrature& other) const {
  if (recipe.quadrature.is_uniform() || other.is_uniform()) {
    fail("restrict_to: from ", recipe.quadrature.description(), " nodes to ", other.description(),
         " ones it would not keep even a constant, since a uniform rule does not integrate an ",
         "element's polynomials. Use interpolate.");
  }
  return transfer(other, true);
}

template <class T>
const T* Grid<T>::transfer(const Quadrature& other, bool restriction) const {
  Buffer<T>& matrix = m_transfers[{other.kind(), other.size(), restriction}];
  if (matrix.size() == 0) {
    matrix =
        to_node_matrix<T>("gnomon::resampling",
                          restriction ? transposed(other.interpolation(recipe.quadrature.nodes()))
                                      : recipe.quadrature.interpolation(other.nodes()));
  }
  return matrix.data();
}

template <class T>
int Grid<T>::face_on_side(std::string_view side) const {
  const auto found = std::find(m_sides.begin(), m_sides.end(), side);
  if (side.empty() || found == m_sides.end()) {
    std::vector<std::string> names = m_sides;
    names.erase(std::remove(names.begin(), names.end(), ""), names.end());
    fail("There is no side \"", side, "\" on the ", description(recipe.mesh), ". ",
         names.empty() ? "It has no boundary." : "Its sides are: " + join_names(names) + ".");
  }
  if (!recipe.shares_nodes()) {
    fail("With ", recipe.quadrature.description(), " nodes there are no nodes on the side \"", side,
         "\". Use Gauss-Lobatto nodes.");
  }
  return static_cast<int>(found - m_sides.begin());
}

template <class T>
Tree Grid<T>::tree() const {
  const int ranks = recipe.comm.size();
  return {concatenate("SpectralSpace, ", precision_name<T>, " on ", backend(),
                      ranks > 1 ? concatenate(", over ", ranks, " ranks") : ""),
          {{"mesh: " + description(recipe.mesh)},
           {concatenate("nodes: ", element_count(recipe.mesh) * ni * nj, ", ",
                        recipe.quadrature.description(), " along each direction",
                        recipe.correction == AreaCorrection::bubble ? ", bubble correction" : "")},
           {"staggering: none (horizontal)"}}};
}

template class Grid<float>;
template class Grid<double>;

}  // namespace gnomon::detail
