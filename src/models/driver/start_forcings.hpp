// From the forcings that a case lists to the functions that a step calls.
#pragma once

#include <gnomon/models/extension.hpp>

namespace gnomon::driver {

/// `now` is the initial state. Messages know each forcing by its place in the list.
template <class T, template <class> class State, template <class> class Fields>
auto start_forcings(const std::vector<extension::Forcing<State, Fields>>& forcings,
                    const Fields<T>& now, Carried& carried) {
  std::vector<typename extension::Forcing<State, Fields>::template Running<T>> running;
  running.reserve(forcings.size());
  for (std::size_t k = 0; k < forcings.size(); ++k)
    running.push_back(forcings[k].start(concatenate("Forcing number ", k + 1), now, carried));
  return running;
}

}  // namespace gnomon::driver
