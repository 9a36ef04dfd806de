// Each rank integrates over its own target elements. The owner of a source element adds up what
// they all took from it, and says how to correct that so that it gives just what `sum` counts. So
// the integral is kept whatever the error of the geometry or the quadrature.
#include "space_weights.hpp"

#include <cstring>
#include <gnomon/core/detail/collectives.hpp>
#include <gnomon/core/launch.hpp>
#include <numeric>

#include "../space/node_geometry.hpp"
#include "overlap_weights.hpp"
#include "weights.hpp"

namespace gnomon::detail {
namespace {

/// A note on an element or a column, for another rank or from one.
struct Note {
  int rank;
  Index subject;
  std::vector<double> values = {};
};

// Collective. All have `width` values. They arrive by sender, and then in the order given.
std::vector<Note> trade_notes(const Communicator& comm, std::vector<Note> notes,
                              std::size_t width) {
  std::stable_sort(notes.begin(), notes.end(),
                   [](const Note& a, const Note& b) { return a.rank < b.rank; });
  std::vector<double> record(2 + width);
  const std::size_t size = record.size() * sizeof(double);
  std::vector<char> bytes(notes.size() * size);
  std::vector<int> counts(static_cast<std::size_t>(comm.size()));
  for (std::size_t k = 0; k < notes.size(); ++k) {
    ++counts[static_cast<std::size_t>(notes[k].rank)];
    record[0] = comm.rank();
    record[1] = static_cast<double>(notes[k].subject);
    std::copy(notes[k].values.begin(), notes[k].values.end(), record.begin() + 2);
    std::memcpy(&bytes[k * size], record.data(), size);
  }
  bytes = deliver(comm, std::move(bytes), size, counts);
  notes.clear();
  for (std::size_t at = 0; at < bytes.size(); at += size) {
    std::memcpy(record.data(), &bytes[at], size);
    notes.push_back({static_cast<int>(record[0]), static_cast<Index>(record[1]),
                     std::vector<double>(record.begin() + 2, record.end())});
  }
  return notes;
}

// For each of this rank's elements.
std::vector<std::vector<double>> areas_of_nodes(const Recipe& recipe) {
  const std::vector<double> weights = quadrature_weights(recipe);
  std::vector<std::vector<double>> areas(static_cast<std::size_t>(recipe.part().count()), weights);
  std::vector<double> metric(4 * weights.size() * areas.size());
  const std::vector<double> jacobians = compute_metric(recipe, metric.data());
  for (std::size_t k = 0; k < jacobians.size(); ++k)
    areas[k / weights.size()][k % weights.size()] *= jacobians[k];
  return areas;
}

// Over a flat element of that area.
std::vector<double> polynomial_integrals(const Recipe& recipe, double area) {
  const std::vector<double> means = polynomial_means(recipe.quadrature);
  std::vector<double> all = recipe.nj() > 1 ? outer_product(means, means) : means;
  for (double& integral : all) integral *= area;
  return all;
}

/// A source element that this rank's rows read.
struct ReadElement {
  ElementNodes nodes;
  std::vector<bool> is_active;
  /// For patches, the factor on each node's weights. For a polynomial, the weights of a constant
  /// that is added to it.
  std::vector<double> correction;
  /// Where each node's values will lie, or -1 if no row reads them.
  std::vector<int> places;
};

class SpaceWeightBuilder {
 public:
  SpaceWeightBuilder(const Site& target, const Site& source, const SpaceRemapOptions& options)
      : m_target(target),
        m_source(source),
        m_options(options),
        m_comm(target.horizontal->comm),
        m_part(source.horizontal->part()),
        m_nodes(static_cast<std::size_t>(source.horizontal->nodes())) {}

  SpaceWeights build() {
    m_comm.together([&] { find_overlaps(); });
    ask_for_nodes();
    m_comm.together([&] { integrate(); });
    ask_for_corrections();
    SpaceWeights result;
    ask_for_columns(result);
    m_comm.together([&] { make_rows(result); });
    return result;
  }

 private:
  Note note_on(Index element, std::vector<double> values = {}) const {
    return {m_part.owner(element), element, std::move(values)};
  }
  std::size_t own_number(Index element) const {
    return static_cast<std::size_t>(element - m_part.first());
  }
  bool is_active(Index element, std::size_t node) const {
    return m_source.is_active(static_cast<Index>(own_number(element) * m_nodes + node));
  }
  // An element with a gap has no polynomial.
  bool is_by_patches(Index element) const {
    bool has_gap = false;
    for (std::size_t n = 0; n < m_nodes; ++n) has_gap = has_gap || !is_active(element, n);
    return has_gap || m_options.monotone;
  }

