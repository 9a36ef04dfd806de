// Registering a kernel on some fields as a benchmark.
#pragma once

#include <benchmark/benchmark.h>

#include <gnomon/gnomon.hpp>

#include "measure.hpp"

namespace gnomon::perf {

/// `prepare(fields)` gives the work, which must leave the fields fit for the next case.
template <class Fields, class Prepare>
void add_case(const std::string& name, Needs needs, const Prepare& prepare) {
  add_benchmark<typename Fields::Space::Real>(name, [=] {
    if (last_fields.type() != typeid(Fields)) last_fields.emplace<Fields>();
    const auto& in = std::any_cast<const Fields&>(last_fields);
    return Work{in.space.node_count(), needs, prepare(in)};
  });
}

template <class X>
auto assigning(const X& x) {
  return [x, output = similar(x)] { assign(output, x); };
}

}  // namespace gnomon::perf
