// Iterative refinement of a block solve, for the digits that dividing by a small block loses.
#pragma once

#include <gnomon/evaluation/reduce.hpp>
#include <gnomon/solve/detail/block_elimination.hpp>

namespace gnomon::detail {

/// Whether a diagonal block is far smaller than another of its row, at any point.
template <class Pivot, class Other>
bool is_dwarfed([[maybe_unused]] const Pivot& pivot, [[maybe_unused]] const Other& other) {
  constexpr double ratio = 256;
  if constexpr (is_zero<Other>) {
    return false;
  } else if constexpr (any_lazy<Pivot, Other>) {
    return gnomon::any(ratio * gnomon::norm(pivot) < gnomon::norm(other));
  } else {
    return ratio * gnomon::norm(pivot) < gnomon::norm(other);
  }
}

/// Whether `solve_members` would eliminate a member by so small a block that it might lose digits.
template <unsigned Left, class Unknowns, class System, int... Other>
bool has_small_pivot([[maybe_unused]] const System& system,
                     [[maybe_unused]] std::integer_sequence<int, Other...> members) {
  constexpr auto next = next_move<System, Left>(std::integer_sequence<int, Other...>{});
  constexpr int k = next.first;
  constexpr unsigned rest = Left & ~(1U << k);
  if constexpr (next.second == Move::eliminate) {
    const auto dwarfs = [&]([[maybe_unused]] auto other) {
      if constexpr ((rest >> decltype(other)::value & 1U) != 0) {
        return is_dwarfed(system.template at<k, k>(),
                          system.template at<k, decltype(other)::value>());
      } else {
        return false;
      }
    };
    return (dwarfs(Int<Other>{}) || ...) ||
           has_small_pivot<rest, Unknowns>(Complement<k, System, Unknowns>{system}, members);
  } else if constexpr (next.second != Move::none) {
    return has_small_pivot<rest, Unknowns>(system, members);
  } else {
    return false;
  }
}

/// Whether it eliminates any member at all.
template <class System, unsigned Left, class Members>
constexpr bool eliminates() {
  constexpr auto next = next_move<System, Left>(Members{});
  if constexpr (next.second == Move::none || next.second == Move::eliminate) {
    return next.second == Move::eliminate;
  } else {
    return eliminates<System, Left & ~(1U << next.first), Members>();
  }
}

/// `bound`, plus the most that row `Row` can make of members of these sizes.
template <int Row, int Column = 0, class Bound, class Matrix>
auto row_bound(const Bound& bound, [[maybe_unused]] const Matrix& matrix,
               [[maybe_unused]] const double* sizes) {
  if constexpr (Column == Matrix::size) {
    return bound;
  } else if constexpr (is_zero<BlockAt<Matrix, Row, Column>>) {
    return row_bound<Row, Column + 1>(bound, matrix, sizes);
  } else {
    return row_bound<Row, Column + 1>(
        bound + gnomon::norm(matrix.template at<Row, Column>()) * sizes[Column], matrix, sizes);
  }
}

/// Sets `rest` to the residual, wherever that is more than so many roundings of its row's terms,
/// and elsewhere to 0. Returns whether any is left. Rounding must go, or it too would be divided by
/// the small block.
template <class Unknowns, class Matrix, int... K>
bool find_residual(const Unknowns& rest, const Matrix& matrix, const Unknowns& x,
                   const Unknowns& sides, double roundings, std::integer_sequence<int, K...>) {
  // A column that has failed stays as the policy left it.
  const auto size_of = [](const auto& member, const auto& spare) {
    assign(spare, gnomon::where(gnomon::isfinite(member), member, 0));
    return gnomon::norm_linf(spare);
  };
  const double sizes[] = {size_of(get<std::size_t{K}>(x), get<std::size_t{K}>(rest))...};
  const auto is_left = [&](auto k) {
    constexpr int row = decltype(k)::value;
    const auto &own = get<std::size_t{row}>(rest), &side = get<std::size_t{row}>(sides);
    const double share = roundings * double{math::epsilon<typename Plain<decltype(own)>::Real>()};
    assign(own, less_known<row, (1U << sizeof...(K)) - 1>(side, matrix, x));
    assign(own, gnomon::where(
                    gnomon::norm(own) > share * row_bound<row>(gnomon::norm(side), matrix, sizes),
                    own, 0));
    return gnomon::norm_linf(own) > 0;
  };
  const bool left[] = {is_left(Int<K>{})...};
  return (left[K] || ...);
}

/// Solves, and corrects the solution from its residual. Columns where that stays large go to the
/// policy.
template <class Unknowns, class Matrix, class Sides, class Policy, int... K>
void solve_and_refine(const Unknowns& x, const Matrix& matrix, const Sides& rhs,
                      const Policy& policy, std::integer_sequence<int, K...> members) {
  constexpr unsigned all = (1U << sizeof...(K)) - 1;
  const Unknowns sides = similar(x, "rhs"), rest = similar(x, "residual");
  (assign(get<std::size_t{K}>(sides), get<std::size_t{K}>(rhs)), ...);
  solve_members<all>(x, GivenSystem<Matrix, Unknowns>{matrix, sides}, policy);
  const auto correct = [](const auto& member, const auto& change) {
    assign(change, gnomon::where(gnomon::isfinite(change), change, 0));
    member += change;
  };
  // A round gains at most all the digits, and the range of double has 20 times as many.
  for (int round = 0; round < 24; ++round) {
    if (!find_residual(rest, matrix, x, sides, 4, members)) return;
    solve_members<all>(rest, GivenSystem<Matrix, Unknowns>{matrix, rest}, failure::Mark{});
    (correct(get<std::size_t{K}>(x), get<std::size_t{K}>(rest)), ...);
  }
  if (!find_residual(rest, matrix, x, sides, 256, members)) return;
  const auto judge = [&](const auto& member, const auto& residual) {
    gnomon::solve(member, gnomon::diagonal(gnomon::norm(residual) == 0), member, policy);
  };
  (judge(get<std::size_t{K}>(x), get<std::size_t{K}>(rest)), ...);
}

}  // namespace gnomon::detail