  void find_overlaps() {
    const Recipe& target = *m_target.horizontal;
    const Partition part = target.part();
    m_source_areas = areas_of_nodes(*m_source.horizontal);
    m_overlaps.resize(static_cast<std::size_t>(part.count()));
    launch_on_host({"remap_overlaps"}, part.count(), [&](Index element) {
      m_overlaps[static_cast<std::size_t>(element)] =
          element_overlaps(target.mesh, part.first() + element, m_source.horizontal->mesh);
    });
    double most_weights = 0;
    for (const ElementOverlaps& overlaps : m_overlaps) {
      for (const PlacedElement& one : overlaps.sources) m_read.try_emplace(one.number);
      most_weights += static_cast<double>(overlaps.sources.size() * m_nodes) * target.nodes();
    }
    if (std::max(most_weights, static_cast<double>(m_part.count()) * static_cast<double>(m_nodes)) >
        std::numeric_limits<int>::max())
      fail("SpaceRemapper: a rank has over 2^31 weights or columns. Use more ranks.");
    require_host_memory(most_weights * (m_options.monotone ? 12 : 32),
                        "the weights of a SpaceRemapper");
  }

  void ask_for_nodes() {
    std::vector<Note> questions;
    questions.reserve(m_read.size());
    for (const auto& entry : m_read) questions.push_back(note_on(entry.first));
    if (!m_comm.any(!questions.empty())) {
      fail("SpaceRemapper: the ", description(m_target.horizontal->mesh), " does not meet the ",
           description(m_source.horizontal->mesh), ". Give them the same coordinates.");
    }
    m_readers = trade_notes(m_comm, std::move(questions), 0);
    std::vector<Note> answers = m_readers;
    for (Note& answer : answers) {
      answer.values = m_source_areas[own_number(answer.subject)];
      for (std::size_t n = 0; n < m_nodes; ++n)
        answer.values.push_back(is_active(answer.subject, n) ? 1 : 0);
      answer.values.push_back(is_by_patches(answer.subject) ? 1 : 0);
    }
    for (Note& answer : trade_notes(m_comm, std::move(answers), 2 * m_nodes + 1)) {
      ReadElement& read = m_read[answer.subject];
      for (std::size_t n = 0; n < m_nodes; ++n)
        read.is_active.push_back(answer.values[m_nodes + n] != 0);
      read.nodes.by_patches = answer.values.back() != 0;
      answer.values.resize(m_nodes);
      read.nodes.areas = std::move(answer.values);
    }
  }

  void integrate() {
    const std::vector<std::vector<double>> areas = areas_of_nodes(*m_target.horizontal);
    m_blocks.resize(areas.size());
    launch_on_host({"remap_weights"}, static_cast<Index>(areas.size()), [&](Index element) {
      const auto e = static_cast<std::size_t>(element);
      std::vector<const ElementNodes*> nodes;
      nodes.reserve(m_overlaps[e].sources.size());
      for (const PlacedElement& one : m_overlaps[e].sources)
        nodes.push_back(&m_read.at(one.number).nodes);
      m_blocks[e] = overlap_weights(*m_target.horizontal, *m_source.horizontal, m_overlaps[e],
                                    areas[e], nodes);
    });
    m_overlaps = {};
  }

  // `taken` is the sum of the amounts of all the blocks of one of this rank's elements.
  std::vector<double> correction_of(Index element, std::vector<double> taken) const {
    const Recipe& source = *m_source.horizontal;
    const std::vector<double>& areas = m_source_areas[own_number(element)];
    const bool by_patches = is_by_patches(element);
    double covered = std::accumulate(taken.begin(), taken.end(), 0.0);
    const double whole = element_area(source.mesh, element);
    // What sticks out of the target keeps its part.
    if (!std::holds_alternative<CubedSphere>(source.mesh) && covered < (1 - 1e-9) * whole) {
      taken = by_patches ? areas : polynomial_integrals(source, whole);
      covered = whole;
    }
    for (std::size_t n = 0; n < m_nodes; ++n)
      taken[n] = by_patches ? areas[n] / taken[n] : (areas[n] - taken[n]) / covered;
    return taken;
  }

