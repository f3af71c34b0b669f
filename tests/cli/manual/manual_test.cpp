#include "cli/manual/manual.h"

#include "cli/command_lines.h"
#include "cli/program.h"
#include "tests/support/support.h"

namespace popsim::test {
namespace {

/// The real commands, and one whose words are hard to quote.
std::vector<cli::Usage> commands() {
  std::vector<cli::Usage> all = cli::all_usages();
  all.push_back({"later",
                 ".it's new: \\fB $(exit)",
                 "",
                 {{"--odd", Option::Kind::single, "up|down", "a [b]: it's \\ odd"}},
                 {"later --odd 'up'"}});
  return all;
}

/// What a shell's line holds after these keys and a tab are typed on a terminal.
std::string completed(const std::string& shell_name, const std::string& keys) {
  const Scratch scratch;
  scratch.write("popsim.bash", cli::bash_completion(commands(), catalog()));
  scratch.write("functions/_popsim", cli::zsh_completion(commands(), catalog()));
  scratch.write("mine.lua", "");
  scratch.write("family.toml", "");
  scratch.write("family.txt", "");
  scratch.write("results/players.csv", "");
  scratch.write(".bashrc", ". ./popsim.bash; popsim() { echo -n \"$*\" >line; exit; }");
  scratch.write(
      ".zshrc",
      "fpath+=($PWD/functions); autoload compinit; compinit -u -D; popsim() { echo -n \"$*\" >line; exit }");
  scratch.write("type", R"(zmodload zsh/zpty
    zpty terminal env HOME=$PWD ZDOTDIR=$PWD TERM=vt100 $1 -i
    zpty -w terminal "popsim $2"$'\t'
    zpty -r terminal)");
  const Output output = shell("cd " + scratch / "" + " && " +
                              cli::shell_line({"timeout", "60", "zsh", "-f", "type", shell_name, keys}));
  INFO(output.out << output.err);
  REQUIRE(std::filesystem::exists(scratch / "line"));
  return scratch.read("line");
}

}  // namespace

TEST_CASE("manual: the man page shows every command, flag and example as written") {
  const Scratch scratch;
  const Output page = shell("LC_ALL=C.UTF-8 MANWIDTH=400 man --warnings -l " +
                            scratch.write("popsim.1", cli::man_page(commands(), catalog())));
  CHECK(page.status == 0);
  CHECK(page.err.empty());
  for (const cli::Usage& command : commands()) {
    CHECK_THAT(page.out, has_text("popsim " + command.name) && has_text(command.summary));
    for (const Option& flag : command.flags) CHECK_THAT(page.out, has_text(flag.name) && has_text(flag.help));
    for (const std::string& example : command.examples) CHECK_THAT(page.out, has_text(example));
  }
}

TEST_CASE("manual: bash and zsh complete commands, flags and their values") {
  const std::string shell_name = GENERATE("bash", "zsh");
  const auto [keys, line] = GENERATE(table<std::string, std::string>({
      {"lat", "later"},
      {"later --od", "later --odd"},
      {"later --odd d", "later --odd down"},
      {"run popc", "run popcorn"},
      {"run fam", "run family.toml"},
      {"run chef --log-g", "run chef --log-games"},
      {"run chef --format=js", "run chef --format=json"},
      {"run chef --set rules.row_s", "run chef --set rules.row_size="},
      {"run chef --players greedy,plan", "run chef --players greedy,planner"},
      {"run chef --players greedy,mi", "run chef --players greedy,mine.lua"},
      {"run chef --out res\tx", "run chef --out results/x"},
  }));
  INFO(shell_name);
  CHECK(completed(shell_name, keys) == line);
}

}  // namespace popsim::test
