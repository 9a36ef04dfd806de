// Points and columns at listed places.
#include <gnomon/io/state_tools.hpp>
#include <gnomon/io/vtk.hpp>
#include <gnomon/remap/state_mapper.hpp>

#include "support/editor.hpp"
#include "support/fields.hpp"
#include "support/files.hpp"

namespace gnomon::test {
namespace {

using Points = PointCloudSpace<double>;
using Columns = MultiColumnSpace<double>;

PointCloud stations(double radius = 100) {
  return {radius, {{10.1, 50}, {262.5, 36}, {-60, -3}, {77, 90}, {-60, -3}}};
}

auto latitudes(const Points& points) {
  return make_field(
      points, [](LonLat<double> p) { return p.lat; }, "lat");
}

TEST(PointCloud, HasItsPlacesInOrderEachOfAreaOne) {
  const Points points = point_space<double>(stations());
  EXPECT_EQ(scalars(evaluate(coordinates(points))),
            (Values{10.1, 50, -97.5, 36, -60, -3, 0, 90, -60, -3}));
  const auto lat = latitudes(points);
  EXPECT_EQ(sum(lat), 170);
  EXPECT_EQ(locate_max(lat).point.lat, 90);
  const auto east = host_mirror(to_cartesian(make_field(points, UVVector<double>{{2, 0}})));
  EXPECT_NEAR(east(0, 0, 2)[0], std::sqrt(3.0), 1e-15);
  EXPECT_NEAR(east(0, 0, 2)[1], 1, 1e-15);
}

TEST(PointCloud, ColumnsTakeStencilsIntegralsAndSolves) {
  const Columns columns = column_space<double>(Levels(0, 2, 8), stations());
  const auto f = make_field(columns, [](LonLatZ<double> p) { return p.lat * p.z; });
  EXPECT_LT(error_against(evaluate(column_integral(f)), [](LonLat<double> p) { return 2 * p.lat; }),
            1e-15);
  // Between walls that let nothing through, cos(pi z / 2) is an eigenvector of diffusion.
  const auto wave =
      make_field(columns, [](LonLatZ<double> p) { return p.lat * std::cos(math::pi * p.z / 2); });
  const double decay = math::square(8 * std::sin(math::pi / 16));
  const auto diffusion = [](const auto& s) {
    return div_f2c(grad_c2f(s), bottom(SetValue(0)), top(SetValue(0)));
  };
  const Field<Tridiagonal<double>, Columns> matrix(columns, "matrix");
  assign(matrix, identity - column_jacobian(diffusion, wave));
  solve(f, matrix, wave);
  Values expected = scalars(wave);
  for (double& value : expected) value /= 1 + decay;
  EXPECT_LT(relative_error(scalars(f), expected), 1e-14);
}

TEST(PointCloud, AFileKeepsTheExactPlacesWithTerrainDepthAndMask) {
  using Single = ExtrudedSpace<PointCloudSpace<float>, Sloped>;
  const auto points = point_space<float>(stations());
  const auto ground = make_field(points, [](LonLat<double> p) { return p.lat > 40 ? 1.0 : 0.0; });
  const Single columns(points, Levels(0, 3, 2), Depth::deep, linear_terrain(ground),
                       column_mask(ground));
  const auto z = make_field(
      columns, [](LonLatZ<double> p) { return p.z; }, "z");
  // Two columns, each with cells of thickness 1 at the heights 1.5 and 2.5.
  EXPECT_NEAR(sum(z), 2 * (1.5 * 1.015 * 1.015 + 2.5 * 1.025 * 1.025), 1e-5);

  const Folder folder;
  const std::string path = folder / "s.hdf5";
  write_state(path, z);
  const StateFile file(path);
  file.verify();
  EXPECT_EQ(std::get<PointCloud>(file.mesh()), stations());
  const Field<float, Single> read(file.space<Single>(), "z");
  EXPECT_EQ(read.space(), columns);
  file.read(read);
  EXPECT_EQ(scalars(read), scalars(z));
  EXPECT_TRUE(mentions(concatenate(file), {"cloud of 5 points", "3 of 5 columns masked"}));

  write_table(file, folder / "s.csv");
  EXPECT_EQ(read_table(folder / "s.csv").at("lon"), (Values{10.1, 10.1, 0, 0}));
  write_vtk({path}, folder / "s.pvd");
  const double over_the_pole = 102.5;
  EXPECT_NE(read_file(folder / "s_grids/space_0_time_0.vtu")
                .find(std::string(reinterpret_cast<const char*>(&over_the_pole), sizeof(double))),
            std::string::npos);
  EXPECT_ERROR(convert_state(file, folder / "c.hdf5", {FileFormat::climacore}), "cloud of points");
}

TEST(PointCloud, AFileOfOtherOrDamagedPlacesIsRefused) {
  const Folder folder;
  const std::string path = folder / "s.hdf5";
  write_state(path, latitudes(point_space<double>(stations())));
  std::vector<LonLat<double>> places = stations().places();
  places[2].lat += 1e-9;
  EXPECT_ERROR(StateFile(path).read(latitudes(point_space<double>(PointCloud(100, places)))),
               "other places");
  Editor(path).set("space", "points", 6);
  EXPECT_ERROR(StateFile(path), "is corrupt", "5 longitudes", "6 points");
  Editor(path).set("space", "points", 5);
  Editor(path).overwrite("space/lat", Values(5, 1));
  EXPECT_ERROR(StateFile(path), "checksum of lat");
}

TEST(PointCloud, TakesAMapButGivesNone) {
  const MapGrid grid = MapGrid::lon_lat(MapAxis::even(0, 360, 4), MapAxis::at({-90, 0, 90}));
  MapValues map{"lat", "", grid, {}, {}};
  for (std::size_t place = 0; place < grid.size(); ++place)
    map.values.push_back(grid.point(place).y);
  const Points points = point_space<double>(stations());
  EXPECT_LT(relative_error(make_field(points, map), latitudes(points)), 1e-15);
  EXPECT_ERROR(Remapper(points, grid), "cloud", "CSV");
  EXPECT_ERROR(grid_over(stations(), points.quadrature()), "cloud", "CSV");
}

TEST(PointCloud, CastsToNoMeshAndBackButToNoSurface) {
  const auto lat = latitudes(point_space<double>(stations()));
  const auto cast = space_cast<SpectralSpace<double, dynamic, NoMesh>>(lat.space());
  EXPECT_EQ(cast.point(0, 0, 1).x, -97.5);
  EXPECT_EQ(scalars(AnyField(lat).as<Field<double, Points>>()), scalars(lat));
  EXPECT_ERROR(space_cast<AnySphere>(cast), "Ask for PointCloud");
  EXPECT_ERROR((space_cast<SpectralSpace<double, 1, AnySurface>>(cast)), "Ask for PointCloud");
  EXPECT_ERROR(space_cast<Points>(point_space<double>(5)), "mesh is PointCloud");
}

TEST(PointCloud, RefusesWhatNeedsNeighboursOrOtherPlaces) {
  const auto lat = latitudes(point_space<double>(stations()));
  EXPECT_ERROR(grad(lat), "grad", "\"lat\"", "no neighbours");
  EXPECT_ERROR(to_covariant(make_field(lat.space(), UVVector<double>{})), "no horizontal tangents");
  EXPECT_ERROR(lat + latitudes(point_space<double>(stations(7))), "the same places");
  EXPECT_ERROR(Points(stations(), Quadrature::uniform(1)), "point_space");
}

}  // namespace
}  // namespace gnomon::test
