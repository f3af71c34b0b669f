// The docs show real output. A page marks it in one of two ways:
//
//     ```console                 <!-- popsim settings chef --format markdown -->
//     $ popsim run chef          ...
//     ...                        <!-- end -->
//     ```
//
// This runs each command and compares. With POPSIM_UPDATE_DOCS set, it rewrites the pages instead.

#include <fstream>
#include <set>

#include "sim/base/files.h"
#include "sim/base/words.h"
#include "tests/support/support.h"

namespace popsim::test {
namespace {

/// Without the line about speed, which differs from run to run.
Strings output_of(const std::string& command, const Scratch& folder) {
  const Output output = shell("cd " + folder / "" + " && { " + command + "; } 2>&1");
  CAPTURE(command, output.out);
  CHECK((output.status == 0 || output.status == 3));
  Strings lines = split(without_progress(output.out), '\n');
  std::erase_if(lines, [](const std::string& line) { return line.starts_with("Played "); });
  while (!lines.empty() && lines.back().empty()) lines.pop_back();
  return lines;
}

bool opens_output(const std::string& line) {
  return line == "```console" || line.starts_with("<!-- popsim ");
}

Strings refreshed(const Strings& page, int& commands) {
  const Scratch folder;
  std::filesystem::create_directory_symlink(in_project("configs"), folder / "configs");
  Strings fresh;
  bool is_output = false;
  for (const std::string& line : page) {
    const bool is_typed = line.starts_with("$ ") && (is_output || fresh.back() == "```console");
    const bool is_marked = line.starts_with("<!-- popsim ");
    if (is_typed || line == "```" || line == "<!-- end -->") is_output = false;
    if (!is_output) fresh.push_back(line);
    if (!is_typed && !is_marked) continue;
    for (std::string& printed :
         output_of(is_typed ? line.substr(2) : line.substr(5, line.size() - 9), folder))
      fresh.push_back(std::move(printed));
    is_output = true;
    ++commands;
  }
  return fresh;
}

void check_page(const std::string& name, const Strings& page) {
  int commands = 0;
  const Strings fresh = refreshed(page, commands);
  CHECK(commands > 0);
  if (std::getenv("POPSIM_UPDATE_DOCS") != nullptr) {  // NOLINT(concurrency-mt-unsafe): no other thread runs
    std::ofstream(in_project(name)) << join(fresh, "\n");
    return;
  }
  const auto [shown, printed] = std::ranges::mismatch(page, fresh);
  if (shown != page.end() && printed != fresh.end()) {
    FAIL(name << ":" << shown - page.begin() + 1 << " shows\n"
              << *shown << "\nbut popsim prints\n"
              << *printed << "\nSet POPSIM_UPDATE_DOCS=1 and run this test to update it.");
  }
  CHECK(page.size() == fresh.size());
}

}  // namespace

TEST_CASE("The docs' commands run, and print what the docs show", "[slow]") {
  std::set<std::string> names = {"README.md"};
  for (const auto& entry : std::filesystem::directory_iterator(in_project("docs"))) {
    if (entry.path().extension() == ".md") names.insert("docs/" + entry.path().filename().string());
  }
  int pages = 0;
  for (const std::string& name : names) {
    const Strings page = split(read_bytes(in_project(name), 1U << 20U), '\n');
    if (std::ranges::none_of(page, opens_output)) continue;
    ++pages;
    DYNAMIC_SECTION(name) { check_page(name, page); }
  }
  CHECK(pages > 0);
}

}  // namespace popsim::test
