// A diagnostic that takes more than one kernel.
#pragma once

#include <gnomon/models/model.hpp>

namespace gnomon::driver {

/// For `Model::add_diagnostic`: `fill` sets a field of scalars, which is made at the first call.
template <class Space, class Fill>
std::function<AnyField()> filled_when_asked(const Space& space, const std::string& name,
                                            const Fill& fill) {
  using Scalars = Field<typename Space::Real, Space>;
  return [=, kept = Model::LazyField<Scalars>()] {
    return kept.filled([&] { return Scalars(space, name); }, fill);
  };
}

}  // namespace gnomon::driver
