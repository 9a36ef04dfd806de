// Matrices over a bundle, made of band blocks, and their direct solve.
#pragma once

#include <gnomon/solve/solve.hpp>

namespace gnomon {
namespace detail {

/// What member `Column` of a bundle adds to the equation of member `Row`.
template <int Row, int Column, class Matrix>
struct Block {
  Matrix matrix;
};

}  // namespace detail

template <int Row, int Column, class Matrix>
detail::Block<Row, Column, Matrix> block(const Matrix& matrix) {
  detail::check_rows("block", matrix);
  return {matrix};
}

namespace detail {

template <class... Blocks>
struct BlockMatrix;

/// The blocks that it does not list are 0.
template <int... Rows, int... Columns, class... Matrices>
struct BlockMatrix<Block<Rows, Columns, Matrices>...> {
  static constexpr int size = std::max({Rows..., Columns...}) + 1;
  template <int Row, int Column>
  static constexpr int count = (int{Rows == Row && Columns == Column} + ...);
  static_assert(((count<Rows, Columns> == 1 && Rows >= 0 && Columns >= 0) && ...),
                "Give each block once. Rows and columns count from 0.");

  std::tuple<Matrices...> matrices;

  /// For the library's own use.
  template <int Row, int Column, std::size_t K = 0>
  auto at() const {
    constexpr bool matches[] = {(Rows == Row && Columns == Column)..., false};
    if constexpr (K == sizeof...(Matrices)) {
      return detail::Zero{};
    } else if constexpr (matches[K]) {
      return std::get<K>(matrices);
    } else {
      return at<Row, Column, K + 1>();
    }
  }
};

}  // namespace detail

template <class... Blocks>
detail::BlockMatrix<Blocks...> block_matrix(const Blocks&... blocks) {
  return {{blocks.matrix...}};
}

namespace detail {

/// Between a scalar and a vector with one axis.
template <class To>
struct Recast : Rearranges {
  template <class V>
  GNOMON_INLINE Rebind<To, ScalarOf<V>> operator()(const V& value) const {
    static_assert(component_count<V> == 1 && component_count<To> == 1,
                  "A block joins members of one type, or scalars and vectors with one axis.");
    return filled_with<Rebind<To, ScalarOf<V>>>(scalar_at<0>(value));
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
    return less(whole.template at<Row, Column>(),
                through_pivot<Row, void>(whole.template at<K, Column>()));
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

template <class F, class Members, std::size_t... K>
void visit_members(const F& f, const Members& members, std::index_sequence<K...>) {
  (f(get<K>(members)), ...);
}

/// Members are written in turn, so only its own right-hand side may read one.
template <class... Fields, class Matrices, class... Sides>
void check_members_apart(const Bundle<Fields...>& x, const Matrices& matrices,
                         const Bundle<Sides...>& rhs) {
  int row = 0;
  const auto check_member = [&](const auto& member) {
    const auto check = [&](const char* role, [[maybe_unused]] const auto& input) {
      if constexpr (is_spatial<Plain<decltype(input)>>) {
        const auto lazy = as_number(input);
        inputs_of(lazy).check_apart("solve", role, FieldInternals::part(member));
      }
    };
    std::apply([&](const auto&... matrix) { (check("a block", matrix), ...); }, matrices);
    int other = 0;
    visit_members(
        [&](const auto& side) {
          if (other++ != row) check("another member's right-hand side", side);
        },
        rhs, std::index_sequence_for<Sides...>{});
    ++row;
  };
  visit_members(check_member, x, std::index_sequence_for<Fields...>{});
}

template <class Matrix, class X, int... Row>
auto multiply_blocks(const Matrix& matrix, const X& x, std::integer_sequence<int, Row...>) {
  return gnomon::tie(-less_known<Row, (1U << X::size) - 1>(Zero{}, matrix, x)...);
}

}  // namespace detail

/// The lazy bundle `matrix` x.
template <class... Blocks, class... Xs>
auto multiply(const detail::BlockMatrix<Blocks...>& matrix, const Bundle<Xs...>& x) {
  constexpr int size = detail::BlockMatrix<Blocks...>::size;
  static_assert(size == sizeof...(Xs), "The matrix and the bundle differ in size.");
  return detail::multiply_blocks(matrix, x, std::make_integer_sequence<int, size>{});
}

/// Sets `x` to the solution of `matrix` x = `rhs`, in one kernel for each member. The order follows
/// from the blocks that there are: by substitution where they are triangular in any order, and by
/// Schur complements of Diagonal blocks where they are not, as in an arrowhead.
template <class... Fields, class... Blocks, class... Sides, class Policy = failure::Mark>
void solve(const Bundle<Fields...>& x, const detail::BlockMatrix<Blocks...>& matrix,
           const Bundle<Sides...>& rhs, const Policy& policy = {}) {
  using Matrix = detail::BlockMatrix<Blocks...>;
  static_assert(Matrix::size == sizeof...(Fields) && Matrix::size == sizeof...(Sides),
                "The matrix and the bundles differ in size.");
  detail::check_members_apart(x, matrix.matrices, rhs);
  detail::solve_members<(1U << Matrix::size) - 1>(
      x, detail::GivenSystem<Matrix, Bundle<Sides...>>{matrix, rhs}, policy);
}

}  // namespace gnomon
