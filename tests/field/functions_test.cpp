// Pointwise functions of fields, ours and users' own, in both precisions.
#include "support/fields.hpp"

namespace gnomon::test {
namespace {

// Five nodes leave a part-filled pack at any width.
template <class T>
class Functions : public testing::Test {
 protected:
  using Space = SpectralSpace<T, 5, Interval>;
  const Space m_line{Interval(0.125, 0.875, 3)};
  const Field<T, Space> m_x = make_field(
      m_line, [](auto p) { return p.x; }, "x");

  template <class X, class F>
  void expect_values(const X& expression, const F& exact) const {
    EXPECT_LT(error_against(evaluate(expression), [&](auto p) { return exact(p.x); }),
              16 * epsilon<T>);
  }
};
using Precisions = testing::Types<float, double>;
TYPED_TEST_SUITE(Functions, Precisions);

TYPED_TEST(Functions, LiteralsTakeThePrecisionOfTheField) {
  const auto& x = this->m_x;
  const double dt = 0.1;
  static_assert(std::is_same_v<typename decltype(0.5 * x + dt * x + 1)::value_type, TypeParam>);
  this->expect_values(-(2 - x) / (1.5 + dt * x), [](double v) { return (v - 2) / (1.5 + v / 10); });
}

// The distinct factors make any two functions that were swapped show.
TYPED_TEST(Functions, MatchTheStandardLibrary) {
  const auto& x = this->m_x;
  this->expect_values(sin(x) + 2 * cos(x) + 3 * tan(x) + 4 * exp(x) - 5 * log(x) + 6 * sqrt(x),
                      [](double v) {
                        return std::sin(v) + 2 * std::cos(v) + 3 * std::tan(v) + 4 * std::exp(v) -
                               5 * std::log(v) + 6 * std::sqrt(v);
                      });
  this->expect_values(
      atan2(x, 2) + 2 * pow(x, 1.5) + 3 * pow(x, -3) + 4 * hypot(1, x) + 5 * tanh(x), [](double v) {
        return std::atan2(v, 2) + 2 * std::pow(v, 1.5) + 3 / (v * v * v) + 4 * std::hypot(1, v) +
               5 * std::tanh(v);
      });
  this->expect_values(abs(x - 0.6) + 2 * sign(x - 0.6) + 3 * clamp(x, 0.3, 0.7) + floor(3.1 * x),
                      [](double v) {
                        return std::abs(v - 0.6) + (v > 0.6 ? 2 : -2) +
                               3 * std::clamp(v, 0.3, 0.7) + std::floor(3.1 * v);
                      });
}

TYPED_TEST(Functions, TakeAnglesInDegrees) {
  using T = TypeParam;
  constexpr long double degree = 3.14159265358979323846264338L / 180;
  for (int k = -3000; k <= 3000; ++k) {
    const T angle = T(k) * T(0.37);
    const long double exact = std::fmod(static_cast<long double>(angle), 360) * degree;
    EXPECT_LE(std::abs(math::sin_degrees(angle) - std::sin(exact)), 2 * epsilon<T>) << angle;
    EXPECT_LE(std::abs(math::cos_degrees(angle) - std::cos(exact)), 2 * epsilon<T>) << angle;
  }
  const T sines[] = {0, 1, 0, -1};
  for (const int turns : {-20000, -1, 0, 20000}) {
    for (int k = 0; k < 4; ++k) {
      EXPECT_EQ(math::sin_degrees(T(360 * turns + 90 * k)), sines[k]);
      EXPECT_EQ(math::cos_degrees(T(360 * turns + 90 * k)), sines[(k + 1) % 4]);
    }
  }
  EXPECT_TRUE(std::isnan(math::sin_degrees(std::numeric_limits<T>::infinity())));
  EXPECT_NEAR(math::sin_degrees(Dual<T>(60, 1)).derivatives[0], math::pi / 360, epsilon<T>);
  EXPECT_NEAR(math::cos_degrees(Dual<T>(30, 1)).derivatives[0], -math::pi / 360, epsilon<T>);
  this->expect_values(
      sin_degrees(256 * this->m_x) + 2 * cos_degrees(128 * this->m_x), [](double v) {
        return std::sin(math::radians(256 * v)) + 2 * std::cos(math::radians(128 * v));
      });
}

TYPED_TEST(Functions, ConditionsCombineChooseAndCount) {
  const auto& x = this->m_x;
  this->expect_values(where((x > 0.25 && x <= 0.5) || !(x != 0.875), x, -1) + 10 * (x >= 0.75) +
                          (x < 0.5) - (x == 0.5),
                      [](double v) {
                        const double chosen = (v > 0.25 && v <= 0.5) || v == 0.875 ? v : -1;
                        return chosen + (v >= 0.75 ? 10 : 0) + (v < 0.5 ? 1 : 0) -
                               (v == 0.5 ? 1 : 0);
                      });
  this->expect_values(where(isfinite(log(x - 0.6)), as_vector<basis::UV>(x, 2), 0), [](double v) {
    return v > 0.6 ? UVVector<double>{{v, 2}} : UVVector<double>{};
  });
  EXPECT_TRUE(all(isnan(min(sqrt(-x), 0)) && isnan(max(0, sqrt(-x)))));
}

struct Limits {
  double low, high;
};

struct Classify {
  template <class T>
  KOKKOS_FUNCTION Flow<T> operator()(T x, bool flag, int count, const Limits& limits) const {
    // A lane past the end of an element must hold a real node's value.
    if (x < limits.low || x > limits.high) Kokkos::abort("not a value of the field");
    return {x * count, {{flag ? T(1) : T(0), x}}};
  }
};

struct CountLanes {
  static constexpr bool accepts_packs = true;
  template <class S>
  KOKKOS_FUNCTION S operator()(const S&) const {
    return S(detail::LaneTraits<S>::count);
  }
};

TYPED_TEST(Functions, AUsersFunctorRunsByLaneUnlessItAcceptsPacks) {
  const auto& x = this->m_x;
  this->expect_values(pointwise(Classify{}, x, x > 0.6, 3, Limits{0.125, 0.875}), [](double v) {
    return Flow<double>{3 * v, {{v > 0.6 ? 1.0 : 0.0, v}}};
  });
  EXPECT_EQ(min(pointwise(CountLanes{}, x)) > 1, schedule() == Schedule::cpu);
}

struct Phase {
  KOKKOS_FUNCTION double operator()(double, double time, const Array<int, 2>& counts) const {
    const int whole = counts[0] / counts[1];
    return math::fmod(time, 86400.0) + whole;
  }
};

TYPED_TEST(Functions, TimesAndIntegersCanArriveUnrounded) {
  this->expect_values(pointwise(Phase{}, this->m_x, Unrounded{1e9 + 30}, Array<int, 2>{{7, 2}}),
                      [](double) { return 6433; });
  this->expect_values(round(5 * this->m_x - 3), [](double v) { return std::round(5 * v - 3); });
  EXPECT_EQ(math::max(0, Index{5000000000}), 5000000000);
}

TYPED_TEST(Functions, FieldsChangePrecision) {
  const SpectralSpace<float, 5, Interval> single(this->m_line.mesh());
  EXPECT_EQ(error_against(change_precision(this->m_x, single), [](auto p) { return p.x; }), 0);
}

struct LookUp {
  template <class T, class Table>
  KOKKOS_FUNCTION double operator()(T x, const Table& table) const {
    return table(x > 0.6 ? 1 : 0);
  }
};

// It owns a string and a View, and says in one line what a kernel should get instead.
struct NamedTable {
  std::string name;
  Kokkos::View<double*, MemorySpace> values;
  auto device_view() const { return gnomon::device_view(values); }
};

TYPED_TEST(Functions, ViewsAndHostObjectsArriveAsTheirDeviceViews) {
  const NamedTable table{"steps", Kokkos::View<double*, MemorySpace>("steps", 2)};
  Kokkos::deep_copy(Kokkos::subview(table.values, 1), 8.0);
  this->expect_values(
      pointwise(LookUp{}, this->m_x, table) + pointwise(LookUp{}, this->m_x, table.values),
      [](double v) { return v > 0.6 ? 16.0 : 0.0; });
}

}  // namespace
}  // namespace gnomon::test
