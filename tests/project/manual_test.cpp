// Checks that the manual agrees with the source tree.
#include <algorithm>
#include <cctype>
#include <regex>
#include <set>
#include <sstream>

#include "support/files.hpp"

namespace gnomon::test {
namespace {

namespace fs = std::filesystem;
const fs::path root = GNOMON_SOURCE_DIR;

// The files with these extensions, at any depth in these folders of the project.
std::vector<fs::path> files_in(std::initializer_list<const char*> folders,
                               std::initializer_list<const char*> extensions) {
  std::vector<fs::path> files;
  for (const char* folder : folders) {
    for (const auto& entry : fs::recursive_directory_iterator(root / folder)) {
      if (std::count(extensions.begin(), extensions.end(), entry.path().extension()) > 0)
        files.push_back(entry.path());
    }
  }
  return files;
}

std::vector<fs::path> manual() { return files_in({"docs"}, {".md"}); }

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

// The names that a header declares at namespace scope, except in a detail namespace or by a macro.
// It relies on clang-format, by which only what is at namespace scope starts in the first column.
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
    if (!is_public.empty() && is_public.back() && !std::regex_search(line, other) &&
        std::regex_search(line, match, declaration)) {
      names.insert(match[match[1].matched ? 1 : 2]);
    }
    const bool opens_public =
        line.rfind("namespace ", 0) == 0 && line.find("detail") == std::string::npos;
    for (const char c : line) {
      if (c == '{') is_public.push_back(opens_public && (is_public.empty() || is_public.back()));
      if (c == '}' && !is_public.empty()) is_public.pop_back();
    }
  }
  return names;
}

// The examples and the models are built and run, so this shows that the code in the docs works.
TEST(Manual, CodeInTheDocsIsQuotedFromTheExamples) {
  const auto squeezed = [](const std::string& text) {
    return std::regex_replace(text, std::regex("\\s+"), "");
  };
  std::string compiled;
  for (const fs::path& file : files_in({"docs", "src/models"}, {".cpp", ".hpp", ".f90", ".py"}))
    compiled += read_file(file);
  compiled = squeezed(compiled);
  std::vector<fs::path> pages = manual();
  pages.push_back(root / "README.md");
  int blocks = 0;
  for (const fs::path& page : pages) {
    const std::string text = read_file(page);
    for (const std::string fence : {"```cpp\n", "```fortran\n", "```python\n"}) {
      for (std::size_t at = text.find(fence); at != std::string::npos; at = text.find(fence, at)) {
        at += fence.size();
        const std::string code = text.substr(at, text.find("```", at) - at);
        EXPECT_NE(compiled.find(squeezed(code)), std::string::npos) << page << ":\n" << code;
        ++blocks;
      }
    }
  }
  EXPECT_GT(blocks, 0);
}

TEST(Manual, TheExamplesOfBrevityStayShort) {
  const auto lines_in = [](const char* example) {
    const std::string text = read_file(root / example);
    return std::count(text.begin(), text.end(), '\n');
  };
  EXPECT_LT(lines_in("docs/extend/warm_pool.cpp"), 60);
  EXPECT_LT(lines_in("docs/examples/turbulence.cpp"), 25);
}

TEST(Manual, EveryLinkInTheDocsResolves) {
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

// Comments and error messages send their readers to pages.
TEST(Manual, EveryPageThatTheCodeNamesExists) {
  const std::regex page(R"(docs/[\w/]+\.md)");
  int mentions = 0;
  for (const fs::path& file : files_in({"cmake", "docs", "include", "perf", "src", "tests"},
                                       {".cmake", ".cpp", ".hpp", ".txt"})) {
    const std::string text = read_file(file);
    for (std::sregex_token_iterator match(text.begin(), text.end(), page), end; match != end;
         ++match) {
      EXPECT_TRUE(fs::exists(root / match->str())) << file << " names " << match->str();
      ++mentions;
    }
  }
  EXPECT_GT(mentions, 0);
}

TEST(Manual, EveryPageIsInTheReadmesTable) {
  std::string table;
  for (const std::string& line : prose(root / "README.md")) {
    if (line.rfind('|', 0) == 0) table += line;
  }
  for (const fs::path& page : manual()) {
    const std::string path = page.lexically_relative(root);
    EXPECT_NE(table.find("](" + path + ")"), std::string::npos) << path;
  }
}

TEST(Manual, EveryCaseIsInTheGallery) {
  const std::string gallery = read_file(root / "docs/start/gallery.md");
  const std::regex definition(R"re((?:make_case\(|\{\{)"([A-Z]\w+)")re");
  std::set<std::string> cases;
  for (const fs::path& file : files_in({"src/models"}, {".cpp"})) {
    if (file.filename().string().find("cases") == std::string::npos) continue;
    const std::string text = read_file(file);
    cases.insert(std::sregex_token_iterator(text.begin(), text.end(), definition, 1), {});
  }
  for (const std::string& name : cases) {
    EXPECT_TRUE(std::regex_search(gallery, std::regex("gnomon [a-z-]+ " + name + "\\b"))) << name;
  }
  const std::string count = "[" + std::to_string(cases.size()) + " cases]";
  EXPECT_NE(read_file(root / "README.md").find(count), std::string::npos)
      << "The README does not say " << count;
}

TEST(Manual, EveryPublicNameIsInTheManual) {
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
  for (const fs::path& header : files_in({"include"}, {".hpp"})) {
    for (const std::string& name : public_names(read_file(header))) {
      EXPECT_TRUE(quoted.count(name) > 0)
          << name << ", of " << header << ", is in no page. Document it, or move it to detail.";
      all.insert(name);
    }
  }
  for (const char* name : {"Field", "assign", "Index", "Staggering", "pack_width", "Warn"}) {
    EXPECT_TRUE(all.count(name) > 0) << "The search of the headers misses " << name;
  }
}

}  // namespace
}  // namespace gnomon::test
