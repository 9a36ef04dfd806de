// The kernel body that evaluates an expression at each point, and hands its values to a sink:
//
//   Sink::needs(needs)             what the kernel needs, given what the expression does
//   sink(element, at, values)      takes the values at a cursor
#pragma once

#include <gnomon/evaluation/detail/sweep.hpp>

namespace gnomon::detail {

template <class Source, class Sink>
struct SinkBody {
  static constexpr Needs needs = Sink::needs(Source::needs);
  Source source;
  Sink sink;

  template <class Element>
  GNOMON_INLINE void operator()(const Element& element, int slot) const {
    element.for_each_chunk([&](const Element& chunk) GNOMON_DETAIL_INLINED {
      source.stage(chunk, slot);
      // Other nodes are read only while staging, and all values are known before the sink gets any.
      // So it may write to an input.
      chunk.store_active([&](auto at) GNOMON_DETAIL_INLINED { return source.at(chunk, at, slot); },
                         sink);
    });
  }
};

}  // namespace gnomon::detail
