// Rules about the source tree itself.
#include <cctype>
#include <regex>
#include <set>
#include <sstream>

#include "support/files.hpp"

namespace gnomon::test {
namespace {

namespace fs = std::filesystem;
const fs::path root = GNOMON_SOURCE_DIR;

// The text of each C++ file in the library and the program, by its path from the layers' folder.
std::multimap<std::string, std::string> sources() {
  std::multimap<std::string, std::string> files;
  for (const fs::path& top : {root / "include/gnomon", root / "src"}) {
    for (const auto& entry : fs::recursive_directory_iterator(top)) {
      if (entry.path().extension() != ".hpp" && entry.path().extension() != ".cpp") continue;
      files.emplace(entry.path().lexically_relative(top), read_file(entry.path()));
    }
  }
  return files;
}

std::vector<std::string> files_matching(const char* pattern) {
  std::vector<std::string> paths;
  for (const auto& [path, text] : sources()) {
    if (std::regex_search(text, std::regex(pattern))) paths.push_back(path);
  }
  return paths;
}

using Paths = std::vector<std::string>;

std::vector<fs::path> manual() {
  std::vector<fs::path> pages;
  for (const auto& entry : fs::recursive_directory_iterator(root / "docs")) {
    if (entry.path().extension() == ".md") pages.push_back(entry.path());
  }
  return pages;
}

// The lines of a page that are outside its blocks of code.
std::vector<std::string> prose(const fs::path& page) {
  std::vector<std::string> lines;
  std::istringstream text(read_file(page));
  bool is_code = false;
  for (std::string line; std::getline(text, line);) {
    if (line.find("```") != std::string::npos) {
      is_code = !is_code;
    } else if (!is_code) {
      lines.push_back(line);
    }
  }
  return lines;
}

// The anchors that GitHub gives to a page's headings.
std::set<std::string> anchors(const fs::path& page) {
  std::set<std::string> all;
  for (const std::string& line : prose(page)) {
    if (line.rfind('#', 0) != 0) continue;
    std::string anchor = "#";
    for (const char c : line.substr(line.find(' ') + 1)) {
      const auto byte = static_cast<unsigned char>(c);
      if (c == ' ') anchor += '-';
      if (std::isalnum(byte) || c == '-' || c == '_')
        anchor += static_cast<char>(std::tolower(byte));
    }
    all.insert(anchor);
  }
  return all;
}

// The names that a header declares directly in `gnomon`, less those that macros make. It relies on
// clang-format, by which only what is at namespace scope starts in the first column.
std::set<std::string> public_names(const std::string& header) {
  static const std::regex other(R"(^(\W|template |namespace |static_assert)|\boperator\b)"),
      declaration(R"(^(?:struct|class|enum class|using) (\w+)(?![\w:])|)"
                  R"((?:^|[ *&])(?!decltype|GNOMON_|__)(\w+)(?:\(| =|\{))");
  std::set<std::string> names;
  std::vector<bool> is_public;  // for each brace that is open
  std::istringstream text(header);
  for (std::string line; std::getline(text, line);) {
    line = line.substr(0, line.find("//"));
    std::smatch match;
    if (is_public == std::vector{true} && !std::regex_search(line, other) &&
        std::regex_search(line, match, declaration)) {
      names.insert(match[match[1].matched ? 1 : 2]);
    }
    for (const char c : line) {
      if (c == '{') is_public.push_back(line == "namespace gnomon {");
      if (c == '}' && !is_public.empty()) is_public.pop_back();
    }
  }
  return names;
}

TEST(Structure, ALayerIncludesOnlyLowerOnes) {
  const Paths layers = {"core",       "geometry",   "mesh",   "space",    "field", "expression",
                        "evaluation", "operators",  "solve",  "io",       "remap", "netcdf",
                        "physics",    "gnomon.hpp", "models", "selftest", "plot",  "cli"};
  const auto height = [&](const std::string& path) {
    const auto layer = std::find(layers.begin(), layers.end(), path.substr(0, path.find('/')));
    EXPECT_NE(layer, layers.end()) << path << " is in no known layer";
    return layer;
  };
  const std::regex include("#include (?:<gnomon/|\"(?=\\w+/))([^>\"]+)");
  for (const auto& [path, text] : sources()) {
    for (std::sregex_iterator match(text.begin(), text.end(), include), end; match != end;
         ++match) {
      EXPECT_LE(height((*match)[1]), height(path)) << path << " includes " << (*match)[1];
    }
  }
}

TEST(Structure, OnlyLaunchDispatchesKernels) {
  EXPECT_EQ(files_matching("parallel_(for|reduce|scan) *\\(|pragma omp|<<<"),
            (Paths{"core/launch.cpp", "core/launch.hpp"}));
}

TEST(Structure, KokkosMpiAndHdf5EachComeThroughOneHeader) {
  EXPECT_EQ(files_matching("#include <Kokkos_|KOKKOS_VERSION [<>=]"), Paths{"core/kokkos.hpp"});
  EXPECT_EQ(files_matching("#include <Kokkos[^_]"),
            (Paths{"core/kokkos_kernels.hpp", "solve/blas.cpp"}));
  EXPECT_EQ(files_matching("#include <mpi\\.h"), Paths{"core/communicator.hpp"});
  EXPECT_EQ(files_matching("#include <hdf5"), Paths{"io/hdf5.hpp"});
  EXPECT_EQ(files_matching("#include <netcdf"), Paths{"netcdf/file.hpp"});
}

// Users bring any Kokkos from 3.4 to 5, and CI compiles against one.
TEST(Structure, EveryKokkosNameIsKnownToSuitEveryVersion) {
  const std::regex name("\\b(Kokkos\\w*(::\\w+)+|KOKKOS_\\w+)");
  const auto names_in = [&](const std::string& text) {
    return std::set<std::string>(std::sregex_token_iterator(text.begin(), text.end(), name), {});
  };
  std::string all;
  for (const auto& [path, text] : sources()) all += text;
  EXPECT_EQ(names_in(all), names_in(read_file(root / "tests/project/kokkos_names.txt")));
}

TEST(Structure, PhysicsModelsAndTheProgramUseOnlyThePublicInterface) {
  const Paths users = files_matching("\\bdetail::|/detail/|\\.grid\\(\\)");
  EXPECT_FALSE(users.empty());
  for (const std::string& path : users) {
    EXPECT_FALSE(std::regex_search(path, std::regex("^(physics|models|selftest|plot|cli)/")))
        << path;
  }
}

// The reference leaves those folders out, so a public name there would have no page.
TEST(Structure, DetailFoldersDeclareNoPublicNames) {
  const Paths open = files_matching("\nnamespace gnomon \\{");
  EXPECT_FALSE(open.empty());
  for (const std::string& path : open) EXPECT_EQ(path.find("/detail/"), std::string::npos) << path;
}

// The examples are built and run, so this shows that the code in the docs works.
TEST(Structure, CodeInTheDocsIsQuotedFromTheExamples) {
  const auto squeezed = [](const std::string& text) {
    return std::regex_replace(text, std::regex("\\s+"), "");
  };
  std::string compiled = read_file(root / "src/models/shallow_water/dynamics.hpp") +
                         read_file(root / "docs/tutorial/jet.cpp");
  for (const auto& entry : fs::directory_iterator(root / "docs/examples"))
    compiled += read_file(entry.path());
  compiled = squeezed(compiled);
  std::vector<fs::path> pages = manual();
  pages.push_back(root / "README.md");
  int blocks = 0;
  for (const fs::path& page : pages) {
    const std::string text = read_file(page), fence = "```cpp\n";
    for (std::size_t at = text.find(fence); at != std::string::npos; at = text.find(fence, at)) {
      at += fence.size();
      const std::string code = text.substr(at, text.find("```", at) - at);
      EXPECT_NE(compiled.find(squeezed(code)), std::string::npos) << page << ":\n" << code;
      ++blocks;
    }
  }
  EXPECT_GT(blocks, 0);
}

TEST(Structure, EveryLinkInTheDocsResolves) {
  std::vector<fs::path> pages = manual();
  pages.insert(pages.end(), {root / "README.md", root / "CHANGELOG.md"});
  const std::regex code("`[^`]*`"), link(R"(\]\((?!\w+:)([^)#]*)([^)]*)\))");
  int links = 0;
  for (const fs::path& page : pages) {
    for (const std::string& line : prose(page)) {
      const std::string text = std::regex_replace(line, code, "");
      for (std::sregex_iterator match(text.begin(), text.end(), link), end; match != end; ++match) {
        const std::string path = (*match)[1], anchor = (*match)[2];
        const fs::path target = path.empty() ? page : page.parent_path() / path;
        EXPECT_TRUE(fs::exists(target) && (anchor.empty() || anchors(target).count(anchor) > 0))
            << page << " links to " << path << anchor;
        ++links;
      }
    }
  }
  EXPECT_GT(links, 0);
}

TEST(Structure, EveryPageIsInTheReadmesTable) {
  std::string table;
  for (const std::string& line : prose(root / "README.md")) {
    if (line.rfind('|', 0) == 0) table += line;
  }
  for (const fs::path& page : manual()) {
    const std::string path = page.lexically_relative(root);
    EXPECT_NE(table.find("](" + path + ")"), std::string::npos) << path;
  }
}

TEST(Structure, EveryPublicNameIsInTheManual) {
  std::set<std::string> quoted;
  for (const fs::path& page : manual()) {
    bool is_code = false;  // a fence has an odd number of backticks too
    std::string word;
    for (const char c : read_file(page)) {
      if (std::isalnum(static_cast<unsigned char>(c)) || c == '_') {
        word += c;
        continue;
      }
      if (is_code) quoted.insert(word);
      word.clear();
      if (c == '`') is_code = !is_code;
    }
  }
  std::set<std::string> all;
  for (const auto& entry : fs::recursive_directory_iterator(root / "include/gnomon")) {
    if (entry.path().extension() != ".hpp") continue;
    for (const std::string& name : public_names(read_file(entry.path()))) {
      EXPECT_TRUE(quoted.count(name) > 0) << name << ", of " << entry.path()
                                          << ", is in no page. Document it, or move it to detail.";
      all.insert(name);
    }
  }
  for (const char* name : {"Field", "assign", "Index", "Staggering", "pack_width"}) {
    EXPECT_TRUE(all.count(name) > 0) << "The search of the headers misses " << name;
  }
}

}  // namespace
}  // namespace gnomon::test
