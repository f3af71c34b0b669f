#include "tests/support/support.h"

#include <sys/wait.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

#include "analysis/experiment/experiment.h"
#include "analysis/statistics/estimate.h"
#include "cli/command_lines.h"
#include "cli/program.h"
#include "sim/base/files.h"
#include "sim/base/words.h"
#include "sim/run/runner.h"

namespace popsim::test {

const Catalog& catalog() {
  static const Catalog games = cli::builtin_catalog();
  return games;
}

Variant variant_of(const std::string& source, const Strings& settings) {
  ExperimentRequest request{.sources = {source}};
  for (const std::string& setting : settings)
    request.changes.push_back(Assignment::parse(setting, Origin::flag(setting)));
  return Experiment::load(request, catalog()).variants.front();
}

Trial played(const std::string& source, const Strings& settings) {
  Trial trial(variant_of(source, settings));
  Runner({.threads = 2}).play(trial);
  return trial;
}

Estimate measured(const Trial& trial, const std::string& metric) {
  return estimate(trial.tally, find_measure(trial, metric));
}

std::string without_progress(const std::string& text) {
  Strings lines = split(text, '\n');
  std::erase_if(lines, [](const std::string& line) {
    for (const char* notice :
         {"This will take ", "This may take ", "The next look at ", "For a quicker and "}) {
      if (line.starts_with(notice)) return true;
    }
    const std::size_t digits = line.find_first_not_of("0123456789");
    return digits > 0 && line.ends_with(" left") && line.substr(digits).starts_with("% after ");
  });
  return join(lines, "\n");
}

Output popsim(const Strings& words) {
  std::ostringstream out;
  std::ostringstream err;
  const cli::Exit status = cli::execute(catalog(), words, {out, err});
  return {static_cast<int>(status), out.str(), without_progress(err.str())};
}

Output run(const std::string& line, const std::string& out) {
  Strings words = split(line, ' ');
  for (std::string& word : words) {
    if (word.starts_with("configs/")) word = in_project(word);
  }
  if (!out.empty()) words.insert(words.end(), {"--out", out});
  return popsim(words);
}

Output shell(const std::string& line) {
  const Scratch scratch;
  std::filesystem::create_symlink(POPSIM_BINARY, scratch / "popsim");
  const std::string script =
      scratch.write("script", "PATH=" + cli::shell_line({scratch / ""}) + ":$PATH\n" + line + "\n");
  const std::string command = cli::shell_line({"bash", script}) + " </dev/null >" +
                              cli::shell_line({scratch / "out"}) + " 2>" + cli::shell_line({scratch / "err"});
  const int status =
      std::system(command.c_str());  // NOLINT(concurrency-mt-unsafe,bugprone-command-processor)
  return {WEXITSTATUS(status), without_progress(scratch.read("out")), without_progress(scratch.read("err"))};
}

Output shell_until(const std::string& command, const std::string& condition, const std::string& then) {
  return shell("set -m; " + command + " & job=$!\nset +m\nuntil " + condition +
               "; do\n"
               "  kill -0 $job || exit 99\n"
               "  (( SECONDS < 600 )) || kill -KILL -- -$job\n"
               "  sleep 0.05\n"
               "done\n" +
               then + "\nwait $job");
}

std::string remarks(const Output& output) {
  Strings lines = split(output.err, '\n');
  std::erase_if(lines, [](const std::string& line) { return line.starts_with("Played "); });
  return join(lines, "\n");
}

std::map<std::string, std::string> digests_in(const std::string& folder) {
  std::map<std::string, std::string> digests;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder))
    digests[entry.path().lexically_relative(folder)] =
        entry.is_directory() ? "a folder" : Digest().add(read_bytes(entry.path(), 1U << 30U)).hex();
  return digests;
}

Scratch::Scratch() {
  std::string name = (std::filesystem::temp_directory_path() / "popsim-test-XXXXXX").string();
  REQUIRE(mkdtemp(name.data()) != nullptr);
  path_ = name;
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string Scratch::write(const std::string& name, const std::string& content) const {
  std::filesystem::create_directories((path_ / name).parent_path());
  std::ofstream(path_ / name, std::ios::binary) << content;
  return *this / name;
}

std::string Scratch::read(const std::string& name) const { return read_bytes(path_ / name, 1U << 30U); }

std::map<std::string, std::string> Scratch::csv_files(const std::string& folder) const {
  std::map<std::string, std::string> files;
  for (const auto& entry : std::filesystem::directory_iterator(path_ / folder)) {
    if (entry.path().extension() == ".csv") files[entry.path().filename()] = read(entry.path());
  }
  REQUIRE(!files.empty());
  return files;
}

std::vector<Record> parse_csv(const std::string& text) {
  std::vector<Strings> lines = {{""}};
  bool in_quotes = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '"') {
      if (!in_quotes && at > 0 && text[at - 1] == '"') lines.back().back() += '"';
      in_quotes = !in_quotes;
    } else if (!in_quotes && text[at] == ',') {
      lines.back().emplace_back();
    } else if (!in_quotes && text.compare(at, 2, "\r\n") == 0) {
      lines.push_back({""});
      ++at;
    } else {
      lines.back().back() += text[at];
    }
  }
  REQUIRE(lines.back() == Strings{""});

  std::vector<Record> rows;
  for (std::size_t line = 1; line + 1 < lines.size(); ++line) {
    if (lines[line].size() != lines[0].size())
      FAIL("line " << line + 1 << " has another number of cells than the header");
    Record& row = rows.emplace_back();
    for (std::size_t column = 0; column < lines[0].size(); ++column)
      row[lines[0][column]] = lines[line][column];
  }
  return rows;
}

Record row_with(const std::vector<Record>& rows, const Record& cells) {
  const auto matches = [&](const Record& row) { return std::ranges::includes(row, cells); };
  REQUIRE(std::ranges::count_if(rows, matches) == 1);
  return *std::ranges::find_if(rows, matches);
}

}  // namespace popsim::test
