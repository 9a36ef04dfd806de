#include "spaces.hpp"

namespace gnomon::test {
namespace {

// The standard fixes this engine's numbers, but not those of its distributions.
class Dice {
 public:
  explicit Dice(unsigned seed) : m_engine(seed + 1000 * run_seed()) {}

  int between(int least, int most) {
    return least + static_cast<int>(m_engine() % static_cast<unsigned>(most - least + 1));
  }

  // From 0 to `length`, in cells whose sizes differ by up to four times.
  std::vector<double> faces(int cells, double length) {
    std::vector<double> faces = {0};
    for (int k = 0; k < cells; ++k) faces.push_back(faces.back() + between(4, 16));
    const double scale = length / faces.back();
    for (double& face : faces) face *= scale;
    return faces;
  }

 private:
  std::mt19937 m_engine;
};

template <class T, class Mesh>
AnyHorizontal<T> on_mesh(const Mesh& mesh, int nodes, const Communicator& comm) {
  return space_cast<AnyHorizontal<T>>(
      SpectralSpace<T, dynamic, Mesh>(mesh, Quadrature::gauss_lobatto(nodes), comm));
}

}  // namespace

unsigned run_seed() { return static_cast<unsigned>(GTEST_FLAG_GET(random_seed)); }

double scatter_at(unsigned seed, double x, double y, double z) {
  const double wave = std::sin(12.9898 * x + 78.233 * y + 37.719 * z + 1.7 * seed + run_seed() + 1);
  return 2 * std::abs(std::fmod(437.585 * wave, 1.0)) - 1;
}

template <class T>
Samples<AnyHorizontal<T>> horizontal_spaces(const Communicator& comm) {
  Dice dice(1);
  const int few = dice.between(2, 3), more = dice.between(4, 6), nodes = dice.between(3, 5);
  return {{"points", space_cast<AnyHorizontal<T>>(point_space<T>(few + 3, comm))},
          {"line", on_mesh<T>(Interval(0, 30, few), nodes, comm)},
          {"periodic line", on_mesh<T>(Interval::periodic(-10, 10, more), 2, comm)},
          {"plane",
           on_mesh<T>(Rectangle(Interval::periodic(0, 30, few), Interval(0, 20, 1)), nodes, comm)},
          {"sphere", on_mesh<T>(CubedSphere(100, 1), 3, comm)}};
}

template <class T>
Samples<AnyExtruded<T>> extruded_spaces(const Communicator& comm) {
  Dice dice(2);
  const auto horizontal = horizontal_spaces<T>(comm);
  const auto &points = horizontal[0].space, &line = horizontal[1].space,
             &plane = horizontal[3].space, &sphere = horizontal[4].space;
  const auto levels = [&](int least, int most) {
    return Levels::from_faces(dice.faces(dice.between(least, most), 20));
  };
  const auto hills = [](const AnyHorizontal<T>& space) {
    return make_field(space, [](XYPoint<double> p) { return 1 + std::sin(p.y / 20 + 1) / 2; });
  };
  const auto slope = make_field(line, [](XYPoint<double> p) { return p.x / 10; });
  const auto mask = [](const AnyHorizontal<T>& space, double x, double y) {
    return column_mask(
        make_field(space, [=](XYPoint<double> p) { return p.x > x && p.y < y ? 1.0 : 0.0; }));
  };
  const Samples<AnyExtruded<T>> centres = {
      {"one column", {space_cast<AnyHorizontal<T>>(point_space<T>(1, comm)), levels(66, 70)}},
      {"one cell", {points, levels(1, 1)}},
      {"masked columns", {points, levels(2, 9), mask(points, 1.5, 1)}},
      {"periodic levels", {line, levels(5, 9).periodic()}},
      {"slice over terrain", {line, levels(3, 9), linear_terrain(slope)}},
      {"masked box", {plane, levels(2, 4), mask(plane, 4, 15)}},
      {"deep sphere", {sphere, levels(2, 3), Depth::deep}},
      {"masked deep sphere over terrain",
       {sphere, levels(3, 4), Depth::deep, sleve_terrain(hills(sphere), 0.9, 0.6),
        mask(sphere, -200, 50)}}};
  Samples<AnyExtruded<T>> both = centres;
  for (const auto& [name, space] : centres) both.push_back({name + ", faces", space.faces()});
  return both;
}

template <class T>
Samples<LevelSpace<AnyExtruded<T>>> level_spaces(const Communicator& comm) {
  Dice dice(3);
  Samples<LevelSpace<AnyExtruded<T>>> levels;
  for (const auto& [name, space] : extruded_spaces<T>(comm)) {
    const int level = dice.between(0, space.level_count() - 1);
    levels.push_back({concatenate(name, ", level ", level), {space, level}});
  }
  return levels;
}

template <class T>
Samples<RectilinearGrid<T>> rectilinear_grids(const Communicator& comm) {
  Dice dice(4);
  Samples<RectilinearGrid<T>> grids;
  for (const std::string kinds : {"pfb", "fbp", "bpf", "ffb", "bff", "ppp", "bbb"}) {
    const auto axis = [&](char kind) {
      if (kind == 'f') return GridAxis::flat();
      const std::vector<double> faces = dice.faces(dice.between(3, 5), 10);
      return kind == 'p' ? GridAxis::periodic(faces) : GridAxis::bounded(faces);
    };
    const GridAxis x = axis(kinds[0]), y = axis(kinds[1]), z = axis(kinds[2]);
    grids.push_back(
        {concatenate("x: ", x.description(), ", y: ", y.description(), ", z: ", z.description()),
         {x, y, z, comm}});
  }
  return grids;
}

template Samples<AnyHorizontal<float>> horizontal_spaces(const Communicator&);
template Samples<AnyHorizontal<double>> horizontal_spaces(const Communicator&);
template Samples<AnyExtruded<float>> extruded_spaces(const Communicator&);
template Samples<AnyExtruded<double>> extruded_spaces(const Communicator&);
template Samples<LevelSpace<AnyExtruded<float>>> level_spaces(const Communicator&);
template Samples<LevelSpace<AnyExtruded<double>>> level_spaces(const Communicator&);
template Samples<RectilinearGrid<float>> rectilinear_grids(const Communicator&);
template Samples<RectilinearGrid<double>> rectilinear_grids(const Communicator&);

}  // namespace gnomon::test
