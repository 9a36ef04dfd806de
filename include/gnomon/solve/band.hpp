// The rows of band matrices, as field values. A field of them is a matrix for each column.
#pragma once

#include <gnomon/expression/functions.hpp>

namespace gnomon {

/// A Band is row k of a matrix from values on `Columns` to values on `Rows`: the entries that
/// multiply the levels k + Low to k + High. Those for levels that do not exist are never read. `T`
/// is a scalar or a Dual.
template <class T, Staggering Rows, Staggering Columns, int Low, int High>
struct Band {
  static_assert(Low <= High, "A band runs from its lowest offset to its highest.");
  /// The staggering of the matrix's products, and of its rows.
  static constexpr Staggering rows = Rows;
  /// The staggering of the values that the matrix multiplies.
  static constexpr Staggering columns = Columns;
  /// The offset of the lowest level that the row multiplies.
  static constexpr int low = Low;
  /// The offset of the highest level that the row multiplies.
  static constexpr int high = High;
  /// The number of entries in the row.
  static constexpr int width = High - Low + 1;

  /// The entries of the row, from the lowest offset up.
  T entries[std::size_t{width}];

  /// The entry that multiplies level k + `offset`.
  ///@{
  GNOMON_INLINE constexpr T& operator[](int offset) { return entries[offset - Low]; }
  GNOMON_INLINE constexpr const T& operator[](int offset) const { return entries[offset - Low]; }
  ///@}
};

/// A row of a tridiagonal matrix, which multiplies the levels k - 1, k and k + 1.
template <class T, Staggering On = Staggering::centres>
using Tridiagonal = Band<T, On, On, -1, 1>;

/// A row of a diagonal matrix, on either staggering.
template <class T>
struct Diagonal {
  /// The entry that multiplies the row's own level.
  T entry;
  GNOMON_MEMBERS(entry)
};

/// The identity matrix, on any space and in any precision.
inline constexpr Diagonal<double> identity = {1};

namespace detail {

template <class T, Staggering Rows, Staggering Columns, int Low, int High>
struct Members<Band<T, Rows, Columns, Low, High>> {
  static constexpr int count = High - Low + 1;
  template <class S>
  using With = Band<Rebind<T, S>, Rows, Columns, Low, High>;
  template <int I, class V>
  static GNOMON_INLINE auto& member(V& band) {
    return band.entries[I];
  }
  static std::string name(int i) {
    return Low + i == 0 ? "0" : concatenate(Low + i < 0 ? "minus" : "plus", std::abs(Low + i));
  }
};

template <class V>
constexpr bool is_band = false;
template <class T, Staggering Rows, Staggering Columns, int Low, int High>
inline constexpr bool is_band<Band<T, Rows, Columns, Low, High>> = true;

template <class V>
constexpr bool is_diagonal = false;
template <class T>
inline constexpr bool is_diagonal<Diagonal<T>> = true;

template <class V>
constexpr bool is_row = is_band<V> || is_diagonal<V>;

template <class A, class B>
constexpr bool are_unlike_rows = is_row<A> && is_row<B>;
template <class A>
inline constexpr bool are_unlike_rows<A, A> = false;

/// The offsets that a row has.
template <class Row>
constexpr int lowest_offset = Row::low;
template <class T>
inline constexpr int lowest_offset<Diagonal<T>> = 0;
template <class Row>
constexpr int highest_offset = Row::high;
template <class T>
inline constexpr int highest_offset<Diagonal<T>> = 0;

template <int Offset, class Row>
GNOMON_INLINE auto entry_at([[maybe_unused]] const Row& row) {
  if constexpr (Offset < lowest_offset<Row> || Offset > highest_offset<Row>) {
    return Zero{};
  } else {
    return member_of<Offset - lowest_offset<Row>>(row);
  }
}

/// The same shape of row, with entries of the type `T`.
template <class Row, class T>
struct RowWith {
  using type = Band<T, Row::rows, Row::columns, Row::low, Row::high>;
};
template <class S, class T>
struct RowWith<Diagonal<S>, T> {
  using type = Diagonal<T>;
};

/// The row whose entry at each offset is `entry(Int<offset>{})`.
template <class Row, class F>
GNOMON_INLINE Row make_row(const F& entry) {
  Row row{};
  static_for<Members<Row>::count>([&](auto k) GNOMON_DETAIL_INLINED {
    constexpr int place = decltype(k)::value;
    member_of<place>(row) = NumberOf<Row>(entry(Int<lowest_offset<Row> + place>{}));
  });
  return row;
}

template <class A, class B>
struct RowSum {
  using Leader = std::conditional_t<is_band<A>, A, B>;
  static constexpr bool fits() {
    if constexpr (is_band<A> && is_band<B>) {
      return A::rows == B::rows && A::columns == B::columns;
    } else {
      return Leader::rows == Leader::columns;
    }
  }
  static_assert(fits(),
                "These matrices do not add: their rows or their columns differ in staggering.");
  using type = Band<Outermost<NumberOf<A>, NumberOf<B>>, Leader::rows, Leader::columns,
                    std::min(lowest_offset<A>, lowest_offset<B>),
                    std::max(highest_offset<A>, highest_offset<B>)>;
};
template <class S, class T>
struct RowSum<Diagonal<S>, Diagonal<T>> {
  using type = Diagonal<Outermost<S, T>>;
};

template <Staggering Rows, Staggering Columns, int Low>
struct MakeBand : Rearranges {
  template <class... Entries>
  GNOMON_INLINE auto operator()(const Entries&... entries) const {
    using T = decltype((... + entries));
    return Band<T, Rows, Columns, Low, Low + int{sizeof...(Entries)} - 1>{{T(entries)...}};
  }
};

struct MakeDiagonal : Rearranges {
  template <class S, Requires<is_number<S>> = 0>
  GNOMON_INLINE Diagonal<S> operator()(const S& entry) const {
    return {entry};
  }
};

}  // namespace detail

/// Rows of different widths add, or subtract, to one that is as wide as both.
///@{
template <class A, class B, detail::Requires<detail::are_unlike_rows<A, B>> = 0>
GNOMON_INLINE typename detail::RowSum<A, B>::type operator+(const A& a, const B& b) {
  using Sum = typename detail::RowSum<A, B>::type;
  return detail::make_row<Sum>([&](auto k) GNOMON_DETAIL_INLINED {
    constexpr int offset = decltype(k)::value;
    const auto entry = detail::entry_at<offset>(a) + detail::entry_at<offset>(b);
    if constexpr (detail::is_zero<detail::Plain<decltype(entry)>>) {
      return detail::ScalarOf<Sum>(0);
    } else {
      return entry;
    }
  });
}

template <class A, class B, detail::Requires<detail::are_unlike_rows<A, B>> = 0>
GNOMON_INLINE typename detail::RowSum<A, B>::type operator-(const A& a, const B& b) {
  return a + -b;
}
///@}

/// A dual number scales each entry of a row, as a scalar does.
///@{
template <class Row, class T, int N, detail::Requires<detail::is_row<Row>> = 0>
GNOMON_INLINE auto operator*(const Row& row, const Dual<T, N>& factor) {
  using Entry = detail::DualOf<detail::NumberOf<Row>, Dual<T, N>>;
  return detail::make_row<typename detail::RowWith<Row, Entry>::type>(
      [&](auto k)
          GNOMON_DETAIL_INLINED { return detail::entry_at<decltype(k)::value>(row) * factor; });
}

template <class Row, class T, int N, detail::Requires<detail::is_row<Row>> = 0>
GNOMON_INLINE auto operator*(const Dual<T, N>& factor, const Row& row) {
  return row * factor;
}
///@}

/// The lazy matrix with these entries, from the offset `Low` up. Each is a number, a field or an
/// expression, and at least one is on `Rows`.
template <Staggering Rows, Staggering Columns, int Low, class... Xs>
auto band(const Xs&... entries) {
  static_assert(detail::any_lazy<Xs...>, "At least one entry must be a field or an expression.");
  return detail::arithmetic<detail::MakeBand<Rows, Columns, Low>>("band", entries...);
}

/// The lazy tridiagonal matrix whose row k multiplies the levels k - 1, k and k + 1 by these.
template <Staggering On = Staggering::centres, class Below, class Middle, class Above>
auto tridiagonal(const Below& below, const Middle& middle, const Above& above) {
  return band<On, On, -1>(below, middle, above);
}

/// The lazy diagonal matrix with these entries.
template <class X, detail::Requires<detail::is_spatial<X>> = 0>
auto diagonal(const X& entries) {
  return detail::arithmetic<detail::MakeDiagonal>("diagonal", entries);
}

}  // namespace gnomon
