// A stage's weighted sum of states, for many of their fields in one kernel.
#pragma once

#include <gnomon/field/checks.hpp>
#include <gnomon/solve/detail/stages.hpp>
#include <optional>

namespace gnomon::detail {

template <class T>
class StateSum {
 public:
  static constexpr int most_fields = 8;

  explicit StateSum(const Terms& terms) : m_terms(terms) {}

  /// `fields` are the output, the base and then the terms, all on one space. `active` is its mask,
  /// or null. This may launch the kernel for the fields so far.
  void add(const FieldPart<T>* fields, const std::uint8_t* active);
  /// Sets each output to its base plus its weighted terms.
  void launch();

  /// A field's memory in each state. Without a mask or gaps, an element is one run.
  struct Sum {
    struct {
      T* data;
      int element_stride, run_stride;
    } states[2 + Terms::most];
    const std::uint8_t* active;
    Index elements;
    Divisor length, runs, nodes;
  };

 private:
  const Terms& m_terms;
  int m_count = 0;
  Sum m_sums[most_fields];
  std::optional<FieldPart<T>> m_outputs[most_fields];
};

extern template class StateSum<float>;
extern template class StateSum<double>;

}  // namespace gnomon::detail
