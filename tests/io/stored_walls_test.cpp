// Conditions on walls, in files that lack them or have them wrong.
#include <gnomon/io/state_tools.hpp>

#include "support/cells.hpp"
#include "support/editor.hpp"
#include "support/files.hpp"

namespace gnomon::test {
namespace {

using Tracer = Field<double, Cells>;

class StoredWalls : public testing::Test {
 protected:
  void SetUp() override {
    write_state(m_path, tie(heated(1, 8), make_field(m_grid.at(loc::ccf), 1, "w", top(SetValue(5))),
                            make_field(m_grid, 0, "S")));
  }

  Tracer heated(double value, double gain) const {
    return make_field(m_grid, value, "T", top(SetFlux(-gain)));
  }

  const Cells m_grid = line_along(dir::z);
  const Folder m_folder;
  const std::string m_path = m_folder / "s.hdf5";
};

TEST_F(StoredWalls, AreUnknownInFormat2UnlessTheFieldHasItsOwn) {
  Editor(m_path).set("/", "format_version", 2);
  Editor(m_path).erase("fields/T", "walls");
  convert_state(StateFile(m_path), m_folder / "converted.hdf5", {});
  for (const std::string& path : {m_path, m_folder / "converted.hdf5"}) {
    const StateFile file(path);
    for (const Tracer& bare : {Tracer(m_grid, "T"), similar(heated(0, 3))}) {
      file.read(bare);
      EXPECT_EQ(sum(bare), 7);
      EXPECT_ERROR(sum(boundary_flux(bare)), "\"T\" at the", "make_field");
    }
    const Tracer bare(m_grid, "T"), own = heated(0, 3), insulated = make_field(m_grid, 0, "T");
    for (const Tracer& field : {bare, own, insulated}) file.read(field);
    EXPECT_ERROR(sum(ddz(bare)), "\"T\" at the bottom");
    EXPECT_EQ(sum(boundary_flux(own)), 3);
    EXPECT_EQ(norm_linf(ddz(ddz(insulated)) + boundary_flux(insulated)), 0);
  }
}

TEST_F(StoredWalls, YieldToAFieldsOwnAndToALaterFile) {
  const Tracer bare(m_grid, "T"), own = heated(0, 3);
  const StateFile file(m_path);
  for (const Tracer& field : {bare, own}) file.read(field);
  EXPECT_EQ(sum(boundary_flux(bare)), 8);
  EXPECT_EQ(sum(boundary_flux(own)), 3);
  file.read(bare, "S");
  EXPECT_EQ(sum(boundary_flux(bare)), 0);
}

TEST_F(StoredWalls, ThatDoNotFitTheirFieldAreDamage) {
  const std::string whole = read_file(m_path);
  const auto refuses = [&](const std::string& field, const std::string& walls) {
    Editor(m_folder.write("s.hdf5", whole)).set("fields/" + field, "walls", walls);
    EXPECT_THROW(StateFile{m_path}, DamagedFile) << field << ": " << walls;
  };
  refuses("T", "");
  refuses("T", "none,none,none,none,flux");
  refuses("T", "none,none,none,none,none,flux,none");
  refuses("T", "none,none,none,none,none,slip");
  refuses("T", "unknown,none,none,none,none,flux");
  refuses("T", "none,none,none,none,value,flux");
  refuses("w", "none,none,none,none,none,gradient");

  Editor(m_folder.write("s.hdf5", whole)).move("walls/T/top", "old");
  Editor(m_path).move("fields/S", "walls/T/top");
  EXPECT_ERROR(StateFile(m_path), "the walls of \"T\" do not fit it");
}

TEST_F(StoredWalls, ChangedValuesLeaveTheFieldAsItWas) {
  Editor(m_path).overwrite("walls/T/top", {1});
  EXPECT_THROW(StateFile(m_path).verify(), DamagedFile);
  const Tracer t = make_field(m_grid, 2, "T");
  EXPECT_THROW(StateFile(m_path).read(t), DamagedFile);
  EXPECT_EQ(sum(t + boundary_flux(t)), 14);
}

}  // namespace
}  // namespace gnomon::test
