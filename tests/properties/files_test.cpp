// A state comes back whole on every kind of space, whatever the ranks that write and read it.
#include "support/files.hpp"

#include <gnomon/io/state_tools.hpp>

#include "spaces.hpp"

namespace gnomon::test {
namespace {

class Files : public testing::Test {
 protected:
  // The root's folder must outlast the others' reading.
  void TearDown() override { EXPECT_TRUE(m_world.any(m_world.is_root())); }

  std::string path(const std::string& name) const { return m_world.broadcast(m_folder / name); }

  // `spread` and `whole` are the same spaces, over all ranks and on each alone.
  template <class Space>
  void check(const Samples<Space>& spread, const Samples<Space>& whole) const {
    for (std::size_t k = 0; k < spread.size(); ++k) {
      SCOPED_TRACE(spread[k].name);
      const auto field = scattered(spread[k].space, 1, 3), alone = scattered(whole[k].space, 1, 3);
      const WriteOptions options{FileFormat::gnomon, (k + run_seed()) % 2 == 0};
      write_state(path("spread.hdf5"), field, {}, options);
      const StateFile file(path("spread.hdf5"), m_world);
      file.verify(m_world);

      const Field<typename Space::Real, Space> read(spread[k].space, field.name()),
          read_alone(whole[k].space, field.name());
      file.read(read);
      file.read(read_alone);
      EXPECT_EQ(scalars(read), scalars(field));
      EXPECT_EQ(scalars(read_alone), scalars(alone));
      // The tools weigh points, and leave out masked ones, by what the file alone says.
      EXPECT_TRUE(mentions(concatenate(file), {concatenate("min ", min(field), ", mean ",
                                                           mean(field), ", max ", max(field))}));
      if (!m_world.is_root()) continue;
      write_state(m_folder / "whole.hdf5", alone, {}, options);
      convert_state(file, m_folder / "converted.hdf5", options);
      EXPECT_EQ(read_file(m_folder / "whole.hdf5"), read_file(file.path()));
      EXPECT_TRUE(compare_states(file, StateFile(m_folder / "converted.hdf5")).empty());
    }
  }

  const Communicator m_world = Communicator::world();
  const Folder m_folder;
};

TEST_F(Files, KeepFieldsWithLevels) {
  check(extruded_spaces<double>(), extruded_spaces<double>({}));
}

TEST_F(Files, KeepSingleLevels) { check(level_spaces<double>(), level_spaces<double>({})); }

TEST_F(Files, KeepSurfacesAndTheirMasks) {
  const auto surfaces = [](const Communicator& comm) {
    Samples<AnyHorizontal<double>> all = horizontal_spaces<double>(comm);
    for (const auto& [name, space] : extruded_spaces<double>(comm))
      all.push_back({"under " + name, space.horizontal()});
    return all;
  };
  check(surfaces(m_world), surfaces({}));
}

TEST_F(Files, KeepRectilinearGrids) {
  check(rectilinear_grids<double>(), rectilinear_grids<double>({}));
}

TEST_F(Files, KeepTheConditionsOnWalls) {
  for_each_space(rectilinear_grids<double>(), [&](const RectilinearGrid<double>& grid) {
    if (!grid.axis(dir::z).is_bounded()) return;
    const auto slope = [](auto p) { return scatter_at(2, p.x, p.y, 0); };
    const auto t = make_field(grid, 0, "T", top(SetFlux(slope)), bottom(SetValue(slope)));
    assign(t, scattered(grid, 3));
    write_state(path("walls.hdf5"), t);
    m_world.on_root([&] {
      convert_state(StateFile(m_folder / "walls.hdf5"), m_folder / "converted.hdf5", {});
    });
    const Field<double, RectilinearGrid<double>> read(grid, "T");
    StateFile(path("converted.hdf5"), m_world).read(read);
    EXPECT_EQ(norm_linf(boundary_flux(read) - boundary_flux(t)), 0);
    EXPECT_EQ(norm_linf(ddz(read) - ddz(t)), 0);
    EXPECT_GT(norm_linf(boundary_flux(read)), 0);

    const auto bare = make_field(grid, 0, "T");
    assign(bare, t);
    write_state(path("bare.hdf5"), bare);
    EXPECT_EQ(compare_states(StateFile(path("walls.hdf5")), StateFile(path("bare.hdf5"))).size(),
              2U);
  });
}

}  // namespace
}  // namespace gnomon::test
