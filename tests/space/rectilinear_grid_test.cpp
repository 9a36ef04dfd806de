// Rectilinear grids, their geometry, and fields on them.
#include <gnomon/io/state_tools.hpp>

#include "support/cells.hpp"
#include "support/files.hpp"

namespace gnomon::test {
namespace {

TEST(RectilinearGrid, HasAnExtraFaceOnlyBetweenWalls) {
  const Cells grid(GridAxis::periodic(0, 8, 4), GridAxis::flat(), GridAxis::bounded({0, 1, 3, 7}));
  const auto corners = grid.at(loc::fff);
  EXPECT_EQ(corners.count(dir::x), 4);
  EXPECT_EQ(corners.count(dir::y), 1);
  EXPECT_EQ(corners.count(dir::z), 4);
  EXPECT_EQ(grid.node_count(), 12);
  EXPECT_EQ(grid.point(1, 0, 2).x, 3);
  EXPECT_EQ(grid.point(1, 0, 2).z, 5);
  EXPECT_EQ(corners.point(1, 0, 3).z, 7);
  EXPECT_EQ(sum(make_field(grid, 1)), 56);
  EXPECT_EQ(sum(make_field(corners, 1)), 56);
  EXPECT_EQ(mean(position<dir::z>(grid)), 3.5);
  EXPECT_EQ(corners.at(loc::ccc), grid);
  EXPECT_EQ(cube(), cube());
  EXPECT_NE(cube(), cube(5));
}

TEST(RectilinearGrid, GivesItsGeometryAsExpressions) {
  const Cells grid = line_along(dir::z);
  EXPECT_TRUE(holds(spacing<dir::z>(grid), {1, 2, 4}));
  EXPECT_TRUE(holds(spacing<dir::z>(grid.at(loc::ccf)), {1, 1.5, 3, 4}));
  EXPECT_TRUE(holds(node_volume(grid.at(loc::ccf)), {0.5, 1.5, 3, 2}));
  EXPECT_TRUE(holds(cell_size(grid), {1, 2, 4}));
  const Cells box(GridAxis::periodic(0, 2, 1), GridAxis::bounded(0, 4, 1),
                  GridAxis::bounded(0, 27, 1));
  EXPECT_TRUE(holds(cell_size(box), {6}));
  const auto faces = uneven(true).at(loc::fcf);
  EXPECT_LE(error_against(evaluate(coordinates(faces)), [](auto p) { return p; }), epsilon<double>);
}

TEST(RectilinearGrid, RefusesBadInput) {
  const GridAxis side = GridAxis::periodic(0, 1, 4);
  EXPECT_ERROR(GridAxis::bounded(0, 1, 0), "cells, not 0");
  EXPECT_ERROR(GridAxis::bounded({0, 2, 1}), "face 1 is at 2 and face 2 at 1");
  EXPECT_ERROR(GridAxis::periodic(1, 1, 3), "finite and rising");
  EXPECT_ERROR(Cells(side, side, side, {}, 0), "halo");
  EXPECT_ERROR(cube().count(3), "no direction 3");
  const auto a = make_field(cube(), 1, "a"), b = make_field(cube(5), 1, "b");
  EXPECT_ERROR(a + b, "\"a\"", "\"b\"");
  EXPECT_ERROR(host_mirror(a)(0, 4, 0), "no point (0, 4, 0)");
}

TEST(RectilinearGrid, PrintsAndLocates) {
  const auto f = make_field(
      channel().at(loc::fcc), [](auto p) { return p.x + p.y - p.z; }, "f");
  EXPECT_TRUE(mentions(concatenate(f), {"\"f\"", "RectilinearGrid", "2 periodic cells",
                                        "13 x 2 x 12 points", "mean 2"}));
  const auto greatest = locate_max(f);
  EXPECT_EQ(std::tuple(greatest.i, greatest.j, greatest.level), std::tuple(12, 1, 0));
  EXPECT_EQ(greatest.point.x, 2);
}

TEST(RectilinearGrid, HoldsStructsAndFeedsSeveralLocationsFromOneKernel) {
  const Cells grid = uneven(true);
  const auto flow = noise<Flow<double>>(grid, 1);
  const Field<double, Cells::At<loc::FCC>> along_x(grid.at(loc::fcc));
  const Field<double, Cells::At<loc::CCF>> along_z(grid.at(loc::ccf));
  const auto h = copy(member<0>(flow));
  for (const Schedule schedule : {Schedule::cpu, Schedule::gpu}) {
    const ScheduleScope scope(schedule);
    assign(tie(along_x, along_z), ddx(member<0>(flow)), ddz(h));
    EXPECT_EQ(scalars(along_x), scalars(materialize(ddx(h))));
    EXPECT_EQ(scalars(along_z), scalars(materialize(ddz(h))));
  }
}

TEST(RectilinearFiles, KeepFieldsAndTheirGrids) {
  const Folder folder;
  const auto grid = channel<float>();
  const auto velocity = stirred(grid);
  const auto flow = noise<Flow<float>>(grid, 1, "flow");
  const auto profile = average<dir::x, dir::y>(get<0>(velocity), "profile");
  for (const bool compress : {false, true}) {
    write_state(folder / "a.hdf5", tie(get<0>(velocity), get<2>(velocity), flow, profile), {},
                {FileFormat::gnomon, compress});
    const StateFile file(folder / "a.hdf5");
    file.verify();
    const auto stored = file.space<RectilinearGrid<float>>("u");
    EXPECT_EQ(stored, grid);
    const auto found = make_velocity(stored);
    const auto found_flow = similar(flow, "flow");
    const auto found_profile = similar(profile, "profile");
    file.read(tie(get<0>(found), get<2>(found), found_flow, found_profile));
    EXPECT_EQ(scalars(get<0>(found)), scalars(get<0>(velocity)));
    EXPECT_EQ(scalars(evaluate(ddz(get<2>(found)))), scalars(evaluate(ddz(get<2>(velocity)))));
    EXPECT_EQ(scalars(found_flow), scalars(flow));
    EXPECT_EQ(scalars(found_profile), scalars(profile));
    EXPECT_ERROR(file.read(get<1>(found), "u"), "\"u\"");
    EXPECT_ERROR(file.space<Sphere>("u"), "\"u\"");
  }
  EXPECT_ERROR(write_state(folder / "b.hdf5", flow, {}, {FileFormat::climacore}), "rectilinear");
  EXPECT_EQ(folder.list(), std::vector<std::string>{"a.hdf5"});
}

TEST(RectilinearFiles, AreInspectedComparedAndConverted) {
  const Folder folder;
  const auto f = make_field(
      line_along(dir::x).at(loc::fcc), [](auto p) { return 2 * p.x; }, "f");
  write_state(folder / "a.hdf5", f);
  const StateFile file(folder / "a.hdf5");
  EXPECT_TRUE(
      mentions(concatenate(file), {"3 cells from 0 to 7", "y: flat", "min 0, mean 7, max 14"}));
  write_table(file, folder / "a.csv");
  const Table table = read_table(folder / "a.csv");
  EXPECT_EQ(table.at("x"), (std::vector<double>{0, 1, 3, 7}));
  EXPECT_EQ(table.at("f"), (std::vector<double>{0, 2, 6, 14}));
  convert_state(file, folder / "b.hdf5", {FileFormat::gnomon, true});
  EXPECT_TRUE(compare_states(file, StateFile(folder / "b.hdf5")).empty());
  f += 2;
  write_state(folder / "c.hdf5", f);
  EXPECT_EQ(compare_states(file, StateFile(folder / "c.hdf5")).at(0).relative, 0.125);
}

}  // namespace
}  // namespace gnomon::test
