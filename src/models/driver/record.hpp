// What a run keeps of its flags and parameters, and what a restart takes from that. Both tell what
// was chosen from what was a default, so that a default can follow the values that it comes from.
#pragma once

#include "run.hpp"

namespace gnomon::driver {

/// Collective. A restart that was killed before it wrote a state has left its changes only in its
/// record. This gives them to a run from the same state, but for those that it was given itself.
void take_up_killed_restart(Run& run);

/// Gives a run the flags and the parameters of its state, but those that it was given itself.
void inherit_from_state(Run& run);

/// Once the model has read its parameters: warns of each of them that a restart changes, and then
/// has any step that nobody typed chosen again.
void take_in_new_parameters(Run& run);

/// Warns of each default that has another value than before the restart.
void warn_of_new_defaults(const Parameters& used, const StateFile& restart);

/// What a restart needs to go on without being told again.
std::map<std::string, std::string> notes_of(const Run& run);

/// The parameters and the settings, as a file gives them to repeat the run.
Parameters record_of(const Run& run);

}  // namespace gnomon::driver
