// Approximations of a band or block matrix that have a direct solve. Gmres and StationaryIteration
// take each as their preconditioner.
#pragma once

#include <gnomon/solve/blocks.hpp>

namespace gnomon {
namespace detail {

struct MainDiagonal : Rearranges {
  template <class Row>
  GNOMON_INLINE Diagonal<NumberOf<Row>> operator()(const Row& row) const {
    return {entry_at<0>(row)};
  }
};

template <class Matrix>
auto diagonal_of_band([[maybe_unused]] const Matrix& matrix) {
  if constexpr (is_zero<Matrix>) {
    return Zero{};
  } else if constexpr (is_diagonal<RowOf<Matrix>>) {
    return matrix;
  } else {
    using Row = RowOf<Matrix>;
    static_assert(is_square<Row>() && Row::low <= 0 && Row::high >= 0,
                  "This matrix has no main diagonal.");
    return arithmetic<MainDiagonal>("main_diagonal", matrix);
  }
}

template <int Row, int Column, class Matrix>
auto block_unless_zero([[maybe_unused]] const Matrix& matrix) {
  if constexpr (is_zero<Matrix>) {
    return std::tuple<>{};
  } else {
    return std::make_tuple(Block<Row, Column, Matrix>{matrix});
  }
}

template <int Size, class F, int... K>
auto make_blocks(const F& block_at, std::integer_sequence<int, K...>) {
  return std::apply([](const auto&... blocks) { return gnomon::block_matrix(blocks...); },
                    std::tuple_cat(block_unless_zero<K / Size, K % Size>(
                        block_at(Int<K / Size>{}, Int<K % Size>{}))...));
}

/// The block matrix of `f(row, column, block)` for each place in `matrix`. A block may be Zero.
template <class Matrix, class F>
auto map_blocks(const Matrix& matrix, const F& f) {
  static_assert(is_block_matrix<Matrix>, "This takes a matrix that was made with block_matrix.");
  return make_blocks<Matrix::size>(
      [&](auto row, auto column) {
        return f(row, column, matrix.template at<decltype(row)::value, decltype(column)::value>());
      },
      std::make_integer_sequence<int, Matrix::size * Matrix::size>{});
}

template <bool Keeps, class Matrix>
auto kept_if([[maybe_unused]] const Matrix& matrix) {
  if constexpr (Keeps) {
    return matrix;
  } else {
    return Zero{};
  }
}

/// The set of these members of a bundle, as bits.
template <int Size, int... Members>
constexpr unsigned member_set() {
  constexpr unsigned set = (0U | ... | (Members >= 0 && Members < Size ? 1U << Members : 0U));
  static_assert(((Members >= 0 && Members < Size) && ...) && set != 0 && set != (1U << Size) - 1,
                "List some of the bundle's members, by their numbers from 0, but not all.");
  return set;
}

/// `own`, less what passes from `Column` to `Row` through the main diagonal of each member in
/// `Set`.
template <unsigned Set, int Row, int Column, int K = 0, class Own, class Matrix>
auto less_paths(const Own& own, [[maybe_unused]] const Matrix& matrix) {
  if constexpr (Set >> K == 0) {
    return own;
  } else if constexpr ((Set >> K & 1U) == 0) {
    return less_paths<Set, Row, Column, K + 1>(own, matrix);
  } else {
    static_assert(!is_zero<BlockAt<Matrix, K, K>>,
                  "Each member that is listed needs its own block.");
    const auto inverse = inverse_of_diagonal(diagonal_of_band(matrix.template at<K, K>()));
    const auto path = times<void>(matrix.template at<Row, K>(),
                                  times<void>(inverse, matrix.template at<K, Column>()));
    return less_paths<Set, Row, Column, K + 1>(less(own, path), matrix);
  }
}

/// A system with the blocks of `Blocks`, whose sides are less what the members in the set `Known`
/// add through `matrix`.
template <unsigned Known, class Blocks, class Matrix, class State>
struct PartlyKnown : Blocks {
  const Matrix& matrix;
  const State &x, &sides;

  template <int Row>
  auto side() const {
    return less_known<Row, Known>(get<std::size_t{Row}>(sides), matrix, x);
  }
};

template <unsigned Set, class Matrix, class Approximate>
struct SchurPreconditioner {
  Matrix matrix;
  Approximate complement;

