#include <gnomon/operators/detail/stencil_plan.hpp>

namespace gnomon::detail {

LevelsRead levels_read(const StencilPlan& plan, int cells, int level) {
  using Fault = LevelsRead::Fault;
  const bool on_faces = plan.result == Staggering::faces;
  const int distances[2] = {level, cells - (on_faces ? 0 : 1) - level};
  const Reads* formula = &plan.interior;
  for (int end = 0; end < 2; ++end) {
    if (distances[end] >= 2 || !plan.closures[end][distances[end]].exists) continue;
    if (formula != &plan.interior) return {Fault::too_short};
    formula = &plan.closures[end][distances[end]];
  }

  LevelsRead result;
  for (int operand = 0; operand < Reads::most_operands; ++operand) {
    const int faces = static_cast<int>(plan.face_operands >> operand & 1U), last = cells - 1 + faces;
    const auto is_set = [&](int end) {
      return operand == plan.substituted && plan.rules[end] == Rule::value;
    };
    for (int offset = -Reads::farthest; offset <= Reads::farthest; ++offset) {
      if ((formula->offsets[operand] >> (Reads::farthest + offset) & 1U) == 0) continue;
      const int read = level_at(offset, level, on_faces);
      if ((is_set(0) && read == faces - 1) || (is_set(1) && read == cells)) continue;
      if (read < 0 || read > last) {
        if (formula != &plan.interior) return {Fault::too_short};
        return {read < 0 ? Fault::bottom_is_open : Fault::top_is_open};
      }
      result.reads[result.count++] = {operand, read};
    }
  }
  return result;
}

void fail_on_end(const char* operation, const StencilPlan& plan, const std::string& fields,
                 int cells, int level, LevelsRead::Fault fault) {
  const std::string stencil = concatenate(operation, ": ", plan.name, '(', fields, ')');
  if (fault == LevelsRead::Fault::too_short) {
    fail(stencil, " with these conditions is wider than a column of ", cells,
         cells == 1 ? " cell" : " cells", ". Use more cells, or other conditions.");
  }
  const bool at_bottom = fault == LevelsRead::Fault::bottom_is_open;
  const char* const end = at_bottom ? "bottom" : "top";
  const char* const place = plan.result == Staggering::faces ? "face " : "centre ";
  if (plan.rules[at_bottom ? 0 : 1] != Rule::none) {
    fail(stencil, " has no value on ", place, level, ": its one-sided condition at the ", end,
         " sets only the next face in. Set that face in an outer operator, as in div_f2c(flux, ",
         end, "(SetValue(0))), or with set_boundary.");
  }
  fail(stencil, " needs a boundary condition at the ", end, " for its value on ", place, level,
       ". Give it ", end, "(...), or set that ", place, "in an outer operator.");
}

void fail_on_staggering(const char* name, const std::string& operand, int position, int operands,
                        Staggering found) {
  const bool on_faces = found == Staggering::faces;
  fail(name, ": wrong staggering. ",
       operands == 1 ? "Its operand" : concatenate("Its operand ", position + 1), " must be on ",
       on_faces ? "centres" : "faces", ", but \"", operand, "\" is on ", name_of(found),
       ". Move it with ", on_faces ? "interp_f2c" : "interp_c2f", '.');
}

}  // namespace gnomon::detail
