// ClimaCore's files. Those that its samples lack are made here by editing ours, after its source.
#include "support/editor.hpp"
#include "support/files.hpp"
#include "support/mountains.hpp"

namespace gnomon::test {
namespace {

using Shape = std::vector<hsize_t>;
const WriteOptions climacore{FileFormat::climacore};

template <class Base>
class WithFile : public Base {
 protected:
  template <class V, class Space>
  double error_of_reading(const Field<V, Space>& expected) const {
    const StateFile file(m_path);
    const Field<V, Space> found(expected.space(), expected.name());
    file.read(found);
    return relative_error(found, expected);
  }

  const Folder m_folder;
  const std::string m_path = m_folder / "s.hdf5";
};

using ClimaCore = WithFile<testing::Test>;

// Elements of 2 x 4, so that the tangents are (1, 0) and (0, 2).
Plane small_plane() {
  return {Rectangle(Interval::periodic(0, 6, 3), Interval(0, 8, 2)), Quadrature::gauss(1)};
}

auto places() {
  return make_field(
      small_plane(),
      [](XYPoint<double> p) {
        return UVVector<double>{{p.x, p.y}};
      },
      "u");
}

TEST_F(ClimaCore, GetsCovariantComponentsRowByRow) {
  write_state(m_path, places(), {30}, climacore);
  Editor file(m_path);
  EXPECT_EQ(file.shape("fields/Y/u"), (Shape{6, 2, 1, 1}));
  EXPECT_EQ(file.values("fields/Y/u"),
            (std::vector<double>{1, 4, 3, 4, 5, 4, 1, 12, 3, 12, 5, 12}));
  EXPECT_EQ(file.text("fields/Y/u", "field_eltype"),
            "ClimaCore.Geometry.Covariant12Vector{Float64}");
  EXPECT_EQ(file.text("fields/Y/u", "data_layout"), "IJFH");
  EXPECT_EQ(file.text("meshes/rectilinear", "intervalmesh2"), "y-interval");
  EXPECT_EQ(file.number("/", "time"), 30);
}

template <class T>
struct Mixture {
  Array<T, 2> tracers;
  Tensor<T, basis::UV, basis::UVW> stress;
  Vector<T, basis::Contravariant12> flux;
  UVector<T> east;
  Flow<T> flow;
  GNOMON_MEMBERS(tracers, stress, flux, east, flow)
};

TEST_F(ClimaCore, EveryKindOfSpaceAndValueComesBack) {
  const auto check = [&](const auto& space) {
    using Space = std::decay_t<decltype(space)>;
    using T = typename Space::Real;
    const auto field = noise<Mixture<T>>(space, 1);
    for (const bool compress : {false, true}) {
      write_state(m_path, field, {}, {FileFormat::climacore, compress});
      EXPECT_LT(error_of_reading(field), 8 * epsilon<T>) << space;
      EXPECT_EQ(StateFile(m_path).space<Space>().node_count(), space.node_count());
    }
    if constexpr (sizeof(T) == 8) {
      EXPECT_EQ(StateFile(m_path).space<Space>(), space);
    }
  };
  const Line line(Interval(0, 1, 5, "inlet", "outlet"), Quadrature::gauss_lobatto(3));
  check(small_plane());
  check(line);
  check(Line(Interval::from_edges({0, 1, 4}, "inlet", "outlet"), Quadrature::gauss_lobatto(3)));
  check(ExtrudedSpace(line, Levels(0, 1, 3).periodic()).faces());
  check(column_space<double>(Levels(0, 1, 3)));
  check(mountains<float>());
  check(mountains<double>({}, 3).faces());
  check(LevelSpace(mountains<double>(), 0));
  check(LevelSpace(mountains<double>().faces(), 4));
}

TEST_F(ClimaCore, TensorsAreStoredByColumnAndTangentsWithoutTheBubble) {
  const CubedSphere mesh(1, 1);
  const Sphere bubbly(mesh, AreaCorrection::bubble), plain(mesh);
  write_state(m_path, make_field(bubbly, smooth_vector, "u"), {}, climacore);
  EXPECT_LT(relative_error(StateFile(m_path).values("u"),
                           scalars(materialize(to_covariant(make_field(plain, smooth_vector))))),
            1e-15);

  write_state(m_path,
              make_field(small_plane(), Tensor<double, basis::UV>{{{{1, 2}}, {{3, 4}}}}, "t"), {},
              climacore);
  std::vector<double> first = Editor(m_path).values("fields/Y/t");
  first.resize(4);
  EXPECT_EQ(first, (std::vector<double>{1, 3, 2, 4}));
}

TEST_F(ClimaCore, ReadsTheSpacesOfVersion0_10) {
  const Sphere sphere(CubedSphere(1, 2));
  const auto u = make_field(sphere, smooth_vector, "u");
  const auto w = noise<WVector<double>>(ExtrudedSpace(sphere, Levels(0, 1, 3)).faces(), 1, "w");
  write_state(m_path, tie(u, w), {}, climacore);
  {
    Editor file(m_path);
    file.set("/", "ClimaCore version", "0.10.32");
    file.move("grids", "unused");
    file.move("spaces/horizontal_grid", "spaces/horizontal_space");
    EXPECT_EQ(file.text("spaces/horizontal_space", "type"), "SpectralElementSpace2D");
    EXPECT_EQ(file.text("fields/Y/u", "value_type"), file.text("fields/Y/u", "field_eltype"));
    file.erase("spaces/horizontal_space", "bubble");
    for (const std::string space : {"spaces/center", "spaces/face"}) {
      file.add_group(space);
      file.set(space, "type", "ExtrudedFiniteDifferenceSpace");
    }
    file.set("spaces/center", "horizontal_space", "horizontal_space");
    file.set("spaces/center", "vertical_topology", "z-interval");
    file.set("spaces/face", "center_space", "center");
    for (const std::string field : {"fields/Y/u", "fields/Y/w"}) {
      file.rename(field, "field_eltype", "value_type");
      file.erase(field, "grid");
    }
    file.erase("fields/Y/w", "staggering");
    file.set("fields/Y/u", "space", "horizontal_space");
    file.set("fields/Y/w", "space", "face");
  }
  EXPECT_LT(error_of_reading(u), 1e-15);
  EXPECT_LT(error_of_reading(w), 1e-15);
}

TEST_F(ClimaCore, ReadsAnyOrderOfElementsAndComponentsFirst) {
  write_state(m_path, places(), {}, climacore);
  {
    Editor file(m_path);
    file.add_dataset("topologies/2d/elemorder", {6, 2}, {3, 2, 2, 2, 1, 2, 1, 1, 2, 1, 3, 1},
                     H5T_NATIVE_INT64);
    file.move("fields/Y/u", "old");
    file.add_dataset("fields/Y/u", {2, 6, 1, 1, 1}, {5, 3, 1, 1, 3, 5, 6, 6, 6, 2, 2, 2});
    file.set("fields/Y/u", "type", "Field");
    file.set("fields/Y/u", "grid", "horizontal_grid");
    file.set("fields/Y/u", "data_layout", "VIJHF");
    file.set("fields/Y/u", "field_eltype", "ClimaCore.Geometry.UVVector{Float64}");
  }
  EXPECT_EQ(error_of_reading(places()), 0);
  for (const double last : {2, 4}) {
    Editor(m_path).overwrite("topologies/2d/elemorder", {3, 2, 2, 2, 1, 2, 1, 1, 2, 1, last, 1});
    EXPECT_ERROR(StateFile(m_path).values("u"), "is corrupt", "order of elements");
  }
  Editor(m_path).set("meshes/x-interval", "nelements", 4);
  EXPECT_ERROR(StateFile(m_path), "is corrupt", "size of elemorder");
}

TEST_F(ClimaCore, UnderstandsEachSpellingOfAType) {
  write_state(m_path, noise<Array<double, 3>>(small_plane(), 1, "c"), {}, climacore);
  const auto components = [&](const std::string& type) {
    Editor(m_path).set("fields/Y/c", "field_eltype", type);
    return join_names(StateFile(m_path).components("c"));
  };
  for (const std::string vector :
       {"ClimaCore.Geometry.Covariant12Vector{Float64}",
        "ClimaCore.Geometry.AxisVector{Float64, ClimaCore.Geometry.CovariantAxis{(1, 2)}, "
        "StaticArraysCore.SVector{2, Float64}}",
        "AxisTensor{Float64, 1, Tuple{CovariantAxis{(1, 2)}}, SArray{Tuple{2}, Float64, 1, 2}}",
        "Tensor{1, Float64, Tuple{Components{Geometry.Covariant, (1, 2)}}, SVector{2, Float64}}"}) {
    const std::string expected = "ρ, uₕ.covariant1, uₕ.covariant2";
    EXPECT_EQ(components("@NamedTuple{ρ::Float64, uₕ::" + vector + "}"), expected);
    EXPECT_EQ(components("NamedTuple{(:ρ, :uₕ), Tuple{Float64, " + vector + "}}"), expected);
  }
  EXPECT_EQ(components("NamedTuple{(:a, :b, :c), NTuple{3, Float64}}"), "a, b, c");
  EXPECT_EQ(components("@NamedTuple{q::NTuple{2, Float64}, none::Tuple{}, w::WVector{Float64}}"),
            "q.0, q.1, w.w");
  for (const std::string& unknown :
       Names{"Thermodynamics.PhaseDry{Float64}", "Float64", "Tuple{", "run(`ls`)"}) {
    EXPECT_EQ(components(unknown), "0, 1, 2");
  }
}

TEST_F(ClimaCore, ConversionWithinItsLayoutKeepsPathsFramesAndBits) {
  const Sphere sphere(CubedSphere(1, 1));
  write_state(m_path,
              tie(noise<Vector<double, basis::Contravariant12>>(sphere, 1, "a"),
                  noise<UVVector<double>>(sphere, 2, "b")),
              {}, climacore);
  {
    Editor file(m_path);
    file.add_group("fields/Y/soil");
    file.move("fields/Y/a", "fields/Y/soil/a");
    file.move("fields/Y/b", "fields/b");
  }
  EXPECT_EQ(StateFile(m_path).field_names(), (Names{"b", "soil.a"}));
  convert_state(StateFile(m_path), m_folder / "copy.hdf5", climacore);
  Editor original(m_path), copy(m_folder / "copy.hdf5");
  for (const char* field : {"fields/b", "fields/Y/soil/a"}) {
    EXPECT_EQ(copy.values(field), original.values(field));
  }
  EXPECT_EQ(copy.text("fields/Y/soil/a", "field_eltype"),
            "ClimaCore.Geometry.Contravariant12Vector{Float64}");
  EXPECT_EQ(copy.text("fields/Y/soil", "type"), "FieldVector");
}

TEST_F(ClimaCore, HoldsEachSphereAndQuadratureUnderItsOwnName) {
  const auto check = [&](const AnySphere& space, const Names& expected) {
    const auto u = make_field(space, smooth_vector, "u");
    write_state(m_path, u, {}, climacore);
    EXPECT_EQ(StateFile(m_path).space<AnySphere>(), space);
    EXPECT_LT(error_of_reading(u), 1e-14);
    Editor file(m_path);
    EXPECT_EQ((Names{file.text("meshes/cubedsphere", "type"),
                     file.text("meshes/cubedsphere", "localelementmap"),
                     file.text("grids/horizontal_grid", "quadrature_type")}),
              expected);
  };
  check({CubedSphere(2, 3, PanelMap::conformal), Quadrature::closed_uniform(3)},
        {"ConformalCubedSphere", "NormalizedBilinearMap", "ClosedUniform"});
  check({CubedSphere(2, 3, ElementMap::equidistant), Quadrature::uniform(2)},
        {"EquidistantCubedSphere", "IntrinsicMap", "Uniform"});
}

TEST_F(ClimaCore, SaysWhatOnlyOneOfTheTwoCanHold) {
  EXPECT_ERROR(write_state(m_path, noise<double>(column_space<double>(Levels(0, 1, 2), 3), 1), {},
                           climacore),
               "several columns");
  write_state(m_path, make_field(Sphere(CubedSphere(1, 1)), 1, "h"));
  Editor(m_path).set("fields/h", "components", "a); run(`ls`");
  EXPECT_ERROR(convert_state(StateFile(m_path), m_folder / "c.hdf5", climacore), "letters, digits");

  write_state(m_path, make_field(Sphere(CubedSphere(1, 1)), 1, "h"), {}, climacore);
  Editor(m_path).set("meshes/cubedsphere", "type", "ConformalCubedSphere");
  Editor(m_path).set("meshes/cubedsphere", "localelementmap", "IntrinsicMap");
  EXPECT_ERROR(StateFile(m_path), "IntrinsicMap of a ConformalCubedSphere", "singular");
  Editor(m_path).set("meshes/cubedsphere", "type", "IcosahedralSphere");
  EXPECT_ERROR(StateFile(m_path), "IcosahedralSphere", "Gnomon does not have");
  Editor(m_path).set("/", "ClimaCore version", "0.17.0");
  EXPECT_ERROR(StateFile(m_path), "newer than the 0.15");
}

using ReferenceClimaCore = WithFile<ReferenceTest>;

// Williamson's case 2, tilted by 45 degrees.
TEST_F(ReferenceClimaCore, ShallowWaterSamplesHoldTheSteadyState) {
  const double radius = 6.37122e6, speed = 2 * math::pi * radius / (12 * 86400);
  const XYZVector<double> axis = {{-std::sqrt(0.5), 0, std::sqrt(0.5)}};
  for (const std::string sample : {"", "_sfc", "_v0.14"}) {
    const StateFile file(reference_file("checkpoint_shallow_water" + sample + ".hdf5"));
    EXPECT_EQ(file.info().time, 1800);
    const Field<double, Sphere> h(file.space<Sphere>(), "h");
    const Field<UVVector<double>, Sphere> u(h.space(), "u");
    file.read(tie(h, u));
    EXPECT_LT(error_against(
                  u, [&](auto p) { return speed * tangential(p, cross(axis, unit_vector(p))); }),
              1e-14);
    EXPECT_LT(error_against(h,
                            [&](auto p) {
                              return (2.94e4 - (radius * 7.292e-5 * speed + speed * speed / 2) *
                                                   std::pow(dot(axis, unit_vector(p)), 2)) /
                                     9.80616;
                            }),
              1e-14);
  }
}

TEST_F(ReferenceClimaCore, ExtrudedSamplesHoldTheirFormulae) {
  using Air = ExtrudedSpace<Sphere>;
  for (const std::string sample : {"", "_v0.14"}) {
    const StateFile file(reference_file("checkpoint_extruded" + sample + ".hdf5"));
    const Air air = file.space<Air>("c");
    EXPECT_EQ(air.levels().faces(), (std::vector<double>{0, 1000, 3000, 6000, 10000}));
    const Field<double, Air> rho(air, "c.rho");
    const Field<UVVector<double>, Air> u(air, "c.uh");
    const Field<WVector<double>, Air> w(air.faces(), "f.w");
    file.read(tie(rho, u, w));
    const auto sin = [](double angle) { return std::sin(math::radians(angle)); };
    const auto cos = [](double angle) { return std::cos(math::radians(angle)); };
    EXPECT_LT(error_against(rho,
                            [&](auto p) {
                              return std::exp(-p.z / 8000) *
                                     (1 + 0.1 * cos(p.lat) * sin(p.lon) + 0.05 * sin(p.lat));
                            }),
              1e-14);
    EXPECT_LT(error_against(u,
                            [&](auto p) {
                              return UVVector<double>{
                                  {(10 + p.z / 1000) * cos(p.lat) + 5 * sin(p.lat) * cos(p.lon),
                                   -5 * sin(p.lon)}};
                            }),
              1e-14);
    EXPECT_LT(
        error_against(w,
                      [&](auto p) {
                        return WVector<double>{{(0.1 + p.z / 10000) * cos(p.lat) * cos(p.lon)}};
                      }),
        1e-14);
  }
}

TEST_F(ReferenceClimaCore, OursHaveTheArraysAndAttributesOfTheirs) {
  for (const auto& [sample, fields] :
       {std::pair("shallow_water", Names{"h", "u"}), std::pair("extruded", Names{"c", "f"})}) {
    const std::string original = m_folder.write(
        "theirs.hdf5",
        read_file(reference_file(concatenate("checkpoint_", sample, "_v0.14.hdf5"))));
    convert_state(StateFile(original), m_folder / "ours.hdf5");
    convert_state(StateFile(m_folder / "ours.hdf5"), m_path, climacore);
    Editor theirs(original), ours(m_path);
    const auto expect_same = [&](const std::string& object, const Names& attributes) {
      for (const std::string& name : attributes)
        EXPECT_EQ(ours.text(object, name), theirs.text(object, name));
    };
    for (const std::string& name : fields) {
      const std::string field = "fields/Y/" + name;
      EXPECT_EQ(ours.shape(field), theirs.shape(field));
      EXPECT_LT(relative_error(ours.values(field), theirs.values(field)), 1e-15);
      expect_same(field, {"type", "grid", "data_layout"});
    }
    expect_same("/", {"ClimaCore version"});
    expect_same("grids/horizontal_grid", {"type", "topology", "quadrature_type", "bubble"});
    expect_same("topologies/2d", {"type", "mesh"});
    expect_same("meshes/cubedsphere", {"type", "domain", "localelementmap"});
  }
}

}  // namespace
}  // namespace gnomon::test
