#include <algorithm>
#include <gnomon/space/detail/node_matrix.hpp>

namespace gnomon::detail {

template <class T>
Buffer<T> to_node_matrix(const std::string& label, const Matrix& matrix) {
  const std::size_t rows = matrix.size();
  const auto pitch = static_cast<std::size_t>(matrix_pitch(static_cast<int>(rows)));
  std::vector<T> values;
  const auto append_table = [&](const auto& row_at) {
    for (std::size_t k = 0; k < matrix.front().size(); ++k) {
      for (std::size_t n = 0; n < pitch; ++n)
        values.push_back(static_cast<T>(matrix[row_at(n)][k]));
    }
  };
  append_table([&](std::size_t n) { return std::min(n, rows - 1); });
  if (rows == 4) {
    append_table([](std::size_t n) { return n % 4; });
    append_table([](std::size_t n) { return n / 4; });
  }
  return to_device(label, values);
}

template Buffer<float> to_node_matrix(const std::string&, const Matrix&);
template Buffer<double> to_node_matrix(const std::string&, const Matrix&);

}  // namespace gnomon::detail