  template <class State>
  void operator()(const State& x, const State& v) const {
    static_assert(bundle_size<State> == Matrix::size, "The matrix and the bundle differ in size.");
    constexpr unsigned rest = ((1U << Matrix::size) - 1) & ~Set;
    check_members_apart(x, std::tuple_cat(matrix.matrices, complement.matrices), v);
    // The first solve is made again, so no member may be its own right-hand side either.
    over_bundles(
        [](const auto& member, const auto& side) {
          const auto lazy = as_number(side);
          inputs_of(lazy).check_apart("schur_preconditioner", "the right-hand side",
                                      FieldInternals::part(member));
          return member;
        },
        x, v);
    const failure::Mark policy;
    solve_members<Set>(x, PartlyKnown<0, Matrix, Matrix, State>{matrix, matrix, x, v}, policy);
    solve_members<rest>(x, PartlyKnown<Set, Approximate, Matrix, State>{complement, matrix, x, v},
                        policy);
    solve_members<Set>(x, PartlyKnown<rest, Matrix, Matrix, State>{matrix, matrix, x, v}, policy);
  }
};

}  // namespace detail

/// The lazy main diagonal of a band or block matrix, which is Jacobi's preconditioner.
template <class Matrix>
auto main_diagonal(const Matrix& matrix) {
  if constexpr (detail::is_block_matrix<Matrix>) {
    return detail::map_blocks(matrix, [](auto row, auto column, const auto& block) {
      return detail::diagonal_of_band(
          detail::kept_if<decltype(row)::value == decltype(column)::value>(block));
    });
  } else {
    detail::check_rows("main_diagonal", matrix);
    return detail::diagonal_of_band(matrix);
  }
}

/// The blocks on the diagonal of a block matrix, which are the block Jacobi preconditioner.
template <class Matrix>
auto block_diagonal(const Matrix& matrix) {
  return detail::map_blocks(matrix, [](auto row, auto column, const auto& block) {
    return detail::kept_if<decltype(row)::value == decltype(column)::value>(block);
  });
}

/// The blocks on and below the diagonal of a block matrix, which are the block Gauss-Seidel
/// preconditioner.
template <class Matrix>
auto block_lower_triangle(const Matrix& matrix) {
  return detail::map_blocks(matrix, [](auto row, auto column, const auto& block) {
    return detail::kept_if<(decltype(row)::value >= decltype(column)::value)>(block);
  });
}

/// The block arrowhead preconditioner, [diag(A11) A12; A21 A22]. The subscript 1 stands for the
/// listed `Members`, and 2 for the others.
template <int... Members, class Matrix>
auto block_arrowhead(const Matrix& matrix) {
  return detail::map_blocks(matrix, [](auto row, auto column, const auto& block) {
    constexpr unsigned set = detail::member_set<Matrix::size, Members...>();
    constexpr int i = decltype(row)::value, j = decltype(column)::value;
    if constexpr ((set >> i & set >> j & 1U) != 0) {
      return detail::diagonal_of_band(detail::kept_if<i == j>(block));
    } else {
      return block;
    }
  });
}

/// The lazy approximate Schur complement, A22 - A21 diag(A11)^-1 A12. The subscript 1 stands for
/// the listed `Members`, and 2 for the others, whose blocks keep their numbers.
template <int... Members, class Matrix>
auto approximate_schur_complement(const Matrix& matrix) {
  return detail::map_blocks(matrix, [&](auto row, auto column, [[maybe_unused]] const auto& block) {
    constexpr unsigned set = detail::member_set<Matrix::size, Members...>();
    constexpr int i = decltype(row)::value, j = decltype(column)::value;
    if constexpr (((set >> i | set >> j) & 1U) != 0) {
      return detail::Zero{};
    } else {
      return detail::less_paths<set, i, j>(block, matrix);
    }
  });
}

/// The preconditioner that eliminates the listed `Members` exactly, and takes the block matrix
/// `complement` for the Schur complement S of the others. It is a function `(x, v)` that sets
/// x2 = S^-1 (v2 - A21 A11^-1 v1) and x1 = A11^-1 (v1 - A12 x2). A11 and S need direct solves.
template <int... Members, class Matrix, class Approximate>
auto schur_preconditioner(const Matrix& matrix, const Approximate& complement) {
  static_assert(detail::is_block_matrix<Matrix> && detail::is_block_matrix<Approximate>,
                "schur_preconditioner takes matrices that were made with block_matrix.");
  return detail::SchurPreconditioner<detail::member_set<Matrix::size, Members...>(), Matrix,
                                     Approximate>{matrix, complement};
}

/// The preconditioner that eliminates the listed `Members` exactly, and takes the
/// `approximate_schur_complement` for the others.
template <int... Members, class Matrix>
auto schur_preconditioner(const Matrix& matrix) {
  return schur_preconditioner<Members...>(matrix, approximate_schur_complement<Members...>(matrix));
}

/// The lazy product M P of a diagonal matrix of weights with a band or block matrix. Give one
/// weight for all, or one for each member; each is a number, a field or an expression. As a
/// preconditioner, weights over 1 damp a stationary iteration, and weights under 1 extrapolate it.
template <class Matrix, class... Weights>
auto weighted(const Matrix& matrix, const Weights&... weights) {
  constexpr int count = sizeof...(Weights);
  if constexpr (detail::is_block_matrix<Matrix>) {
    static_assert(count == 1 || count == Matrix::size,
                  "Give one weight for all the members, or one for each.");
    return detail::map_blocks(matrix, [&](auto row, auto, const auto& block) {
      constexpr std::size_t own = sizeof...(Weights) == 1 ? 0 : decltype(row)::value;
      if constexpr (detail::is_zero<detail::Plain<decltype(block)>>) {
        return block;
      } else {
        return std::get<own>(std::tie(weights...)) * block;
      }
    });
  } else {
    static_assert(count == 1, "A band matrix takes one weight.");
    return (weights * ... * matrix);
  }
}

}  // namespace gnomon
