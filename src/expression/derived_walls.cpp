// An expression is read as a weighted sum of fields, a number and other terms. Conditions follow
// from that sum where it leaves no doubt, and are otherwise unknown.
#include <algorithm>
#include <cmath>
#include <gnomon/expression/detail/derived_walls.hpp>
#include <gnomon/field/detail/halo.hpp>
#include <limits>

namespace gnomon::detail {
namespace {

template <class T>
class WeightedSum {
 public:
  WeightedSum(const Outline& values, const Lattice& lattice, int components)
      : m_lattice(lattice), m_components(components) {
    add(values, 1);
  }

  /// `model` is that of the field which takes the values, if it has one.
  Wall<T> wall(int component, std::size_t w, const Wall<T>* model) const {
    const int direction = static_cast<int>(w / 2);
    if (!has_walls(m_lattice, direction)) return {};
    if (model != nullptr && is_stage(component, w, *model)) {
      Wall<T> kept = *model;
      kept.sets_faces = true;
      return kept;
    }
    if (const auto exact = summed_wall(component, w)) return *exact;
    if (!needs_conditions(m_lattice, direction)) return {};
    return {std::max(m_remnants[w], model != nullptr ? model->remnant() : WallRule::none)};
  }

  /// Whether any of its fields has, or may have, a flux through the wall.
  bool has_flux(std::size_t w) const { return m_has_flux[w]; }

  /// A state plus stored tendencies is a state again.
  bool is_rate(int component) const {
    bool any = false;
    double states = 0;
    for (const Term& term : *this) {
      any = any || term.at(component).holds_rate;
      if (!term.at(component).holds_rate) states += term.weight;
    }
    return m_differentiates || ((any || m_has_other_rates) && !is_near(states, 1));
  }

  /// Whether the values are a state with this condition, plus tendencies. A tendency may have been
  /// made as a copy of the state, and so have its condition too. A number or another state is a
  /// source if a step multiplies it, and otherwise changes the condition.
  bool is_stage(int component, std::size_t w, const Wall<T>& model) const {
    if (!model.surface && model.rule != WallRule::none) return false;
    if (m_is_shifted && model.rule == WallRule::value) return false;
    bool has_rate = m_differentiates || m_has_other_rates;
    double states = 0, rates = 0;
    for (const Term& term : *this) {
      const ComponentWalls<T>& own = term.at(component);
      if (own.now[w].continues(model)) {
        (own.holds_rate && !term.walls->are_given ? rates : states) += term.weight;
      } else if (own.holds_rate || (own.now[w].surface && own.now[w].scale == 0)) {
        has_rate = true;
      } else if (own.now[w].surface && is_near(std::abs(term.weight), 1)) {
        return false;
      }
    }
    return (has_rate && is_near(states + rates, 1)) ||
           ((has_rate || rates != 0) && is_near(states, 1));
  }

  struct Term {
    const Walls<T>* walls;
    int first;
    double weight;

    const ComponentWalls<T>& at(int component) const {
      const int number = first + component;
      return walls->components[static_cast<std::size_t>(number)];
    }
  };
  const Term* begin() const { return m_terms; }
  const Term* end() const { return m_terms + m_count; }

 private:
  static bool is_near(double weight, double target) {
    return std::abs(weight - target) <= 16 * double{std::numeric_limits<T>::epsilon()};
  }

