// Reading and writing files of parameters.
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

TEST(Parameters, UnitsThatWouldNeedConvertingAreRefused) {
  const auto in = [](const std::string& units) {
    return read("[radius]\nvalue = 2\nunits = '" + units + "'").get("radius", 0);
  };
  for (const char* units :
       {"m", "J/kg/K", "m s^-2", "Pa", "K", "kg/kg", "degrees", "-", "", "none"})
    EXPECT_EQ(in(units), 2) << units;
  for (const char* units : {"km", "hPa", "degC", "days", "g/kg", "%"})
    EXPECT_ERROR(in(units), "my.toml:3", units, "SI units");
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
  const std::vector<std::string> pieces = {
      "\"",     "'",        "\\", "\n",     "\r",     "\t",     "#",          "é",   "\x1b", "\x7f",
      "\"\"\"", "grav = 1", "7",  "\u0085", "\u2028", "\uFEFF", "\U0001F30D", "%41", "[{."};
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
  EXPECT_ERROR(read("# 45\xB0 north\ngrav = 1"), "my.toml:1", "Save it as UTF-8");
  EXPECT_ERROR(read("# M\xE9t\xE9o\ngrav = 1"), "my.toml:1", "Save it as UTF-8");
  EXPECT_ERROR(Parameters().read("no/such.toml"), "no/such.toml", "No such file");
}

TEST(Parameters, NothingInATableGoesUnread) {
  for (const char* line : {"testcase = 'Mountain'", "Title = 'a'", "shown = ['h']", "valeu = 2",
                           "when = 2000-03-20", "inner = {value = 2}", "units = 1000", "alias = 3",
                           "tag = [1]", "radius.value = 2", "[grav.radius]", "[[grav.more]]"})
    EXPECT_ERROR(read("[grav]\nvalue = 1\n" + std::string(line)), "my.toml:3", "inside the table");
  EXPECT_ERROR(read("[radius]\nvalue = 1\nalias = 'grav'"), "my.toml:3", "another parameter");
  EXPECT_ERROR(read("[grav]\nvalue = 1\nVALUE = 2"), "twice");
  EXPECT_ERROR(read("GRAV = 1\n[g]\nalias = 'grav'\nvalue = 2"), "also given");
  EXPECT_ERROR(read("[[grav]]\nvalue = 1"), "array");
  EXPECT_ERROR(read("[[shown]]\nvalue = 1"), "table");
  EXPECT_EQ(read("[grav]\nvalue = 2\ntag = ['a', 'b']\nused_in = []\nprior = 'fixed'\nalias = 'g'\n"
                 "units = 'm/s2'\ndescription = 'g'")
                .get("grav", 0),
            2);
}

TEST(Parameters, ANumberKeepsItsValueOrIsRefused) {
  EXPECT_EQ(read("grav = 9007199254740992").get("grav", 0), 0x1p53);
  for (const std::string whole : {"9007199254740993", "9223372036854775807"})
    EXPECT_ERROR(read("grav = " + whole), whole, "more digits");
  Parameters word = valid();
  word.set("shown", "007", "here");
  EXPECT_EQ(word.text("shown"), "007");
  EXPECT_EQ(word.get("shown", 0), 7);
  EXPECT_ERROR(read("grav = 1e400"), "my.toml:1");
  EXPECT_ERROR(valid().set("grav", "1e-400", "here"), "must be a number");
  const Folder folder;
  read("grav = -0.0").write(folder / "zero.toml");
  EXPECT_TRUE(std::signbit(read(read_file(folder / "zero.toml")).get("grav", 1)));
}

TEST(Parameters, NoTwoShareAName) {
  Parameters parameters({{"T"}, {"t"}, {"Ra"}, {"RA"}});
  parameters.read(Folder().write("my.toml", "T = 300\nt = 2"));
  EXPECT_EQ(parameters.get("T", 0), 300);
  EXPECT_EQ(parameters.get("t", 0), 2);
  EXPECT_ERROR(parameters.set("ra", 1, "here"), "unknown parameter");
  EXPECT_ERROR(parameters.allow({"time", "t"}, Parameters::Kind::number), "\"t\" already");
  EXPECT_ERROR(parameters.allow({"t"}, Parameters::Kind::text), "\"t\" already");
  parameters.allow({"t", "time"}, Parameters::Kind::number);
  EXPECT_EQ(parameters.get("time", 0), 2);
}

