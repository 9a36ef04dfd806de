// The direct solve of a matrix of band blocks, by substitution and Schur complements.
#pragma once

#include <gnomon/solve/solve.hpp>

namespace gnomon::detail {

/// Between a scalar and a vector with one axis.
template <class To>
struct Recast : Rearranges {
  template <class V>
  GNOMON_INLINE Rebind<To, ScalarOf<V>> operator()(const V& value) const {
    static_assert(has_one_number<V> && has_one_number<To>,
                  "A block joins members of one type, or scalars and vectors with one axis.");
    return filled_with<Rebind<To, ScalarOf<V>>>(first_number(value));
  }
};

/// `matrix` times `x`, as values of the type `V` unless that is void.
template <class V, class Matrix, class X>
auto times([[maybe_unused]] const Matrix& matrix, [[maybe_unused]] const X& x) {
  if constexpr (is_zero<Matrix> || is_zero<X>) {
    return Zero{};
  } else if constexpr (std::is_void_v<V> || std::is_same_v<V, RowOf<X>>) {
    return gnomon::multiply(matrix, x);
  } else {
    return arithmetic<Recast<V>>("block", gnomon::multiply(matrix, x));
  }
}

template <class A, class B>
auto less([[maybe_unused]] const A& a, [[maybe_unused]] const B& b) {
  if constexpr (is_zero<B>) {
    return a;
  } else if constexpr (is_zero<A>) {
    return -b;
  } else {
    return a - b;
  }
}

/// The difference of two rows, with 0 on the diagonal where only rounding is left there.
struct Remainder : OnPacks {
  template <class A, class B>
  GNOMON_INLINE auto operator()(const A& a, const B& b) const {
    auto rest = a - b;
    if constexpr (!is_zero<decltype(entry_at<0>(a))>) {
      using S = ScalarOf<A>;
      constexpr auto rounding = 4 * math::epsilon<typename LaneTraits<S>::Real>();
      auto& entry = member_of<-lowest_offset<decltype(rest)>>(rest);
      entry = math::select(math::abs(entry) <= S(rounding) * math::abs(entry_at<0>(a)),
                           NumberOf<decltype(rest)>(0), entry);
    }
    return rest;
  }
};

/// `less` for a block on the diagonal, so that a singular matrix is seen to be.
template <class A, class B>
auto remainder_of(const A& a, const B& b) {
  if constexpr (is_zero<A> || is_zero<B>) {
    return less(a, b);
  } else if constexpr (any_lazy<A, B>) {
    return arithmetic<Remainder>("-", a, b);
  } else {
    return Remainder{}(a, b);
  }
}

template <class Matrix>
auto inverse_of_diagonal(const Matrix& matrix) {
  if constexpr (is_spatial<Matrix>) {
    return gnomon::diagonal(1 / gnomon::member<0>(matrix));
  } else {
    return Diagonal<double>{1 / static_cast<double>(matrix.entry)};
  }
}

template <int K, class Unknowns>
using ValueAt = typename std::tuple_element_t<std::size_t{K}, Unknowns>::value_type;

/// `side`, less what the members in the set `Known` add to row `Row`.
template <int Row, unsigned Known, int Column = 0, class Side, class Matrix, class Unknowns>
auto less_known(const Side& side, [[maybe_unused]] const Matrix& matrix,
                [[maybe_unused]] const Unknowns& x) {
  if constexpr (Known >> Column == 0) {
    return side;
  } else if constexpr ((Known >> Column & 1U) == 0) {
    return less_known<Row, Known, Column + 1>(side, matrix, x);
  } else {
    const auto term = times<ValueAt<Row, Unknowns>>(matrix.template at<Row, Column>(),
                                                    get<std::size_t{Column}>(x));
    return less_known<Row, Known, Column + 1>(less(side, term), matrix, x);
  }
}

// A system has `at<Row, Column>()` and `side<Row>()`, which are lazy.

template <class Matrix, class Sides>
struct GivenSystem : Matrix {
  const Sides& sides;

  template <int Row>
  auto side() const {
    return get<std::size_t{Row}>(sides);
  }
};

/// What is left once member `K` is known.
template <int K, class System, class Unknowns>
struct Substituted : System {
  const Unknowns& x;

