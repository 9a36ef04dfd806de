// Values that a kernel computes once, however often its expressions name them.
#pragma once

#include <gnomon/expression/pointwise.hpp>

namespace gnomon {
namespace detail {

[[noreturn]] void fail_on_like_shared_values(const std::string& first, const std::string& second);

/// A kernel tells its shared values apart by this type.
template <int Number, class V, class Evaluator>
struct SharedKey {
  using value_type = V;
  using evaluator_type = Evaluator;
};

/// Where an Element has a shared value, and then those that were staged before it.
template <class Key, class Earlier>
struct SharedSlot {
  Earlier earlier;
  int slot;

  template <class Wanted>
  GNOMON_INLINE int slot_of() const {
    if constexpr (std::is_same_v<Wanted, Key>) {
      return slot;
    } else {
      return earlier.template slot_of<Wanted>();
    }
  }
};

template <class Key>
struct ReadShared : Unstaged {
  static constexpr Needs whole = Key::evaluator_type::needs;
  static constexpr Needs needs =
      Needs{}
          .with(&Needs::has_levels, whole.has_levels)
          .with(&Needs::shared_reach, whole.reach + whole.margin + std::max(whole.shared_reach, 0));

  template <class Element, class At>
  GNOMON_INLINE auto at(const Element& element, At at, int) const {
    return element.template read<typename Key::value_type>(element.shared.template slot_of<Key>(),
                                                           at);
  }
};

/// Stages a shared value on all the levels that `Rest` reads, and then `Rest`.
template <class Key, class Rest>
struct Sharing {
  using Value = typename Key::evaluator_type;
  static constexpr int own_slots = component_count<typename Key::value_type>;
  static constexpr Needs needs = (Value::needs.staged_in(own_slots) >> Rest::needs)
                                     .with(&Needs::reach, Value::needs.reach + Rest::needs.reach);
  Value value;
  Rest rest;
  bool on_faces;

  template <class Element>
  GNOMON_INLINE void stage(const Element& element, int slot) const {
    Element wider = element;
    if constexpr (Element::Shape::has_levels)
      wider.shape = element.shape.reaching(on_faces, Rest::needs.reach);
    value.stage(wider, slot + own_slots);
    wider.stage_active(
        slot, [&](auto at) GNOMON_DETAIL_INLINED { return value.at(wider, at, slot + own_slots); });
    element.worker.barrier();
    rest.stage(knowing(element, slot), slot + own_slots);
  }

  template <class Element, class At>
  GNOMON_INLINE auto at(const Element& element, At at, int slot) const {
    return rest.at(knowing(element, slot), at, slot + own_slots);
  }

 private:
  template <class Element>
  static GNOMON_INLINE auto knowing(const Element& element, int slot) {
    return element.sharing(SharedSlot<Key, decltype(element.shared)>{element.shared, slot});
  }
};

template <class KeyType>
struct ShareValue : Labelled {
  using Key = KeyType;
  using value_type = typename Key::value_type;
  using space_type = void;
  Index serial;

  template <class Argument>
  ReadShared<Key> evaluator(const Argument&) const {
    return {};
  }
};

/// The operation of `shared` on a rectilinear grid, where a kernel tells its stages apart when it
/// is launched.
template <class V>
struct ShareCells : Labelled {
  using value_type = V;
  using space_type = void;
  static constexpr Role role = Role::same_values;
  Index serial;

  void widen(Reach& reach) const { StagePlan::add(serial, component_count<V>, reach); }

  template <class Argument>
  auto evaluator(const Argument& argument) const {
    return staged_evaluator(argument, serial);
  }
};

template <class Op>
constexpr bool is_share = false;
template <class Key>
inline constexpr bool is_share<ShareValue<Key>> = true;

template <class... Keys>
struct SharedKeys {
  template <class Key>
  static constexpr bool has = (std::is_same_v<Key, Keys> || ...);

