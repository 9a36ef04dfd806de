#include <algorithm>
#include <gnomon/expression/detail/read_ahead.hpp>

namespace gnomon::detail {

template <class T>
void ReadAhead<T>::add(const FieldPart<T>& field) {
  const Runs<T> runs = field.runs();
  const bool is_known = std::any_of(m_streams, m_streams + m_count,
                                    [&](const Stream& stream) { return stream.data == runs.data; });
  if (is_known || runs.levels == 1 || m_count == most_streams) return;
  m_streams[m_count++] = {runs.data, static_cast<int>(runs.element_stride), field.count};
}

template void ReadAhead<float>::add(const FieldPart<float>&);
template void ReadAhead<double>::add(const FieldPart<double>&);

}  // namespace gnomon::detail
