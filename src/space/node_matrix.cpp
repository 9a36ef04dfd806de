#include <algorithm>
#include <gnomon/core/pack.hpp>
#include <gnomon/space/detail/node_matrix.hpp>

namespace gnomon::detail {
namespace {

template <class T>
void append_stacked_tables(std::vector<T>& values, const Quadrature::Matrix& matrix) {
  constexpr std::size_t lanes = pack_width<T>;
  const std::size_t nq = matrix.size(), rows = lanes / nq;
  values.resize(stacked_tables);
  for (std::size_t first = 0; first < nq; first += rows) {
    const std::size_t last = std::min(rows, nq - first) * nq - 1;
    const auto append_pack = [&](const auto& value_at) {
      for (std::size_t lane = 0; lane < lanes; ++lane)
        values.push_back(value_at(std::min(lane, last) % nq, std::min(lane, last) / nq));
    };
    for (std::size_t k = 0; k < nq; ++k)
      append_pack([&](std::size_t i, std::size_t) { return static_cast<T>(matrix[i][k]); });
    for (std::size_t k = 0; k < nq; ++k)
      append_pack(
          [&](std::size_t, std::size_t row) { return static_cast<T>(matrix[first + row][k]); });
  }
}

}  // namespace

template <class T>
Buffer<T> to_node_matrix(const std::string& label, const Quadrature::Matrix& matrix) {
  const std::size_t rows = matrix.size(), columns = matrix.front().size();
  const auto pitch = static_cast<std::size_t>(matrix_pitch(static_cast<int>(rows)));
  std::vector<T> values;
  const auto append_table = [&](const auto& row_at, bool is_swapped) {
    for (std::size_t k = 0; k < columns; ++k) {
      for (std::size_t n = 0; n < pitch; ++n)
        values.push_back(static_cast<T>(matrix[row_at(n)][is_swapped ? row_at(n) ^ k : k]));
    }
  };
  const auto i_of = [](std::size_t n) { return n % 4; };
  const auto j_of = [](std::size_t n) { return n / 4; };
  append_table([&](std::size_t n) { return std::min(n, rows - 1); }, false);
  if (rows == 4) append_table(j_of, false);
  if (rows == 4 && columns == 4) {
    append_table(i_of, true);
    append_table(j_of, true);
  }
  if (rows == columns && stacks_rows(static_cast<int>(rows), pack_width<T>))
    append_stacked_tables(values, matrix);
  return to_device(label, values);
}

template Buffer<float> to_node_matrix(const std::string&, const Quadrature::Matrix&);
template Buffer<double> to_node_matrix(const std::string&, const Quadrature::Matrix&);

}  // namespace gnomon::detail
