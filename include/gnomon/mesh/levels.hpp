// The vertical mesh: the heights of the faces between a column's cells.
#pragma once

#include <string>
#include <vector>

namespace gnomon {

/// How cells grow away from the bottom, or elements from the start of an Interval. With zeta rising
/// evenly from 0 to 1 over the faces, each rule gives eta, the fraction of the column below a face.
class Stretching {
 public:
  /// Cells of one size: eta = zeta.
  static Stretching uniform();
  /// Cells that grow exponentially: zeta = (1 - exp(-eta / h)) / (1 - exp(-1 / h)), where h is
  /// `scale_height` over the depth.
  static Stretching exponential(double scale_height);
  /// Cells that grow as in `exponential`, with h changing evenly from face to face so that the end
  /// cells have these sizes.
  static Stretching generalized_exponential(double finest, double coarsest);
  /// Cells that follow eta = 1 - tanh(g (1 - zeta)) / tanh(g), with g chosen so that the first cell
  /// has this size.
  static Stretching tanh(double finest);

  /// The mirror image: cells grow away from the top, as in soil or an ocean.
  Stretching from_top() const;

  /// The heights of the faces, rising.
  std::vector<double> faces(double bottom, double top, int cells) const;

 private:
  enum class Rule { uniform, exponential, generalized_exponential, tanh };
  Stretching(Rule rule, double first, double second)
      : m_rule(rule), m_first(first), m_second(second) {}
  std::vector<double> distances(double depth, int cells) const;

  Rule m_rule;
  double m_first, m_second;
  bool m_from_top = false;
};

/// The cells of a column. Cell k lies between faces k and k + 1, with its centre midway. Both count
/// up from 0.
class Levels {
 public:
  /// The most cells that a column may have.
  static constexpr int max_cells = 1'000'000;

  /// So many cells between two heights.
  Levels(double bottom, double top, int cells,
         const Stretching& stretching = Stretching::uniform());
  /// The cells between these heights, which must rise.
  static Levels from_faces(std::vector<double> faces);

  /// The same cells, with the top joined to the bottom. The two are then one face, number 0.
  Levels periodic() const;
  /// A column with a lower top. It has as many cells as these need to reach that height, and a
  /// `generalized_exponential` stretching keeps the sizes of the first and the last of them. Where
  /// no such stretching exists, as for equal cells, they all shrink by one factor.
  Levels truncated(double new_top) const;

  /// The heights of the faces, rising. There is one more than there are cells.
  const std::vector<double>& faces() const { return m_faces; }
  /// The height of the lowest face.
  double bottom() const { return m_faces.front(); }
  /// The height of the highest face.
  double top() const { return m_faces.back(); }
  /// The number of cells.
  int cell_count() const { return static_cast<int>(m_faces.size()) - 1; }
  /// Whether the top is joined to the bottom.
  bool is_periodic() const { return m_periodic; }

  /// Says what it is in words, for messages.
  std::string description() const;
  /// Whether both have the same faces, and both or neither are periodic.
  bool operator==(const Levels& other) const;

 private:
  explicit Levels(std::vector<double> faces);

  std::vector<double> m_faces;
  bool m_periodic = false;
};

/// Prints the description of the levels.
std::ostream& operator<<(std::ostream& out, const Levels& levels);

}  // namespace gnomon
