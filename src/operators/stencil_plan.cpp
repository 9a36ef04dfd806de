#include <gnomon/operators/detail/stencil_plan.hpp>

namespace gnomon::detail {
namespace {

[[noreturn]] void fail_as_too_short(const char* operation, const Operand& stencil, int cells) {
  fail(operation, ": ", stencil.name(), " with these conditions is wider than a column of ", cells,
       cells == 1 ? " cell" : " cells", ". Use more cells, or other conditions.");
}

[[noreturn]] void fail_as_open(const char* operation, const StencilPlan& plan,
                               const Operand& stencil, int level, bool at_bottom) {
  const char* const end = at_bottom ? "bottom" : "top";
  const char* const place = plan.result == Staggering::faces ? "face " : "centre ";
  if (plan.rules[at_bottom ? 0 : 1] != Rule::none) {
    fail(operation, ": ", stencil.name(), " has no value on ", place, level,
         ": its one-sided condition at the ", end,
         " sets only the next face in. Set that face in an outer operator, as in div_f2c(flux, ",
         end, "(SetValue(0))), or with set_boundary.");
  }
  fail(operation, ": ", stencil.name(), " needs a boundary condition at the ", end,
       " for its value on ", place, level, ". Give it ", end, "(...), or set that ", place,
       "in an outer operator.");
}

}  // namespace

void check_reads(const char* operation, const StencilPlan& plan, const Outline& expr, int level) {
  const Operand stencil = expr.operand();
  if (stencil.site.vertical->levels.is_periodic()) return;
  const int cells = stencil.site.vertical->levels.cell_count();
  const bool on_faces = plan.result == Staggering::faces;
  const int distances[2] = {level, cells - (on_faces ? 0 : 1) - level};
  const Reads* formula = &plan.interior;
  for (int end = 0; end < 2; ++end) {
    if (distances[end] >= 2 || !plan.closures[end][distances[end]].exists) continue;
    if (formula != &plan.interior) fail_as_too_short(operation, stencil, cells);
    formula = &plan.closures[end][distances[end]];
  }

  // The outermost operator that lacks a condition is the one to name, so its operands come later.
  std::pair<int, int> reads[Reads::most_operands * (2 * Reads::farthest + 1)];
  int count = 0;
  for (int operand = 0; operand < Reads::most_operands; ++operand) {
    const int faces = static_cast<int>(plan.face_operands >> operand & 1U),
              last = cells - 1 + faces;
    const auto is_set = [&](int end) {
      return operand == plan.substituted && plan.rules[end] == Rule::value;
    };
    for (int offset = -Reads::farthest; offset <= Reads::farthest; ++offset) {
      if ((formula->offsets[operand] >> (Reads::farthest + offset) & 1U) == 0) continue;
      const int read = level_at(offset, level, on_faces);
      if ((is_set(0) && read == faces - 1) || (is_set(1) && read == cells)) continue;
      if (read < 0 || read > last) {
        if (formula != &plan.interior) fail_as_too_short(operation, stencil, cells);
        fail_as_open(operation, plan, stencil, level, read < 0);
      }
      reads[count++] = {operand, read};
    }
  }
  for (int k = 0; k < count; ++k)
    expr.argument(reads[k].first).check_defined(operation, reads[k].second);
}

void check_staggering(const char* name, const Operand& operand, int position, Staggering wanted) {
  if (operand.site.vertical == nullptr || operand.site.staggering == wanted) return;
  const char* const cure = operand.site.block != nullptr ? "at"
                           : operand.site.level >= 0     ? "on_horizontal"
                           : wanted == Staggering::faces ? "interp_c2f"
                                                         : "interp_f2c";
  fail(name, ": wrong staggering. Its operand", position == 0 ? "" : concatenate(' ', position),
       " must be on ", name_of(wanted), ", but \"", operand.name(), "\" is on ",
       name_of(operand.site.staggering), ". Move it with ", cure, '.');
}

void check_has_ends(const char* name, const Levels& levels) {
  if (levels.is_periodic()) {
    fail(name, ": periodic columns have no top or bottom. Leave out the conditions.");
  }
}

}  // namespace gnomon::detail