  template <int Row>
  auto side() const {
    return less_known<Row, 1U << K>(System::template side<Row>(), *this, x);
  }
};

/// The Schur complement of member `K`, whose own block is diagonal.
template <int K, class System, class Unknowns>
struct Complement {
  const System& whole;

  template <int Row, int Column>
  auto at() const {
    const auto own = whole.template at<Row, Column>();
    const auto passed = through_pivot<Row, void>(whole.template at<K, Column>());
    if constexpr (Row == Column) {
      return remainder_of(own, passed);
    } else {
      return less(own, passed);
    }
  }

  template <int Row>
  auto side() const {
    return less(whole.template side<Row>(),
                through_pivot<Row, ValueAt<Row, Unknowns>>(whole.template side<K>()));
  }

  template <int Row, class V, class X>
  auto through_pivot(const X& x) const {
    return times<V>(whole.template at<Row, K>(),
                    times<void>(inverse_of_diagonal(whole.template at<K, K>()), x));
  }
};

template <class System, int Row, int Column>
using BlockAt = decltype(std::declval<System>().template at<Row, Column>());

/// What can be done with a member, the best first.
enum class Move { solve_first, solve_last, eliminate, none };

template <class System, unsigned Left, int K, int... Other>
constexpr Move move_for(std::integer_sequence<int, Other...>) {
  constexpr unsigned others = Left & ~(1U << K);
  if constexpr (others == Left || is_zero<BlockAt<System, K, K>>) {
    return Move::none;
  } else if constexpr ((((others >> Other & 1U) == 0 || is_zero<BlockAt<System, K, Other>>)&&...)) {
    return Move::solve_first;
  } else if constexpr ((((others >> Other & 1U) == 0 || is_zero<BlockAt<System, Other, K>>)&&...)) {
    return Move::solve_last;
  } else {
    return is_diagonal<RowOf<BlockAt<System, K, K>>> ? Move::eliminate : Move::none;
  }
}

template <class System, unsigned Left, int... K>
constexpr std::pair<int, Move> next_move(std::integer_sequence<int, K...> members) {
  const Move moves[] = {move_for<System, Left, K>(members)...};
  int best = 0;
  for (int k = 1; k < int{sizeof...(K)}; ++k) best = moves[k] < moves[best] ? k : best;
  return {best, moves[best]};
}

template <class X, class Matrix, class Side, class Policy>
void solve_member(const X& x, const Matrix& matrix, const Side& side,
                  [[maybe_unused]] const Policy& policy) {
  if constexpr (is_spatial<Matrix>) {
    gnomon::solve(x, matrix, side, policy);
  } else {
    if (!(std::abs(matrix.entry) > 0)) {
      fail("solve: the block of \"", x.name(), "\" is ", matrix.entry,
           " times the identity, so the matrix is singular.");
    }
    assign(x, side / matrix.entry);
  }
}

/// Solves for the members in the set `Left`.
template <unsigned Left, class Unknowns, class System, class Policy>
void solve_members([[maybe_unused]] const Unknowns& x, [[maybe_unused]] const System& system,
                   [[maybe_unused]] const Policy& policy) {
  if constexpr (Left != 0) {
    constexpr auto next =
        next_move<System, Left>(std::make_integer_sequence<int, int{Unknowns::size}>{});
    static_assert(
        next.second != Move::none,
        "This block matrix has no direct solve. It needs a block on the diagonal for each "
        "member, and of members that depend on each other, all but one need Diagonal ones. "
        "Use Gmres, with a simpler matrix as its preconditioner.");
    constexpr int k = next.first;
    constexpr unsigned rest = Left & ~(1U << k);
    if constexpr (next.second == Move::solve_last) {
      solve_members<rest>(x, system, policy);
    } else if constexpr (next.second == Move::eliminate) {
      solve_members<rest>(x, Complement<k, System, Unknowns>{system}, policy);
    }
    solve_member(get<std::size_t{k}>(x), system.template at<k, k>(),
                 less_known<k, rest>(system.template side<k>(), system, x), policy);
    if constexpr (next.second == Move::solve_first) {
      solve_members<rest>(x, Substituted<k, System, Unknowns>{system, x}, policy);
    }
  }
}

}  // namespace gnomon::detail
