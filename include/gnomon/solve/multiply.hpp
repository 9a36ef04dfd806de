// The lazy product of a band matrix with values, or with another matrix. It is a vertical stencil.
#pragma once

#include <gnomon/operators/detail/stencil.hpp>
#include <gnomon/solve/band.hpp>

namespace gnomon {
namespace detail {

/// The type of a `Row` times `V`.
template <class Row, class V>
constexpr auto product_of() {
  using S = Outermost<NumberOf<Row>, NumberOf<V>>;
  if constexpr (is_band<V>) {
    static_assert(Row::columns == V::rows,
                  "These matrices do not multiply: the first's columns and the second's rows "
                  "differ in staggering.");
    return Band<S, Row::rows, V::columns, Row::low + V::low, Row::high + V::high>{};
  } else if constexpr (is_diagonal<V>) {
    return typename RowWith<Row, S>::type{};
  } else if constexpr (is_dual<NumberOf<Row>>) {
    return decltype(V{} * NumberOf<Row>{}){};
  } else {
    return V{};
  }
}

/// Operand 0 is the matrix.
template <class Row>
struct BandFormula : StencilFormula {
  static constexpr bool from_faces = Row::columns == Staggering::faces;
  static constexpr bool to_faces = Row::rows == Staggering::faces;
  static constexpr Staggering result = Row::rows;
  static constexpr unsigned face_operands = (to_faces ? 1U : 0U) + (from_faces ? 2U : 0U);
  static constexpr int reach = std::max({0, -Row::low, Row::high + int{to_faces && !from_faces}});
  static constexpr int width = reach;

  template <class P>
  GNOMON_INLINE auto interior(const P& p) const {
    const auto row = operand<0, 0>(p);
    using V = decltype(operand<1, half_levels<0>>(p));
    using Product = decltype(product_of<Plain<decltype(row)>, V>());
    Product sum{};
    [[maybe_unused]] const Rebind<NumberOf<Row>, typename P::Scalar> nothing(0);
    static_for<Row::width>([&](auto k) GNOMON_DETAIL_INLINED {
      constexpr int offset = Row::low + decltype(k)::value;
      const auto exists = p.template has<half_levels<offset>>();
      const auto with_term = [&](const auto& entry) GNOMON_DETAIL_INLINED {
        const V x = operand<1, half_levels<offset>>(p);
        if constexpr (is_row<V>) {
          Product more = sum;
          static_for<Members<V>::count>([&](auto m) GNOMON_DETAIL_INLINED {
            more.entries[decltype(k)::value + m.value] += entry * member_of<decltype(m)::value>(x);
          });
          return more;
        } else {
          return sum + x * entry;
        }
      };
      if constexpr (is_mask<Plain<decltype(exists)>>) {
        const auto entry = math::select(exists, row[offset], nothing);
        sum = math::select(exists, with_term(entry), sum);
      } else if (exists) {
        sum = with_term(row[offset]);
      }
    });
    return sum;
  }

 private:
  template <int Offset>
  static constexpr int half_levels = 2 * Offset + int{to_faces} - int{from_faces};
};

template <class Row, class V, class Space>
struct BandProduct {
  using value_type = decltype(product_of<Row, V>());
  using space_type = Space;
  static constexpr bool is_stencil = true, reads_other_levels = BandFormula<Row>::reach > 0;
  static constexpr const char* label = "multiply";

  Space owner;

  const Space& space() const { return owner; }
  const char* name() const { return label; }

  template <class Matrix, class X>
  Stenciled<BandFormula<Row>, Rule::none, Rule::none, Tuple<Row, V>, std::make_index_sequence<4>,
            EvaluatorOf<Matrix>, EvaluatorOf<X>, Unstaged, Unstaged>
  evaluator(const Matrix& matrix, const X& x) const {
    return {detail::arguments_of(matrix.evaluator(), x.evaluator(), Unstaged{}, Unstaged{}), {}};
  }

  void check_defined(const char* operation, int level, const Outline& self) const {
    const Outline matrix = self.argument(0), x = self.argument(1);
    matrix.check_defined(operation, level);
    const int last = std::min(level + Row::high, owner.on(Row::columns).level_count() - 1);
    for (int k = std::max(level + Row::low, 0); k <= last; ++k) x.check_defined(operation, k);
  }
};

struct ScaleByDiagonal : OnPacks {
  static constexpr bool is_costly = false;
  template <class S, class V>
  GNOMON_INLINE auto operator()(const Diagonal<S>& row, const V& value) const {
    return value * row.entry;
  }
};

/// The row type of a matrix, which may be a constant.
template <class Matrix>
using RowOf = typename decltype(as_expr<double>(std::declval<Matrix>()))::value_type;

/// Throws unless the rows of a matrix are where its type says.
template <class Matrix>
void check_rows([[maybe_unused]] const char* operation, [[maybe_unused]] const Matrix& matrix) {
  static_assert(is_row<RowOf<Matrix>>,
                "A matrix is a field or an expression of Bands or Diagonals. Make one with "
                "operator_matrix, band or diagonal.");
  if constexpr (is_band<RowOf<Matrix>>) {
    static_assert(has_columns<SpaceOf<Matrix>>,
                  "A band matrix is on an extruded space or a rectilinear grid.");
    check_staggering(operation, operand_of(matrix), 1, RowOf<Matrix>::rows);
  }
}

}  // namespace detail

/// The lazy product of `matrix` with `x`, which is another matrix, or values of any type.
template <class Matrix, class X,
          detail::Requires<detail::is_spatial<Matrix> || detail::is_value<Matrix>> = 0>
auto multiply(const Matrix& matrix, const X& x) {
  using Row = detail::RowOf<Matrix>;
  detail::check_rows("multiply", matrix);
  if constexpr (!detail::any_lazy<Matrix, X>) {
    return x * matrix.entry;
  } else if constexpr (detail::is_diagonal<Row>) {
    return detail::arithmetic<detail::ScaleByDiagonal>("multiply", matrix, x);
  } else {
    using Space = typename Matrix::space_type;
    static_assert(!detail::is_rectilinear<Space>,
                  "On a RectilinearGrid, a band matrix is only for solve. Write its product with "
                  "ddz and interp, or as a kernel.");
    const auto rows = detail::as_number(matrix);
    const auto values = detail::as_number<typename Space::Real>(x);
    using Values = detail::Plain<decltype(values)>;
    if constexpr (detail::is_spatial<X>) {
      static_assert(detail::SpacesCombine<Space, typename X::space_type>::value);
      detail::check_share_grid("multiply", detail::operand_of(matrix), detail::operand_of(x));
      detail::check_staggering("multiply", detail::operand_of(x), 2, Row::columns);
    }
    return Expr<detail::BandProduct<Row, typename Values::value_type, Space>,
                detail::Plain<decltype(rows)>, Values>({matrix.space()}, rows, values);
  }
}

}  // namespace gnomon
