// What an operation of an expression may have, and the table through which an Outline calls it.
//
// Every operation has the `value_type` of its result, and `evaluator(arguments...)`. It is
// Labelled, or has a `name()`. Its `space_type` is void unless it has a `space()` of its own.
#pragma once

#include <gnomon/expression/detail/outline.hpp>
#include <gnomon/field/field_list.hpp>

namespace gnomon::detail {

/// Whether it has `check_defined(operation, level, self)`, which follows its reads to its
/// arguments.
template <class Op, class = void>
constexpr bool is_stencil = false;
template <class Op>
inline constexpr bool is_stencil<Op, std::enable_if_t<Op::is_stencil>> = true;

template <class Op, class = void>
constexpr bool reads_other_levels = false;
template <class Op>
inline constexpr bool reads_other_levels<Op, std::enable_if_t<Op::reads_other_levels>> = true;

template <class Op, class = void>
constexpr bool reads_a_field = false;
template <class Op>
inline constexpr bool reads_a_field<Op, std::void_t<decltype(&Op::field)>> = true;

/// Whether it has `widen(reach)`, for its arguments.
template <class Op, class = void>
constexpr bool widens_reach = false;
template <class Op>
inline constexpr bool widens_reach<Op, std::void_t<decltype(&Op::widen)>> = true;

/// Whether it has `for_each_input`, for what it reads besides its arguments.
template <class Op, class = void>
constexpr bool has_own_inputs = false;
template <class Op>
inline constexpr bool has_own_inputs<Op, std::void_t<decltype(&Op::for_each_input)>> = true;

template <class Op, class = void>
constexpr Role role_of = reads_a_field<Op> ? Role::field : Role::other;
template <class Op>
inline constexpr Role role_of<Op, std::void_t<decltype(Op::role)>> = Op::role;

template <class Op, class = void>
constexpr bool is_one_number = false;
template <class Op>
inline constexpr bool
    is_one_number<Op, std::enable_if_t<std::is_arithmetic_v<decltype(Op::object)>>> = true;

template <class Op>
struct ErasedOperation {
  static std::string name(const void* erased) {
    const Op& op = *static_cast<const Op*>(erased);
    if constexpr (std::is_pointer_v<decltype(op.name())>) {
      return as_string(op.name());
    } else {
      return op.name();
    }
  }
  static Site site(const void* op) { return static_cast<const Op*>(op)->space().site(); }
  static const void* surface(const void* op) { return &static_cast<const Op*>(op)->space(); }

  static void visit(const void* erased, [[maybe_unused]] const AnyInputVisitor& visitor,
                    Reach& reach) {
    [[maybe_unused]] const Op& op = *static_cast<const Op*>(erased);
    if constexpr (reads_a_field<Op> || has_own_inputs<Op>) {
      const auto& show = *std::get<const InputVisitor<typename Op::space_type::Real>*>(visitor);
      if constexpr (reads_a_field<Op>) show(FieldInternals::part(op.field), reach);
      if constexpr (has_own_inputs<Op>) op.for_each_input(show, reach);
    }
    if constexpr (reads_other_levels<Op>) reach.across = op.label;
    if constexpr (widens_reach<Op>) op.widen(reach);
  }

  static void check_defined(const void* op, const char* operation, int level, const Outline& self) {
    static_cast<const Op*>(op)->check_defined(operation, level, self);
  }

  static double number(const void* op) {
    return static_cast<double>(static_cast<const Op*>(op)->object);
  }

  static constexpr OperationTable table() {
    OperationTable all{Labelled::name_of, nullptr, nullptr, nullptr, nullptr};
    if constexpr (!std::is_base_of_v<Labelled, Op>) all.name = name;
    if constexpr (!std::is_void_v<typename Op::space_type>) all.site = site;
    if constexpr (is_horizontal<typename Op::space_type>) all.surface = surface;
    if constexpr (reads_a_field<Op> || has_own_inputs<Op> || reads_other_levels<Op> ||
                  widens_reach<Op>) {
      all.visit = visit;
    }
    if constexpr (is_stencil<Op>) all.check_defined = check_defined;
    if constexpr (is_one_number<Op>) all.number = number;
    all.role = role_of<Op>;
    return all;
  }
};

template <class Op>
inline const OperationTable operation_table = ErasedOperation<Op>::table();

template <std::size_t... Offsets>
inline const std::size_t offset_table[] = {Offsets..., 0};

}  // namespace gnomon::detail
