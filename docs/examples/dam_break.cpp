// A dam breaks onto a dry bed and onto a wet one, on discontinuous elements. The program fails
// unless the depth matches the exact solutions, is never negative, and keeps its integral.
#include <algorithm>
#include <gnomon/gnomon.hpp>
#include <iostream>

using namespace gnomon;

// The gravity is 1, and so is the depth behind the dam.
template <class S>
GNOMON_INLINE UVector<S> velocity(const S& h, const UVector<S>& m) {
  return m / math::max(h, 1e-12);
}

// The flux between two points that keeps the energy (Wintermeyer and others, 2017).
struct ShallowWater {
  static constexpr bool accepts_packs = true;

  template <class S, class State>
  GNOMON_INLINE auto operator()(const UVector<S>& normal, const State& a, const State& b) const {
    const S mass = dot(get<1>(a) + get<1>(b), normal) / 2;
    const auto u = (velocity(get<0>(a), get<1>(a)) + velocity(get<0>(b), get<1>(b))) / 2;
    return tuple_of(mass, mass * u + get<0>(a) * get<0>(b) / 2 * normal);
  }
};

// The dam is a face, so the two copies of its point differ.
struct IsBehindDam {
  Index dam;
  template <class Grid>
  GNOMON_INLINE bool operator()(int, int, Index element, const Grid&) const {
    return element < dam;
  }
};

// At x / t, from Ritter (1892) and Stoker (1957): a fan, and on a wet bed a plateau and a bore.
double exact_depth(double speed, double bed) {
  const double fan = math::square(std::clamp(2 - speed, 0.0, 3.0) / 3);
  if (bed == 0) return fan;
  const auto behind_bore = [&](double h) { return (h - bed) * std::sqrt((1 / h + 1 / bed) / 2); };
  double low = bed, high = 1;
  while (high - low > 1e-12) {
    const double middle = (low + high) / 2;
    (behind_bore(middle) < 2 - 2 * std::sqrt(middle) ? low : high) = middle;
  }
  return speed > low * behind_bore(low) / (low - bed) ? bed : std::max(low, fan);
}

// Returns the integral of the error in the depth.
double break_dam(int elements, double bed) {
  const SpectralSpace<double, 3, Interval> line(Interval(-1, 1, elements));
  const auto h = materialize(where(kernel(line, IsBehindDam{elements / 2}), 1, bed), "h");
  const auto m = make_field(line, UVector<double>{}, "m");
  const auto y = tie(h, m), start = similar(y);

  // A wall lets no water through, and pushes back.
  const UVector<double> east{{1}};
  const auto wall = SetFlux(tie(0 * h, outer(east, east) * (0.5 * h * h)));
  const auto outflow = [&](const auto& between) {
    return flux_differencing(ShallowWater{}, y, between, side("west", wall), side("east", wall));
  };

  const double end = 0.3, width = 2.0 / elements, mass = sum(h);
  const int steps = 2 * elements;
  const auto run = [&](const auto& rate) {
    for (int step = 0; step < steps; ++step) {
      assign(start, y);
      for (const double weight : {1.0, 1.0 / 4, 2.0 / 3}) {
        assign(y, start + weight * (y - start + end / steps * rate));
        limit_positivity(y, 1e-3);
        if (min(h) < 0) fail("The depth is negative in step ", step, ".");
      }
    }
  };
  if (bed == 0) {
    run(-outflow(rusanov(y, norm(m) / max(h, 1e-12) + sqrt(h))));
  } else {
    // A little viscosity takes the ripples out of the bore.
    run(penalty_diffusion(y, width / 120) - outflow(roe(h, m, 1)));
  }

  if (std::abs(sum(h) - mass) > 1e-14) fail("The mass has changed by ", sum(h) - mass, ".");
  return norm_l1(h - make_field(line, [&](auto p) { return exact_depth(p.x / end, bed); }));
}

int main() {  // NOLINT(bugprone-exception-escape)
  const Runtime runtime;
  bool matches = true;
  for (const double bed : {0.0, 0.1}) {
    const double coarse = break_dam(20, bed), fine = break_dam(80, bed);
    std::cout << "onto a depth of " << bed << ", the error is " << coarse << " on 20 elements, and "
              << fine << " on 80\n";
    // At a kink or a bore, the error falls in proportion to an element's width.
    matches = matches && fine < 0.005 && fine < coarse / 3;
  }
  return matches ? 0 : 1;
}
