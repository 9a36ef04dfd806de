#include <algorithm>
#include <gnomon/core/names.hpp>
#include <gnomon/expression/detail/outline.hpp>

namespace gnomon::detail {

std::string Labelled::name_of(const void* op) { return static_cast<const Labelled*>(op)->label; }

std::string as_string(const char* text) { return text; }

Outline Outline::argument(int k) const {
  return {static_cast<const char*>(m_expr) + m_table->offsets[k], *m_table->arguments[k]};
}

std::string_view Outline::label() const {
  return m_table->op->name == Labelled::name_of ? static_cast<const Labelled*>(op())->label : "";
}

std::optional<double> Outline::number() const {
  if (m_table->op->number == nullptr) return std::nullopt;
  return m_table->op->number(op());
}

bool Outline::has_role(Role wanted) const {
  for (int k = 0; k < argument_count(); ++k) {
    if (argument(k).has_role(wanted)) return true;
  }
  return role() == wanted;
}

Outline Outline::anchor() const {
  return m_table->leader < 0 ? *this : argument(m_table->leader).anchor();
}

std::string Outline::name() const {
  const Outline named = anchor();
  std::string own = named.m_table->op->name(named.op());
  if (named.m_table->argument_count == 0) return own;
  std::vector<std::string> names;
  const auto note = [&](const auto& input, const Reach&) {
    if (std::find(names.begin(), names.end(), input.name()) == names.end())
      names.push_back(input.name());
  };
  const InputVisitor<float> narrow = note;
  const InputVisitor<double> wide = note;
  named.for_each_input({&narrow, &wide}, {});
  return own + '(' + join_names(names) + ')';
}

Operand Outline::operand() const {
  const Outline named = anchor();
  const auto name_of = [](const Operand& self) {
    return Outline(self.object, *static_cast<const ExpressionTable*>(self.table)).name();
  };
  Site site = named.own_site();
  if (m_table->leader >= 0 && named.m_table->op->surface != nullptr && Mask::is_in_use())
    site.mask = coverage().mask;
  return {site, m_expr, name_of, m_table};
}

void Outline::collect_masked(std::vector<Outline>& parts, bool constants_fill) const {
  if (!Mask::is_in_use()) return;
  if (m_table->op->site != nullptr) {
    const Mask* const mask = own_site().mask;
    const auto is_same = [&](const Outline& part) { return same_mask(part.own_site().mask, mask); };
    if (mask != nullptr && std::none_of(parts.begin(), parts.end(), is_same))
      parts.push_back(*this);
    return;
  }
  if (label() == "where") {
    // A condition that is known everywhere can fill one side's gaps from a side that has none.
    std::vector<Outline> condition, first, second;
    argument(0).collect_masked(condition, constants_fill);
    argument(1).collect_masked(first, constants_fill);
    argument(2).collect_masked(second, constants_fill);
    const auto fills = [&](int k) {
      return constants_fill || argument(k).anchor().m_table->op->site != nullptr;
    };
    if (condition.empty() && ((first.empty() && fills(1)) || (second.empty() && fills(2)))) return;
  }
  for (int k = 0; k < m_table->argument_count; ++k)
    argument(k).collect_masked(parts, constants_fill);
}

bool Outline::vanishes_where_masked() const {
  if (m_table->op->site != nullptr) {
    const bool is_geometry = role() == Role::other && argument_count() == 0;
    return own_site().is_masked() && !is_geometry;
  }
  const auto vanishes = [&](int k) { return argument(k).vanishes_where_masked(); };
  const auto is_among = [&](std::initializer_list<std::string_view> labels) {
    return std::find(labels.begin(), labels.end(), label()) != labels.end();
  };
  if (is_among({"*", "dot", "cross", "outer"})) return vanishes(0) || vanishes(1);
  if (label() == "/") return vanishes(0) && !vanishes(1);
  if (!is_among({"+", "-", "abs", "sqrt", "norm", "norm_sqr", "min", "max", "member", "project",
                 "as_vector", "widen"})) {
    return number() == 0.0;
  }
  for (int k = 0; k < argument_count(); ++k) {
    if (!vanishes(k)) return false;
  }
  return true;
}

// An expression is computed in every column, so only one that gives 0 outside its mask joins
// another mask's values as a stored field would.
void Outline::check_masks_join(const char* operation) const {
  std::vector<Outline> all;
  collect_masked(all);
  if (all.size() < 2 || label() == "where") return;
  for (int k = 0; k < argument_count(); ++k) {
    std::vector<Outline> own;
    argument(k).collect_masked(own);
    if (own.size() != 1 || argument(k).vanishes_where_masked()) continue;
    fail(operation, ": an expression of \"", own[0].name(), "\" meets values with another mask, ",
         "and may not be 0 outside its own. Store it with materialize first, or choose between ",
         "them with where.");
  }
}

Coverage Outline::coverage() const {
  std::vector<Outline> parts;
  collect_masked(parts);
  const Outline named = parts.size() == 1 ? parts.front() : anchor();
  return {named.m_table->op->surface(named.op()),
          parts.size() == 1 ? named.own_site().mask : nullptr};
}

void Outline::check_one_mask(const char* operation) const {
  std::vector<Outline> parts, filled;
  collect_masked(parts, false);
  if (parts.empty()) return;
  collect_masked(filled);
  const Mask& first = *parts.front().own_site().mask;
  Fingerprint left = first.whole;
  Index count = 0;
  for (const Outline& part : parts) {
    left ^= part.own_site().mask->fingerprint;
    count += part.own_site().mask->active_count;
  }
  if (left == 0 && count == first.column_count && filled.size() != 1) return;
  if (parts.size() == 1 && filled.size() == 1) {
    if (same_mask(&first, operand().site.mask)) return;
    fail(operation, ": \"", parts[0].name(), "\" has a mask, but the level \"", name(),
         "\" has none. Move the level with on_horizontal, and the result takes the mask.");
  }
  const std::string cause = parts.size() == 1
                                ? "where chooses between a constant and \"" + parts[0].name() +
                                      "\", which has a mask, by a condition that has none"
                                : concatenate('"', parts[0].name(), "\" and \"", parts[1].name(),
                                              "\" have different masks");
  fail(operation, ": ", cause, ", so it is not clear which columns count. Assign the expression ",
       "to a field on the space that you mean, and use that. A masked field then reads as 0.");
}

Tree Outline::tree() const {
  Tree whole{m_table->op->name(op())};
  for (int k = 0; k < m_table->argument_count; ++k) whole.branches.push_back(argument(k).tree());
  return whole;
}

int Outline::widest_nq() const {
  int widest = m_table->op->site != nullptr ? own_site().horizontal->ni() : 0;
  for (int k = 0; k < m_table->argument_count; ++k)
    widest = std::max(widest, argument(k).widest_nq());
  return widest;
}

void Outline::for_each_input(const AnyInputVisitor& visitor, Reach reach) const {
  if (m_table->op->visit != nullptr) m_table->op->visit(op(), visitor, reach);
  for (int k = 0; k < m_table->argument_count; ++k) argument(k).for_each_input(visitor, reach);
}

void Outline::check_arguments_combine(const char* operation) const {
  const Operand leader = anchor().operand();
  for (int k = 0; k < m_table->argument_count; ++k) {
    if (k == m_table->leader) continue;
    const Outline other = argument(k).anchor();
    if (other.m_table->op->site != nullptr) check_combine(operation, leader, other.operand());
  }
  if (Mask::is_in_use() && anchor().m_table->op->surface != nullptr) check_masks_join(operation);
}

void Outline::check_defined(const char* operation, int level) const {
  if (m_table->op->check_defined != nullptr) {
    m_table->op->check_defined(op(), operation, level, *this);
  } else if (m_table->has_levels) {
    for (int k = 0; k < m_table->argument_count; ++k) argument(k).check_defined(operation, level);
  }
}

void Outline::check_defined_near_ends(const char* operation, int count, int levels) const {
  for (int k = 0; k < std::min(count, levels); ++k) {
    check_defined(operation, k);
    check_defined(operation, levels - 1 - k);
  }
}

}  // namespace gnomon::detail
