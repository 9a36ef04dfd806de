#include "tableaus.hpp"

#include <gnomon/core/error.hpp>

namespace gnomon::detail {
namespace {

using Form = Tableau::Form;

constexpr Tableau ssp33 = {Form::shu_osher, 3,  {0, 1, 0.5, 1},          {},
                           false,           {}, {0, 1, 1.0 / 4, 2.0 / 3}};

constexpr Tableau rk4 = {Form::butcher,
                         4,
                         {0, 0.5, 0.5, 1, 1},
                         {{}, {0.5}, {0, 0.5}, {0, 0, 1}, {1.0 / 6, 1.0 / 3, 1.0 / 3, 1.0 / 6}}};

constexpr Tableau carpenter_kennedy = {
    Form::two_registers,
    5,
    {0, 1432997174477.0 / 9575080441755, 2526269341429.0 / 6820363962896,
     2006345519317.0 / 3224310063776, 2802321613138.0 / 2924317926251, 1},
    {},
    false,
    {},
    {0, 1432997174477.0 / 9575080441755, 5161836677717.0 / 13612068292357,
     1720146321549.0 / 2090206949498, 3134564353537.0 / 4481467310338,
     2277821191437.0 / 14882151754819},
    {0, -567301805773.0 / 1357537059087, -2404267990393.0 / 2016746695238,
     -3550918686646.0 / 2091501179385, -1275806237668.0 / 842570457699}};

constexpr Tableau wray = {
    Form::two_rates, 3,  {0, 8.0 / 15, 2.0 / 3, 1},        {},
    false,           {}, {0, 8.0 / 15, 5.0 / 12, 3.0 / 4}, {0, -17.0 / 60, -5.0 / 12}};

constexpr Tableau adams_bashforth = {Form::adams_bashforth, 1, {0, 1}};

constexpr Tableau ars111 = {Form::butcher,  2,    {0, 1, 1},
                            {{}, {1}, {1}}, true, {{}, {0, 1}, {0, 1}}};

constexpr Tableau ars222 = [] {
  constexpr double g = 0.2928932188134524756, d = 1 - 1 / (2 * g);  // g = 1 - 1 / sqrt(2)
  return Tableau{Form::butcher, 3,
                 {0, g, 1, 1},  {{}, {g}, {d, 1 - d}, {d, 1 - d}},
                 true,          {{}, {0, g}, {0, 1 - g, g}, {0, 1 - g, g}}};
}();

constexpr Tableau ars343 = [] {
  // g is the middle root of 6 g^3 - 18 g^2 + 9 g - 1, and a gives the stability of rk4.
  constexpr double g = 0.4358665215084589994, a = 0.5529291480359398;
  constexpr double b1 = -1.5 * g * g + 4 * g - 0.25, b2 = 1.5 * g * g - 5 * g + 1.25;
  constexpr double a31 = (15.0 / 4 - 15 * g + 21.0 / 4 * g * g) * a - 3.5 + 13 * g - 4.5 * g * g;
  return Tableau{Form::butcher,
                 4,
                 {0, g, (1 + g) / 2, 1, 1},
                 {{}, {g}, {a31, (1 + g) / 2 - a31}, {1 - 2 * a, a, a}, {0, b1, b2, g}},
                 true,
                 {{}, {0, g}, {0, (1 - g) / 2, g}, {0, b1, b2, g}, {0, b1, b2, g}}};
}();

constexpr Tableau ssp333 = [] {
  constexpr double b = 0.7886751345948128823;  // 1 / 2 + sqrt(3) / 6
  constexpr double g = (2 * b * b - 1.5 * b + 1.0 / 3) / (2 - 4 * b);
  return Tableau{
      Form::shu_osher,
      3,
      {0, 1, 0.5, 1},
      {},
      true,
      {{}, {4 * g + 2 * b, 1 - 4 * g - 2 * b}, {0.5 - b - g, g, b}, {1.0 / 6, 1.0 / 6, 2.0 / 3}},
      {0, 1, 1.0 / 4, 2.0 / 3}};
}();

}  // namespace

const Tableau& tableau_of(Scheme scheme) {
  switch (scheme) {
    case Scheme::ssp33: return ssp33;
    case Scheme::rk4: return rk4;
    case Scheme::low_storage: return carpenter_kennedy;
    case Scheme::ars111: return ars111;
    case Scheme::ars222: return ars222;
    case Scheme::ars343: return ars343;
    case Scheme::ssp333: return ssp333;
    case Scheme::wray3: return wray;
    case Scheme::ab2: return adams_bashforth;
  }
  fail("TimeStepper: ", static_cast<int>(scheme), " is not a Scheme.");
}

}  // namespace gnomon::detail
