// Variance dissipation for two scalar closures, against a loop written and vectorised by hand.
// The contenders take turns, so that each round's ratios come from one state of the machine.
#include <CLI/CLI.hpp>
#include <algorithm>
#include <gnomon/gnomon.hpp>
#include <iostream>

#include "timing.hpp"

namespace gnomon::perf {
namespace {

/// With z fastest, and one cell of halo. The grid may be stretched, as the library's may.
template <class T>
class ByHand {
 public:
  explicit ByHand(const Field<T, RectilinearGrid<T>>& field)
      : m_n(field.space().count(dir::x)), m_c(size(m_n + 2)), m_rate(size(m_n)) {
    const auto c = host_mirror(field);
    T* to = m_c.data();
    for (int j = -1; j <= m_n; ++j) {
      for (int i = -1; i <= m_n; ++i) {
        for (int k = -1; k <= m_n; ++k)
          *to++ = c((i + m_n) % m_n, (j + m_n) % m_n, std::clamp(k, 0, m_n - 1));
      }
    }
    for (int d = 0; d < 3; ++d) {
      for (int n = 0; n <= m_n; ++n) {
        m_per_cell[d].push_back(
            static_cast<T>(1 / field.space().axis(d).spacing(Place::centre, n)));
        m_per_face[d].push_back(static_cast<T>(1 / field.space().axis(d).spacing(Place::face, n)));
      }
    }
  }

  void run(T vertical, T horizontal) {
    const Index n = m_n, row = n + 2, plane = row * row;
    const T *per_cell = m_per_cell[2].data(), *per_face = m_per_face[2].data();
    const auto weight = [&](int d, Index cell, Index side) {
      return horizontal * m_per_cell[d].data()[cell] * m_per_face[d].data()[cell + side];
    };
    for (Index j = 0; j < n; ++j) {
      for (Index i = 0; i < n; ++i) {
        const T* __restrict c = m_c.data() + (j + 1) * plane + (i + 1) * row + 1;
        T* __restrict rate = m_rate.data() + (j * n + i) * n;
        const T west = weight(0, i, 0), east = weight(0, i, 1), south = weight(1, j, 0),
                north = weight(1, j, 1);
#pragma omp simd
        for (Index k = 0; k < n; ++k) {
          const auto jump = [&](Index step) { return math::square(c[k + step] - c[k]); };
          rate[k] = west * jump(-row) + east * jump(row) + south * jump(-plane) +
                    north * jump(plane) +
                    vertical * per_cell[k] * (per_face[k] * jump(-1) + per_face[k + 1] * jump(1));
        }
      }
    }
  }

  void check_against(const Field<T, RectilinearGrid<T>>& field) const {
    const auto other = host_mirror(field).view();
    for (std::size_t n = 0; n < m_rate.size(); ++n) {
      if (!(std::abs(other.data()[n] - m_rate[n]) <=
            32 * std::numeric_limits<T>::epsilon() * m_rate[n])) {
        fail("The library and the loop disagree.");
      }
    }
  }

 private:
  static std::size_t size(Index n) { return static_cast<std::size_t>(n * n * n); }

  int m_n;
  std::vector<T> m_c, m_rate, m_per_cell[3], m_per_face[3];
};

struct Contender {
  const char* name;
  std::size_t base;  ///< the contender that it is compared with
  std::function<void()> work;
  std::vector<double> times = {}, ratios = {};
};

template <class T>
void compare(int n, int rounds) {
  const GridAxis side = GridAxis::periodic(0, 1, n);
  const RectilinearGrid<T> grid(side, side, GridAxis::bounded(0, 1, n, Stretching::exponential(1)));
  const auto c = make_field(grid, [](auto p) { return std::sin(50 * (p.x + 2 * p.y + 3 * p.z)); });
  const auto rate = similar(c), viscosity = similar(c);
  const auto velocity = make_velocity(grid);
  assign(get<0>(velocity), at(loc::fcc, c));
  const auto up = scalar_diffusivity<Mixing::vertical>(1.0);
  const auto pair = tuple_of(up, scalar_diffusivity<Mixing::horizontal>(2.0));
  ByHand<T> by_hand(c);

  const auto with = [&](const auto& closure) {
    return [&c, &rate, closure] { assign(rate, variance_dissipation(closure, c)); };
  };
  std::vector<Contender> contenders = {
      {"by hand", 0, [&] { by_hand.run(1, 2); }},
      {"two closures", 0, with(pair)},
      {"one closure", 2, with(up)},
      {"a tuple of one", 2, with(tuple_of(up))},
      {"stored Smagorinsky-Lilly", 4,
       [&] {
         assign(viscosity, eddy_viscosity(velocity, c));
         with(scalar_diffusivity(viscosity))();
       }},
      {"lazy Smagorinsky-Lilly", 4, with(smagorinsky_lilly(velocity, c))}};
  contenders[0].work();
  contenders[1].work();
  by_hand.check_against(rate);

  for (int round = 0; round < rounds; ++round) {
    for (Contender& one : contenders) {
      const Kokkos::Timer timer;
      one.work();
      Kokkos::fence();
      one.times.push_back(1e9 * timer.seconds());
      one.ratios.push_back(one.times.back() / contenders[one.base].times.back());
    }
  }
  for (const Contender& one : contenders) {
    std::cout << "Float" << 8 * sizeof(T) << ", " << one.name << ": "
              << median(one.times) / static_cast<double>(grid.node_count()) << " ns per cell, "
              << median(one.ratios) << " times " << contenders[one.base].name << '\n';
  }
}

}  // namespace
}  // namespace gnomon::perf

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
  int cells = 256, rounds = 15;
  CLI::App program("Time variance dissipation against a hand-written loop, which uses one thread");
  program.add_option("--cells", cells, "Along each side")->check(CLI::PositiveNumber);
  program.add_option("--rounds", rounds, "Of which the median is taken")
      ->check(CLI::PositiveNumber);
  CLI11_PARSE(program, argc, argv);
  const gnomon::Runtime runtime;
  std::cout.precision(3);
  std::cout << "threads: " << gnomon::concurrency() << '\n';
  gnomon::perf::compare<float>(cells, rounds);
  gnomon::perf::compare<double>(cells, rounds);
}
