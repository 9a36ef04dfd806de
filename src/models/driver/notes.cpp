#include "notes.hpp"

#include <cmath>
#include <gnomon/core/number_text.hpp>

namespace gnomon::driver {
namespace {

[[noreturn]] void refuse(const StateInfo& info, const std::string& topic, const char* wanted) {
  fail("The note \"", topic, "\" in the state to restart from is \"", info.notes.at(topic),
       "\", not ", wanted, ". Correct or delete it.");
}

}  // namespace

std::optional<double> noted_number(const StateInfo& info, const std::string& topic) {
  const std::optional<std::string> note = info.note(topic);
  if (!note) return std::nullopt;
  const std::optional<double> value = number_from(*note);
  if (!value) refuse(info, topic, "a number");
  return value;
}

std::optional<Index> noted_count(const StateInfo& info, const std::string& topic) {
  const std::optional<double> value = noted_number(info, topic);
  if (!value) return std::nullopt;
  if (*value < 0 || *value > 1e15 || *value != std::floor(*value)) refuse(info, topic, "a count");
  return static_cast<Index>(*value);
}

}  // namespace gnomon::driver
