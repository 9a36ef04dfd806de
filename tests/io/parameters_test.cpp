#include <gnomon/io/parameters.hpp>

#include "support/errors.hpp"
#include "support/files.hpp"

namespace gnomon::test {
namespace {

Parameters read(const std::string& text) {
  const Folder folder;
  Parameters parameters({{"grav", "gravitational_acceleration"}, {"angle_α"}, {"radius"}});
  parameters.read(folder.write("my.toml", text));
  return parameters;
}

TEST(Parameters, AreTheSameHoweverTheFileWasSaved) {
  for (const char* text :
       {"[gravitational_acceleration]\nvalue = 10.0\ntype = \"float\"\nalias = \"grav\"\n",
        "[any_name]\nvalue = 10.0\nalias = \"grav\"", "[grav]\nvalue = 10",
        "\xEF\xBB\xBF[grav]\r\nvalue = 1e1\r\n", "[GRAV]\nValue = 10.0 # m/s^2\n", "grav = 10"}) {
    EXPECT_EQ(read(text).get("grav", 0), 10) << text;
  }
  EXPECT_EQ(read("[\"angle_α\"]\nvalue = 45").get("angle_α", 0), 45);
  EXPECT_EQ(read("").get("radius", 7), 7);
}

TEST(Parameters, LaterFilesWin) {
  const Folder folder;
  Parameters parameters = read("grav = 1\nradius = 2");
  parameters.read(folder.write("more.toml", "\ngrav = 3"));
  EXPECT_EQ(parameters.get("grav", 0), 3);
  EXPECT_EQ(parameters.get("radius", 0), 2);
  EXPECT_EQ(parameters.source("grav"), folder / "more.toml:2");
}

TEST(Parameters, MistakesAreNamedWithTheirLine) {
  EXPECT_ERROR(read("grav = 1\nraduis = 2"), "my.toml:2", "\"raduis\"", "Did you mean \"radius\"");
  EXPECT_ERROR(read("grav = \"9.8\""), "my.toml:1", "must be a number", "without quotes");
  EXPECT_ERROR(read("grav = nan"), "finite");
  EXPECT_ERROR(read("\n\ngrav = 9,8"), "my.toml:3", "not valid TOML");
  EXPECT_ERROR(read("[grav]\ntype = \"float\""), "has no value");
  EXPECT_ERROR(read("[grav]\nvalue = 1\nradius = 2"), "my.toml:3", "inside the table [grav]");
  EXPECT_ERROR(read("grav = 1\ngravitational_acceleration = 2"), "also given");
  EXPECT_ERROR(read(std::string("\xFF\xFEg\0r\0", 6)), "UTF-16", "Save it as UTF-8");
  EXPECT_ERROR(Parameters({}).read("no/such.toml"), "no/such.toml", "No such file");
}

}  // namespace
}  // namespace gnomon::test