  // A multiple of one field, a mean of fields with one condition, or a difference of such. Other
  // weights are left in doubt: y - dt * y / tau may be meant to keep the conditions of y.
  std::optional<Wall<T>> summed_wall(int component, std::size_t w) const {
    if (m_has_other_terms || m_count == 0) return std::nullopt;
    const Wall<T>*shared = nullptr, *zero = nullptr;
    bool has_plain = false;
    double weight = 0;
    int count = 0;
    for (const Term& term : *this) {
      const Wall<T>& own = term.at(component).now[w];
      if (!own.surface) {
        if (own.rule != WallRule::none) return m_count == 1 ? std::optional(own) : std::nullopt;
        has_plain = true;
      } else if (own.scale == 0 && own.offset == 0) {
        if (zero != nullptr && own.rule != zero->rule) return std::nullopt;
        zero = &own;
      } else {
        if (shared != nullptr && !own.continues(*shared)) return std::nullopt;
        shared = &own;
        weight += term.weight;
        ++count;
      }
    }
    if (shared == nullptr && zero == nullptr) return Wall<T>{};
    Wall<T> sum = shared != nullptr ? *shared : *zero;
    if (zero != nullptr && zero->rule != sum.rule) return std::nullopt;
    if (has_plain && sum.rule == WallRule::value) return std::nullopt;
    if (count > 1) {
      if (!is_near(weight, 0) && !is_near(weight, 1)) return std::nullopt;
      weight = std::round(weight);
    }
    sum.scale *= weight;
    sum.offset = weight * sum.offset + (sum.rule == WallRule::value ? m_number : 0);
    sum.sets_faces = false;
    return sum;
  }

  void add(const Outline& part, double weight) {
    if (weight == 0) return;
    const std::string_view label = part.label();
    const auto number = [&](int k) { return part.argument(k).number(); };
    if (part.role() == Role::same_values) {
      add(part.argument(0), weight);
    } else if (part.number() && m_components == 1) {
      m_number += weight * *part.number();
      m_is_shifted = m_is_shifted || (*part.number() != 0 && is_near(std::abs(weight), 1));
    } else if (label == "+" || label == "-") {
      const bool is_unary = part.argument_count() == 1;
      if (!is_unary) add(part.argument(0), weight);
      add(part.argument(is_unary ? 0 : 1), label == "+" ? weight : -weight);
    } else if (label == "*" && number(0)) {
      add(part.argument(1), weight * *number(0));
    } else if ((label == "*" || label == "/") && number(1)) {
      add(part.argument(0), label == "*" ? weight * *number(1) : weight / *number(1));
    } else {
      add_whole(part, weight);
    }
  }

  void add_whole(const Outline& part, double weight) {
    m_weight_of_field = part.role() == Role::field ? weight : 0;
    m_has_other_terms = m_has_other_terms || part.role() != Role::field;
    m_differentiates = m_differentiates || part.has_role(Role::rate);
    const InputVisitor<T> visit = [this](const FieldPart<T>& input, const Reach&) { note(input); };
    part.for_each_input(in_own_precision(visit), {});
  }

  void note(const FieldPart<T>& input) {
    if (input.storage.halo() == nullptr) return;
    const bool is_term =
        m_weight_of_field != 0 && input.count == m_components && m_count < most_terms;
    if (is_term)
      m_terms[m_count++] = {&input.storage.halo()->walls, input.first, m_weight_of_field};
    m_has_other_terms = m_has_other_terms || !is_term;
    for (int c = 0; c < input.count; ++c) {
      const ComponentWalls<T>& own = walls_of(input, c);
      m_has_other_rates = m_has_other_rates || (own.holds_rate && !is_term);
      for (std::size_t w = 0; w < 6; ++w) {
        const Wall<T>& wall = own.now[w];
        if (wall.rule == WallRule::none ||
            !needs_conditions(*input.site.lattice(), static_cast<int>(w / 2))) {
          continue;
        }
        m_remnants[w] = std::max(m_remnants[w], wall.remnant());
        m_has_flux[w] = m_has_flux[w] || !wall.surface || wall.remnant() == WallRule::unknown_flux;
      }
    }
  }

