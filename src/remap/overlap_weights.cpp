#include "overlap_weights.hpp"

#include <gnomon/core/error.hpp>
#include <numeric>

namespace gnomon::detail {
namespace {

using Samples = std::vector<Polygon::Sample>;

// Indexed (node, sample), with the first fastest.
std::vector<double> basis_at(const Recipe& recipe, const PlacedElement& element,
                             const Samples& samples) {
  std::vector<double> xi, eta;
  for (const Polygon::Sample& sample : samples) {
    const std::array<double, 2> point = element.reference_point(sample.point);
    xi.push_back(point[0]);
    eta.push_back(point[1]);
  }
  const Quadrature::Matrix along_i = recipe.quadrature.interpolation(xi),
                           along_j = recipe.nj() > 1 ? recipe.quadrature.interpolation(eta)
                                                     : Quadrature::Matrix(xi.size(), {1.0});
  std::vector<double> values;
  values.reserve(samples.size() * static_cast<std::size_t>(recipe.nodes()));
  for (std::size_t q = 0; q < samples.size(); ++q) {
    for (const double second : along_j[q]) {
      for (const double first : along_i[q]) values.push_back(first * second);
    }
  }
  return values;
}

void add_multiple(double* sum, double factor, const double* terms, std::size_t count) {
  for (std::size_t k = 0; k < count; ++k) sum[k] += factor * terms[k];
}

// Replaces each block's weights by the solution of `mass` x = weights. The matrix is positive
// definite, so Gauss and Jordan's elimination needs no exchanges.
void divide_by_mass(std::vector<double> mass, std::size_t size, std::vector<WeightBlock>& blocks) {
  for (std::size_t k = 0; k < size; ++k) {
    if (!(mass[k * size + k] > 0))
      fail("SpaceRemapper: the target's polynomials are lost in rounding. Give it fewer nodes.");
    for (std::size_t i = 0; i < size; ++i) {
      if (i == k) continue;
      const double factor = -mass[i * size + k] / mass[k * size + k];
      add_multiple(&mass[i * size + k], factor, &mass[k * size + k], size - k);
      for (WeightBlock& block : blocks) {
        const std::size_t width = block.amounts.size();
        add_multiple(&block.weights[i * width], factor, &block.weights[k * width], width);
      }
    }
  }
  for (WeightBlock& block : blocks) {
    for (std::size_t n = 0; n < block.weights.size(); ++n)
      block.weights[n] /= mass[n / block.amounts.size() * (size + 1)];
  }
}

class OverlapIntegrals {
 public:
  OverlapIntegrals(const Recipe& target, const Recipe& source, const ElementOverlaps& overlaps,
                   const std::vector<double>& areas)
      : m_target(target),
        m_source(source),
        m_overlaps(overlaps),
        m_areas(areas),
        m_width(static_cast<std::size_t>(source.nodes())),
        m_rule(rule_for(std::max(target.ni(), source.ni()))),
        m_scale(element_area(target.mesh, overlaps.target.number) /
                overlaps.target.outline.area()) {}

  // The mass matrix has the same samples as the right-hand side, so a polynomial is reproduced
  // whatever the rule's error.
  std::vector<WeightBlock> projection() const {
    const std::size_t size = m_areas.size();
    std::vector<double> mass(size * size);
    std::vector<WeightBlock> blocks;
    for (const PlacedElement& source : m_overlaps.sources) {
      const Samples samples = m_overlaps.shared[blocks.size()].samples(m_rule);
      WeightBlock& block = blocks.emplace_back(empty_block(source));
      const std::vector<double> own = basis_at(m_target, m_overlaps.target, samples),
                                theirs = basis_at(m_source, source, samples);
      for (std::size_t q = 0; q < samples.size(); ++q) {
        const double area = m_scale * samples[q].weight;
        add_multiple(block.amounts.data(), area, &theirs[q * m_width], m_width);
        for (std::size_t i = 0; i < size; ++i) {
          const double factor = area * own[q * size + i];
          add_multiple(&mass[i * size], factor, &own[q * size], size);
          add_multiple(&block.weights[i * m_width], factor, &theirs[q * m_width], m_width);
        }
      }
    }
    divide_by_mass(std::move(mass), size, blocks);
    for (WeightBlock& block : blocks) match_sum(block);
    return blocks;
  }

