// Matrices over a bundle, made of band blocks, and their direct solve.
#pragma once

#include <gnomon/solve/detail/block_refinement.hpp>

namespace gnomon {
namespace detail {

/// What member `Column` of a bundle adds to the equation of member `Row`.
template <int Row, int Column, class Matrix>
struct Block {
  Matrix matrix;
};

}  // namespace detail

/// A block is the band matrix by which member `Column` of a bundle enters the equation of member
/// `Row`.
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

template <class X>
constexpr bool is_block_matrix = false;
template <class... Blocks>
inline constexpr bool is_block_matrix<BlockMatrix<Blocks...>> = true;

}  // namespace detail

/// The lazy matrix over a bundle that has these blocks, and 0 for all others.
template <class... Blocks>
detail::BlockMatrix<Blocks...> block_matrix(const Blocks&... blocks) {
  return {{blocks.matrix...}};
}

namespace detail {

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

/// The lazy product of a block matrix with a bundle, which is a bundle too.
template <class... Blocks, class... Xs>
auto multiply(const detail::BlockMatrix<Blocks...>& matrix, const Bundle<Xs...>& x) {
  constexpr int size = detail::BlockMatrix<Blocks...>::size;
  static_assert(size == sizeof...(Xs), "The matrix and the bundle differ in size.");
  return detail::multiply_blocks(matrix, x, std::make_integer_sequence<int, size>{});
}

/// Sets `x` to the solution of `matrix` x = `rhs`, in one kernel for each member. The order follows
/// from the blocks that there are: by substitution where they are triangular in any order, and by
/// Schur complements of Diagonal blocks where they are not, as in an arrowhead. If such a block is
/// small beside another of its row, its member loses digits.
template <class... Fields, class... Blocks, class... Sides, class Policy = failure::Mark>
void solve_without_refinement(const Bundle<Fields...>& x,
                              const detail::BlockMatrix<Blocks...>& matrix,
                              const Bundle<Sides...>& rhs, const Policy& policy = {}) {
  using Matrix = detail::BlockMatrix<Blocks...>;
  static_assert(Matrix::size == sizeof...(Fields) && Matrix::size == sizeof...(Sides),
                "The matrix and the bundles differ in size.");
  detail::check_members_apart(x, matrix.matrices, rhs);
  detail::solve_members<(1U << Matrix::size) - 1>(
      x, detail::GivenSystem<Matrix, Bundle<Sides...>>{matrix, rhs}, policy);
}

/// Sets `x` to the solution of `matrix` x = `rhs`, as `solve_without_refinement` does, and then
/// wins back any digits that a small block has cost, unless `x` holds dual numbers. Looking for
/// such a block is collective.
template <class... Fields, class... Blocks, class... Sides, class Policy = failure::Mark>
void solve(const Bundle<Fields...>& x, const detail::BlockMatrix<Blocks...>& matrix,
           const Bundle<Sides...>& rhs, const Policy& policy = {}) {
  using Matrix = detail::BlockMatrix<Blocks...>;
  constexpr bool fits = Matrix::size == sizeof...(Fields) && Matrix::size == sizeof...(Sides);
  constexpr unsigned all = (1U << Matrix::size) - 1;
  using Members = std::make_integer_sequence<int, Matrix::size>;
  constexpr bool has_duals =
      (detail::is_dual<detail::NumberOf<typename Fields::value_type>> || ...);
  if constexpr (fits && !has_duals && detail::eliminates<Matrix, all, Members>()) {
    if (detail::has_small_pivot<all, Bundle<Fields...>>(matrix, Members{})) {
      detail::check_members_apart(x, matrix.matrices, rhs);
      return detail::solve_and_refine(x, matrix, rhs, policy, Members{});
    }
  }
  solve_without_refinement(x, matrix, rhs, policy);
}

}  // namespace gnomon