std::string repeated(const std::string& piece, int count) {
  std::string text;
  for (int k = 0; k < count; ++k) text += piece;
  return text;
}

TEST(Parameters, WhatIsPastALimitIsRefused) {
  for (const int depth : {17, 50000}) {
    for (const std::string& text :
         {repeated("a.", depth) + "a = 1", '[' + repeated("a . ", depth) + "a]",
          "[[" + repeated("'='.", depth) + "a]]",
          "a = {" + repeated("\"\\\",#\".", depth) + "a = 1}",
          "a = ['''a'''', {" + repeated("a.", depth) + "a = 1}]", "a = " + repeated("[\n", depth),
          "a = " + repeated("{a = ", depth)})
      EXPECT_ERROR(read(text), "my.toml:", "limit of 16 levels");
  }
  EXPECT_ERROR(read(repeated("[[a]]\n", 30000)), "limit of 50000");
  EXPECT_ERROR(read(repeated("#", (1 << 20) + 1)), "limit is 1 MiB");
  EXPECT_ERROR(valid().read("/dev/zero"), "limit is 1 MiB");
  EXPECT_LT(error_of([] { read(repeated("a", 1000000) + " = 1"); }).size(), 1000);

  const std::string noise = repeated(".[{", 30000);
  EXPECT_EQ(read("# " + noise + "\ntitle = \"\"\"\\\"\"\"\n" + noise + "\"\"\"").text("title"),
            "\"\"\"\n" + noise);
  EXPECT_EQ(read("shown = [" + repeated("0.5, ", 10000) + ']').text("shown").size(), 39999);
}

TEST(Parameters, APathInAnyBytesReadsBack) {
  const Folder folder;
  for (const char* name : {"M\xE9t\xE9o/100%41.nc", "é \"'\\\n%41.nc", "\xED\xA0\x80", "\xFF"}) {
    Parameters first = valid(), second = valid();
    const std::string path = std::filesystem::weakly_canonical(folder / name);
    first.set("ground", path, "here");
    first.write(folder / "used.toml", name);
    second.read(folder / "used.toml");
    EXPECT_EQ(second.text("ground"), path);
  }
  Parameters latin = valid();
  latin.set("title", "M\xE9t\xE9o", "here");
  EXPECT_ERROR(latin.write(folder / "no.toml"), "here: \"title\"", "not UTF-8");
}

TEST(Parameters, ADefaultLastsUntilAnyValueChanges) {
  const Folder folder;
  Parameters used = read("grav = 1\nradius = 2\n'angle_α' = 3");
  used.mark_default("radius");
  used.mark_default("angle_α");
  used.write(folder / "used.toml");
  const std::string record = read_file(folder / "used.toml");
  const auto edited = [&](const std::string& from, const std::string& to) {
    return std::string(record).replace(record.find(from), from.size(), to);
  };
  const auto values = [&](const std::vector<std::string>& files) {
    Parameters all = valid();
    for (const std::string& text : files) all.read(folder.write("next.toml", text));
    return concatenate(all.text("grav", "-"), all.text("radius", "-"), all.text("angle_α", "-"));
  };
  EXPECT_TRUE(read(record).is_default("radius"));
  EXPECT_FALSE(read(record).is_default("grav"));
  EXPECT_EQ(values({record}), "123");
  EXPECT_EQ(values({"grav = 1", record, "radius = 2"}), "123");
  EXPECT_EQ(values({record, "grav = 5"}), "5--");
  EXPECT_EQ(values({record, "radius = 5"}), "15-");
  EXPECT_EQ(values({"radius = 5", record}), "15-");
  EXPECT_EQ(values({edited("grav = 1", "grav = 5")}), "5--");
  EXPECT_EQ(values({edited("grav = 1", "")}), "---");
  EXPECT_EQ(values({edited("radius = 2", "radius = 5")}), "15-");
  EXPECT_EQ(values({record + "rains = true"}), "1--");
  EXPECT_EQ(values({"radius = 2\n" + edited("radius = 2", ""), "grav = 5"}), "52-");
  EXPECT_ERROR(read("default_checksums = []"), "Delete it");
}

}  // namespace
}  // namespace gnomon::test