  std::vector<WeightBlock> patch_means(const std::vector<const ElementNodes*>& source_nodes) const {
    const std::vector<Polygon> patches =
        m_overlaps.target.outline.patches(m_areas, static_cast<std::size_t>(m_target.ni()));
    std::vector<WeightBlock> blocks;
    for (const PlacedElement& source : m_overlaps.sources) {
      const ElementNodes& nodes = *source_nodes[blocks.size()];
      WeightBlock& block = blocks.emplace_back(empty_block(source));
      const std::vector<Polygon> theirs =
          nodes.by_patches
              ? source.outline.patches(nodes.areas, static_cast<std::size_t>(m_source.ni()))
              : std::vector<Polygon>();
      for (std::size_t i = 0; i < patches.size(); ++i) {
        const Polygon shared = patches[i].intersection(source.outline);
        if (shared.is_empty()) continue;
        double* const row = &block.weights[i * m_width];
        for (std::size_t j = 0; j < theirs.size(); ++j)
          row[j] = m_scale * patches[i].intersection(theirs[j]).area();
        if (!nodes.by_patches) add_integrals(row, source, shared);
        add_multiple(block.amounts.data(), 1, row, m_width);
        for (std::size_t j = 0; j < m_width; ++j) row[j] /= m_areas[i];
      }
    }
    return blocks;
  }

 private:
  // Making a rule takes longer than using it.
  static const Quadrature& rule_for(int nodes) {
    static const std::vector<Quadrature> rules = [] {
      std::vector<Quadrature> all;
      for (int count = 1; count <= Quadrature::max_nodes; ++count)
        all.push_back(Quadrature::gauss(std::min(count + 1, Quadrature::max_nodes)));
      return all;
    }();
    return rules[static_cast<std::size_t>(nodes - 1)];
  }

  WeightBlock empty_block(const PlacedElement& source) const {
    return {source.number, std::vector<double>(m_areas.size() * m_width),
            std::vector<double>(m_width)};
  }

  void add_integrals(double* sums, const PlacedElement& source, const Polygon& region) const {
    const Samples samples = region.samples(m_rule);
    const std::vector<double> values = basis_at(m_source, source, samples);
    for (std::size_t q = 0; q < samples.size(); ++q)
      add_multiple(sums, m_scale * samples[q].weight, &values[q * m_width], m_width);
  }

  // `sum` is not quite the integral of a polynomial. The difference is spread evenly.
  void match_sum(WeightBlock& block) const {
    std::vector<double> missing = block.amounts;
    for (std::size_t i = 0; i < m_areas.size(); ++i)
      add_multiple(missing.data(), -m_areas[i], &block.weights[i * m_width], m_width);
    const double whole = std::accumulate(m_areas.begin(), m_areas.end(), 0.0);
    for (std::size_t i = 0; i < m_areas.size(); ++i)
      add_multiple(&block.weights[i * m_width], 1 / whole, missing.data(), m_width);
  }

  const Recipe &m_target, &m_source;
  const ElementOverlaps& m_overlaps;
  const std::vector<double>& m_areas;
  std::size_t m_width;
  const Quadrature& m_rule;
  /// The true area of a unit of the polygons' area.
  double m_scale;
};

}  // namespace

std::vector<WeightBlock> overlap_weights(const Recipe& target, const Recipe& source,
                                         const ElementOverlaps& overlaps,
                                         const std::vector<double>& target_areas,
                                         const std::vector<const ElementNodes*>& source_nodes) {
  double covered = 0;
  bool meets_patches = false;
  for (std::size_t k = 0; k < source_nodes.size(); ++k) {
    covered += overlaps.shared[k].area();
    meets_patches = meets_patches || source_nodes[k]->by_patches;
  }
  const OverlapIntegrals integrals(target, source, overlaps, target_areas);
  return meets_patches || covered < (1 - 1e-9) * overlaps.target.outline.area()
             ? integrals.patch_means(source_nodes)
             : integrals.projection();
}

}  // namespace gnomon::detail
