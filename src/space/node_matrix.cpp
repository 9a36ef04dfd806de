#include <algorithm>
#include <gnomon/space/detail/node_matrix.hpp>

namespace gnomon::detail {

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
  return to_device(label, values);
}

template Buffer<float> to_node_matrix(const std::string&, const Quadrature::Matrix&);
template Buffer<double> to_node_matrix(const std::string&, const Quadrature::Matrix&);

}  // namespace gnomon::detail
