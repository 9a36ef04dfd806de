#include <algorithm>
#include <cmath>
#include <gnomon/core/error.hpp>
#include <gnomon/mesh/levels.hpp>
#include <optional>

namespace gnomon {
namespace {

double positive(const char* rule, const char* what, double value) {
  if (!(value > 0) || std::isinf(value)) {
    fail("Stretching::", rule, ": the ", what, " must be positive and finite, not ", value, ".");
  }
  return value;
}

void check_cell_count(long long cells) {
  if (cells < 1 || cells > Levels::max_cells) {
    fail("Levels: there must be 1 to ", Levels::max_cells, " cells, not ", cells, ".");
  }
}

double exponential_fraction(double zeta, double h) {
  return -h * std::log1p(std::expm1(-1 / h) * zeta);
}

// 1 - tanh(g (1 - zeta)) / tanh(g), without its cancellation.
double tanh_fraction(double zeta, double g) {
  return std::sinh(g * zeta) / std::sinh(g) / std::cosh(g * (1 - zeta));
}

// Where a rising function of a positive number reaches `target`, by bisection of the logarithm.
template <class F>
double solve(const F& rising, double target, double low, double high) {
  for (int step = 0; step < 100; ++step) {
    const double middle = std::sqrt(low * high);
    (rising(middle) < target ? low : high) = middle;
  }
  return high;
}

// As many faces, up to another top, if a stretching can keep the first cell and the last.
std::optional<std::vector<double>> faces_with_end_cells_of(const std::vector<double>& faces,
                                                           double top) {
  const int cells = static_cast<int>(faces.size()) - 1;
  const double first = faces[1] - faces[0], last = faces.back() - faces[faces.size() - 2];
  // Equal cells differ by round-off.
  if (first >= (1 - 1e-9) * (top - faces[0]) / cells) return std::nullopt;
  try {
    return Stretching::generalized_exponential(first, last).faces(faces[0], top, cells);
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace

Stretching Stretching::uniform() { return {Rule::uniform, 0, 0}; }

Stretching Stretching::exponential(double scale_height) {
  return {Rule::exponential, positive("exponential", "scale height", scale_height), 0};
}

Stretching Stretching::generalized_exponential(double finest, double coarsest) {
  return {Rule::generalized_exponential, positive("generalized_exponential", "finest cell", finest),
          positive("generalized_exponential", "coarsest cell", coarsest)};
}

Stretching Stretching::tanh(double finest) {
  return {Rule::tanh, positive("tanh", "finest cell", finest), 0};
}

Stretching Stretching::from_top() const {
  Stretching mirrored = *this;
  mirrored.m_from_top = true;
  return mirrored;
}

// Of the faces between cells, from the end with the finest.
std::vector<double> Stretching::distances(double depth, int cells) const {
  const double step = 1.0 / cells, mean = depth / cells, slack = 1 + 1e-12;
  const bool general = m_rule == Rule::generalized_exponential;
  if (general || m_rule == Rule::tanh) {
    if (cells < (general ? 3 : 2)) {
      fail("This stretching needs at least ", general ? 3 : 2, " cells, not ", cells, ".");
    }
    if (m_first > mean * slack) {
      fail("Stretching: the finest cell, ", m_first, ", is thicker than the mean of ", mean,
           ". Make it thinner, or use fewer cells.");
    }
    if (general && (m_second * slack < mean || m_first + m_second >= depth)) {
      fail("Stretching: the coarsest cell, ", m_second, ", must lie between the mean of ", mean,
           " and ", depth - m_first, ".");
    }
  }
  const auto scale_for = [](double zeta, double eta) {
    return solve([&](double h) { return exponential_fraction(zeta, h); }, eta, 1e-30, 1e30);
  };
  double first = m_first / depth, last = first;
  if (general) {
    first = scale_for(step, m_first / depth);
    last = scale_for(1 - step, 1 - m_second / depth);
  } else if (m_rule == Rule::tanh) {
    first = solve([&](double g) { return -tanh_fraction(step, g); }, -m_first / depth, 1e-9, 300);
  }
  std::vector<double> distances;
  for (int k = 1; k < cells; ++k) {
    const double zeta = static_cast<double>(k) / cells;
    const double along = general ? (k - 1.0) / (cells - 2) : 0;
    if (m_rule == Rule::uniform) {
      distances.push_back(depth * k / cells);  // exact for round numbers
    } else if (m_rule == Rule::tanh) {
      distances.push_back(depth * tanh_fraction(zeta, first));
    } else {
      distances.push_back(depth * exponential_fraction(zeta, (1 - along) * first + along * last));
    }
  }
  return distances;
}

std::vector<double> Stretching::faces(double bottom, double top, int cells) const {
  check_cell_count(cells);
  const double depth = top - bottom;
  if (!(depth > 0) || std::isinf(depth)) {
    fail("Levels: the bottom and the top must be finite and rising, but they are ", bottom, " and ",
         top, ". To put the finest cells at the top, use the stretching's from_top().");
  }
  std::vector<double> faces = {m_from_top ? top : bottom};
  for (const double distance : distances(depth, cells)) {
    faces.push_back(m_from_top ? top - distance : bottom + distance);
  }
  faces.push_back(m_from_top ? bottom : top);
  if (m_from_top) std::reverse(faces.begin(), faces.end());
  if (std::adjacent_find(faces.begin(), faces.end(), std::greater_equal<>()) != faces.end()) {
    fail("This stretching is too strong for ", cells, " cells from ", bottom, " to ", top,
         ": some faces cross. Bring the cells' sizes closer together.");
  }
  return faces;
}

Levels::Levels(double bottom, double top, int cells, const Stretching& stretching)
    : Levels(stretching.faces(bottom, top, cells)) {}

Levels::Levels(std::vector<double> faces) : m_faces(std::move(faces)) {
  check_cell_count(std::max(0LL, static_cast<long long>(m_faces.size()) - 1));
  for (std::size_t k = 1; k < m_faces.size(); ++k) {
    const double thickness = m_faces[k] - m_faces[k - 1];
    if (!(thickness > 0) || std::isinf(thickness)) {
      fail("Levels: the faces must be finite and rising, but face ", k - 1, " is at ",
           m_faces[k - 1], " and face ", k, " at ", m_faces[k], ".");
    }
  }
}

Levels Levels::from_faces(std::vector<double> faces) { return Levels(std::move(faces)); }

Levels Levels::periodic() const {
  Levels joined = *this;
  joined.m_periodic = true;
  return joined;
}

Levels Levels::truncated(double new_top) const {
  if (!(new_top > bottom() && new_top <= top())) {
    fail("Levels::truncated: the new top, ", new_top, ", must lie above the bottom, ", bottom(),
         ", and not above the top, ", top(), ".");
  }
  std::vector<double> kept(m_faces.begin(),
                           std::lower_bound(m_faces.begin(), m_faces.end(), new_top) + 1);
  if (auto faces = faces_with_end_cells_of(kept, new_top)) {
    kept = std::move(*faces);
  } else if (kept.back() > new_top) {
    const double factor = (new_top - bottom()) / (kept.back() - bottom());
    for (double& face : kept) face = bottom() + factor * (face - bottom());
    kept.back() = new_top;
  }
  const Levels lower(std::move(kept));
  return m_periodic ? lower.periodic() : lower;
}

std::string Levels::description() const {
  const double lowest = m_faces[1] - bottom(), highest = top() - m_faces[m_faces.size() - 2];
  return concatenate(cell_count(), m_periodic ? " periodic" : "",
                     cell_count() == 1 ? " cell" : " cells", " from ", bottom(), " to ", top(),
                     " (", lowest, " to ", highest, " thick)");
}

bool Levels::operator==(const Levels& other) const {
  return m_faces == other.m_faces && m_periodic == other.m_periodic;
}

std::ostream& operator<<(std::ostream& out, const Levels& levels) {
  return out << levels.description();
}

}  // namespace gnomon
