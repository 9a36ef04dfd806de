// Writes a field's values with =.
// expect: Use assign\(field, values\)
#include <gnomon/gnomon.hpp>

using namespace gnomon;

int main() {
  const Runtime runtime;
  const auto h = make_field(point_space<double>(2), 1, "h");
  h = h + 1;
}
