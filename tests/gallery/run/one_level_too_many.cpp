// Treats centres as faces. On a CPU, the level past the top is the next column's first.
// expect: kernel "gnomon::jump" indexed the field "t" out of bounds: the level is 10, but must be 0 to 9
#include <gnomon/gnomon.hpp>

using namespace gnomon;

int main() {
  const Runtime runtime;
  const auto columns = column_space<double>(Levels(0, 1, 10), 4);
  const auto t = make_field(columns, 1, "t"), jump = similar(t, "jump");
  const auto in = device_view(t), out = device_view(jump);
  for_each_node(
      "jump", columns, KOKKOS_LAMBDA(int k, int i, int j, Index e) {
        out.set(k, i, j, e, in(k + 1, i, j, e) - in(k, i, j, e));
      });
}
