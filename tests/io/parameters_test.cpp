#include <cmath>
#include <gnomon/io/parameters.hpp>
#include <random>

#include "support/errors.hpp"
#include "support/files.hpp"

namespace gnomon::test {
namespace {

Parameters valid() {
  Parameters parameters({{"grav", "gravitational_acceleration"}, {"angle_α"}, {"radius"}});
  parameters.allow({"rains"}, Parameters::Kind::flag);
  parameters.allow({"title"}, Parameters::Kind::text);
  parameters.allow({"ground"}, Parameters::Kind::path);
  parameters.allow({"shown"}, Parameters::Kind::words);
  return parameters;
}

Parameters read(const std::string& text) {
  const Folder folder;
  Parameters parameters = valid();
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

TEST(Parameters, FlagsAndListsComeInAnyOfTheirForms) {
  for (const char* text : {"rains = true", "rains = 1", "[rains]\nvalue = true\ntype = \"bool\""})
    EXPECT_EQ(read(text).text("rains"), "true") << text;
  EXPECT_EQ(read("rains = false").get("rains", 1), 0);
  for (const char* text : {"shown = ['h', 500, 0.5]", "shown = \"h,500,0.5\""})
    EXPECT_EQ(read(text).text("shown"), "h,500,0.5") << text;
}

TEST(Parameters, APathIsRelativeToItsOwnFile) {
  namespace fs = std::filesystem;
  const Folder folder;
  fs::create_directories(folder / "a/b");
  Parameters parameters = valid();
  parameters.read(fs::relative(folder.write("a/b/deep.toml", "ground = '../hills.nc'")));
  parameters.read(folder.write("top.toml", "grav = 1"));
  EXPECT_EQ(parameters.text("ground"), fs::weakly_canonical(folder / "a/hills.nc"));
  EXPECT_EQ(read("ground = '/data/hills.nc'").text("ground"), "/data/hills.nc");
}

TEST(Parameters, WhatIsWrittenReadsBackTheSame) {
  const Folder folder;
  std::mt19937_64 random(8);
  const std::vector<std::string> pieces = {"\"", "'",    "\\",   "\n",     "\r",       "\t", "#",
                                           "é",  "\x1b", "\x7f", "\"\"\"", "grav = 1", "7"};
  for (int trial = 0; trial < 200; ++trial) {
    std::string title;
    for (int k = 0; k < trial % 8; ++k) title += pieces[random() % pieces.size()];
    const double angle =
        std::ldexp(static_cast<double>(random()) - 9e18, static_cast<int>(random() % 200) - 150);
    Parameters first = valid(), second = valid();
    first.set("angle_α", angle, "");
    first.set("title", title, "");
    first.set("rains", trial % 2, "");
    first.write(folder / "used.toml", title);
    second.read(folder / "used.toml");
    ASSERT_EQ(second.given(), first.given());
    ASSERT_EQ(second.get("angle_α", 0), angle);
    ASSERT_EQ(second.text("title"), title);
    ASSERT_EQ(second.get("rains", -1), trial % 2);
  }
}

TEST(Parameters, MistakesAreNamedWithTheirLine) {
  EXPECT_ERROR(read("[grav]\ntype = 'float'\nvalue = true"), "my.toml:3", "\"grav\"", "boolean");
  EXPECT_ERROR(read("grav = [1]"), "my.toml:1", "must be a number", "array");
  EXPECT_ERROR(read("rains = 2"), "\"rains\"", "true or false");
  EXPECT_ERROR(read("title = 2"), "\"title\"", "in quotes");
  EXPECT_ERROR(read("shown = [[1]]"), "\"shown\"", "array");
  EXPECT_ERROR(read("[grav]\nvalue = 1\ntitle = 'a'"), "my.toml:3", "inside the table [grav]");
  EXPECT_ERROR(read("grav = 1\nraduis = 2"), "my.toml:2", "\"raduis\"", "Did you mean radius?");
  EXPECT_ERROR(read("grav = \"9.8\""), "my.toml:1", "must be a number", "without quotes");
  EXPECT_ERROR(read("grav = nan"), "finite");
  EXPECT_ERROR(read("\n\ngrav = 9,8"), "my.toml:3", "not valid TOML");
  EXPECT_ERROR(read("[grav]\ntype = \"float\""), "has no value");
  EXPECT_ERROR(read("[grav]\nvalue = 1\nradius = 2"), "my.toml:3", "inside the table [grav]");
  EXPECT_ERROR(read("grav = 1\ngravitational_acceleration = 2"), "also given");
  EXPECT_ERROR(read(std::string("\xFF\xFEg\0r\0", 6)), "UTF-16", "Save it as UTF-8");
  EXPECT_ERROR(read("# 45\xB0 north\ngrav = 1"), "my.toml:1", "Save the file as UTF-8");
  EXPECT_ERROR(read("# M\xE9t\xE9o\ngrav = 1"), "my.toml:1", "Save the file as UTF-8");
  const std::string in_utf8 = error_of([] { read("# \u00B0 \u2207 \U0001F30D\ngrav = 9,8"); });
  EXPECT_TRUE(mentions(in_utf8, {"my.toml:2", "not valid TOML"}));
  EXPECT_FALSE(mentions(in_utf8, {"UTF-8"}));
  EXPECT_ERROR(Parameters().read("no/such.toml"), "no/such.toml", "No such file");
}

}  // namespace
}  // namespace gnomon::test