  static constexpr int most_terms = 32;
  const Lattice& m_lattice;
  int m_components;
  Term m_terms[most_terms] = {};
  int m_count = 0;
  double m_number = 0;
  /// Whether a number is added as it is.
  bool m_is_shifted = false;
  /// Of the part whose inputs are being visited, if that is a field; else 0.
  double m_weight_of_field = 0;
  bool m_has_other_terms = false, m_differentiates = false, m_has_other_rates = false;
  WallRule m_remnants[6] = {};
  bool m_has_flux[6] = {};
};

template <class T>
ComponentWalls<T> walls_after(const WeightedSum<T>& sum, const FieldPart<T>& output, int c) {
  ComponentWalls<T> next = walls_of(output, c);
  next.holds_rate = sum.is_rate(c);
  next.is_settled = true;
  for (std::size_t w = 0; w < 6 && output.storage.halo()->walls.is_derived; ++w) {
    next.now[w] = sum.wall(c, w, &next.model[w]);
    if (next.model[w].surface && sum.is_stage(c, w, next.model[w])) next.holds_rate = false;
  }
  return next;
}

// An output may be an input of another, so none changes until all are known. They wait on the
// stack, since a step allocates nothing.
template <class T>
void settle_from(const Outline& values, const FieldPart<T>* outputs, int count, int number, int c,
                 const WeightedSum<T>* sum) {
  if (number == count) return;
  const FieldPart<T>& output = outputs[number];
  if (c == output.count) return settle_from<T>(values, outputs, count, number + 1, 0, nullptr);
  if (sum == nullptr) {
    const WeightedSum<T> own(values.argument(number), *output.site.lattice(), output.count);
    return settle_from(values, outputs, count, number, c, &own);
  }
  const ComponentWalls<T> next = walls_after(*sum, output, c);
  settle_from(values, outputs, count, number, c + 1, sum);
  walls_of(output, c) = next;
}

}  // namespace

template <class T>
void derive_like(const FieldPart<T>& field, const Outline& like) {
  const WeightedSum<T> sum(like, *field.site.lattice(), field.count);
  for (int c = 0; c < field.count; ++c) {
    for (std::size_t w = 0; w < 6; ++w) {
      const Wall<T> wall = sum.wall(c, w, nullptr);
      if (wall.surface) walls_of(field, c).now[w] = wall;
    }
  }
  derive_like(field, field);
}

template <class T>
void settle_walls(const Outline& values, const FieldPart<T>* outputs, std::size_t count) {
  const Lattice& cells = outputs->site.block->cells.lattice;
  if (has_walls(cells, dir::x) || has_walls(cells, dir::y) || has_walls(cells, dir::z))
    settle_from<T>(values, outputs, static_cast<int>(count), 0, 0, nullptr);
}

template <class T>
WallSet<T> flux_walls(const Outline& values, const Lattice& lattice, int components) {
  const WeightedSum<T> sum(values, lattice, components);
  WallSet<T> fluxes;
  for (std::size_t w = 0; w < 6; ++w) {
    if (!sum.has_flux(w) || !needs_conditions(lattice, static_cast<int>(w / 2))) continue;
    fluxes[w] = sum.wall(0, w, nullptr);
    bool is_known = fluxes[w].rule == WallRule::flux;
    for (int c = 1; c < components; ++c)
      is_known = is_known && sum.wall(c, w, nullptr).continues(fluxes[w], c);
    if (!is_known) fluxes[w] = {WallRule::unknown_flux};
    if (fluxes[w].gives_zero()) fluxes[w] = {};
  }
  return fluxes;
}

template <class T>
void for_each_flux(const WallSet<T>& fluxes, const Site& site, int components,
                   const InputVisitor<T>& visit, const Reach& reach) {
  for (std::size_t w = 0; w < 6; ++w) {
    const Wall<T>& wall = fluxes[w];
    if (!wall.surface) continue;
    if (reach.prepares) wall.update();
    visit({wall_site(site, static_cast<int>(w / 2)), wall.surface->storage, wall.component,
           components},
          reach);
  }
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type
#define GNOMON_DERIVED_WALL_INSTANCES(T)                                                   \
  template void derive_like(const FieldPart<T>&, const Outline&);                          \
  template void settle_walls(const Outline&, const FieldPart<T>*, std::size_t);            \
  template WallSet<T> flux_walls(const Outline&, const Lattice&, int);                     \
  template void for_each_flux(const WallSet<T>&, const Site&, int, const InputVisitor<T>&, \
                              const Reach&);
// NOLINTEND(bugprone-macro-parentheses)
GNOMON_DERIVED_WALL_INSTANCES(float)
GNOMON_DERIVED_WALL_INSTANCES(double)

}  // namespace gnomon::detail