  template <class Key>
  auto operator+(SharedKeys<Key>) const {
    return std::conditional_t<has<Key>, SharedKeys, SharedKeys<Keys..., Key>>{};
  }
  template <class... More>
  auto operator|(SharedKeys<More...>) const {
    return (*this + ... + SharedKeys<More>{});
  }
};

template <class X>
constexpr bool reads_shared = EvaluatorOf<X>::needs.shared_reach >= 0;

/// The keys of an expression's shared values, each after the ones that it reads.
template <class Op, class... Args>
auto shared_keys(const Expr<Op, Args...>*) {
  if constexpr (reads_shared<Expr<Op, Args...>>) {
    const auto inner = (SharedKeys<>{} | ... | shared_keys(static_cast<const Args*>(nullptr)));
    if constexpr (!is_share<Op>) {
      return inner;
    } else {
      return inner + SharedKeys<typename Op::Key>{};
    }
  } else {
    return SharedKeys<>{};
  }
}

/// Calls `f` with each part of `expr` that is a shared value with that key.
template <class Key, class F, class Op, class... Args>
void for_each_shared([[maybe_unused]] const F& f, [[maybe_unused]] const Expr<Op, Args...>& expr) {
  if constexpr (std::is_same_v<Op, ShareValue<Key>>) {
    f(expr);
  } else if constexpr (reads_shared<Expr<Op, Args...>>) {
    unpack([&](const Args&... args) { (for_each_shared<Key>(f, args), ...); }, expr.arguments());
  }
}

template <class X>
auto evaluator_sharing(const X& expr, SharedKeys<>) {
  return expr.evaluator();
}

template <class X, class Key, class... Later>
auto evaluator_sharing(const X& expr, SharedKeys<Key, Later...>) {
  const auto rest = evaluator_sharing(expr, SharedKeys<Later...>{});
  std::optional<Sharing<Key, Plain<decltype(rest)>>> whole;
  std::optional<Outline> first;
  Index serial = 0;
  for_each_shared<Key>(
      [&](const auto& part) {
        const auto& value = part.arguments().template item<0>();
        static_assert(
            std::is_same_v<typename Plain<decltype(value)>::space_type, typename X::space_type>,
            "A shared value must be on the same kind of space as the result.");
        if (!first) {
          first = value.outline();
          serial = part.op().serial;
          whole.emplace(Sharing<Key, Plain<decltype(rest)>>{
              value.evaluator(), rest, value.space().site().staggering == Staggering::faces});
        }
        if (part.op().serial != serial) fail_on_like_shared_values(first->name(), value.name());
      },
      expr);
  return *whole;
}

/// What a kernel runs for a whole expression.
template <class X>
auto kernel_evaluator(const X& expr) {
  if constexpr (reads_shared<X>) {
    return evaluator_sharing(expr, decltype(shared_keys(&expr)){});
  } else if constexpr (EvaluatorOf<X>::needs.has_stages) {
    const StagePlan plan(expr.outline());
    return expr.evaluator();
  } else {
    return expr.evaluator();
  }
}

template <class X>
using KernelEvaluatorOf = decltype(kernel_evaluator(std::declval<const X&>()));

}  // namespace detail

/// Marks an expression to be computed once in a kernel, and kept in its scratch, however many of
/// its outputs or terms use the result. Two of one type in a kernel need different values of
/// `Number`, except on a rectilinear grid.
template <int Number = 0, class X, detail::Requires<detail::is_spatial<X>> = 0>
auto shared(const X& x) {
  const auto values = detail::as_number(x);
  using Values = detail::Plain<decltype(values)>;
  if constexpr (detail::is_refused<Values>) {
    return values;
  } else if constexpr (detail::is_rectilinear<typename X::space_type>) {
    if constexpr (detail::can_stage<detail::LocationOf<X>>) {
      using Op = detail::ShareCells<typename Values::value_type>;
      return Expr<Op, Values>({{"shared"}, detail::next_serial()}, values);
    } else {
      return values;
    }
  } else {
    using Key = detail::SharedKey<Number, typename Values::value_type, detail::EvaluatorOf<Values>>;
    return Expr<detail::ShareValue<Key>, Values>({{"shared"}, detail::next_serial()}, values);
  }
}

/// Gives `shared(x)` for an expression on a rectilinear grid that takes more than a few loads and
/// products. Anything else stays as it is.
template <class X>
auto shared_if_costly(const X& x) {
  if constexpr (detail::is_expr<X> && detail::lies_on_cells<X>) {
    constexpr detail::Needs needs = detail::EvaluatorOf<X>::needs;
    if constexpr (needs.is_costly || needs.reads > detail::most_repeated_reads) {
      return shared(x);
    } else {
      return x;
    }
  } else {
    return x;
  }
}

}  // namespace gnomon