  // Ranks own runs of elements, so the amounts arrive in the order of the target's mesh.
  void ask_for_corrections() {
    std::vector<Note> amounts;
    for (const std::vector<WeightBlock>& blocks : m_blocks) {
      for (const WeightBlock& block : blocks)
        amounts.push_back(note_on(block.source, block.amounts));
    }
    std::vector<std::vector<double>> taken(m_source_areas.size(), std::vector<double>(m_nodes));
    for (const Note& amount : trade_notes(m_comm, std::move(amounts), m_nodes)) {
      for (std::size_t n = 0; n < m_nodes; ++n)
        taken[own_number(amount.subject)][n] += amount.values[n];
    }
    for (Note& reader : m_readers)
      reader.values = correction_of(reader.subject, taken[own_number(reader.subject)]);
    for (Note& answer : trade_notes(m_comm, std::move(m_readers), m_nodes))
      m_read[answer.subject].correction = std::move(answer.values);
  }

  /// Calls `visit(column, each)` for the target's active columns. `each(take)` then calls
  /// `take(place, weight)` for the entries of that column's row, with a reference to the place.
  template <class Visit>
  void for_each_row(const Visit& visit) {
    const auto rows = static_cast<std::size_t>(m_target.horizontal->nodes());
    for (std::size_t column = 0; column < m_blocks.size() * rows; ++column) {
      if (!m_target.is_active(static_cast<Index>(column))) continue;
      visit(static_cast<int>(column), [&](const auto& take) {
        for (const WeightBlock& block : m_blocks[column / rows]) {
          ReadElement& read = m_read[block.source];
          const double* const row = &block.weights[column % rows * m_nodes];
          const double of_constant = std::accumulate(row, row + m_nodes, 0.0);
          for (std::size_t n = 0; n < m_nodes; ++n) {
            const double weight = read.nodes.by_patches ? row[n] * read.correction[n]
                                                        : row[n] + of_constant * read.correction[n];
            if (read.is_active[n] && weight != 0) take(read.places[n], weight);
          }
        }
      });
    }
  }

  void ask_for_columns(SpaceWeights& result) {
    for (auto& entry : m_read) entry.second.places.assign(m_nodes, -1);
    for_each_row([](int, const auto& each) { each([](int& place, double) { place = 0; }); });
    std::vector<Note> questions;
    std::map<int, Route> routes;
    const auto route_to = [&](int rank) -> Route& {
      return routes.try_emplace(rank, Route{rank, 0, 0}).first->second;
    };
    int count = 0;
    for (const bool is_own : {true, false}) {
      for (auto& [element, read] : m_read) {
        const int owner = m_part.owner(element);
        for (std::size_t n = 0; n < m_nodes && m_part.owns(element) == is_own; ++n) {
          if (read.places[n] < 0) continue;
          read.places[n] = count++;
          const Index column = (element - m_part.first_of(owner)) * static_cast<Index>(m_nodes) +
                               static_cast<Index>(n);
          if (is_own) {
            result.own.push_back(static_cast<int>(column));
          } else {
            questions.push_back({owner, column});
            ++route_to(owner).received;
          }
        }
      }
    }
    for (const Note& question : trade_notes(m_comm, std::move(questions), 0)) {
      result.sent.push_back(static_cast<int>(question.subject));
      ++route_to(question.rank).sent;
    }
    for (const auto& entry : routes) result.routes.push_back(entry.second);
  }

  void make_rows(SpaceWeights& result) {
    std::vector<double> row;
    for_each_row([&](int column, const auto& each) {
      row.clear();
      each([&](int place, double weight) {
        result.entry_places.push_back(place);
        row.push_back(weight);
      });
      const double share = std::accumulate(row.begin(), row.end(), 0.0);
      if (m_options.normalization == RemapNormalization::active_area && !row.empty()) {
        for (double& weight : row) weight /= share;
        if (m_options.monotone) round_to_unit_sum(row);
      }
      result.rows.push_back(column);
      result.shares.push_back(share);
      result.weights.insert(result.weights.end(), row.begin(), row.end());
      result.row_starts.push_back(static_cast<int>(result.weights.size()));
    });
  }

  const Site &m_target, &m_source;
  SpaceRemapOptions m_options;
  Communicator m_comm;
  /// Of the source.
  Partition m_part;
  std::size_t m_nodes;

  /// These two have an entry for each of this rank's target elements.
  std::vector<ElementOverlaps> m_overlaps;
  std::vector<std::vector<WeightBlock>> m_blocks;
  std::map<Index, ReadElement> m_read;
  /// Of this rank's source elements: the areas of their nodes, and the ranks that read each.
  std::vector<std::vector<double>> m_source_areas;
  std::vector<Note> m_readers;
};

}  // namespace

SpaceWeights space_weights(const Site& target, const Site& source,
                           const SpaceRemapOptions& options) {
  return SpaceWeightBuilder(target, source, options).build();
}

}  // namespace gnomon::detail
