// A field's error against a function of position.
#pragma once

#include <gnomon/gnomon.hpp>

namespace gnomon::selftest {

/// Over the largest exact value. It is found on the host, so that a broken reduction cannot hide a
/// broken kernel.
template <class V, class Space, class F>
double error_of(const Field<V, Space>& field, const F& exact) {
  const auto found = host_mirror(field).view();
  const auto expected = host_mirror(make_field(field.space(), exact)).view();
  double error = 0, size = 0;
  for (std::size_t k = 0; k < found.size(); ++k) {
    error = math::max(error, static_cast<double>(math::abs(found.data()[k] - expected.data()[k])));
    size = math::max(size, static_cast<double>(math::abs(expected.data()[k])));
  }
  return error / size;
}

}  // namespace gnomon::selftest
